//! What a wrong formula's author is shown: a model or a core, in their own names and in few lines.

use std::borrow::Cow;
use std::collections::BTreeMap;

use itertools::Itertools;

use crate::Limit;
use crate::error::{Error, Result};
use crate::geometry::Square;
use crate::harness::Findings;
use crate::jump_all::{Board, Fault, Move};
use crate::sat::{Dimacs, Model, implication};
use crate::text::{counted, listed};

/// A core of more clauses than this is summed up.
const MOST_CLAUSES: usize = 6;
/// The kinds of true variable that get a line each.
const MOST_KINDS: usize = 3;
const HOW_TO_NAME: &str =
    "print lines such as `c varname 7 king_on_a3`, and x7 is shown by that name";
const OUR_SQUARES: &str = "the replay takes a1 for the bottom left square, and counts rows upwards;\n\
                           if your names count otherwise, ignore it: names never decide";

fn name(formula: &Dimacs, number: usize) -> Cow<'_, str> {
    formula.name(number).map_or_else(|| format!("x{number}").into(), Into::into)
}

/// The first word of a variable's name, such as `at` for `at_3_b4` or `('at', 3, 1, 3)`.
fn kind(formula: &Dimacs, number: usize) -> &str {
    let Some(name) = formula.name(number) else { return "unnamed" };
    name.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty()).unwrap_or("other")
}

/// The `items` that have one key, in the order in which the keys first occur.
fn grouped<T, K: Ord>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let (mut places, mut groups) = (BTreeMap::new(), Vec::new());
    for item in items {
        let place = *places.entry(key(&item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(item);
    }
    groups
}

/// Such as `12 pos and 4 cap`.
fn counts(formula: &Dimacs, kinds: &[Vec<usize>]) -> String {
    listed(&kinds.iter().map(|it| format!("{} {}", it.len(), kind(formula, it[0]))).collect_vec())
}

/// That there are no names, or two for one number, which is what too short a stride comes to.
pub(super) fn names(formula: &Dimacs) -> Option<(&'static str, String)> {
    let remark = match formula.names.iter().find(|(_, names)| names.len() > 1) {
        Some((number, names)) => format!("{} are both variable {number}", listed(names)),
        None if formula.names.is_empty() => HOW_TO_NAME.to_owned(),
        None => return None,
    };
    Some(("names", remark))
}

/// The variables that a `model` makes true, after their replay if they are named as ours are.
pub(super) fn model(board: &Board, formula: &Dimacs, model: &Model) -> Findings {
    let holding = formula.variables().filter(|it| model.holds(it.1)).map(|it| it.0);
    let holding = holding.sorted().collect_vec();
    let mut findings = steps(formula, &holding).map(|it| replay(board, &it)).unwrap_or_default();

    let kinds = grouped(holding.iter().copied(), |&number| kind(formula, number));
    let (shown, others) = kinds.split_at(kinds.len().min(MOST_KINDS));
    let names = |kind: &Vec<usize>| listed(&kind.iter().map(|&it| name(formula, it)).collect_vec());
    let mut lines = shown.iter().map(names).collect_vec();
    if !others.is_empty() {
        lines.push(format!("also {}", counts(formula, others)));
    }
    if holding.is_empty() {
        lines.push("no variable: every clause holds with all of them false".to_owned());
    }
    findings.push(("true", lines.join("\n")));
    findings
}

/// For each step `t`, the squares `s` whose `pos[t][s]` is among the `holding` variables. `None` if
/// some name begins in that way but goes on in another, since a part of a path would mislead.
fn steps(formula: &Dimacs, holding: &[usize]) -> Option<BTreeMap<usize, Vec<Square>>> {
    let mut steps = BTreeMap::<usize, Vec<Square>>::new();
    for &number in formula.names.keys() {
        if let Some(rest) = name(formula, number).strip_prefix("pos[") {
            let (step, square) = rest.strip_suffix(']')?.split_once("][")?;
            let (squares, square) = (steps.entry(step.parse().ok()?), Square::from_name(square)?);
            squares.or_default().extend(holding.binary_search(&number).is_ok().then_some(square));
        }
    }
    Some(steps)
}

/// The move that the `steps` make for as long as each has one square, and what is wrong with it.
fn replay(board: &Board, steps: &BTreeMap<usize, Vec<Square>>) -> Findings {
    let path = steps.values().map_while(|squares| squares.iter().copied().exactly_one().ok());
    // An encoding may let the king stand still.
    let path = path.dedup().collect_vec();
    let chain = path.split_first().map(|(&start, rest)| Move::new(start, rest.iter().copied()));
    let fault = chain.as_ref().and_then(|chain| board.verify(chain).err());
    let is_illegal = matches!(fault, Some(Fault::NoKing(_) | Fault::IllegalJump { .. }));
    let fails_at_once =
        matches!(fault, Some(Fault::NoKing(_) | Fault::IllegalJump { number: 1, .. }));
    let unclear = steps.iter().find(|it| it.1.len() != 1 && !is_illegal).map(|(step, squares)| {
        let squares = squares.iter().sorted().collect_vec();
        let count = counted(squares.len(), "square");
        format!("pos[{step}] is true for {count}: {}", listed(&squares))
    });
    let findings = [
        ("model", chain.map(|it| it.to_string())),
        ("replay", unclear.or(fault.map(|it| it.to_string()))),
        ("squares", fails_at_once.then(|| OUR_SQUARES.to_owned())),
    ];
    findings.into_iter().filter_map(|(label, text)| Some((label, text?))).collect()
}

/// A minimal set of clauses that contradict each other, each with its line in the program's output.
/// A long one is shown by the first clause of each form, as one loop of an encoder writes one form.
pub(super) fn core(formula: &Dimacs, limit: &Limit) -> Result<String> {
    let core = match formula.cnf.core(limit) {
        Err(Error::OutOfTime) => return Ok("no minimal set of clauses was found in time".into()),
        core => core?.ok_or_else(|| {
            Error::WrongAnswer("the solver refutes a formula that has a model".to_owned())
        })?,
    };
    let clauses = core.iter().map(|&clause| &formula.sources[clause]).dedup().collect_vec();
    let written = |(line, literals): &(usize, Vec<isize>)| {
        format!("line {line}: {}", implication(literals, |number| name(formula, number)))
    };
    let claim = "have no model, but without any one the rest has";
    if clauses.len() <= MOST_CLAUSES {
        return Ok(format!(
            "these clauses {claim}\n{}",
            clauses.into_iter().map(written).join("\n")
        ));
    }
    let forms = grouped(clauses.iter().copied(), |(_, literals)| {
        let signed_kinds = literals.iter().map(|&it| (it > 0, kind(formula, it.unsigned_abs())));
        signed_kinds.sorted().dedup().collect_vec()
    });
    let mut lines = forms.iter().take(MOST_CLAUSES).map(|form| match form.len() {
        1 => written(form[0]),
        count => format!("{count} like {}", written(form[0])),
    });
    let numbers = clauses.iter().flat_map(|it| &it.1).map(|literal| literal.unsigned_abs());
    let kinds = grouped(numbers.sorted().dedup(), |&number| kind(formula, number));
    Ok(format!(
        "{} clauses {claim}; among them\n{}\ntheir variables are {}",
        clauses.len(),
        lines.join("\n"),
        counts(formula, &kinds)
    ))
}
