//! Solving one formula again and again as clauses are added, with either kind of solver.

use std::borrow::Cow;
use std::time::Instant;

use itertools::Itertools;

use super::builtin::Varisat;
use crate::error::Result;
use crate::sat::{Cnf, Model, SolverCommand, Term, Verdict};
use crate::{Limit, Stats};

enum Solver<'a> {
    Builtin(Varisat<'a>),
    External(&'a SolverCommand),
}

pub(crate) struct Session<'a> {
    cnf: Cnf,
    solver: Solver<'a>,
    limit: Limit,
    /// The variables and clauses that the limit's meters know of.
    counted: [usize; 2],
}

impl<'a> Session<'a> {
    /// Uses `command` if there is one, else varisat.
    pub fn new(cnf: Cnf, command: Option<&'a SolverCommand>, limit: &'a Limit) -> Self {
        let solver = match command {
            Some(command) => Solver::External(command),
            None => Solver::Builtin(Varisat::new(limit)),
        };
        Self { cnf, solver, limit: limit.clone(), counted: [0; 2] }
    }

    /// Uses varisat, which runs out of time once its proof would exceed `bytes`. Unlike a deadline,
    /// that gives the same outcome on every run.
    pub fn with_budget(cnf: Cnf, bytes: usize, limit: &Limit) -> Self {
        let solver = Solver::Builtin(Varisat::with_budget(bytes, limit));
        Self { cnf, solver, limit: limit.clone(), counted: [0; 2] }
    }

    /// The formula, to add variables and clauses to.
    pub fn cnf(&mut self) -> &mut Cnf {
        &mut self.cnf
    }

    pub fn require(&mut self, term: Term) {
        self.cnf.require(term);
    }

    pub fn is_external(&self) -> bool {
        matches!(self.solver, Solver::External(..))
    }

    /// After an error the session is spent.
    pub fn solve(&mut self) -> Result<Verdict> {
        self.solve_assuming(&[])
    }

    /// Solves as if each of `assumptions` were required, for this call only.
    pub fn solve_assuming(&mut self, assumptions: &[Term]) -> Result<Verdict> {
        self.call(assumptions, Varisat::model)
    }

    /// Whether `assumptions` contradict the formula. It saves reading the model.
    pub fn denies(&mut self, assumptions: &[Term]) -> Result<bool> {
        Ok(self.call(assumptions, |_| Model::default())? == Verdict::Unsatisfiable)
    }

    fn call(&mut self, assumptions: &[Term], read: fn(&Varisat<'a>) -> Model) -> Result<Verdict> {
        if assumptions.contains(&Term::False) {
            return Ok(Verdict::Unsatisfiable);
        }
        let started = Instant::now();
        let verdict = match &mut self.solver {
            Solver::Builtin(varisat) => {
                let literals = assumptions.iter().filter_map(|term| term.literal()).collect_vec();
                varisat.is_satisfiable(&self.cnf, &literals).map(|is_satisfiable| {
                    if is_satisfiable {
                        Verdict::Satisfiable(read(varisat))
                    } else {
                        Verdict::Unsatisfiable
                    }
                })
            }
            Solver::External(command) => {
                let mut cnf = Cow::Borrowed(&self.cnf);
                for &term in assumptions {
                    cnf.to_mut().require(term);
                }
                command.solve(&cnf, &self.limit)
            }
        };
        let size = [self.cnf.variable_count(), self.cnf.clause_count()];
        let before = std::mem::replace(&mut self.counted, size);
        let [variables, clauses] = [0, 1].map(|kind| size[kind] - before[kind]);
        let solving = started.elapsed();
        self.limit.spend(Stats { variables, clauses, calls: 1, solving, ..Stats::default() });
        verdict
    }

    /// Unchecked, and so for `cores.rs` alone.
    pub(super) fn core_hint(&self) -> Option<Vec<Term>> {
        let Solver::Builtin(varisat) = &self.solver else {
            return None;
        };
        Some(varisat.core_hint()?.iter().copied().map(Term::Lit).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Error;

    #[test]
    fn a_budget_stops_only_a_search_that_needs_more() {
        let solve = |bytes| {
            // Eight pigeons, seven holes.
            let mut cnf = Cnf::default();
            let pigeons = (0..8).map(|_| cnf.variables(7)).collect_vec();
            for holes in &pigeons {
                cnf.any(holes.iter().copied());
            }
            for [one, other] in pigeons.iter().array_combinations() {
                one.iter().zip(other).for_each(|(&a, &b)| cnf.any([!a, !b]));
            }
            Session::with_budget(cnf, bytes, &Limit::none()).solve()
        };
        assert!(matches!(solve(10_000), Err(Error::OutOfTime)));
        assert!(matches!(solve(10_000_000), Ok(Verdict::Unsatisfiable)));
    }
}
