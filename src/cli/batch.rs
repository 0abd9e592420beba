//! Answering one input or many, for both kinds of puzzle.

use std::fmt::Display;
use std::path::PathBuf;

use super::args::{SatArgs, ShowArgs};
use super::failure::{Failure, Outcome, Status};
use super::input::{Input, check_stdin_is_read_once};
use super::output::{Output, check_outputs};
use super::{console, interrupt, json};

/// One input of a command.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub input: Input<'a>,
    pub is_one_of_many: bool,
    /// The picture goes to standard output, in place of the answer.
    is_silent: bool,
}

impl Job<'_> {
    fn label(self) -> String {
        if self.is_one_of_many { format!("{}: ", self.input.name()) } else { String::new() }
    }

    /// Prints text as it is.
    pub fn print(self, text: impl Display) -> Outcome {
        if self.is_silent { Ok(()) } else { console::print(text) }
    }

    /// Prints an answer, after the input's name if there are several.
    pub fn answer(self, text: impl Display) -> Outcome {
        self.print(format_args!("{}{text}\n", self.label()))
    }

    pub fn remark(self, text: impl Display) {
        console::remark(format_args!("{}{text}", self.label()));
    }
}

/// Calls `answer` for each input. One that fails is reported, and the rest are still answered.
pub(super) fn for_each_input(
    paths: &[PathBuf],
    show: &ShowArgs,
    sat: &SatArgs,
    answer: impl Fn(Job) -> Outcome,
) -> Outcome {
    let inputs = Input::all(paths);
    check_files(&inputs, show, sat)?;
    let is_silent = show.svg.as_deref().is_some_and(|path| Output(path).is_stdout());
    if let [input] = inputs[..] {
        return answer(Job { input, is_one_of_many: false, is_silent });
    }
    let mut worst = None;
    for input in inputs {
        if interrupt::was_pressed() {
            return Err(Failure::Error(
                Status::OutOfTime,
                format!("interrupted before {}", input.name()),
            ));
        }
        match answer(Job { input, is_one_of_many: true, is_silent }) {
            Err(Failure::Error(status, message)) => {
                console::remark(format_args!("error: {message}"));
                if show.json {
                    console::print(json::failure(input, status, &message))?;
                }
                worst = worst.max(Some(status));
            }
            other => other?,
        }
    }
    worst.map_or(Ok(()), |status| Err(Failure::Reported(status)))
}

fn check_files(inputs: &[Input], show: &ShowArgs, sat: &SatArgs) -> Outcome {
    let named = [("--svg", &show.svg), ("--dimacs", &sat.dimacs), ("--proof", &sat.proof)];
    let outputs: Vec<_> =
        named.iter().filter_map(|&(option, path)| Some((option, Output(path.as_ref()?)))).collect();
    let model = sat.model.as_deref().map(Input);
    let for_one_input = outputs.first().map(|&(option, _)| option).or(model.map(|_| "--model"));
    if let (Some(option), 2..) = (for_one_input, inputs.len()) {
        return Err(Failure::usage(format_args!(
            "{option} takes one input, but {} were given",
            inputs.len()
        )));
    }
    let inputs: Vec<Input> = inputs.iter().copied().chain(model).collect();
    check_stdin_is_read_once(&inputs)?;
    check_outputs(&outputs, &inputs)
}

/// With `--svg -`, the picture takes the place of any other answer.
pub(super) fn check_stdout_is_free(show: &ShowArgs, wants_other_answer: bool) -> Outcome {
    if wants_other_answer && show.svg.as_deref().is_some_and(|path| Output(path).is_stdout()) {
        return Err(Failure::usage(
            "--svg - cannot share standard output with another answer: name a file",
        ));
    }
    Ok(())
}
