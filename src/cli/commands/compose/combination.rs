//! `compose --in`: combinations, as PDN.

use checkers_sat::Limit;
use checkers_sat::draughts::{
    Combination, CombinationSpec, Inquiry, Problem, Solver, combinations,
};
use checkers_sat::render::{Card, Layout};
use serde_json::json;

use super::{ComposeArgs, NAME};
use crate::cli::args::SatArgs;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::io::console::StatusLine;
use crate::cli::io::input::Input;
use crate::cli::io::interrupt::Watch;
use crate::cli::io::worksheet::Worksheet;
use crate::cli::pipeline::Job;

pub(super) fn run(args: &ComposeArgs, spec: CombinationSpec) -> Outcome {
    let sheet = args.page.sheet(Layout::Problems, format!("Combinations, under {}", spec.rules));
    sheet.for_each_input(&[Input::named(NAME)], &SatArgs::NONE, |job, sheet| {
        let count = args.problems;
        let watch = Watch::new(&Limit::after(args.time_limit.saturating_mul(count.into())));
        combinations(spec, &watch.limit, |found| {
            (1..=count).try_for_each(|number| {
                let (which, status) = (format!("problem {number} of {count}"), StatusLine::new());
                status.show(&format!("composing {which}"));
                let line = found.next().transpose().map_err(|error| Failure::about(&which, error));
                drop(status);
                line?.map_or(Ok(()), |line| tell(job, sheet, spec.moves, number, &line))
            })
        })?
    })
}

fn tell(job: Job, sheet: &Worksheet, length: u8, number: u16, found: &Combination) -> Outcome {
    let Combination { line, only_key_within, .. } = found;
    let depth = only_key_within.map_or(String::new(), |moves| format!(" in {moves} moves"));
    let soundness = format!("No other first move wins{depth}");
    let task = format!("White to play and win in {length}");
    if sheet.is_wanted() {
        let (mut problem, mut inquiry) = (Problem::new(line.start().clone()), Inquiry::default());
        (problem.solution, problem.task.within, inquiry.cooks) = (line.clone(), Some(length), true);
        let (solver, limit) = (Solver::new(), &Limit::none());
        let report = solver.worksheet(solver.report(&problem, inquiry, limit)?, inquiry, limit)?;
        let mut card = Card::default().with_report(&report, &[]);
        card.remarks = vec![format!("{soundness}.")];
        sheet.add(|| card);
    }
    if job.wants_json() {
        let fields =
            json!({"length": length, "line": line.written(), "only_key_within": only_key_within});
        return job.print_json_on(line.start(), fields);
    }
    job.print(format_args!(
        "{}{}",
        if number > 1 { "\n" } else { "" },
        line.pdn([("Event", format!("Problem {number}: {task}")), ("Soundness", soundness)])
    ))
}
