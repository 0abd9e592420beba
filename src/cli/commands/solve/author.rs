//! What `solve` says of an author's result and solution.

use super::words::{Answer, cause, listed};
use crate::Limit;
use crate::cli::draughts::Game;
use crate::draughts::{Cooks, Finding, GameResult, Judgement, Line, Move, Position, Solver};
use crate::error::Result;
use crate::geometry::Colour;
use crate::support::text::counted;

pub(super) struct Author {
    /// As far as it is legal and can be read.
    pub line: Line,
    pub claim: GameResult,
    pub flaw: Option<Flaw>,
    pub judgement: Option<Judgement>,
    /// From the winner's first move on.
    pub cooks: Option<Cooks>,
}

/// Why a solution breaks off, with the place.
pub(super) enum Flaw {
    Illegal(String),
    Unreadable(String),
}

/// The one verdict of `--cooks`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Sound,
    Cooked,
    Dual,
    Unsound,
    Undecided,
}

impl Verdict {
    pub const ALL: [Self; 5] =
        [Self::Sound, Self::Cooked, Self::Dual, Self::Unsound, Self::Undecided];

    pub fn key(self) -> &'static str {
        ["sound", "cooked", "dual", "unsound", "undecided"][self as usize]
    }

    pub fn name(self) -> &'static str {
        if self == Self::Dual { "has a dual" } else { self.key() }
    }

    /// After a number of problems.
    pub fn total(self) -> &'static str {
        if self == Self::Dual { "with a dual" } else { self.key() }
    }
}

impl Author {
    /// With no `result`, the claim is a win: for the side that the moves win for, or else the mover.
    pub fn read(
        start: &Position,
        game: Option<&Game>,
        result: Option<GameResult>,
    ) -> Result<Option<Self>> {
        if game.is_none() && result.is_none() {
            return Ok(None);
        }
        let line =
            game.map_or(Line::at(start.clone()), |it| it.review.main.clone().without_setups());
        let is_over = line.end().legal_moves(&Limit::none())?.is_empty();
        let claim = result.unwrap_or(GameResult::Win(if is_over {
            !line.end().turn()
        } else {
            start.turn()
        }));
        let flaw = game.and_then(|game| match (game.review.main_slip(), &game.review.damage) {
            (Some(slip), _) => {
                let (written, reason) = (&slip.written, &slip.reason);
                let (line, turn) = (written.line_number(), written.turn);
                Some(Flaw::Illegal(format!("line {line}, {turn}: {}: {reason}", written.text())))
            }
            (None, Some(damage)) if game.review.is_cut_off => {
                damage.to_string().lines().next().map(|place| Flaw::Unreadable(place.to_owned()))
            }
            _ => None,
        });
        Ok(Some(Self { line, claim, flaw, judgement: None, cooks: None }))
    }

    pub fn judge(
        &mut self,
        solver: &Solver,
        answer: &Answer,
        wants_cooks: bool,
        limit: &Limit,
    ) -> Result<()> {
        let within = answer.stipulation.within;
        let judgement = solver.judge(&self.line, self.claim, within, &answer.finding, limit)?;
        self.judgement = Some(judgement);
        if wants_cooks
            && judgement == Judgement::Holds
            && self.claim != GameResult::Draw
            && self.key().is_some()
        {
            self.cooks =
                Some(solver.cooks(&self.line.after_plies(self.key_ply()), within, limit)?);
        }
        Ok(())
    }

    fn side(&self) -> Colour {
        self.claim.side(self.line.start().turn())
    }

    /// The first ply of the side that has to achieve the result.
    pub fn key_ply(&self) -> usize {
        usize::from(self.side() != self.line.start().turn())
    }

    pub fn key(&self) -> Option<&Move> {
        self.line.moves().get(self.key_ply())
    }

    /// The first ply at which the author leaves the line that is printed.
    pub fn parting(&self, answer: &Answer) -> Option<usize> {
        Some(self.line.plies_shared_with(&answer.line()))
            .filter(|&ply| ply < self.line.moves().len())
    }

    /// The printed line's move, where the author wins with another that is more than another landing.
    fn second_way(&self, answer: &Answer) -> Option<(usize, Move)> {
        let ply = self.parting(answer).filter(|ply| ply % 2 == self.key_ply())?;
        let ours = answer.finding.solution()?.line.moves().get(ply)?;
        (!self.line.only_lands_elsewhere(ply, ours)).then(|| (ply, ours.clone()))
    }

    /// A later move is named with its branch: the move by which the author has left the printed line.
    fn named(&self, answer: &Answer, ply: usize) -> String {
        let name = |ply: usize| self.line.in_place_of(ply, &self.line.moves()[ply]);
        match self.parting(answer).filter(|&parting| parting < ply) {
            Some(parting) => {
                format!("the author's {}, in the branch {},", name(ply), name(parting))
            }
            None => format!("the author's {}", name(ply)),
        }
    }

