//! Solving one formula again and again as clauses are added, with either kind of solver.

use std::ops::AddAssign;
use std::time::{Duration, Instant};

use super::builtin::Varisat;
use super::{Cnf, SolverCommand, Term, Verdict};
use crate::Limit;
use crate::error::Result;

/// How much a solver was given, and how long it took.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stats {
    pub variables: usize,
    pub clauses: usize,
    pub calls: usize,
    pub solving: Duration,
}

impl AddAssign for Stats {
    fn add_assign(&mut self, other: Self) {
        self.variables += other.variables;
        self.clauses += other.clauses;
        self.calls += other.calls;
        self.solving += other.solving;
    }
}

enum Engine<'a> {
    Builtin(Varisat<'a>),
    External(&'a SolverCommand, &'a Limit),
}

pub(crate) struct Session<'a> {
    cnf: Cnf,
    engine: Engine<'a>,
    stats: Stats,
}

impl<'a> Session<'a> {
    /// Uses `command` if there is one, else varisat.
    pub fn new(cnf: Cnf, command: Option<&'a SolverCommand>, limit: &'a Limit) -> Self {
        let engine = match command {
            Some(command) => Engine::External(command, limit),
            None => Engine::Builtin(Varisat::new(limit)),
        };
        Self { cnf, engine, stats: Stats::default() }
    }

    pub fn require(&mut self, term: Term) {
        self.cnf.require(term);
    }

    /// After an error the session is spent.
    pub fn solve(&mut self) -> Result<Verdict> {
        let started = Instant::now();
        let verdict = match &mut self.engine {
            Engine::Builtin(varisat) => varisat.solve(&self.cnf),
            Engine::External(command, limit) => command.solve(&self.cnf, limit),
        };
        self.stats = Stats {
            variables: self.cnf.variable_count(),
            clauses: self.cnf.clause_count(),
            calls: self.stats.calls + 1,
            solving: self.stats.solving + started.elapsed(),
        };
        verdict
    }

    pub fn stats(&self) -> Stats {
        self.stats
    }
}
