//! Composing: a position in which one White piece takes every Black man in one move.
//!
//! No other pieces are needed for a record in any order: taking a piece that is not captured off the
//! board leaves every jump of the capture possible. It may open a second order, though.

mod brief;
mod combination;
mod composer;
mod orders;
mod unique;

use std::sync::OnceLock;

use self::brief::Problem;
pub use self::brief::{Brief, Count};
pub use self::combination::{Combination, CombinationSpec, combinations};
use self::composer::Composer;
use super::captures::sat::describe;
use super::{Move, Position};
use crate::error::{Error, Result};
use crate::optimise::{Record, Referee};
use crate::sat::{Cnf, Formula};
use crate::{Limit, Progress, Standing};

/// A composed position, with the move that takes everything.
#[derive(Clone, Debug)]
pub struct Composition {
    position: Position,
    capture: Move,
    /// How many pieces it takes, and the most that any position of the brief allows.
    pub standing: Standing,
}

impl Composition {
    /// White is to move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The legal move that takes every Black piece.
    pub fn capture(&self) -> &Move {
        &self.capture
    }

    /// No position that meets the brief has a longer capture. For [`Count::Most`], the record is
    /// proved if the capture is this long.
    pub fn upper_bound(&self) -> usize {
        self.standing.bound
    }
}

impl Referee for Brief {
    type Answer = Problem;
    const ANSWER: &str = "position";
    const UNIT: &str = "piece";

    fn measure(&self, (position, capture): &Problem) -> Result<usize> {
        let length = position.replayed(capture.path())?.captured().len();
        if length < position.enemies().len() {
            return Err(Error::WrongAnswer(format!("{capture} leaves pieces in {position}")));
        }
        Ok(length)
    }
}

/// Composes a position to order, and tells `report` how far it has come.
///
/// For [`Count::Most`], the `limit` gives the best so far.
///
/// # Errors
/// [`Error::Impossible`] if it is proved that there is none, [`Error::Usage`] for a capture of no
/// pieces, and [`Error::OutOfTime`].
pub fn compose(
    brief: &Brief,
    limit: &Limit,
    report: &dyn Fn(Progress),
) -> Result<Composition, Error> {
    brief.check()?;
    let most = match brief.captures {
        Count::Exactly(count) => count,
        Count::Most | Count::AtLeast(_) => brief.inner_squares(),
    };
    let record = Record::new(brief, most, limit);
    let chosen = OnceLock::new();
    let search = || {
        let mut composer = Composer::new(brief, Cnf::default(), limit);
        let mut count = brief.captures;
        if count == Count::Most {
            composer.maximise(&record)?;
            if !brief.has_preferences() {
                return Ok(());
            }
            count = Count::Exactly(record.bound());
        }
        composer.demand(count);
        let problem = composer.choose()?.ok_or_else(|| Error::Impossible(format!("no {brief}")))?;
        record.offer(chosen.get_or_init(|| problem).clone())
    };
    let best = record.run(&[&search], report)?;
    let (position, capture) = chosen.into_inner().unwrap_or(best.answer);
    let standing = Standing::new::<Brief>(capture.captured().len(), best.bound);
    Ok(Composition { position, capture, standing })
}

/// The formula that is satisfiable exactly when some position meets `brief`. For [`Count::Most`]
/// it asks for one piece more than the record, which is found first.
///
/// It is built by solving it, and holds the clauses that were added on the way. Its header says
/// which those are, since a refutation takes them on trust.
///
/// # Errors
/// [`Error::Usage`] for a capture of no pieces, and [`Error::OutOfTime`].
pub fn compose_formula(brief: &Brief, limit: &Limit) -> Result<Formula, Error> {
    brief.check()?;
    let mut brief = brief.clone();
    if brief.captures == Count::Most {
        let record = compose(&brief, limit, &|_| ())?;
        limit.check()?;
        brief.captures = Count::AtLeast(record.standing.bound + 1);
    }
    let mut composer = Composer::new(&brief, Cnf::annotated(), limit);
    composer.demand(brief.captures);
    let trusted = composer.decide()?;
    let description = format!("satisfiable exactly when a {brief}");
    let mut formula = Formula::new(composer.into_cnf(), &description, limit)?;
    describe(&mut formula, brief.rules);
    formula.describe("man[s]", "a Black man stands on s, and is taken");
    formula.describe("start[s]", "the White piece stands on s");
    for clauses in trusted {
        formula.describe("trusted", clauses);
    }
    Ok(formula)
}
