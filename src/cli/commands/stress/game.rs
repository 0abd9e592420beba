//! `stress --reconstruct`, where a legal answer has a score.

use checkers_sat::reconstruct::Puzzle;
use checkers_sat::reconstruct::stress::{self, OnFailure, Options, Report, Scored};

use super::account::{Account, in_words};
use super::args::StressArgs;
use crate::cli::failure::{Failure, Outcome, Status};
use crate::cli::io::console;
use crate::text::counted;

pub(super) fn run(args: &StressArgs) -> Outcome {
    let outline = &|it: &Puzzle| format!("{}, {}", size(it), counted(it.earlier().len(), "pawn"));
    let account = Account { args, noun: "game", outline };
    let mut options =
        Options::new(if args.keep_going { OnFailure::ScoreZero } else { OnFailure::Shrink });
    options.runs = stress::USUAL_RUNS;
    let report = account.run(stress::run, options, Some(print_row))?;
    let note = "any legal game would pass; the expected one is an example";
    let told = account.tell(&report, &totals(&report), |_| (vec![note], String::new()));
    if report.passed.iter().all(|(it, _)| it.score.is_ok()) {
        return told;
    }
    if let Err(Failure::Error(_, interrupted)) = told {
        console::remark(interrupted);
    }
    console::remark("tip: without --keep-going, the first failure is shrunk and explained");
    Err(Failure::Reported(Status::Negative))
}

fn size(puzzle: &Puzzle) -> String {
    format!("{}×{}", puzzle.columns(), puzzle.rows())
}

fn print_row(report: &Report, args: &StressArgs) {
    let [earlier @ .., (last, time)] = &report.passed[..] else { return };
    if earlier.is_empty() {
        console::remark("game  size   style          pawns   score    best   bound  seconds");
    }
    let Scored { puzzle, style, score, best_known, upper_bound, .. } = last;
    console::remark(format_args!(
        "{:4}  {:5}  {:13}  {:5} {:7} {best_known:7} {upper_bound:7} {:8.3}{}",
        report.passed.len(),
        size(puzzle),
        style.name(),
        puzzle.earlier().len(),
        score.unwrap_or(0),
        time.as_secs_f64(),
        score.err().map_or(String::new(), |flaw| format!("  {}", in_words(flaw, args))),
    ));
}

fn totals(report: &Report) -> String {
    let sum =
        |term: fn(&Scored) -> usize| report.passed.iter().map(|it| term(&it.0)).sum::<usize>();
    let (score, best) = (sum(|it| it.score.unwrap_or(0)), sum(|it| it.best_known));
    let failed = sum(|it| it.score.is_err().into());
    let failures = if failed == 0 { String::new() } else { format!(", failed {failed}") };
    // Rounded down, so that only the whole is 100%.
    let share = (score * 1000 / best.max(1)) as f64 / 10.0;
    format!(
        "passed {}{failures}: total score {score}, best known {best}, bound {}\n\
         that is {share:.1}% of the best known, which it reached in {}\n\
         the best known is proved optimal in {}, where it equals the bound",
        counted(report.passed.len() - failed, "game"),
        sum(|it| it.upper_bound),
        counted(sum(|it| (it.score.unwrap_or(0) >= it.best_known).into()), "game"),
        counted(sum(|it| (it.best_known == it.upper_bound).into()), "game"),
    )
}
