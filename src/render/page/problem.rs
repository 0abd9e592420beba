//! A problem's report as a card of a worksheet.

use itertools::Itertools;

use super::Card;
use super::animation::Animation;
use crate::draughts::{
    Element, Finding, Flaw, Judgement, Line, Move, Position, Rank, Report, Soundness,
};
use crate::geometry::Colour;
use crate::text::{counted, sentence};

/// Fewer plies are not worth folding away.
const SHORTEST_FOLD: usize = 6;

impl Card {
    /// The same heading over a problem, with its author's solution as it is written.
    #[must_use]
    pub fn with_report(self, report: &Report, authors: &[Element]) -> Self {
        let line = &report.line();
        let is_won = matches!(report.finding, Finding::Win(_) | Finding::Loss(_));
        let is_ours = |(ply, element): (usize, &Element)| matches!(element, Element::Move(it) if it.marks.is_empty() && it.played.is_some() && it.played.as_ref() == line.moves.get(ply));
        let authors = if authors.iter().enumerate().all(is_ours) { &[] } else { authors };
        Self {
            flag: flag(report),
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

    /// The same for a position from a game, which nobody has claimed to have a single key.
    #[must_use]
    pub fn with_exercise(self, report: &Report) -> Self {
        Self { flag: "", ..self.with_report(report, &[]) }
    }
}

fn flag(report: &Report) -> &'static str {
    let author = report.author.as_ref();
    let is_refuted = author.and_then(|it| it.judgement).is_some_and(Judgement::is_refutation);
    match (author.and_then(|it| it.flaw.as_ref()), &report.finding, report.soundness()) {
        (Some(Flaw::Illegal(_)), ..) => "Author's line is illegal",
        _ if is_refuted => "Author is refuted",
        (Some(Flaw::Unreadable(_)), ..) => "Author's line is unreadable",
        (_, Finding::Unknown { .. }, _) => "Unsolved",
        (_, Finding::NotWithin(_), _) => "No solution",
        (.., Soundness::Sound) => "",
        (.., Soundness::Cooked) => "Cooked",
        (.., Soundness::Dual) => "Has a dual",
        (.., Soundness::Unsound) => "Unsound",
        (.., Soundness::Undecided) => "Soundness undecided",
    }
}

/// Where the combination of a won `line` is over, with the reason in words. Something has been
/// captured, no capture or sacrifice is near, and the winner is ahead at every such place from there on.
fn mopping_up(line: &Line) -> Option<(usize, String)> {
    let (moves, positions, winner) = (line.moves(), line.positions(), !line.end().turn());
    // A king counts as three men. That only chooses the place; the words claim nothing by it.
    let lead = |ply: usize| {
        let [own, other] = [winner, !winner].map(|side| material(&positions[ply], side));
        (3 * own[0] + own[1]) as isize - (3 * other[0] + other[1]) as isize
    };
    let is_capture = |played: &Move| !played.captured().is_empty();
    let first_capture = moves.iter().position(is_capture)?;
    let is_near = |ply: usize| {
        let is_sacrifice = |at: usize| positions[at].turn() != winner && at < ply + SHORTEST_FOLD;
        (ply..moves.len()).any(|at| is_capture(&moves[at]) && (at < ply + 2 || is_sacrifice(at)))
    };
    let quiet = (first_capture..moves.len()).filter(|&ply| !is_near(ply));
    let ply = quiet.rev().take_while(|&ply| lead(ply) >= lead(0).max(1)).last()?;
    let rest = Some(moves.len() - ply).filter(|&rest| rest >= SHORTEST_FOLD)?;
    let [own, other] = [winner, !winner].map(|side| {
        let [kings, men] = material(&positions[ply], side);
        let men = (men > 0).then(|| format!("{men} {}", if men == 1 { "man" } else { "men" }));
        (kings > 0).then(|| counted(kings, "king")).into_iter().chain(men).join(" and ")
    });
    let why = format!(
        "{winner} now has {own} against {other}, and the win from here has been checked against \
         every defence. Mopping up takes {rest} more plies in this line."
    );
    Some((ply, why))
}

/// How many kings `side` has, and how many men.
fn material(position: &Position, side: Colour) -> [usize; 2] {
    let count =
        |rank| position.pieces().filter(|it| it.1.colour == side && it.1.rank == rank).count();
    [Rank::King, Rank::Man].map(count)
}
