//! `stress --reconstruct`, where a legal answer has a score.

use std::cell::Cell;
use std::time::Duration;

use checkers_sat::reconstruct::Puzzle;
use checkers_sat::reconstruct::stress::{self, Options, Report, Scored};
use serde_json::json;

use super::account::{Account, Explanation, Summary};
use super::args::StressArgs;
use super::totals::ANSWERS;
use crate::cli::failure::Outcome;
use crate::cli::io::console;
use crate::cli::text::counted;

pub(super) fn run(args: &StressArgs) -> Outcome {
    let outline = &|it: &Puzzle| format!("{}, {}", size(it), counted(it.earlier().len(), "pawn"));
    let options = args.over(Options::default());
    let account = Account { args, options, noun: "game", outline, rows: ANSWERS };
    let failed_before = Cell::new(0);
    let print_latest = |report: &Report| {
        let number = report.passed.len() + report.failed.len();
        let new_failure = report.failed.get(failed_before.replace(report.failed.len()));
        match (new_failure, report.passed.last()) {
            (Some((scored, time, flaw)), _) if args.keep_going => {
                print_row(number, scored, *time, &account.in_words(*flaw));
            }
            (None, Some((scored, time))) => print_row(number, scored, *time, ""),
            _ => {}
        }
    };
    let mut report = account.run(stress::run, Some(&print_latest))?;
    let mut summary = summary(&report);
    // The rows have told each failure, and none has been shrunk.
    if args.keep_going && report.failure.take().is_some() {
        report.other_failures.clear();
        summary.tally += "\ntip: without --keep-going, the first failure is shrunk and explained";
    }
    let note = "any legal game would pass; the expected one is an example";
    account.tell(&report, summary, |_| Explanation { notes: vec![note], ..Explanation::default() })
}

fn size(puzzle: &Puzzle) -> String {
    format!("{}×{}", puzzle.columns(), puzzle.rows())
}

fn print_row(number: usize, scored: &Scored, time: Duration, flaw: &str) {
    if number == 1 {
        console::remark("game  size   style          pawns   score    best   bound  seconds");
    }
    let Scored { puzzle, style, score, best_known, upper_bound, .. } = scored;
    let row = format!(
        "{number:4}  {:5}  {:13}  {:5} {score:7} {best_known:7} {upper_bound:7} {:8.3}  {flaw}",
        size(puzzle),
        style.name(),
        puzzle.earlier().len(),
        time.as_secs_f64(),
    );
    console::remark(row.trim_end());
}

fn summary(report: &Report) -> Summary {
    let all = report.passed.iter().map(|it| &it.0).chain(report.failed.iter().map(|it| &it.0));
    let sum = |term: fn(&Scored) -> usize| all.clone().map(term).sum::<usize>();
    let (score, best, bound) =
        (sum(|it| it.score), sum(|it| it.best_known), sum(|it| it.upper_bound));
    let failed = report.failed.len();
    let failures = if failed == 0 { String::new() } else { format!(", failed {failed}") };
    // Rounded down, so that only the whole is 100%.
    let share = (score * 1000 / best.max(1)) as f64 / 10.0;
    let tally = format!(
        "passed {}{failures}: total score {score}, best known {best}, bound {bound}\n\
         that is {share:.1}% of the best known, which it reached in {}\n\
         the best known is proved optimal in {}, where it equals the bound",
        counted(report.passed.len(), "game"),
        counted(sum(|it| (it.score >= it.best_known).into()), "game"),
        counted(sum(|it| (it.best_known == it.upper_bound).into()), "game"),
    );
    let fields = json!({"score": score, "best_known": best, "upper_bound": bound});
    Summary { tally, table: None, fields }
}
