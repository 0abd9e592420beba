//! A formula in conjunctive normal form, written in the words of logic.

use std::ops::Not;

use varisat::{Lit, Var};

use crate::error::{Error, Result};

/// A literal, or a constant in the place of a variable that need not exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Term {
    False,
    True,
    Lit(Lit),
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
}

impl Cnf {
    pub fn variable_count(&self) -> usize {
        self.variables
    }

    pub fn clause_count(&self) -> usize {
        self.ends.len()
    }

    /// The clauses, from the one with index `first` on.
    pub fn clauses_from(&self, first: usize) -> impl Iterator<Item = &[Lit]> {
        (first..self.ends.len()).map(|index| {
            let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
            &self.literals[start as usize..self.ends[index] as usize]
        })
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

    /// Like [`Self::variable_if`], but a variable number is used up either way, so that the
    /// numbering does not depend on what is possible.
    pub fn numbered_variable_if(&mut self, possible: bool) -> Term {
        let variable = self.variable();
        if possible {
            return variable;
        }
        self.require(!variable);
        Term::False
    }

    pub fn require(&mut self, term: Term) {
        self.any([term]);
    }

    /// At least one of the terms holds.
    pub fn any(&mut self, terms: impl IntoIterator<Item = Term>) {
        self.scratch.clear();
        for term in terms {
            match term {
                Term::True => return,
                Term::False => {}
                Term::Lit(lit) => self.scratch.push(lit),
            }
        }
        self.scratch.sort_unstable();
        self.scratch.dedup();
        if self.scratch.windows(2).any(|pair| pair[0] == !pair[1]) {
            return;
        }
        if self.scratch.is_empty() {
            // Solvers and proof checkers disagree on an empty input clause; all accept x and ¬x.
            let contradiction = self.variable();
            self.require(contradiction);
            self.require(!contradiction);
            return;
        }
        self.literals.extend_from_slice(&self.scratch);
        self.ends.push(self.literals.len() as u32);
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

    /// `result` holds exactly if one of `terms` does.
    pub fn define_or(&mut self, result: Term, terms: &[Term]) {
        self.implies([result], terms.iter().copied());
        for &term in terms {
            self.implies([term], [result]);
        }
    }
}
