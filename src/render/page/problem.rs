//! A problem's report as a card of a worksheet.

use itertools::Itertools;

use super::Card;
use super::animation::Animation;
use super::drill::drill;
use crate::draughts::{Author, Element, Finding, Line, Report, Ruling, Soundness, Tactic};
use crate::text::{counted, sentence};

impl Card {
    /// The same heading over a problem, with its author's solution as it is written. A pupil can play
    /// it if the report was made a [`worksheet`](crate::draughts::Solver::worksheet).
    #[must_use]
    pub fn with_report(self, report: &Report, authors: &[Element]) -> Self {
        let line = &report.line();
        let is_won = matches!(report.finding, Finding::Win(_) | Finding::Loss(_));
        let is_ours = |(ply, element): (usize, &Element)| matches!(element, Element::Move(it) if it.marks.is_empty() && it.played.is_some() && it.played.as_ref() == line.moves.get(ply));
        let authors = if authors.iter().enumerate().all(is_ours) { &[] } else { authors };
        Self {
            flag: flag(report),
            drill: drill(report),
            task: report.task(),
            verdict: sentence(&report.headline()),
            remarks: report.remarks().iter().map(|remark| sentence(remark)).collect(),
            animation: Some(Animation::of_problem(
                line,
                mopping_up(line).filter(|_| is_won),
                authors,
            )),
            ..self
        }
    }

    /// The same for a combination from a game, which nobody has claimed to have a single key.
    #[must_use]
    pub fn with_tactic(self, tactic: &Tactic) -> Self {
        let remarks = vec![sentence(&tactic.to_string()), sentence(&tactic.estimate.to_string())];
        Self { flag: "", remarks, ..self.with_report(&tactic.report, &[]) }
    }
}

fn flag(report: &Report) -> &'static str {
    match (report.author.as_ref().map(Author::ruling), &report.finding, report.soundness()) {
        (Some(Ruling::Illegal), ..) => "Author's line is illegal",
        (Some(Ruling::Refuted), ..) => "Author is refuted",
        (Some(Ruling::Unreadable), ..) => "Author's line is unreadable",
        (_, Finding::Unknown { .. }, _) => "Unsolved",
        (_, Finding::NotWithin(_), _) => "No solution",
        (.., Soundness::Sound) => "",
        (.., Soundness::Cooked) => "Cooked",
        (.., Soundness::Dual) => "Has a dual",
        (.., Soundness::Unsound) => "Unsound",
        (.., Soundness::Undecided) => "Soundness undecided",
    }
}

/// Where the combination of a won `line` is over, with the reason in words.
fn mopping_up(line: &Line) -> Option<(usize, String)> {
    let (ply, winner) = (line.mopping_up()?, !line.end().turn());
    let rest = line.moves().len() - ply;
    let [own, other] = [winner, !winner].map(|side| {
        let [kings, men] = line.positions()[ply].kings_and_men(side);
        let men = (men > 0).then(|| format!("{men} {}", if men == 1 { "man" } else { "men" }));
        (kings > 0).then(|| counted(kings, "king")).into_iter().chain(men).join(" and ")
    });
    let why = format!(
        "{winner} now has {own} against {other}, and the win from here has been checked against \
         every defence. Mopping up takes {rest} more plies in this line."
    );
    Some((ply, why))
}
