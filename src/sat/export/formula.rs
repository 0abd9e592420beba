//! A formula for export, and its DIMACS form.

use std::fmt::Display;
use std::io::{self, Write};

use itertools::Itertools;
use varisat::Lit;

use super::distinct::distinct_clauses;
use super::proof;
use crate::Limit;
use crate::error::Error;
use crate::sat::dimacs::write::{buffered, write_clauses, write_dimacs};
use crate::sat::encode::notes::Notes;
use crate::sat::{Cnf, ProofFormat, Term};

/// lrat-check refuses a comment line of more than 1,024 characters.
const LONGEST_VALUE: usize = 1000;

/// A self-contained CNF formula, with a name for every variable and a family for every clause.
///
/// It displays as a listing for people: the clauses by family, as implications over the names.
#[derive(Clone, Debug)]
pub struct Formula {
    pub(super) cnf: Cnf,
    pub(super) notes: Notes,
    header: Vec<String>,
    /// A `MaxSAT` solver is to make as many of these true as it can.
    soft: Vec<Lit>,
    /// Whether it is satisfiable, according to a search that does not use it.
    second_opinion: Option<bool>,
}

impl Formula {
    /// Keeps the first of equal clauses. Names and families come from [`Cnf::annotated`].
    pub(crate) fn new(mut cnf: Cnf, description: &str, limit: &Limit) -> Result<Self, Error> {
        let mut notes = *cnf.notes.take().unwrap_or_default();
        let distinct = distinct_clauses(&cnf, limit)?;
        if distinct.len() < cnf.clause_count() {
            cnf = cnf.keeping(&distinct);
            notes.keep(&distinct);
        }
        let mut formula =
            Self { cnf, notes, header: Vec::new(), soft: Vec::new(), second_opinion: None };
        formula.describe("description", description);
        formula.describe("generator", concat!("checkers-sat ", env!("CARGO_PKG_VERSION")));
        Ok(formula)
    }

    /// The same variables with only these clauses, and a header line that says what they are.
    pub(super) fn keeping(&self, clauses: &[usize], what: &str) -> Self {
        let (mut notes, header) = (self.notes.clone(), self.header.clone());
        notes.keep(clauses);
        let mut kept = Self {
            cnf: self.cnf.keeping(clauses),
            notes,
            header,
            soft: Vec::new(),
            second_opinion: None,
        };
        kept.describe("excerpt", what);
        kept
    }

    /// Makes a solver's verdict an error unless it is `is_satisfiable`, which the DFS has found.
    pub(crate) fn expecting(self, is_satisfiable: bool) -> Self {
        Self { second_opinion: Some(is_satisfiable), ..self }
    }

    /// Adds a soft clause of weight 1 for each of `terms`. A constant cannot be one.
    pub(crate) fn rewarding(self, terms: &[Term]) -> Self {
        Self { soft: terms.iter().filter_map(|term| term.literal()).collect(), ..self }
    }

    pub(super) fn check_verdict(&self, is_refuted: bool) -> Result<bool, Error> {
        if self.second_opinion == Some(is_refuted) {
            let [solver, dfs] = if is_refuted { ["no", "a"] } else { ["a", "no"] };
            return Err(Error::WrongAnswer(format!(
                "the backends disagree: the SAT solver finds {solver} move, the DFS finds {dfs} move"
            )));
        }
        Ok(is_refuted)
    }

    /// Adds a header line, or several with the same key for a long value. The key is fixed, since
    /// solvers obey comments that start with `--`.
    pub(crate) fn describe(&mut self, key: &'static str, value: impl Display) {
        for part in &value.to_string().chars().chunks(LONGEST_VALUE) {
            self.header.push(format!("{key}: {}", part.format("")));
        }
    }

    /// Names the variable with this index.
    pub(crate) fn name_index(&mut self, index: usize, label: impl Display) {
        self.notes.name(index, label);
    }

    /// The number of variables.
    pub fn variables(&self) -> usize {
        self.cnf.variable_count()
    }

    /// The number of clauses.
    pub fn clauses(&self) -> usize {
        self.cnf.clause_count()
    }

    /// Writes the formula as DIMACS CNF. The same formula always gives the same bytes.
    ///
    /// # Errors
    /// Whatever `target` reports.
    pub fn write_dimacs(&self, target: impl Write) -> io::Result<()> {
        let mut target = buffered(target);
        self.write_comments(&mut target)?;
        write_dimacs(&self.cnf, target)
    }

    /// Writes the formula with its soft clauses, in the `MaxSAT` Evaluation's format of 2022.
    ///
    /// # Errors
    /// Whatever `target` reports.
    pub fn write_wcnf(&self, target: impl Write) -> io::Result<()> {
        let mut target = buffered(target);
        self.write_comments(&mut target)?;
        write_clauses("h ", self.cnf.clauses_from(0), &mut target)?;
        write_clauses("1 ", self.soft.chunks(1), &mut target)
    }

    fn write_comments(&self, target: &mut impl Write) -> io::Result<()> {
        for line in &self.header {
            writeln!(target, "c {line}")?;
        }
        for index in 0..self.variables() {
            writeln!(target, "c varname {} {}", index + 1, self.notes.name_of(index))?;
        }
        Ok(())
    }

    /// Solves the formula with varisat while writing a proof to `target`.
    ///
    /// Returns `true` if the formula is unsatisfiable and `target` has received a refutation of
    /// exactly the clauses that [`Self::write_dimacs`] writes. Otherwise discard what was written.
    ///
    /// # Errors
    /// [`Error::OutOfTime`] at the limit, [`Error::Io`] if `target` fails, and
    /// [`Error::WrongAnswer`] if a direct search of the puzzle contradicts the verdict.
    pub fn refute(
        &self,
        format: ProofFormat,
        target: impl Write,
        limit: &Limit,
    ) -> Result<bool, Error> {
        self.check_verdict(proof::refute(&self.cnf, format, target, limit)?)
    }
}