    /// What keeps the solution from being sound, if anything does, and how grave that is.
    fn objections(&self, answer: &Answer) -> Vec<(Verdict, String)> {
        let within = answer.stipulation.within.map_or(String::new(), |most| format!(" in {most}"));
        let aim =
            if self.claim == GameResult::Draw { "draw".to_owned() } else { format!("win{within}") };
        let written = self.flaw.as_ref().map(|flaw| match flaw {
            Flaw::Illegal(place) => {
                (Verdict::Unsound, format!("the author's solution is illegal at {place}"))
            }
            Flaw::Unreadable(place) => {
                (Verdict::Undecided, format!("the author's solution is unreadable at {place}"))
            }
        });
        let proved = self.judgement.and_then(|judgement| match judgement {
            Judgement::WrongResult(truth) => Some((
                Verdict::Unsound,
                format!(
                    "the author claims {}, but it is {}",
                    in_words(self.claim),
                    in_words(truth)
                ),
            )),
            Judgement::Refuted(ply) => {
                Some((Verdict::Unsound, format!("{} does not {aim}", self.named(answer, ply))))
            }
            Judgement::Unproved(ply, stop) => Some((
                Verdict::Undecided,
                format!("{} is not proved to {aim}: {}", self.named(answer, ply), cause(stop)),
            )),
            Judgement::Undecided => Some((
                Verdict::Undecided,
                format!(
                    "the author claims {}, which is neither proved nor refuted",
                    in_words(self.claim)
                ),
            )),
            Judgement::Holds => None,
        });
        written.into_iter().chain(proved).collect()
    }

    /// Without `--cooks`. A solution that agrees with what is printed gets none.
    pub fn remarks(&self, answer: &Answer) -> Vec<String> {
        let mut remarks: Vec<_> = self.objections(answer).into_iter().map(|it| it.1).collect();
        if self.judgement == Some(Judgement::Holds) {
            if self.key_ply() > 0 {
                remarks.push(format!("the author claims {}, which is right", in_words(self.claim)));
            }
            remarks.extend(self.second_way(answer).map(|(ply, _)| {
                let fault = if ply == self.key_ply() { "is cooked" } else { "has a dual" };
                format!("{} wins too, so the problem {fault}", self.named(answer, ply))
            }));
        }
        remarks
    }

    /// With `--cooks`. There is none for a right result with no moves.
    pub fn verdict(&self, answer: &Answer) -> Option<(Verdict, String)> {
        let gravest = self.objections(answer).into_iter().min_by_key(|it| it.0 as usize);
        if self.line.moves().is_empty() && self.flaw.is_none() {
            return gravest.filter(|it| it.0 == Verdict::Unsound);
        }
        gravest.or_else(|| {
            Some(match (&answer.finding, &self.cooks) {
                (Finding::Draw { moves, undecided }, _) => self.on_a_draw(answer, moves, undecided),
                (_, Some(cooks)) => self.on_a_win(answer, cooks),
                (_, None) => (
                    Verdict::Undecided,
                    format!("{} wins, but has no move in the solution", self.side()),
                ),
            })
        })
    }

    fn on_a_draw(&self, answer: &Answer, moves: &[Move], undecided: &[Move]) -> (Verdict, String) {
        let others = |moves: &[Move]| -> Vec<Move> {
            let is_other = |first: &&Move| answer.position.after(first) != self.line.positions()[1];
            moves.iter().filter(is_other).cloned().collect()
        };
        match (&others(moves)[..], &others(undecided)[..]) {
            ([], []) => (
                Verdict::Sound,
                "no other first move draws; later moves are not compared".to_owned(),
            ),
            ([], open) => (
                Verdict::Undecided,
                format!("not proved to draw or to lose: {}", answer.listed(open)),
            ),
            (drawing, _) => {
                (Verdict::Cooked, format!("another first move draws: {}", answer.listed(drawing)))
            }
        }
    }

    fn on_a_win(
        &self,
        answer: &Answer,
        Cooks { keys, duals, stop, .. }: &Cooks,
    ) -> (Verdict, String) {
        let (key_ply, line) = (self.key_ply(), &self.line);
        let mut cooks: Vec<_> = keys.winning.iter().map(|key| (key_ply, key.clone())).collect();
        cooks.extend(self.second_way(answer).filter(|it| it.0 == key_ply && !cooks.contains(it)));
        let duals: Vec<_> = duals.iter().map(|(ply, dual)| (key_ply + ply, dual.clone())).collect();
        let depth = format!(" in {}", counted(keys.searched.into(), "move"));
        let scope =
            format!("no other first move wins{}", if keys.open.is_empty() { "" } else { &depth });
        match (&cooks[..], &duals[..], stop) {
            ([_, ..], ..) => {
                (Verdict::Cooked, format!("another first move wins: {}", listed(line, &cooks)))
            }
            (_, [_, ..], _) => (
                Verdict::Dual,
                format!("another later move wins: {}; {scope}", listed(line, &duals)),
            ),
            (.., Some(stop)) => (
                Verdict::Undecided,
                format!("the solution wins, and {scope}; then {}", cause(*stop)),
            ),
            (.., None) => (Verdict::Sound, format!("the solution wins, and {scope}")),
        }
    }
}

fn in_words(result: GameResult) -> String {
    match result {
        GameResult::Win(winner) => format!("a win for {winner}"),
        GameResult::Draw => "a draw".to_owned(),
    }
}
