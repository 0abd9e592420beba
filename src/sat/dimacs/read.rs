//! Reading someone else's DIMACS formula, with the names of its variables.

use std::collections::BTreeMap;
use std::mem::take;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::zeros::{Line, Zeros};
use crate::sat::{Cnf, Term};
use crate::text::{counted, quoted};

const HEADER: &str = "expected the header `p cnf VARIABLES CLAUSES`";
const FIRST: &str = "before which there may be only comments, each on a line that begins with `c`";

#[derive(Default)]
pub(crate) struct Dimacs {
    /// Its variables are numbered anew, since a solver pays for each number that is skipped.
    pub cnf: Cnf,
    terms: FxHashMap<usize, Term>,
    /// From the lines `c varname NUMBER NAME`. A number has several names only by mistake.
    pub names: BTreeMap<usize, Vec<String>>,
    /// For each clause of `cnf`, the line on which it ends, and its literals as they are written.
    pub sources: Vec<(usize, Vec<isize>)>,
    /// What is wrong with the counts in the header, which the clauses do not depend on.
    pub miscount: Option<String>,
}

impl Dimacs {
    /// The error names the line and the cause.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut formula = Self::default();
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
        let lines = lines.map(|(number, text)| Line { number, text });
        lines.clone().for_each(|line| formula.read_name(line));
        let mut lines = lines.filter(|line| line.words().next().is_some());
        let header = lines.next().ok_or_else(|| format!("there is no formula: {HEADER}"))?;
        let [variables, clauses] =
            counts(header).ok_or_else(|| header.fault(&format!("{HEADER},\n{FIRST}")))?;

        let (mut zeros, mut clause) = (Zeros::default(), Vec::new());
        for line in lines {
            for word in line.words() {
                match literal(word).map_err(|cause| line.fault(&cause))? {
                    0 => formula.add(line.number, take(&mut clause)),
                    literal => clause.push(literal),
                }
            }
            zeros.note(line);
        }
        zeros.check(clauses)?;

        let highest = formula.terms.keys().max().filter(|&&highest| highest > variables);
        let too_few = highest.map(|highest| {
            format!("it declares {}, but number {highest} is used", counted(variables, "variable"))
        });
        let miscounts = too_few.into_iter().chain(zeros.miscount(clauses));
        formula.miscount = miscounts.map(|cause| header.fault(&cause)).reduce(|a, b| a + "\n" + &b);
        Ok(formula)
    }

    fn read_name(&mut self, line: Line) {
        let mut words = line.text.split_whitespace();
        if words.next() == Some("c")
            && words.next() == Some("varname")
            && let Some(Ok(number)) = words.next().map(str::parse)
        {
            let (names, name) = (self.names.entry(number).or_default(), words.join(" "));
            // Two are enough to show the mistake.
            if !name.is_empty() && names.len() < 2 && !names.contains(&name) {
                names.push(name);
            }
        }
    }

    fn add(&mut self, line: usize, clause: Vec<isize>) {
        let term = |literal: &isize| {
            let term = self.terms.entry(literal.unsigned_abs());
            let term = *term.or_insert_with(|| self.cnf.variable());
            if *literal > 0 { term } else { !term }
        };
        let terms = clause.iter().map(term).collect_vec();
        self.cnf.any(terms);
        self.sources.resize(self.cnf.clause_count(), (line, clause));
    }

    /// The variables that are in some clause, by their numbers, in no order.
    pub fn variables(&self) -> impl Iterator<Item = (usize, Term)> {
        self.terms.iter().map(|(&number, &term)| (number, term))
    }

    pub fn name(&self, number: usize) -> Option<&str> {
        self.names.get(&number)?.first().map(String::as_str)
    }
}

fn counts(header: Line) -> Option<[usize; 2]> {
    let ["p", "cnf", variables, clauses] = header.words().collect_array()? else { return None };
    Some([variables.parse().ok()?, clauses.parse().ok()?])
}

/// A literal, or the 0 that ends a clause.
fn literal(word: &str) -> Result<isize, String> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    if word == "p" {
        return Err("this is a second header, and a formula has one".to_owned());
    }
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        let word = quoted(word);
        return Err(format!("expected a clause: whole numbers, and then 0, but found {word}"));
    }
    match word.parse::<i32>() {
        Ok(0) if digits != word => Err(Zeros::AS_A_VARIABLE.to_owned()),
        Ok(literal) => Ok(literal as isize),
        Err(_) => Err(format!("a variable's number is too large: solvers stop at {}", i32::MAX)),
    }
}
