//! Reading an answer that may be a `MaxSAT` solver's. Its model has a `0` or a `1` for each
//! variable or, in the older form, literals that need no closing 0.

use std::io::Read;

use itertools::Itertools;
use varisat::Lit;

use super::solver_output::{MODEL_MEBIBYTES, assign_literal, verdict_in};
use super::solver_text::{OutputLine, Text};
use crate::error::{Error, Result};
use crate::input::{InputError, read_text};
use crate::sat::{Model, Verdict};

pub(crate) struct Reply {
    pub verdict: Verdict,
    pub optimum: Option<Optimum>,
}

/// A solver's word that no model breaks fewer soft clauses.
#[derive(Clone, Copy)]
pub(crate) struct Optimum {
    pub cost: Option<usize>,
}

/// Reads the answer of a SAT or a `MaxSAT` solver. Of several models the last is the best.
pub(crate) fn read_reply(reader: impl Read) -> Result<Reply> {
    let text = Text::new(&read_text(reader, MODEL_MEBIBYTES)?);
    let (mut cost, mut status, mut model_lines) = (None, None, Vec::new());
    let mut is_model_over = false;
    for line in text.lines() {
        match line.words().take(4).collect_vec()[..] {
            ["o", number] if number.parse::<usize>().is_ok() => {
                (cost, is_model_over) = (number.parse().ok(), true);
            }
            ["s", ..] => (status, is_model_over) = (Some(line), true),
            ["v", ..] => {
                if std::mem::take(&mut is_model_over) {
                    model_lines.clear();
                }
                model_lines.push(line);
            }
            ["h", .., "0"] | ["p", "wcnf", ..] => {
                return Err(line.error("this is a formula, not a solver's answer to it").into());
            }
            _ => {}
        }
    }
    let words = status.iter().flat_map(|line| line.words().skip(1)).take(3).collect_vec();
    let (status, optimum) = match (status, &words[..], cost) {
        (Some(line), ["OPTIMUM", "FOUND"], _) => (line, Some(Optimum { cost })),
        (Some(line), ["SATISFIABLE"], Some(_)) => (line, None),
        // A solver that is stopped, or killed, may have printed its best model so far.
        (_, [] | ["UNKNOWN"], Some(_)) if !model_lines.is_empty() => (model_lines[0], None),
        (_, ["UNKNOWN"], _) | (None, _, Some(_)) => return Err(Error::SolverGaveUp),
        _ => return verdict_in(&text).map(|verdict| Reply { verdict, optimum: None }),
    };
    let Some(&last) = model_lines.last() else {
        return Err(status
            .error("no model follows the verdict (`rc2.py` prints one with -vv)")
            .into());
    };
    if last.unfinished_word().is_some() {
        return Err(last.error_at_end("the model is cut off: its line does not end").into());
    }
    Ok(Reply { verdict: Verdict::Satisfiable(model_in(&model_lines)?), optimum })
}

fn model_in(lines: &[OutputLine]) -> Result<Model, InputError> {
    let mut model = Model::default();
    let words = lines
        .iter()
        .flat_map(|&line| line.words().enumerate().skip(1).map(move |word| (line, word)));
    let words = words.collect_vec();
    let bits = words.iter().flat_map(|(_, (_, word))| word.bytes());
    // Bits may be spaced or wrapped. A list of literals names every variable, so it has a 2 or a
    // minus, or else means the same.
    if bits.clone().all(|byte| matches!(byte, b'0' | b'1')) {
        for index in bits.positions(|bit| bit == b'1') {
            model.assign(Lit::from_index(index, true));
        }
        return Ok(model);
    }
    for (line, (index, word)) in words.into_iter().take_while(|(_, (_, word))| *word != "0") {
        assign_literal(word, &mut model).map_err(|fault| line.error_at_word(index, fault))?;
    }
    Ok(model)
}
