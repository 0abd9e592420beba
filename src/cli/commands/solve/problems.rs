//! `solve` on the positions of a file, each with its author's solution if it has one.

use std::cell::RefCell;

use checkers_sat::Limit;
use checkers_sat::draughts::{Diagram, Finding, Problem, Report, Soundness, Stop};
use checkers_sat::render::Card;
use itertools::Itertools;

use super::{Run, json};
use crate::cli::draughts::Source;
use crate::cli::failure::{Failure, Outcome, Status};
use crate::cli::io::interrupt;
use crate::cli::pipeline::{Job, Part};
use crate::cli::text::counted;

pub(super) fn solve_all(run: &Run, job: Job, source: &Source, limit: &Limit) -> Outcome {
    let (count, diagrams) = source.diagrams()?;
    let (Run { solver, inquiry, .. }, is_worksheet) = (*run, run.sheet.is_wanted());
    let work = |Diagram { record, .. }, limit: &Limit| -> Outcome<_> {
        let game = source.replay(&record)?;
        let mut report = solver.report(&Problem::of(&game), inquiry, limit);
        if is_worksheet {
            report = report.and_then(|report| solver.worksheet(report, inquiry, limit));
        }
        Ok((record, game, report))
    };
    let verdicts = RefCell::new(Vec::new());
    let outcome = solver.batch(
        diagrams,
        limit,
        |it, limit| (Part { is_answered: !limit.is_reached(), ..Part::of(&it) }, work(it, limit)),
        |solved| {
            let solved = run.progress.waiting("position", count, solved);
            run.sheet.for_each_part(job, count, solved, |job, solved| {
                let report = solved.as_ref().ok().and_then(|it| it.2.as_ref().ok());
                verdicts.borrow_mut().push(report.map(Report::soundness));
                let (record, game, report) = solved?;
                source.tell_notes(&record, &game);
                let tags = &record.tags();
                let job = job.titled(tags.get("Event"));
                let line = job
                    .part
                    .filter(|_| !job.is_one_of_many)
                    .map(|it| format!("{}:{}", source.name, it.line));
                let report = &report
                    .map_err(|error| Failure::about(&line.unwrap_or(job.full_name()), error))?;
                run.sheet.add(|| {
                    let heading = Card::of(tags, Some(report.position.rules()));
                    heading.with_notes(&game).with_report(report, &game.movetext)
                });
                tell(run, job, report)
            })
        },
    )?;
    if run.args.cooks {
        let totals = totals(count, &verdicts.into_inner());
        if job.wants_json() { job.remark(totals) } else { job.answer(totals)? }
    }
    outcome
}

fn totals(count: usize, verdicts: &[Option<Soundness>]) -> String {
    use Soundness::{Cooked, Dual, Sound, Undecided, Unsound};
    let share = |kind| verdicts.iter().filter(|&&it| it == kind).count();
    let shares = [Sound, Cooked, Dual, Unsound, Undecided].map(|kind| match kind {
        Dual => format!("{} with a dual", share(Some(kind))),
        _ => format!("{} {kind}", share(Some(kind))),
    });
    let rest = [(share(None), "with no verdict"), (count - verdicts.len(), "not reached")];
    let rest = rest.iter().filter(|it| it.0 > 0).map(|(count, what)| format!("{count} {what}"));
    format!("{}: {}", counted(count, "problem"), shares.into_iter().chain(rest).join(", "))
}

fn tell(run: &Run, job: Job, report: &Report) -> Outcome {
    let soundness = run.args.cooks.then(|| report.soundness());
    if job.wants_json() {
        job.print(json::line(job.input, (), job.part.map(|part| part.line), report, soundness))?;
    } else if let Some(soundness) = soundness {
        job.answer(format_args!("{soundness}: {}", report.reason()))?;
        job.print(report.second_solutions().iter().map(|it| format!("  {it}\n")).format(""))?;
    } else {
        let mut lines = [vec![report.to_string()], report.remarks()].concat();
        match (advice(report), &report.finding) {
            (Some(advice), Finding::Unknown { .. }) => lines[0].extend(["; ", advice]),
            (advice, _) => lines.extend(advice.map(str::to_owned)),
        }
        job.answer_each(&lines)?;
    }
    match (soundness, report.stop()) {
        (Some(Soundness::Sound), _) | (None, None) => Ok(()),
        (Some(Soundness::Undecided), _) | (None, Some(_)) => {
            Err(Failure::Reported(Status::OutOfTime))
        }
        (Some(_), _) => Err(Failure::Reported(Status::Negative)),
    }
}

fn advice(report: &Report) -> Option<&'static str> {
    Some(match (report.stop()?, report.stipulation.within, report.stipulation.gain) {
        (Stop::Limit, ..) if interrupt::was_pressed() => return None,
        (Stop::Limit, ..) => "try a longer --time-limit",
        (Stop::Depth, _, Some(_)) => "without --gain, a win or a draw of any length is",
        (_, None, None) => "more time would not help, so try --gain or --in",
        _ => "more time would not help, so try a smaller --in",
    })
}
