//! Telling a misplaced 0 in DIMACS from a wrong count in its header.
//!
//! A clause may span lines, and a line may hold several. So a variable numbered 0, or a clause that
//! lacks its 0, breaks no grammar: it only makes other clauses than were meant. The author's own
//! count gives that away, by being nearer to the number of lines than to the number of zeros.

use crate::text::{counted, quoted};

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    /// Those before any comment.
    pub fn words(self) -> impl Iterator<Item = &'a str> {
        let is_comment = self.text.trim_start().starts_with('c');
        self.text.split_whitespace().take_while(move |&word| !is_comment && word != "c")
    }

    pub fn fault(self, cause: &str) -> String {
        format!("line {}, {}: {cause}", self.number, quoted(self.text))
    }
}

/// Where the zeros are in the lines of clauses.
#[derive(Default)]
pub(super) struct Zeros<'a> {
    lines: usize,
    count: usize,
    /// The first line that goes on after a 0.
    first_split: Option<Line<'a>>,
    /// The first line that does not end in 0, and how many there are.
    first_open: Option<Line<'a>>,
    open: usize,
    /// The latest line, if it does not end in 0.
    unfinished: Option<Line<'a>>,
}

impl<'a> Zeros<'a> {
    pub const AS_A_VARIABLE: &'static str =
        "0 ends a clause, so it cannot be a variable: number them from 1";

    pub fn note(&mut self, line: Line<'a>) {
        let mut is_closed = false;
        for word in line.words() {
            self.first_split = self.first_split.or(is_closed.then_some(line));
            is_closed = word.bytes().all(|byte| byte == b'0');
            self.count += usize::from(is_closed);
        }
        self.lines += 1;
        self.unfinished = (!is_closed).then_some(line);
        self.first_open = self.first_open.or(self.unfinished);
        self.open += usize::from(!is_closed);
    }

    /// Fails if the clauses are not those that were meant, of which the header has `declared`.
    pub fn check(&self, declared: usize) -> Result<(), String> {
        let clauses = self.count + usize::from(self.unfinished.is_some());
        let is_one_a_line =
            self.count == 0 || declared.abs_diff(self.lines) < declared.abs_diff(clauses);
        match (self.first_open, self.first_split, self.unfinished) {
            (Some(line), ..) if is_one_a_line => Err(line.fault(&format!(
                "the clause does not end in 0, which is missing on {} of {}",
                self.open,
                counted(self.lines, "line")
            ))),
            (_, Some(line), _) if is_one_a_line => Err(line.fault(Self::AS_A_VARIABLE)),
            (.., Some(line)) => Err(line.fault("the last clause does not end in 0")),
            _ => Ok(()),
        }
    }

    /// What is wrong with the `declared` number of clauses, with any 0 that may be to blame.
    pub fn miscount(&self, declared: usize) -> Option<String> {
        let open = self.first_open.map(|line| format!("; line {} has no closing 0", line.number));
        let split = self.first_split.map(|line| format!("; line {} has a 0 inside", line.number));
        let (clauses, suspect) = (counted(declared, "clause"), open.or(split).unwrap_or_default());
        (declared != self.count)
            .then(|| format!("it declares {clauses}, but there are {}{suspect}", self.count))
    }
}
