//! `stress --encoder`, where the answer is a formula.

use std::time::Duration;

use checkers_sat::jump_all::Encoding;
use checkers_sat::jump_all::stress::Contest;
use checkers_sat::jump_all::stress::encoder::{self, Cost, Options, RIVALS, Report};
use itertools::Itertools;

use super::account::Account;
use super::args::StressArgs;
use super::board::{explanation, outline};
use crate::cli::failure::Outcome;
use crate::cli::io::console;
use crate::text::counted;

pub(super) fn run(args: &StressArgs) -> Outcome {
    let account =
        Account { args, noun: "board", outline: &|board| outline(board, Contest::Location) };
    let mut options = Options::new(args.solver.clone());
    options.runs = encoder::USUAL_RUNS;
    let mut report = account.run(encoder::run, options, None)?;
    // The header stands for the whole formula.
    if let Some(failure) = &mut report.failure
        && let Some(header) = failure.stdout.lines().find(|line| line.starts_with("p "))
    {
        failure.stdout = header.to_owned();
    }
    let (decided, all) =
        (report.passed.iter().filter(|it| it.0[0].is_decided).count(), report.passed.len());
    let tally =
        format!("passed {}, and {} undecided in time", counted(decided, "board"), all - decided);
    account.tell(&report, &tally, |it| (vec![], explanation(&it.board, Contest::Location)))?;
    console::remark(comparison(&report));
    Ok(())
}

fn comparison(report: &Report) -> String {
    let names = std::iter::once("yours").chain(RIVALS.map(Encoding::name));
    let mut rows = names.enumerate().map(|(column, name)| {
        let costs = || report.passed.iter().map(|it| it.0[column]);
        let mean = |of: fn(Cost) -> usize| costs().map(of).sum::<usize>() / costs().len().max(1);
        let times = || costs().map(|it| it.stats.solving);
        format!(
            "{name:8} {:15} {:13} {:10.3} {:10.3} {:10}",
            mean(|it| it.stats.variables),
            mean(|it| it.stats.clauses),
            times().sum::<Duration>().as_secs_f64(),
            times().max().unwrap_or_default().as_secs_f64(),
            costs().filter(|it| !it.is_decided).count(),
        )
    });
    format!(
        "\nencoding  mean variables  mean clauses  solving s  slowest s  undecided\n{}",
        rows.join("\n")
    )
}
