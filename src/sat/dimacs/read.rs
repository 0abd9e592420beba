//! Reading someone else's DIMACS formula, with the names of its variables.

use std::collections::HashMap;

use itertools::Itertools;
use varisat::Lit;
use varisat::dimacs::{DimacsParser, ParserError};

use crate::sat::{Cnf, Term};
use crate::text::{counted, quoted};

#[derive(Default)]
pub(crate) struct Dimacs {
    /// Its variables are numbered anew, since a solver pays for each number that is skipped.
    pub cnf: Cnf,
    terms: HashMap<usize, Term>,
    /// From the lines `c varname NUMBER NAME`.
    pub names: HashMap<usize, String>,
    /// For each clause of `cnf`, the line on which it ends, and its literals as they are written.
    pub sources: Vec<(usize, Vec<isize>)>,
}

impl Dimacs {
    /// The error names the line and the cause.
    pub fn parse(text: &str) -> Result<Self, String> {
        let (mut formula, mut parser) = (Self::default(), DimacsParser::new());
        let (mut header, mut last) = (None, (1, ""));
        let at = |(number, line), cause: &str| format!("line {number}, {}: {cause}", quoted(line));
        for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
            let words = line.split_whitespace().collect_vec();
            if let ["c", "varname", variable, name @ ..] = &words[..] {
                formula.names.extend(variable.parse().ok().zip(Some(name.join(" "))));
            }
            let is_comment =
                |&(at, word): &(usize, &&str)| *word == "c" || at == 0 && word.starts_with('c');
            let words =
                &words[..words.iter().enumerate().find(is_comment).map_or(words.len(), |it| it.0)];
            if words.is_empty() {
                continue;
            }
            last = (number, line);
            if *header.get_or_insert(last) == last && words[0] != "p" {
                return Err(at(last, HEADER));
            }
            let chunk = words.join(" ") + "\n";
            parser.parse_chunk(chunk.as_bytes()).map_err(|error| at(last, &cause(&error)))?;
            parser.take_formula().iter().for_each(|clause| formula.add(number, clause));
        }
        let header = header.ok_or_else(|| format!("there is no formula: {HEADER}"))?;
        parser.eof().map_err(|error| at(last, &cause(&error)))?;
        parser.check_header().map_err(|error| at(header, &cause(&error)))?;
        Ok(formula)
    }

    fn add(&mut self, line: usize, clause: &[Lit]) {
        let term = |lit: &Lit| {
            let term = *self.terms.entry(lit.index() + 1).or_insert_with(|| self.cnf.variable());
            if lit.is_positive() { term } else { !term }
        };
        let terms = clause.iter().map(term).collect_vec();
        self.cnf.any(terms);
        let source = (line, clause.iter().map(|lit| lit.to_dimacs()).collect());
        self.sources.resize(self.cnf.clause_count(), source);
    }

    /// The variable with this number. One that is in no clause is false.
    pub fn term(&self, number: usize) -> Term {
        self.terms.get(&number).copied().unwrap_or(Term::False)
    }
}

const HEADER: &str = "expected the header `p cnf VARIABLES CLAUSES`";

fn cause(error: &ParserError) -> String {
    match *error {
        ParserError::VarCount { var_count, header_var_count } => {
            format!(
                "it declares {}, but number {var_count} is used",
                counted(header_var_count, "variable")
            )
        }
        ParserError::ClauseCount { clause_count, header_clause_count } => {
            format!(
                "it declares {}, but there are {clause_count}",
                counted(header_clause_count, "clause")
            )
        }
        ParserError::InvalidHeader { .. } => HEADER.to_owned(),
        ParserError::UnterminatedClause { .. } => "the last clause does not end in 0".to_owned(),
        ParserError::LiteralTooLarge { .. } => "a variable's number is too large".to_owned(),
        _ => "expected a clause: whole numbers, and then 0".to_owned(),
    }
}
