//! `stress` for a move generator of real draughts.

use checkers_sat::draughts::stress::{self, Options};
use checkers_sat::draughts::{Position, RuleSet};
use checkers_sat::render;

use super::account::Account;
use super::args::StressArgs;
use crate::cli::failure::Outcome;
use crate::text::counted;

pub(super) fn run(args: &StressArgs, set: RuleSet) -> Outcome {
    let outline = &|position: &Position| counted(position.pieces().count(), "piece");
    let account = Account { args, noun: "position", outline };
    let report = account.run(stress::run, Options::new(set.into()), None)?;
    let tally = format!("passed {} under {set} rules", counted(report.passed.len(), "position"));
    account.tell(&report, &tally, |it| (vec![], render::plain_diagram(&it.board, false, false)))
}
