//! A puzzle that is known to have a game: how an answer is judged, and what it is measured against.

use crate::Limit;
use crate::error::{Error, Result};
use crate::harness::{Case, Ruling};
use crate::reconstruct::bounds::{cone_bound, tighten};
use crate::reconstruct::encoding::{self, Plan};
use crate::reconstruct::field::Field;
use crate::reconstruct::flow::{self, Statistics, Strategy};
use crate::reconstruct::{Game, Puzzle, Record, Solution, Style};
use crate::sat::Session;

/// The flow search's work for each square of the board: about a second at 50×50.
const WORK_PER_SQUARE: usize = 1500;
/// Its work on a small board, where the few searches that do not meet the bound can afford more.
const LEAST_WORK: usize = 1_000_000;
/// SAT is tried on a formula of at most this many clauses, as estimated.
const MOST_CLAUSES: u64 = 100_000;
/// Its work, as bytes of proof: about a second.
const SAT_BUDGET: usize = 8 << 20;

#[derive(Clone)]
pub(crate) struct Sample {
    pub puzzle: Puzzle,
    /// The game that made the puzzle.
    pub playout: Game,
    pub style: Style,
}

impl Sample {
    /// The longest game that a fixed amount of work finds, and the bound. SAT comes first, so a
    /// small puzzle's answer owes nothing to the flow search.
    pub fn best_known(&self, limit: &Limit) -> Result<Solution> {
        let Self { puzzle, playout, .. } = self;
        let field = &Field::of(puzzle);
        let record = &Record::new(puzzle, cone_bound(field)?, limit);
        let work =
            Some((WORK_PER_SQUARE * puzzle.columns() * puzzle.rows()).max(LEAST_WORK) as u64);
        // The search reads the bound, so side by side its result would depend on the clock.
        let in_turn = || {
            let playable = tighten(field, record)?;
            let is_open = || playout.moves().len() < record.bound() && !record.limit.is_reached();
            if is_open()
                && let Ok(plan) = Plan::new(field, &playable.hops, record.bound(), MOST_CLAUSES)
            {
                record.offer(playout.clone())?;
                let start = |cnf| Session::with_budget(cnf, SAT_BUDGET, &record.limit);
                match encoding::search_in(&plan, record, start) {
                    Ok(()) | Err(Error::OutOfTime) => {}
                    failed => return failed,
                }
            }
            if is_open() {
                flow::search(
                    field,
                    record,
                    &Statistics::default(),
                    Strategy::NearCaptures,
                    0,
                    work,
                )?;
            }
            record.offer(playout.clone())
        };
        record.run(&[&in_turn], &|_| ()).map(Solution::of)
    }
}

impl Case for Sample {
    /// The score.
    type Merit = usize;
    type Board = Puzzle;

    fn board(&self) -> &Puzzle {
        &self.puzzle
    }

    fn expected(&self) -> String {
        self.playout.to_string()
    }

    fn input(&self) -> String {
        self.puzzle.to_string()
    }

    fn longest_answer(&self) -> usize {
        self.puzzle.earlier().len() * self.puzzle.rows() * "50 50 50\n".len()
    }

    fn judge(&self, output: &str) -> Result<Ruling<usize>> {
        Ok(match Game::WORDS_PER_LINE.parse(output, str::parse::<Game>) {
            Err(error) => Ruling::wrong(vec![("format", error.to_string())]),
            Ok(game) => match self.puzzle.verify(&game) {
                Err(fault) => Ruling::wrong(vec![("replay", fault.to_string())]),
                Ok(()) => Ruling::right(game.moves().len()),
            },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reconstruct::stress::games::games;

    #[test]
    fn a_short_game_passes_with_its_own_score() {
        let is_short = |sample: &Sample| {
            sample.playout.moves().len()
                < sample.best_known(&Limit::none()).unwrap().standing.length
        };
        let sample = games(70, 0, None).unwrap().find(is_short).unwrap();
        let Ruling { merit, fault } = sample.judge(&sample.playout.to_string()).unwrap();
        assert_eq!((merit, fault), (sample.playout.moves().len(), None));
    }
}
