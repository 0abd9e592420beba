//! `stress --encoder`, where the answer is a formula.

use std::time::Duration;

use checkers_sat::jump_all::stress::encoder::{self, Cost, Options, Report};
use checkers_sat::jump_all::stress::{Contest, Failure, Flaw};
use checkers_sat::jump_all::{Board, Encoding};
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use super::account::{Account, Explanation, Summary};
use super::args::StressArgs;
use super::board::{outline, picture};
use super::totals::FORMULAS;
use crate::cli::failure::Outcome;
use crate::cli::text::counted;

/// The lines that a screen has left for a failure's findings and its picture.
const ROOM: usize = 21;
/// A board up to this size has no coordinate of two digits, and outgrows no likely limit.
const LARGEST_SMALL: usize = 9;

pub(super) fn run(args: &StressArgs) -> Outcome {
    let options = args.over(Options::new(args.solver.clone()));
    let outline = &|board: &Board| outline(board, Contest::Location);
    let account = Account { args, options, noun: "board", outline, rows: FORMULAS };
    let mut report = account.run(encoder::run, None)?;
    // The header stands for the whole formula.
    for Failure { stdout, .. } in report.failure.iter_mut().chain(&mut report.other_failures) {
        if let Some(header) = stdout.lines().find(|line| line.trim_start().starts_with("p ")) {
            *stdout = header.to_owned();
        }
    }
    account.tell(&report, summary(&report), explanation)
}

fn explanation(Failure { flaw, board, findings, .. }: &Failure) -> Explanation {
    let if_large = |note| Vec::from_iter((board.size() > LARGEST_SMALL).then_some(note));
    let of_logic = |cause| Explanation {
        cause: Some(cause),
        notes: if_large(
            "no small board was found; look for a fixed limit, or two variables with one number",
        ),
        picture: picture(
            board,
            Contest::Location,
            ROOM.saturating_sub(findings.iter().map(|it| it.1.lines().count()).sum()),
        ),
    };
    let only = |cause| Explanation { cause: Some(cause), ..Explanation::default() };
    match flaw {
        Flaw::WronglySatisfiable => {
            of_logic("the formula is satisfiable, but no king wins: a constraint is missing")
        }
        Flaw::WronglyUnsatisfiable => {
            of_logic("the formula is unsatisfiable, but a king wins: a constraint is too strong")
        }
        Flaw::WrongHeader => only("a fault of format alone: on these boards the clauses are right"),
        Flaw::Undecided => only(
            "the solver gave no verdict, so the encoder has not passed\n\
             make the formula easier, raise --time-limit, or try another --solver",
        ),
        Flaw::TimeOut | Flaw::Flood => Explanation {
            notes: if_large(
                "the board is large; if you print clauses for pairs of squares, leave out unused ones",
            ),
            ..Explanation::default()
        },
        _ => Explanation::default(),
    }
}

/// What the formulas of one encoding have cost.
#[derive(Serialize)]
struct Costs {
    mean_variables: usize,
    mean_clauses: usize,
    solving_seconds: f64,
    slowest_seconds: f64,
    undecided: usize,
}

impl Costs {
    fn of(costs: &[&Cost]) -> Self {
        let stats = costs.iter().map(|it| it.stats);
        let times = stats.clone().map(|it| it.solving);
        Self {
            mean_variables: stats.clone().map(|it| it.variables).sum::<usize>() / costs.len(),
            mean_clauses: stats.map(|it| it.clauses).sum::<usize>() / costs.len(),
            solving_seconds: times.clone().sum::<Duration>().as_secs_f64(),
            slowest_seconds: times.max().unwrap_or_default().as_secs_f64(),
            undecided: costs.iter().filter(|it| !it.is_decided).count(),
        }
    }
}

fn summary(report: &Report) -> Summary {
    let all = report.passed.iter().map(|it| &it.0).chain(report.failed.iter().map(|it| &it.0));
    let name = |cost: &Cost| cost.encoding.map_or("yours", Encoding::name);
    let by_name = all.clone().flatten().into_group_map_by(|cost| name(cost));
    let names = all.flatten().map(name).unique();
    let costs = names.map(|name| (name, Costs::of(&by_name[name]))).collect_vec();
    let mut rows = costs.iter().map(|(name, it)| {
        format!(
            "{name:8} {:15} {:13} {:10.3} {:10.3} {:10}",
            it.mean_variables,
            it.mean_clauses,
            it.solving_seconds,
            it.slowest_seconds,
            it.undecided
        )
    });
    let heading = "encoding  mean variables  mean clauses  solving s  slowest s  undecided";
    let formulas = costs.iter().map(|(name, costs)| (*name, json!(costs)));
    let [wrong_headers, undecided] = [Flaw::WrongHeader, Flaw::Undecided]
        .map(|flaw| report.failed.iter().filter(|it| it.2 == flaw).count());
    let passed = counted(report.passed.len(), "board");
    Summary {
        tally: format!("passed {passed}, and {undecided} undecided in time"),
        table: (!costs.is_empty()).then(|| format!("{heading}\n{}", rows.join("\n"))),
        fields: json!({"wrong_headers": wrong_headers, "formulas": formulas.collect::<Value>()}),
    }
}
