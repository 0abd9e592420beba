//! `stress` for a move generator of real draughts.

use checkers_sat::draughts::stress::{self, Options};
use checkers_sat::draughts::{Position, RuleSet};
use checkers_sat::render;

use super::account::{Account, Explanation};
use super::args::StressArgs;
use super::totals::ANSWERS;
use crate::cli::failure::Outcome;
use crate::cli::text::counted;

pub(super) fn run(args: &StressArgs, set: RuleSet) -> Outcome {
    let outline = &|position: &Position| counted(position.pieces().count(), "piece");
    let options = args.over(Options::new(set.into()));
    let account = Account { args, options, noun: "position", outline, rows: ANSWERS };
    let report = account.run(stress::run, None)?;
    let tally = format!("passed {} under {set} rules", counted(report.passed.len(), "position"));
    account.tell(&report, tally.into(), |it| Explanation {
        picture: render::plain_diagram(&it.board, false, false),
        ..Explanation::default()
    })
}
