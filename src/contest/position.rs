//! How answers about a position's captures are read and judged.

use std::slice;

use itertools::Itertools;

use super::captures::Rules;
use super::claim::{Claim, Notation};
use crate::draughts::{self, Move, Options, PRIORITY_LIMIT, Position};
use crate::geometry::Square;
use crate::input::{InputError, Word};
use crate::text::counted;
use crate::{Error, Limit, Progress, Standing, render};

impl Notation for Position {
    type Move = draughts::Notation;
    const SEPARATOR: &str = "x";

    fn square(&self, word: Word) -> Option<String> {
        let rules = self.rules();
        let square = match word.number() {
            Some(number) => rules.square(number).filter(|_| rules.has_numbers()),
            None => Square::from_name(word.text),
        };
        square.map(|square| rules.name(square))
    }

    fn moves(&self, text: &str) -> Result<Vec<Self::Move>, InputError> {
        draughts::Notation::parse_all(text, self.rules())
    }
}

fn legal(position: &Position, given: &draughts::Notation) -> Result<Result<Move, String>, Error> {
    let verdict = draughts::verify(position, given, &Limit::after(PRIORITY_LIMIT))?;
    Ok(verdict.map_err(|fault| format!("illegal under {}: {fault}", position.rules())))
}

impl Rules for Position {
    const MOVER: &str = "piece";
    /// They could be taken for a game.
    const ON_SEVERAL: Option<&str> = Some(
        "each line is judged from the same position; to replay a game, give its PDN file alone",
    );

    fn wins(&self) -> String {
        "takes everything".to_owned()
    }

    fn winners(&self, limit: &Limit) -> Result<Vec<String>, Error> {
        let winners = draughts::winners(self, &Options::default(), limit)?;
        Ok(winners.moves().iter().map(|capture| self.rules().name(capture.start())).collect())
    }

    fn longest(&self, limit: &Limit, report: &dyn Fn(Progress)) -> Result<Standing, Error> {
        Ok(draughts::longest(self, &Options::default(), limit, report)?.standing)
    }

    fn judge(&self, given: &Self::Move) -> Result<Result<String, String>, Error> {
        Ok(legal(self, given)?.map(|legal| {
            let crowning = if legal.crowns() { ", and crowns" } else { "" };
            let pieces = counted(legal.captured().len(), "piece");
            format!("{legal} is legal under {}: it takes {pieces}{crowning}", self.rules())
        }))
    }

    fn captures(&self, given: &Self::Move) -> Result<Result<usize, String>, Error> {
        Ok(legal(self, given)?.map(|legal| legal.captured().len()))
    }

    fn picture(&self, claims: &[Claim<Self::Move>]) -> String {
        let given = match claims.last() {
            Some(Claim::Moves(moves)) => &moves[..],
            Some(Claim::Longest(_, Some(given))) => slice::from_ref(given),
            _ => &[],
        };
        let drawn = given.iter().filter_map(|given| legal(self, given).ok()?.ok()).collect_vec();
        let title = match (given, &drawn[..]) {
            ([], _) => "No move is given",
            (_, []) => "No move given is legal",
            _ => "Legal",
        };
        render::position_svg(self, &drawn, title)
    }
}
