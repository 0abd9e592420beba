//! The built-in solver, varisat, made interruptible.

use std::io::{self, Write};

use varisat::checker::ProofProcessor;
use varisat::solver::{Solver, SolverError};
use varisat::{ExtendFormula, Lit};

use crate::Limit;
use crate::error::{Error, Result};
use crate::sat::encode::cnf::CLAUSES_PER_CHECK;
use crate::sat::{Cnf, Model};

/// What a proof's writer fails with to stop the solver, unlike any real fault of its file.
#[derive(Debug, thiserror::Error)]
#[error("the limit is reached")]
struct Stop;

pub(in crate::sat) struct Varisat<'a> {
    solver: Solver<'a>,
    loaded: usize,
    has_assumed: bool,
    limit: Limit,
}

impl<'a> Varisat<'a> {
    pub fn new(limit: &Limit) -> Self {
        let mut this = Self::without_log(limit);
        // varisat has no interrupt, but it gives up when it cannot write its proof. Logging
        // costs time, so it is only switched on when there is a limit to watch.
        if !limit.is_endless() {
            this.log_to(io::sink(), varisat::ProofFormat::Varisat);
        }
        this
    }

    /// Also gives up once its proof would exceed `bytes`. varisat counts no conflicts for its
    /// caller, but it logs each learnt clause, so this measures its work without a clock.
    pub fn with_budget(bytes: usize, limit: &Limit) -> Self {
        let mut this = Self::without_log(limit);
        this.log_to(Budget(bytes), varisat::ProofFormat::Varisat);
        this
    }

    pub fn writing_drat(target: impl Write + 'a, limit: &Limit) -> Self {
        let mut this = Self::without_log(limit);
        this.log_to(target, varisat::ProofFormat::Drat);
        this
    }

    pub fn add_proof_processor(&mut self, processor: &'a mut dyn ProofProcessor) {
        self.solver.add_proof_processor(processor);
    }

    fn without_log(limit: &Limit) -> Self {
        let limit = limit.clone();
        Self { solver: Solver::new(), loaded: 0, has_assumed: false, limit }
    }

    /// Proofs need a fresh solver and a single call: varisat panics on anything else.
    pub fn refutes(mut self, cnf: &Cnf) -> Result<bool> {
        let refuted = !self.is_satisfiable(cnf, &[])?;
        self.solver.close_proof().map_err(Self::explain)?;
        Ok(refuted)
    }

    fn log_to(&mut self, target: impl Write + 'a, format: varisat::ProofFormat) {
        let limit = self.limit.clone();
        self.solver.write_proof(Watched { target, limit }, format);
    }

    /// Whether `cnf`, which may have grown since the last call, has a model that makes
    /// `assumptions` true. After an error the solver is spent.
    pub fn is_satisfiable(&mut self, cnf: &Cnf, assumptions: &[Lit]) -> Result<bool> {
        for clause in cnf.clauses_from(self.loaded) {
            if self.loaded.is_multiple_of(CLAUSES_PER_CHECK) {
                self.limit.check()?;
            }
            self.solver.add_clause(clause);
            self.loaded += 1;
        }
        self.limit.check()?;
        // Assumptions last until they are replaced, and a proof forbids even an empty list.
        if self.has_assumed || !assumptions.is_empty() {
            self.solver.assume(assumptions);
            self.has_assumed = true;
        }
        self.solver.solve().map_err(Self::explain)
    }

    /// The model of the last call.
    pub fn model(&self) -> Model {
        let mut model = Model::default();
        for lit in self.solver.model().unwrap_or_default() {
            model.assign(lit);
        }
        model
    }

    /// The assumptions that varisat blames for the last refutation. It is sometimes wrong.
    pub fn core_hint(&self) -> Option<&[Lit]> {
        self.solver.failed_core()
    }

    fn explain(error: SolverError) -> Error {
        match error {
            SolverError::ProofIoError { cause } => {
                cause.downcast().map_or_else(Error::Io, |Stop| Error::OutOfTime)
            }
            SolverError::ProofProcessorError { cause } => Error::Io(io::Error::other(cause)),
            other => Error::Solver(format!("varisat failed: {other}")),
        }
    }
}

/// A sink that takes only this many more bytes.
struct Budget(usize);

impl Write for Budget {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 = self.0.checked_sub(bytes.len()).ok_or_else(|| io::Error::other(Stop))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A writer that fails once the limit is reached.
struct Watched<W> {
    target: W,
    limit: Limit,
}

impl<W: Write> Write for Watched<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.limit.is_reached() {
            return Err(io::Error::other(Stop));
        }
        self.target.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.target.flush()
    }
}
