//! Reading a solver's answer: the SAT Competition's format, a `MiniSat` result file, or a dialect.
//!
//! Every model is replayed afterwards, so this is lenient about all but a file that is cut off.

use std::io::Read;

use itertools::Itertools;
use varisat::Lit;

use super::solver_text::{OutputLine, Text};
use crate::error::{Error, Result};
use crate::input::{InputError, read_text};
use crate::sat::{Model, Verdict};
use crate::text::quoted;

pub(crate) const MODEL_MEBIBYTES: u64 = 256;
/// Far more variables than any formula within the size limits has.
const MOST_VARIABLES: usize = 1 << 26;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Satisfiable,
    Unsatisfiable,
    Unknown,
}

impl Status {
    fn named(word: &str) -> Option<Self> {
        match word.to_ascii_uppercase().as_str() {
            "SAT" | "SATISFIABLE" => Some(Self::Satisfiable),
            "UNSAT" | "UNSATISFIABLE" => Some(Self::Unsatisfiable),
            "UNKNOWN" | "INDET" | "INDETERMINATE" => Some(Self::Unknown),
            _ => None,
        }
    }
}

/// Reads an answer, as far as its first model. A solver that gave up is [`Error::SolverGaveUp`].
pub(crate) fn read_verdict(reader: impl Read) -> Result<Verdict> {
    verdict_in(&Text::new(&read_text(reader, MODEL_MEBIBYTES)?))
}

pub(super) fn verdict_in(text: &Text) -> Result<Verdict> {
    let mut answer = Answer::default();
    for line in text.lines() {
        answer.read(line)?;
        if answer.is_model_closed && answer.says(Status::Satisfiable) {
            return Ok(Verdict::Satisfiable(answer.model));
        }
    }
    answer.verdict()
}

#[derive(Default)]
struct Answer<'a> {
    status: Option<(Status, OutputLine<'a>)>,
    model: Model,
    model_lines: usize,
    last_model_line: Option<OutputLine<'a>>,
    is_model_closed: bool,
    /// Lines of bare numbers before the verdict: a model if there is no other, and else a log.
    number_lines: usize,
    last_number_line: Option<OutputLine<'a>>,
    has_comments: bool,
    /// `CaDiCaL`, Lingeling and z3 report their own time limit without a verdict line.
    mentions_giving_up: bool,
}

impl<'a> Answer<'a> {
    fn says(&self, status: Status) -> bool {
        self.status.is_some_and(|(said, _)| said == status)
    }

    fn read(&mut self, line: OutputLine<'a>) -> Result<(), InputError> {
        let is_model_open = self.model_lines > 0 && !self.is_model_closed;
        match line.words().take(4).collect_vec()[..] {
            ["c", "UNKNOWN"] | ["c", "s", "UNKNOWN"] | ["timeout"] => {
                self.mentions_giving_up = true;
            }
            ["c", ..] => self.has_comments = true,
            ["p", "cnf", ..] => {
                return Err(line.error("this is a formula, not a solver's answer to it"));
            }
            // PicoSAT's list of models ends like this, and has no other verdict if it is empty.
            ["s", "SOLUTIONS", "0"] => self.set_status(Status::Unsatisfiable, line)?,
            ["s", ref rest @ ..] => {
                let word = match rest {
                    [word] => Some(word.trim_end_matches(':')),
                    // splr adds the formula's name, and after `UNKNOWN` first the cause.
                    [word @ "UNKNOWN", ..] => Some(*word),
                    _ => rest.first().and_then(|word| word.strip_suffix(':')),
                };
                let status = word.and_then(Status::named);
                let status = status.ok_or_else(|| line.error("unreadable or cut-off verdict"))?;
                self.set_status(status, line)?;
            }
            // splr's result file has an empty model after this verdict.
            ["0"] | ["v", "0"] if self.says(Status::Unsatisfiable) => {}
            ["v" | "V", ..] => self.read_literals(line, 1)?,
            [word, ref rest @ ..] => match Status::named(word).filter(|_| rest.is_empty()) {
                Some(status) => self.set_status(status, line)?,
                None if is_model_open || self.status.is_some() && is_number(word) => {
                    self.read_literals(line, 0)?;
                }
                None if is_number(word)
                    && line.words().all(|word| word == "-" || is_number(word)) =>
                {
                    self.number_lines += 1;
                    self.last_number_line = Some(line);
                }
                // Anything else is the solver's log.
                None => {}
            },
            [] => {}
        }
        Ok(())
    }

