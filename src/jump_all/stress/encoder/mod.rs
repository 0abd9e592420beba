//! Grading someone's own SAT encoding, and finding a small board on which it is wrong.
//!
//! The program reads a board and prints DIMACS, which must be satisfiable exactly when a king wins.
//! Nothing else about its clauses is judged: the names of its variables only explain a failure.

mod boards;
mod explain;

use std::ffi::OsString;
use std::time::Duration;

use itertools::chain;

use super::judge::{BoardCase, OnBoard};
use super::{Contest, Error, Flaw, shrink};
use crate::error::Error::{OutOfTime, SolverGaveUp, WrongAnswer};
use crate::error::Result;
use crate::harness::{self, Case, Program, Ruling, Shrinker, Task};
use crate::jump_all::{Board, Encoding, Move, formula};
use crate::sat::{Dimacs, Session, SolverCommand, Verdict};
use crate::{Limit, Stats};

const TIME_FOR_A_CORE: Duration = Duration::from_secs(5);
/// The encodings that a program's is compared with.
const RIVALS: [Encoding; 2] = [Encoding::Plain, Encoding::Strong];

/// How to [`run`]. The task is a solver to use in place of varisat. Solving has a time limit of its
/// own, which is as long as the program's.
pub type Options = harness::Options<Option<SolverCommand>>;
/// What [`run`] has found. Each board for which the program printed a formula has the cost of that
/// formula, and then those of ours. Any other board has none.
pub type Report = harness::Report<Board, Vec<Cost>>;

impl Task for Option<SolverCommand> {
    const RUNS: usize = 200;
    const TIME_LIMIT: Duration = Duration::from_secs(10);
}

/// What it took to solve one formula.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Cost {
    /// Which of our formulas it is, or `None` for the program's.
    pub encoding: Option<Encoding>,
    /// The variables that are in some clause, the clauses that can be false, and the time.
    pub stats: Stats,
    /// False if the time ran out, so that nothing is known of the formula.
    pub is_decided: bool,
}

/// As [`stress::run`](super::run), for a `command` that prints a formula.
///
/// # Errors
/// If the program or the solver cannot be started, or the solver's answer is false.
pub fn run(
    command: &[OsString],
    options: &Options,
    limit: &Limit,
    on_progress: &dyn Fn(&Report),
) -> Result<Report, Error> {
    let program = Program::new(command, options, limit)?;
    let largest = Error::check_size(options.max_size, Contest::Location.sizes())? as i32;
    let contest = super::Options { runs: options.runs, seed: options.seed, ..Default::default() };
    let cases = boards::boards(&contest, largest)
        .filter_map(|sketch| BoardCase::new(Contest::Location, sketch))
        .map(|case| Encoded { case, options, limit });
    let shrink = |shrinker: &mut Shrinker<_>| shrink::shrink(shrinker, &contest, largest);
    let sum_up = |case: &Encoded, own: Option<Cost>| {
        let Some(own) = own else { return Ok(Vec::new()) };
        let [plain, strong] = RIVALS.map(|rival| case.cost_of(rival));
        Ok(vec![own, plain?, strong?])
    };
    let mut report = harness::search(program, cases, shrink, sum_up, on_progress)?;
    // A core is too dear to find for each board on the way.
    for failure in report.failure.iter_mut().chain(&mut report.other_failures) {
        if failure.flaw == Flaw::WronglyUnsatisfiable
            && let Ok(formula) = Dimacs::parse(&failure.stdout)
        {
            let limit = limit.clone().or_after(TIME_FOR_A_CORE);
            failure.findings.push(("core", explain::core(&formula, &limit)?));
        }
    }
    Ok(report)
}

struct Encoded<'a> {
    case: BoardCase,
    options: &'a Options,
    limit: &'a Limit,
}

impl Encoded<'_> {
    fn solve(&self, formula: &Dimacs) -> Result<(Option<Verdict>, Cost)> {
        let limit = self.limit.clone().or_after(self.options.time_limit);
        let (verdict, stats) = limit.metering(|limit| {
            Session::new(formula.cnf.clone(), self.options.task.as_ref(), limit).solve()
        });
        let verdict = match verdict {
            Err(OutOfTime | SolverGaveUp) => None,
            verdict => Some(verdict?),
        };
        if let Some(Verdict::Satisfiable(model)) = &verdict {
            formula.cnf.check(model)?;
        }
        let is_decided = verdict.is_some();
        Ok((verdict, Cost { encoding: None, stats, is_decided }))
    }

    /// Our own export goes the same way as the program's, so that the figures compare.
    fn cost_of(&self, encoding: Encoding) -> Result<Cost> {
        let mut text = Vec::new();
        formula(&self.case.board, encoding)?.write_dimacs(&mut text)?;
        let formula = Dimacs::parse(&String::from_utf8_lossy(&text)).map_err(WrongAnswer)?;
        Ok(Cost { encoding: Some(encoding), ..self.solve(&formula)?.1 })
    }

    fn winner(&self) -> Option<&Move> {
        self.case.solution.moves().first()
    }
}

impl OnBoard for Encoded<'_> {
    fn case(&self) -> &BoardCase {
        &self.case
    }

    fn on(&self, case: BoardCase) -> Option<Self> {
        Some(Self { case, ..*self })
            .filter(|other| other.winner().is_some() == self.winner().is_some())
    }
}

impl Case for Encoded<'_> {
    type Board = Board;
    type Merit = Option<Cost>;
    /// A run on a large board can take a second, and the budgets allow hundreds.
    const LONGEST_SHRINKING: Duration = Duration::from_secs(8);

    fn board(&self) -> &Board {
        &self.case.board
    }

    fn input(&self) -> String {
        self.case.input()
    }

    fn expected(&self) -> String {
        let kind = if self.winner().is_none() { "an unsatisfiable" } else { "a satisfiable" };
        format!("{kind} formula")
    }

    fn longest_answer(&self) -> usize {
        32 << 20
    }

    fn judge(&self, output: &str) -> Result<Ruling<Option<Cost>>> {
        let formula = match Dimacs::parse(output) {
            Ok(formula) => formula,
            Err(fault) => return Ok(Ruling::flawed(Flaw::NotDimacs, vec![("format", fault)])),
        };
        let (verdict, cost) = self.solve(&formula)?;
        let names = || explain::names(&formula);
        let (flaw, mut findings) = match (verdict, self.winner()) {
            (Some(Verdict::Satisfiable(model)), None) => {
                let model = explain::model(&self.case.board, &formula, &model);
                (Flaw::WronglySatisfiable, chain(model, names()).collect())
            }
            (Some(Verdict::Unsatisfiable), Some(winner)) => (
                Flaw::WronglyUnsatisfiable,
                chain([("move", winner.to_string())], names()).collect(),
            ),
            (None, _) => (Flaw::Undecided, vec![]),
            _ if formula.miscount.is_some() => (Flaw::WrongHeader, vec![]),
            _ => return Ok(Ruling::right(Some(cost))),
        };
        findings.extend(formula.miscount.map(|miscount| ("format", miscount)));
        Ok(Ruling { merit: Some(cost), fault: Some((flaw, findings)) })
    }
}
