//! A formula in conjunctive normal form, written in the words of logic.

use std::fmt;
use std::ops::Not;

use varisat::{Lit, Var};

use super::intake::Intake;
use super::notes::{Notes, Origin};
use crate::Limit;
use crate::error::{Error, Result};
use crate::geometry::Square;

/// A literal, or a constant in the place of a variable that need not exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Term {
    False,
    True,
    Lit(Lit),
}

impl Term {
    pub(in crate::sat) fn literal(self) -> Option<Lit> {
        match self {
            Self::Lit(lit) => Some(lit),
            Self::False | Self::True => None,
        }
    }
}

impl Not for Term {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::False => Self::True,
            Self::True => Self::False,
            Self::Lit(lit) => Self::Lit(!lit),
        }
    }
}

impl From<bool> for Term {
    fn from(value: bool) -> Self {
        if value { Self::True } else { Self::False }
    }
}

/// A formula that is estimated at more clauses than this is refused.
pub(crate) const MOST_CLAUSES: u64 = 20_000_000;
/// Work on a large formula looks at its limit after this many clauses.
pub(in crate::sat) const CLAUSES_PER_CHECK: usize = 1 << 12;

/// Refuses a formula before it is built, by its estimated number of clauses.
pub(crate) fn check_size(estimate: u64, limit: u64) -> Result<()> {
    if estimate > limit {
        return Err(Error::TooLarge { estimate, limit });
    }
    Ok(())
}

/// Clauses, stored end to end. None repeats a variable, as the SAT Competition's rules demand.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cnf {
    variables: usize,
    literals: Vec<Lit>,
    ends: Vec<u32>,
    scratch: Vec<Lit>,
    /// Kept only for a formula that someone may read, so that solving pays nothing for them.
    pub(in crate::sat) notes: Option<Box<Notes>>,
    intake: Intake,
}

impl Cnf {
    /// An empty formula that heeds [`Self::family`] and [`Self::name`].
    pub fn annotated() -> Self {
        Self { notes: Some(Box::default()), ..Self::default() }
    }

    /// Runs an encoder. From the limit on its clauses are dropped, so it soon ends without having to
    /// look at a clock, and the formula is spent.
    pub fn within<T>(&mut self, limit: &Limit, encode: impl FnOnce(&mut Self) -> T) -> Result<T> {
        self.intake = Intake::Until(limit.clone());
        let encoded = encode(self);
        match std::mem::take(&mut self.intake) {
            Intake::Closed => Err(Error::OutOfTime),
            Intake::Open | Intake::Until(_) => Ok(encoded),
        }
    }

    /// The clauses from here on belong to this family, and concern `square` if there is one.
    pub fn family(&mut self, family: &'static str, square: impl Into<Option<Square>>) {
        if let Some(notes) = &mut self.notes {
            notes.begin(self.ends.len(), Origin { family, square: square.into() });
        }
    }

    /// Names the variable of `term`, unless that is a constant or has a name. Returns `term`.
    pub fn name(&mut self, term: Term, name: fmt::Arguments) -> Term {
        if let (Some(notes), Term::Lit(lit)) = (&mut self.notes, term) {
            notes.name(lit.index(), name);
        }
        term
    }

    pub fn variable_count(&self) -> usize {
        self.variables
    }

    pub fn clause_count(&self) -> usize {
        self.ends.len()
    }

    /// The clauses, from the one with index `first` on.
    pub fn clauses_from(&self, first: usize) -> impl Iterator<Item = &[Lit]> {
        (first..self.ends.len()).map(|index| self.clause(index))
    }

    pub fn clause(&self, index: usize) -> &[Lit] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.literals[start as usize..self.ends[index] as usize]
    }

    /// The same variables, with only these clauses and without notes.
    pub(in crate::sat) fn keeping(&self, clauses: &[usize]) -> Self {
        let mut kept = Self { variables: self.variables, ..Self::default() };
        for &index in clauses {
            kept.literals.extend_from_slice(self.clause(index));
            kept.ends.push(kept.literals.len() as u32);
        }
        kept
    }

    pub fn variable(&mut self) -> Term {
        self.variables += 1;
        Term::Lit(Var::from_index(self.variables - 1).positive())
    }

    pub fn variables(&mut self, count: usize) -> Vec<Term> {
        (0..count).map(|_| self.variable()).collect()
    }

    /// A new variable if `possible`, else the constant false.
    pub fn variable_if(&mut self, possible: bool) -> Term {
        if possible { self.variable() } else { Term::False }
    }

    /// [`Self::variable_if`], with a [name](Self::name).
    pub fn named_if(&mut self, possible: bool, name: fmt::Arguments) -> Term {
        let term = self.variable_if(possible);
        self.name(term, name)
    }

    /// `term` if it is `possible`. Else a clause forbids it, and the constant false stands in.
    /// This is for a variable whose number must not depend on what is possible.
    pub fn only_if(&mut self, possible: bool, term: Term) -> Term {
        if possible {
            return term;
        }
        self.require(!term);
        Term::False
    }

    pub fn require(&mut self, term: Term) {
        self.any([term]);
    }

    /// At least one of the terms holds.
    pub fn any(&mut self, terms: impl IntoIterator<Item = Term>) {
        if !self.intake.admits(self.ends.len()) {
            // Nobody will read a spent formula, and names are slow to write.
            self.notes = None;
            return;
        }
        match simplified(terms, &mut self.scratch) {
            None => {}
            // Solvers and proof checkers disagree on an empty input clause; all accept x and ¬x.
            Some([]) => {
                let number = self.variables + 1;
                let contradiction = self.named_if(true, format_args!("absurd[{number}]"));
                self.require(contradiction);
                self.require(!contradiction);
            }
            Some(clause) => {
                self.literals.extend_from_slice(clause);
                self.ends.push(self.literals.len() as u32);
            }
        }
    }

    /// If all `premises` hold, then one of the `conclusions` does.
    pub fn implies(
        &mut self,
        premises: impl IntoIterator<Item = Term>,
        conclusions: impl IntoIterator<Item = Term>,
    ) {
        self.any(premises.into_iter().map(Not::not).chain(conclusions));
    }

    /// A term that holds exactly if one of `terms` does.
    pub fn or(&mut self, terms: &[Term]) -> Term {
        if terms.contains(&Term::True) {
            return Term::True;
        }
        let mut open = terms.iter().filter(|&&term| term != Term::False);
        match (open.next(), open.next()) {
            (None, _) => Term::False,
            (Some(&only), None) => only,
            _ => {
                let result = self.variable();
                self.define_or(result, terms);
                result
            }
        }
    }

    /// A term that holds exactly if both do.
    pub fn and(&mut self, &[first, second]: &[Term; 2]) -> Term {
        !self.or(&[!first, !second])
    }

    /// `result` holds exactly if one of `terms` does.
    pub fn define_or(&mut self, result: Term, terms: &[Term]) {
        self.implies([result], terms.iter().copied());
        for &term in terms {
            self.implies([term], [result]);
        }
    }
}

/// The clause without constants and repeats, written into `room`. `None` if it always holds.
fn simplified(terms: impl IntoIterator<Item = Term>, room: &mut Vec<Lit>) -> Option<&[Lit]> {
    room.clear();
    for term in terms {
        match term {
            Term::True => return None,
            Term::False => {}
            Term::Lit(lit) => room.push(lit),
        }
    }
    room.sort_unstable();
    room.dedup();
    room.windows(2).all(|pair| pair[0] != !pair[1]).then_some(room)
}
