//! The verdict on a problem, which follows from what its report holds.

use super::{Alternative, Course, Judgement, Prospect, Report, Ruling};
use crate::draughts::Move;

/// The verdict on a problem. It displays as a few words, and [`Report::reason`] has the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Soundness {
    /// The result and the author's moves are proved, and no second solution is found.
    Sound,
    /// It has a second key.
    Cooked,
    /// Another later move wins too.
    Dual,
    /// The result is wrong, or a move is illegal or throws it away.
    Unsound,
    /// Something is still open.
    Undecided,
}

impl Report {
    pub(super) fn follows_author(&self) -> bool {
        self.author
            .as_ref()
            .is_some_and(|it| it.judgement == Some(Judgement::Holds) && it.key().is_some())
    }

    /// The keys beside that of the examined line. To land elsewhere as the game ends makes none.
    pub(super) fn other_keys(&self) -> impl Iterator<Item = &Move> {
        let (line, ply) = (&self.examined, self.key_ply());
        let own = line.moves.get(ply).or(self.moves(Prospect::Key).next()).map(Move::outcome);
        let is_excused =
            move |key: &Move| ply < line.moves.len() && line.only_lands_elsewhere(ply, key);
        self.moves(Prospect::Key).filter(move |key| Some(key.outcome()) != own && !is_excused(key))
    }

    /// Whether no other first move is known to meet the task.
    pub(in crate::draughts::solve) fn has_one_key(&self) -> bool {
        self.other_keys().chain(self.moves(Prospect::Fleeting)).next().is_none()
    }

    /// Those of them that do more than lose time.
    pub(super) fn cooks(&self) -> impl Iterator<Item = &Move> {
        self.other_keys().filter(|&key| self.no_cooks().all(|it| it.played != *key))
    }

    /// The other keys that only lose time, or that may.
    pub(super) fn no_cooks(&self) -> impl Iterator<Item = &Alternative> {
        self.alternatives.iter().filter(|it| it.ply == self.key_ply() && !it.is_new(&self.examined))
    }

    /// The verdict, if the author's claim or moves do not hold.
    pub(super) fn doubt(&self) -> Option<Soundness> {
        let author = self.author.as_ref()?;
        match author.ruling() {
            Ruling::Illegal | Ruling::Refuted => Some(Soundness::Unsound),
            Ruling::Proved => None,
            // The author has claimed nothing of what is asked.
            Ruling::Unproved if author.judgement.is_none() => None,
            Ruling::Unproved | Ruling::Unreadable => Some(Soundness::Undecided),
        }
    }

    /// The verdict. It is never [`Soundness::Sound`] unless cooks have been looked for.
    pub fn soundness(&self) -> Soundness {
        let is_open = self.moves(Prospect::Key).next().is_none()
            || self.undecided().next().is_some()
            || self.no_cooks().any(|it| matches!(it.course, Course::Unknown(_)))
            || self.stop().or(self.examination_stop).is_some();
        match self.doubt() {
            Some(verdict) => verdict,
            None if self.position.is_over() => Soundness::Unsound,
            None if self.cooks().next().is_some() => Soundness::Cooked,
            None if !self.duals.is_empty() => Soundness::Dual,
            None if is_open || !self.is_examined => Soundness::Undecided,
            None => Soundness::Sound,
        }
    }
}
