//! Finding a small board on which someone's own SAT encoding is wrong.
//!
//! The program reads a board and prints DIMACS, which must be satisfiable exactly when a king wins.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::time::Duration;

use itertools::Itertools;

use super::boards::Boards;
use super::judge::{BoardCase, OnBoard};
use super::{Contest, Error, shrink};
use crate::error::Error::{OutOfTime, SolverGaveUp, WrongAnswer};
use crate::error::Result;
use crate::geometry::Square;
use crate::harness::{self, Case, Findings, Program, Shrinker};
use crate::jump_all::{Board, Encoding, Fault, Move, formula};
use crate::sat::{Dimacs, Model, Session, SolverCommand, Verdict, implication};
use crate::text::{counted, listed};
use crate::{Limit, Stats};

/// How many boards are enough for the typical mistakes.
pub const USUAL_RUNS: usize = 200;
/// With at most two pieces to a row, even a clause for each pair of squares is soon printed and solved.
const USUAL_SIZE: usize = 10;
const TIME_FOR_A_CORE: Duration = Duration::from_secs(5);
/// The encodings that a program's is compared with.
pub const RIVALS: [Encoding; 2] = [Encoding::Plain, Encoding::Strong];

/// How to [`run`]. The task is a solver to use in place of varisat. Solving has a time limit of its
/// own, which is as long as the program's.
pub type Options = harness::Options<Option<SolverCommand>>;
/// What [`run`] has found. Each board that did not fail has the cost of the program's formula, and
/// then those of the [`RIVALS`].
pub type Report = harness::Report<Board, [Cost; 3]>;

/// What it took to solve one formula.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Cost {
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
    let program = Program::new(command, options.time_limit, limit)?;
    let size = Error::check_size(options.max_size.or(Some(USUAL_SIZE)), Contest::Location.sizes())?;
    let boards =
        super::Options { runs: 2 * options.runs, seed: options.seed, ..Default::default() };
    let cases = Boards::for_search(&boards, size as i32)
        .filter(|sketch| sketch.whites.len() <= 2 * size)
        .filter_map(|sketch| BoardCase::new(Contest::Location, sketch))
        .map(|case| Encoded { case, options, limit });
    let shrink = |shrinker: &mut Shrinker<_>| shrink::shrink(shrinker, &boards, size as i32);
    let sum_up = |case: &Encoded, cost: Result<Cost>| {
        Ok([cost?, case.cost_of(RIVALS[0])?, case.cost_of(RIVALS[1])?])
    };
    let mut report =
        harness::search(program, cases.take(options.runs), shrink, sum_up, on_progress)?;
    // A core is too dear to find for each board on the way.
    if let Some(failure) = &mut report.failure
        && failure.findings.iter().any(|it| it.0 == MOVE)
        && let Ok(formula) = Dimacs::parse(&failure.stdout)
    {
        failure.findings.push(("core", core(&formula, &limit.clone().or_after(TIME_FOR_A_CORE))?));
    }
    Ok(report)
}