    fn set_status(&mut self, status: Status, line: OutputLine<'a>) -> Result<(), InputError> {
        match self.status.replace((status, line)) {
            Some((earlier, _)) if earlier != status => {
                Err(line.error("this verdict contradicts an earlier one"))
            }
            _ => Ok(()),
        }
    }

    fn read_literals(
        &mut self,
        line: OutputLine<'a>,
        skipped_words: usize,
    ) -> Result<(), InputError> {
        if self.is_model_closed {
            return Ok(());
        }
        self.model_lines += 1;
        self.last_model_line = Some(line);
        let unfinished_word = line.unfinished_word();
        for (index, word) in line.words().enumerate().skip(skipped_words) {
            let fault = |message| line.error_at_word(index, message);
            if self.is_model_closed {
                return Err(fault(format!("{} follows the model's closing 0", quoted(word))));
            }
            self.is_model_closed = word.parse::<isize>() == Ok(0);
            // What is left of a literal says nothing, and the missing 0 is reported later.
            if !self.is_model_closed && Some(index) != unfinished_word {
                assign_literal(word, &mut self.model).map_err(fault)?;
            }
        }
        Ok(())
    }

    /// z3 prints no comment and no closing 0, but one line that ends in a space and a line break.
    fn is_whole_without_zero(&self, line: OutputLine) -> bool {
        self.model_lines == 1 && !self.has_comments && line.ends_in_space_and_break()
    }

    /// Glucose's result file is one line of literals, with no verdict.
    fn take_numbers_as_model(&mut self) -> Result<(), InputError> {
        let is_wanted = self.model_lines == 0 && self.number_lines == 1 && !self.mentions_giving_up;
        let Some(line) = self.last_number_line.filter(|line| line.words().nth(1).is_some()) else {
            return Ok(());
        };
        if is_wanted
            && self.status.get_or_insert((Status::Satisfiable, line)).0 == Status::Satisfiable
        {
            self.read_literals(line, 0)?;
        }
        Ok(())
    }

    fn verdict(mut self) -> Result<Verdict> {
        self.take_numbers_as_model()?;
        let fault = match (self.status, self.last_model_line) {
            (Some((Status::Unknown, _)), _) => return Err(Error::SolverGaveUp),
            (None, None) if self.mentions_giving_up => return Err(Error::SolverGaveUp),
            (Some((Status::Unsatisfiable, _)), None) => return Ok(Verdict::Unsatisfiable),
            (Some((Status::Satisfiable, _)), Some(line)) => {
                if self.is_model_closed || self.is_whole_without_zero(line) {
                    return Ok(Verdict::Satisfiable(self.model));
                }
                line.error_at_end("the model is cut off: it does not end in 0")
            }
            (Some((Status::Satisfiable, line)), None) => line.error(
                "the verdict is satisfiable, but no model follows \
                 (MiniSat and Glucose write it to a second file: `minisat {cnf} {out}`)",
            ),
            (Some((Status::Unsatisfiable, _)), Some(line)) => {
                line.error("a model contradicts the verdict, which is unsatisfiable")
            }
            (None, Some(line)) => line.error_at_end("no verdict: the answer is cut off before it"),
            (None, None) => InputError::new(
                "no verdict: expected a line `s SATISFIABLE`, `s UNSATISFIABLE`, `SAT` or `UNSAT`",
            ),
        };
        Err(fault.into())
    }
}

/// Makes the literal `word` true in `model`.
pub(super) fn assign_literal(word: &str, model: &mut Model) -> Result<(), String> {
    let fault = match word.parse::<isize>() {
        Ok(0) | Err(_) => "is not a literal",
        Ok(number) if number.unsigned_abs() > MOST_VARIABLES => {
            "is too large to be a variable of the formula"
        }
        Ok(number) if model.assign(Lit::from_dimacs(number)) => return Ok(()),
        Ok(_) => "contradicts an earlier literal",
    };
    Err(format!("{} {fault}", quoted(word)))
}

fn is_number(word: &str) -> bool {
    word.parse::<i64>().is_ok()
}
