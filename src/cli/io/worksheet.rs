//! `--html`: one page that collects a card from every answer of a command.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};

use checkers_sat::render::{Card, Layout, Page};
use clap::Args;
use itertools::Itertools;

use super::input::Input;
use super::output::Output;
use super::{console, interrupt};
use crate::cli::args::{ANSWER, SatArgs, ShowArgs};
use crate::cli::failure::{Failure, Outcome, Status};
use crate::cli::pipeline::{Job, Part, for_each_input};

// For the commands that answer with games or problems. A doc comment would replace their help line.
#[derive(Args)]
pub(crate) struct PageArgs {
    /// Print one JSON object for each answer
    #[arg(long, help_heading = ANSWER)]
    pub json: bool,
    /// Also write a page to step through, or to print
    #[arg(long, value_name = "FILE", help_heading = ANSWER)]
    html: Option<PathBuf>,
    /// The page's title, in place of the files' names
    #[arg(long, value_name = "TEXT", help_heading = ANSWER, hide_short_help = true, requires = "html")]
    title: Option<String>,
}

impl PageArgs {
    /// A page that is called `title`, unless it is given another.
    pub fn sheet(&self, layout: Layout, title: String) -> Worksheet {
        Worksheet {
            show: ShowArgs { html: self.html.clone(), ..ShowArgs::new(self.json, None) },
            title: self.title.clone().unwrap_or(title),
            page: RefCell::new(Page::new(layout)),
            cards: Cell::default(),
            file: Cell::default(),
            number: Cell::default(),
            is_told: Cell::default(),
            is_broken: Cell::default(),
        }
    }
}

pub(crate) struct Worksheet {
    show: ShowArgs,
    title: String,
    page: RefCell<Page>,
    cards: Cell<usize>,
    /// Which of several inputs is being answered, from 1.
    file: Cell<Option<usize>>,
    /// What that input calls the part that is being answered, until it has its card.
    number: Cell<Option<usize>>,
    /// The input's failure is that of its only part, which has a card.
    is_told: Cell<bool>,
    /// The run has failed as a whole, so the page is not whole.
    is_broken: Cell<bool>,
}

impl Worksheet {
    pub fn with_svg(mut self, svg: Option<&Path>) -> Self {
        self.show.svg = svg.map(Path::to_owned);
        self
    }

    pub fn with_json_version(mut self, version: u32) -> Self {
        self.show.json_version = version;
        self
    }

    /// Calls `answer` for each input, and then writes the page if it is wanted.
    pub fn for_each_input(
        self,
        inputs: &[Input],
        sat: &SatArgs,
        answer: impl Fn(Job, &Self) -> Outcome,
    ) -> Outcome {
        let outcome = for_each_input(inputs, &self.show, sat, |job| {
            self.file.set(job.is_one_of_many.then(|| self.file.get().unwrap_or(0) + 1));
            let outcome = answer(job, &self);
            if let (false, Err(Failure::Error(status, reason))) = (self.is_told.take(), &outcome) {
                self.add_failure(job, Card::default(), reason);
                self.is_broken.set(self.is_broken.get() || *status > Status::OutOfTime);
            }
            outcome
        });
        let (Some(output), page) = (self.show.html.as_deref().map(Output), self.page.into_inner())
        else {
            return outcome;
        };
        let html = match page.html(&self.title) {
            Ok(Some(html)) => html,
            Ok(None) => {
                if outcome.is_ok() {
                    let name = output.name();
                    console::remark(format_args!("note: there is no diagram to write to {name}"));
                }
                return outcome;
            }
            Err(error) => return Err(error.into()),
        };
        if self.is_broken.get() || interrupt::was_pressed() {
            return output.write_after(outcome, &html);
        }
        output.write(|file| file.write_all(html.as_bytes())).and(outcome)
    }

    /// [`Job::for_each_part`], where each part gets a card with its number in the file, even if it
    /// fails.
    pub fn for_each_part<T>(
        &self,
        job: Job,
        count: usize,
        parts: impl Iterator<Item = (Part, T)>,
        answer: impl Fn(Job, T) -> Outcome,
    ) -> Outcome {
        self.check_room(count)?;
        job.for_each_part(count, parts, |job, content| {
            self.number.set(job.part.map(|part| part.number));
            let outcome = answer(job, content);
            if let (Some(_), Err(Failure::Error(_, reason))) = (self.number.get(), &outcome) {
                self.add_failure(job, Card::default(), reason);
            }
            self.is_told.set(!job.is_one_of_many);
            outcome
        })
    }

    pub fn is_wanted(&self) -> bool {
        self.show.html.is_some()
    }

    /// Refuses so many more cards before they are worked on.
    pub fn check_room(&self, cards: usize) -> Outcome {
        if self.is_wanted() {
            self.page.borrow().check_room(cards)?;
        }
        Ok(())
    }

    pub fn add(&self, card: impl FnOnce() -> Card) {
        if self.show.html.is_some() {
            self.cards.set(self.cards.get() + 1);
            let number = match (self.file.get(), self.number.take()) {
                (Some(file), Some(number)) => format!("{file}.{number}"),
                (_, number) => number.unwrap_or(self.cards.get()).to_string(),
            };
            self.page.borrow_mut().add(&number, card());
        }
    }

    /// A page is handed out, so its `reason` names the file without the folders.
    pub fn add_failure(&self, job: Job, heading: Card, reason: &str) {
        let input = job.input;
        let bare = Input { path: input.path.file_name().map_or(input.path, Path::new), ..input };
        self.add(|| heading.failed(&reason.replace(&input.name(), &bare.name())));
    }
}

/// The files' own names, without their folders, or else `otherwise`.
pub(crate) fn title(paths: &[PathBuf], otherwise: &str) -> String {
    let files = paths.iter().filter(|path| *path != Path::new("-"));
    let names = files.filter_map(|path| Some(Path::new(path.file_name()?).display())).join(", ");
    if names.is_empty() { otherwise.to_owned() } else { names }
}
