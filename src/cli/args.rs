//! The options that several commands share, and how their values are parsed.

use std::path::PathBuf;
use std::time::Duration;

use checkers_sat::SolverCommand;
use checkers_sat::jump_all::Backend;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};

use super::failure::{Failure, Outcome};

/// The cross-check has a flag of its own.
pub(super) const BACKENDS: [(&str, Backend); 2] = [("sat", Backend::Sat), ("dfs", Backend::Dfs)];

pub(super) const ANSWER: &str = "Answer";
pub(super) const SEARCH: &str = "Search";
pub(super) const EXTERNAL: &str = "External solvers";

#[derive(Args, Clone)]
pub(super) struct ShowArgs {
    /// Print one JSON object for each input
    #[arg(long, help_heading = ANSWER)]
    pub json: bool,
    /// Also write a picture of the answer
    #[arg(long, value_name = "FILE", help_heading = ANSWER, conflicts_with = "export")]
    pub svg: Option<PathBuf>,
    /// An option of the commands that answer with a game.
    #[arg(skip)]
    pub html: Option<PathBuf>,
    #[arg(skip = 1_u32)]
    pub json_version: u32,
}

impl ShowArgs {
    pub fn new(json: bool, svg: Option<PathBuf>) -> Self {
        Self { json, svg, html: None, json_version: 1 }
    }
}

#[derive(Args, Clone)]
pub(super) struct SatArgs {
    /// Run SAT and DFS; answer only if they agree
    #[arg(long, help_heading = SEARCH, conflicts_with_all = ["export", "model"])]
    pub cross_check: bool,
    /// Write the formula, unsolved; `-` is stdout
    #[arg(long, value_name = "FILE", help_heading = EXTERNAL)]
    pub dimacs: Option<PathBuf>,
    /// Write an UNSAT proof: DRAT, or LRAT for *.lrat
    #[arg(long, value_name = "FILE", help_heading = EXTERNAL)]
    pub proof: Option<PathBuf>,
    /// Turn a solver's answer back into moves
    #[arg(long, value_name = "FILE", help_heading = EXTERNAL, conflicts_with_all = ["export", "json"])]
    pub model: Option<PathBuf>,
    /// Solve with another program, such as `cadical`
    #[arg(long, value_name = "COMMAND", help_heading = EXTERNAL, value_hint = ValueHint::CommandString,
        long_help = "Solve with another program, such as `cadical` or `minisat {cnf} {out}`",
        conflicts_with_all = ["export", "model"])]
    pub solver: Option<SolverCommand>,
    /// An option of `longest` alone.
    #[arg(skip)]
    pub wcnf: Option<PathBuf>,
}

impl SatArgs {
    pub fn exports(&self) -> bool {
        self.dimacs.is_some() || self.proof.is_some() || self.wcnf.is_some()
    }

    /// The backend that `chosen` and the cross-check ask for, if the other options allow it.
    pub fn backend(&self, chosen: Option<Backend>) -> Outcome<Backend> {
        match (chosen, self.needing_sat()) {
            (Some(Backend::Dfs | Backend::Flow), Some(option)) => Err(builds_no_formula(option)),
            _ if self.cross_check => Ok(Backend::CrossCheck),
            _ => Ok(chosen.unwrap_or_default()),
        }
    }

    /// The first option given that writes the formula, or reads or writes an answer to it.
    pub fn with_a_file(&self) -> Option<&'static str> {
        self.model.as_ref().map(|_| "--model").or(self.needing_sat().filter(|_| self.exports()))
    }

    /// The first option given that makes sense for the SAT backend only.
    pub fn needing_sat(&self) -> Option<&'static str> {
        let given = [
            ("--dimacs", self.dimacs.is_some()),
            ("--proof", self.proof.is_some()),
            ("--wcnf", self.wcnf.is_some()),
            ("--solver", self.solver.is_some()),
        ];
        given.into_iter().find_map(|(name, is_given)| is_given.then_some(name))
    }
}

pub(super) fn builds_no_formula(option: &str) -> Failure {
    Failure::usage(format_args!(
        "{option} cannot be used with this --backend, which builds no formula"
    ))
}

/// Parses one of these names into its value, without tying the library's types to clap.
pub(super) fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<_> = choices.into_iter().collect();
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).try_map(move |text| {
        choices
            .iter()
            .find(|&&(name, _)| name == text)
            .map(|&(_, value)| value)
            .ok_or("unknown name")
    })
}

pub(super) fn any_backend() -> impl TypedValueParser<Value = Backend> {
    one_of([("auto", Backend::Auto)].into_iter().chain(BACKENDS))
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0 && seconds.is_finite());
    let seconds = seconds.ok_or("expected a number of seconds above 0, such as 10 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
