//! The way every command answers: for each input, read; export, decode or solve; show.

use std::fmt::Display;
use std::io::Read;
use std::path::PathBuf;
use std::time::Instant;

use checkers_sat::draughts::Position;
use checkers_sat::{Error, Formula, Limit, Progress};
use itertools::Itertools;
use serde::Serialize;
use serde_json::json;

use super::args::{SatArgs, ShowArgs};
use super::export::{Proof, export};
use super::failure::{Failure, Outcome, Status};
use super::io::console::StatusLine;
use super::io::input::{Input, check_stdin_is_read_once};
use super::io::interrupt::Watch;
use super::io::output::{Format, Output, check_outputs};
use super::io::{console, interrupt, json};
use crate::cli::text::{counted, printable};

/// One question about one puzzle that has been read. [`Job::run`] picks the steps.
pub(super) trait Question {
    type Answer;
    /// What to suggest if the formula is too large.
    const WAY_OUT: &str;

    fn solve(&self, limit: &Limit) -> Result<Self::Answer, Error>;
    fn formula(&self, limit: &Limit) -> Result<Formula, Error>;
    /// What the formula asks for, to follow "a" or "no".
    fn claim(&self) -> String;
    /// Says what an export has found out.
    fn exported(&self, job: Job, _: &Formula, proof: Proof) -> Outcome {
        proof.tell(job, &self.claim());
        Ok(())
    }
    /// Reads a solver's answer to the formula. `None` is that the claim is false.
    fn decode(&self, model: impl Read) -> Result<Option<Self::Answer>, Error>;
    /// For a command that has `--svg`.
    fn picture(&self, _: &Self::Answer) -> String {
        String::new()
    }
    fn print(&self, answer: &Self::Answer) -> Outcome;
}

impl Proof {
    /// The `claim` of the formula can follow "a" or "no".
    pub fn tell(self, job: Job, claim: &str) {
        match self {
            Self::NotAskedFor => {}
            Self::Written => job.remark(format_args!("proved: no {claim}")),
            Self::NothingToRefute => job.remark(format_args!(
                "note: a {claim}, so there is nothing to refute and no proof is written"
            )),
        }
    }
}

impl SatArgs {
    /// For a command that has none of these options.
    pub(super) const NONE: Self = Self {
        cross_check: false,
        dimacs: None,
        proof: None,
        model: None,
        solver: None,
        wcnf: None,
    };
}

/// One of the positions in an input.
#[derive(Clone, Copy)]
pub(super) struct Part {
    /// Among the input's positions, or its games.
    pub number: usize,
    pub line: usize,
    /// Unknown if the position could not be read.
    pub rules: Option<&'static str>,
    /// Another thread has worked on it already, so it is told even after Ctrl-C.
    pub is_answered: bool,
}

/// One input of a command, or a part of one.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub input: Input<'a>,
    pub part: Option<Part>,
    pub is_one_of_many: bool,
    /// What the part is called, beside its place.
    title: Option<&'a str>,
    show: &'a ShowArgs,
    sat: &'a SatArgs,
}

impl<'a> Job<'a> {
    pub fn titled(self, title: Option<&'a str>) -> Self {
        Self { title, ..self }
    }

    pub fn run<T: Question>(self, question: &T, limit: &Limit) -> Outcome {
        let failure = |error| Failure::advising(&self.name(), error, T::WAY_OUT);
        if self.sat.exports() {
            let formula = question.formula(limit).map_err(failure)?;
            return question.exported(self, &formula, export(&formula, self.sat, limit)?);
        }
        let answer = match &self.sat.model {
            Some(path) => {
                let model = Input { path, ..self.input };
                let (name, no) = (model.name(), question.claim());
                let read =
                    question.decode(model.model()?).map_err(|it| Failure::about(&name, it))?;
                let denial = format!("{name}: no {no}, as a search of our own confirms");
                read.ok_or(Failure::Error(Status::Negative, denial))?
            }
            None => question.solve(limit).map_err(failure)?,
        };
        self.show(|| question.picture(&answer), || question.print(&answer))
    }

    /// The last step alone, for a command that neither exports nor decodes.
    pub fn show(
        self,
        picture: impl FnOnce() -> String,
        print: impl FnOnce() -> Outcome,
    ) -> Outcome {
        let Some(output) = self.show.svg.as_deref().map(Output) else {
            return print();
        };
        match print() {
            // That an answer is wrong is a verdict, and its picture shows why.
            verdict @ Err(Failure::Reported(Status::Negative)) => {
                output.write_after(Ok(()), &picture()).and(verdict)
            }
            printed => output.write_after(printed, &picture()),
        }
    }