/// The finding that only a formula which is too strong has.
const MOVE: &str = "move";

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
        Ok((verdict, Cost { stats, is_decided }))
    }

    /// Our own export goes the same way as the program's, so that the figures compare.
    fn cost_of(&self, encoding: Encoding) -> Result<Cost> {
        let mut text = Vec::new();
        formula(&self.case.board, encoding)?.write_dimacs(&mut text)?;
        Ok(self.solve(&Dimacs::parse(&String::from_utf8_lossy(&text)).map_err(WrongAnswer)?)?.1)
    }

    fn winner(&self) -> Option<&Move> {
        self.case.solution.moves().first()
    }

    /// What is wrong with a formula that has this `verdict`, if anything.
    fn findings(&self, formula: &Dimacs, verdict: &Verdict) -> Option<Findings> {
        let (cause, mut findings) = match (verdict, self.winner()) {
            (Verdict::Unsatisfiable, winner) => (
                "the formula is unsatisfiable, but a king wins: a constraint is too strong",
                vec![(MOVE, winner?.to_string())],
            ),
            (Verdict::Satisfiable(model), None) => (
                "the formula is satisfiable, but no king wins: a constraint is missing",
                replay(&self.case.board, formula, model).0,
            ),
            (Verdict::Satisfiable(model), Some(_)) => {
                let (findings, is_illegal) = replay(&self.case.board, formula, model);
                let cause =
                    "a king wins, but a model holds an illegal move: a constraint is missing";
                is_illegal.then_some((cause, findings))?
            }
        };
        findings.insert(0, ("cause", cause.to_owned()));
        Some(findings)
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
    /// A solver's failure is not the program's.
    type Merit = Result<Cost>;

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

    fn judge(&self, output: &str) -> Result<Result<Cost>, Findings> {
        let formula = Dimacs::parse(output)
            .and_then(|formula| formula.miscount.clone().map_or(Ok(formula), Err))
            .map_err(|fault| vec![("cause", format!("not DIMACS: {fault}"))])?;
        let solved = self.solve(&formula);
        let verdict = solved.iter().find_map(|it| it.0.as_ref());
        let findings = verdict.and_then(|verdict| self.findings(&formula, verdict));
        findings.map_or(Ok(solved.map(|it| it.1)), Err)
    }
}

/// The move in the variables `pos[t][s]`, what is wrong with it, and whether that is an illegal jump.
/// Only that is a fault in itself: a right encoding may stand still, or set positions that it does not use.
fn replay(board: &Board, formula: &Dimacs, model: &Model) -> (Findings, bool) {
    let position = |name: &str| {
        let (step, square) = name.strip_prefix("pos[")?.strip_suffix(']')?.split_once("][")?;
        step.parse::<usize>().ok().zip(Square::from_name(square))
    };
    let mut steps = BTreeMap::<usize, Vec<Square>>::new();
    for (number, term) in formula.variables() {
        if let Some((step, square)) = formula.name(number).and_then(position) {
            steps.entry(step).or_default().extend(model.holds(term).then_some(square));
        }
    }
    let path = steps.values().map_while(|squares| squares.iter().copied().exactly_one().ok());
    let path = path.dedup().collect_vec();
    let chain = path.split_first().map(|(&start, rest)| Move::new(start, rest.iter().copied()));
    let fault = chain.as_ref().and_then(|chain| board.verify(chain).err());
    let is_illegal = matches!(fault, Some(Fault::NoKing(_) | Fault::IllegalJump { .. }));
    let unclear =
        steps.into_iter().find(|it| it.1.len() != 1 && !is_illegal).map(|(step, mut squares)| {
            squares.sort();
            format!(
                "pos[{step}] is true for {}: {}",
                counted(squares.len(), "square"),
                listed(&squares)
            )
        });
    let findings = [
        ("model", chain.map(|it| it.to_string())),
        ("replay", unclear.or(fault.map(|it| it.to_string()))),
    ];
    (findings.into_iter().filter_map(|(label, text)| Some((label, text?))).collect(), is_illegal)
}

/// A minimal set of clauses that contradict each other, each with its line in the program's output.
fn core(formula: &Dimacs, limit: &Limit) -> Result<String> {
    let core = match formula.cnf.core(limit) {
        Err(OutOfTime) => return Ok("no minimal set of clauses was found in time".to_owned()),
        core => core?.ok_or_else(|| {
            WrongAnswer("the solver refutes a formula that has a model".to_owned())
        })?,
    };
    let name = |number| formula.name(number).map_or_else(|| format!("x{number}").into(), Into::into);
    let sources = core.iter().map(|&clause| &formula.sources[clause]).dedup();
    let mut lines =
        sources.map(|(line, literals)| format!("line {line}: {}", implication(literals, name)));
    Ok(format!(
        "these clauses have no model, but without any one the rest has\n{}",
        lines.join("\n")
    ))
}