    /// Calls `answer` for each part, as [`for_each_input`] does for each input.
    pub fn for_each_part<T>(
        self,
        count: usize,
        parts: impl Iterator<Item = (Part, T)>,
        answer: impl Fn(Job, T) -> Outcome,
    ) -> Outcome {
        if let (Some(option), 2..) = (for_one_input(self.show, self.sat), count) {
            return Err(Failure::usage(format_args!(
                "{option} takes one position, but {} has {count}: choose one with --position",
                self.name()
            )));
        }
        let is_one_of_many = self.is_one_of_many || count > 1;
        let job = |(part, content)| (Job { part: Some(part), is_one_of_many, ..self }, content);
        answer_all(parts.map(job), answer)
    }

    /// The input's name, with the part's line if there are several answers.
    pub fn name(self) -> String {
        match self.part.filter(|_| self.is_one_of_many) {
            Some(part) => format!("{}:{}", self.input.name(), part.line),
            None => self.input.name(),
        }
    }

    pub fn wants_json(self) -> bool {
        self.show.json
    }

    /// The name and the title.
    pub fn full_name(self) -> String {
        self.title.map_or(self.name(), |title| format!("{}: {}", self.name(), printable(title)))
    }

    fn label(self) -> String {
        if self.is_one_of_many { format!("{}: ", self.full_name()) } else { String::new() }
    }

    /// Prints text as it is, unless the picture has taken standard output.
    pub fn print(self, text: impl Display) -> Outcome {
        match drawing_on_stdout(self.show).is_none().then(|| console::print(text)) {
            // The page is still due, and needs every answer.
            Some(Err(Failure::ClosedPipe)) if self.show.html.is_some() => Ok(()),
            printed => printed.unwrap_or(Ok(())),
        }
    }

    /// Prints an answer, after the input's name if there are several.
    pub fn answer(self, text: impl Display) -> Outcome {
        self.print(format_args!("{}{text}\n", self.label()))
    }

    /// Prints a line for each answer, in one write.
    pub fn answer_each(self, answers: &[impl Display]) -> Outcome {
        let label = self.label();
        self.print(
            answers.iter().format_with("", |text, line| line(&format_args!("{label}{text}\n"))),
        )
    }

    /// Prints whole lines, each after the input's name if there are several.
    pub fn answer_lines(self, text: impl Display) -> Outcome {
        if !self.is_one_of_many {
            return self.print(text);
        }
        self.answer_each(&text.to_string().lines().collect_vec())
    }

    pub fn remark(self, text: impl Display) {
        console::remark(format_args!("{}{text}", self.label()));
    }

    pub fn print_json(self, fields: impl Serialize) -> Outcome {
        self.print(json::line(1, self.input, fields))
    }

    /// The same after the fields that say which `position` it is about.
    pub fn print_json_on(self, position: &Position, fields: impl Serialize) -> Outcome {
        let line = json::present(json!({"line": self.part.map(|part| part.line)}));
        self.print_json(json::both(json::both(line, json::of_position(position)), fields))
    }

    fn json_failure(self, status: Status, error: &str) -> String {
        let version = self.show.json_version;
        // In version 2, `line` holds moves.
        let line = if version == 1 { "line" } else { "source_line" };
        let part = self.part.map(|part| json!({line: part.line, "rules": part.rules}));
        let failure = json!({"error": error, "exit_code": status.code()});
        json::line(version, self.input, json::both(part, failure))
    }
}

/// Runs a search that has a best so far: Ctrl-C ends it in order, and a terminal shows how many
/// of its `unit` it has reached.
pub(super) fn with_progress<T>(
    limit: &Limit,
    unit: &str,
    search: impl FnOnce(&Limit, &dyn Fn(Progress)) -> T,
) -> T {
    with_bound(limit, unit, "at most", |limit, show| {
        search(limit, &|progress| show(progress.length, progress.bound))
    })
}

/// The same for a search that reports its best and a bound on either `side` of it.
pub(super) fn with_bound<T>(
    limit: &Limit,
    unit: &str,
    side: &str,
    search: impl FnOnce(&Limit, &dyn Fn(Option<usize>, usize)) -> T,
) -> T {
    let watch = Watch::new(limit);
    let (status, started) = (StatusLine::new(), Instant::now());
    search(&watch.limit, &|length, bound| {
        let found = length.map_or("nothing yet".to_owned(), |length| counted(length, unit));
        let seconds = started.elapsed().as_secs_f64();
        status.show(&format!("{found}, {side} {bound}, after {seconds:.1} s"));
    })
}

/// Calls `answer` for each input. One that fails is reported, and the rest are still answered.
pub(super) fn for_each_input(
    inputs: &[Input],
    show: &ShowArgs,
    sat: &SatArgs,
    answer: impl Fn(Job) -> Outcome,
) -> Outcome {
    check_stdout_is_free(show, show.json)?;
    check_files(inputs, show, sat)?;
    let is_one_of_many = inputs.len() > 1;
    let jobs = inputs
        .iter()
        .map(|&input| (Job { input, part: None, title: None, is_one_of_many, show, sat }, ()));
    answer_all(jobs, |job, ()| answer(job))
}

fn answer_all<'a, T>(
    jobs: impl Iterator<Item = (Job<'a>, T)>,
    answer: impl Fn(Job, T) -> Outcome,
) -> Outcome {
    let mut worst = None;
    for (job, content) in jobs {
        let is_answered = job.part.is_some_and(|part| part.is_answered);
        if job.is_one_of_many && interrupt::was_pressed() && !is_answered {
            return Err(Failure::Error(
                Status::OutOfTime,
                format!("interrupted before {}", job.name()),
            ));
        }
        let outcome = match answer(job, content) {
            // That something does not exist is an answer, so it has an object even if it is alone.
            Err(Failure::Error(status, message))
                if job.is_one_of_many || job.show.json && status == Status::Negative =>
            {
                console::remark(format_args!("error: {message}"));
                worst = worst.max(Some(status));
                if job.show.json {
                    console::print(job.json_failure(status, &message))
                } else {
                    Ok(())
                }
            }
            Err(Failure::Reported(status)) => {
                worst = worst.max(Some(status));
                Ok(())
            }
            other => other,
        };
        match outcome {
            // Nobody wants the rest, but what has failed so far still counts.
            Err(Failure::ClosedPipe) if job.is_one_of_many || worst.is_some() => break,
            other => other?,
        }
    }
    worst.map_or(Ok(()), |status| Err(Failure::Reported(status)))
}

fn outputs<'a>(show: &'a ShowArgs, sat: &'a SatArgs) -> Vec<(&'static Format, Output<'a>)> {
    let named = [
        (&Format::SVG, &show.svg),
        (&Format::DIMACS, &sat.dimacs),
        (&Format::PROOF, &sat.proof),
        (&Format::WCNF, &sat.wcnf),
    ];
    named.iter().filter_map(|&(format, path)| Some((format, Output(path.as_ref()?)))).collect()
}

/// The first option given that names a file for a single answer.
fn for_one_input(show: &ShowArgs, sat: &SatArgs) -> Option<&'static str> {
    outputs(show, sat)
        .first()
        .map(|(format, _)| format.option)
        .or(sat.model.as_ref().map(|_| "--model"))
}

fn check_files(inputs: &[Input], show: &ShowArgs, sat: &SatArgs) -> Outcome {
    let model = sat.model.as_deref().map(|path| Input { path, ..inputs[0] });
    if let (Some(option), 2..) = (for_one_input(show, sat), inputs.len()) {
        return Err(Failure::usage(format_args!(
            "{option} takes one input, but {} were given",
            inputs.len()
        )));
    }
    let inputs: Vec<Input> = inputs.iter().copied().chain(model).collect();
    check_stdin_is_read_once(&inputs)?;
    let page = show.html.as_deref().map(|path| (&Format::HTML, Output(path)));
    check_outputs(&outputs(show, sat).into_iter().chain(page).collect_vec(), &inputs)
}

/// With `--svg -` or `--html -`, the picture takes the place of any other answer.
pub(super) fn check_stdout_is_free(show: &ShowArgs, wants_other_answer: bool) -> Outcome {
    match drawing_on_stdout(show).filter(|_| wants_other_answer) {
        Some(option) => Err(Failure::usage(format_args!(
            "{option} - cannot share standard output with another answer: name a file"
        ))),
        None => Ok(()),
    }
}

fn drawing_on_stdout(show: &ShowArgs) -> Option<&'static str> {
    let is_stdout =
        |path: &Option<PathBuf>| path.as_deref().is_some_and(|path| Output(path).is_stdout());
    [("--svg", &show.svg), ("--html", &show.html)]
        .into_iter()
        .find(|it| is_stdout(it.1))
        .map(|it| it.0)
}
