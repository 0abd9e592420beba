//! The moves that a pupil may make, each with the page's answer, as data for `drill.js`.

use itertools::Itertools;
use maud::{Markup, PreEscaped, html};
use serde::Serialize;

use super::boards::Grid;
use crate::draughts::{Attempt, Drill, Failing, Finding, Line, Move, Report, Sequel, Verdict};
use crate::text::counted;

/// What stands under a problem's board. There is none if it has nothing to play.
pub(super) fn drill(report: &Report) -> Option<Markup> {
    let mut writer =
        Writer { report, grid: Grid::of(&report.position, false), sayings: Vec::new() };
    let turn = writer.turn(report.drill.as_ref()?, &Line::at(report.position.clone()));
    // It holds the names of moves and our own words, so nothing in it can end the element.
    let data = PreEscaped(serde_json::to_string(&(turn, writer.sayings)).ok()?);
    Some(html! {
        div.drill {
            p.reply role="status" {}
            p.prompt {}
            button.again hidden {}
            p.played {}
            script type="application/json" { (data) }
        }
    })
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Turn {
    must_capture: bool,
    moves: Vec<Answer>,
}

#[derive(Serialize)]
struct Answer {
    step: Step,
    /// A place among the sayings, of which a problem has few.
    says: usize,
    /// The defence, or the refutation.
    #[serde(skip_serializing_if = "Option::is_none")]
    reply: Option<Step>,
    /// With none, the same turn is tried again.
    #[serde(skip_serializing_if = "Option::is_none")]
    then: Option<Progress>,
}

/// A move's name, the cells of each of its routes, and its changes.
#[derive(Serialize)]
struct Step(String, Vec<Vec<usize>>, String);

#[derive(PartialEq, Serialize)]
struct Saying {
    verdict: &'static str,
    /// The script puts the names in for `{move}` and `{reply}`.
    words: String,
}

#[derive(Serialize)]
struct Progress {
    /// The move and its reply, with their number.
    written: String,
    /// With none, the problem is solved.
    #[serde(skip_serializing_if = "Option::is_none")]
    turn: Option<Turn>,
}

struct Writer<'a> {
    report: &'a Report,
    grid: Grid,
    sayings: Vec<Saying>,
}

impl Writer<'_> {
    /// The turn at the end of a `line`.
    fn turn(&mut self, drill: &Drill, line: &Line) -> Turn {
        Turn {
            must_capture: drill.attempts.iter().all(|it| !it.played.captured().is_empty()),
            moves: drill.attempts.iter().map(|it| self.answer(it, line.clone())).collect(),
        }
    }

    fn answer(&mut self, Attempt { played, routes, verdict }: &Attempt, mut line: Line) -> Answer {
        let (ply, step) = (line.moves.len(), self.step(played, routes, &mut line));
        let reply = match verdict {
            Verdict::Right(Sequel::Defence(reply, _)) | Verdict::Wrong(_, Some(reply)) => {
                Some(self.step(reply, std::slice::from_ref(reply), &mut line))
            }
            _ => None,
        };
        let progress = |turn| Some(Progress { written: line.numbered()[ply..].join(" "), turn });
        let (kind, then) = match verdict {
            Verdict::Right(Sequel::Defence(_, next)) => {
                ("right", progress(Some(self.turn(next, &line))))
            }
            Verdict::Right(Sequel::Goal | Sequel::Assured) => ("right", progress(None)),
            Verdict::Right(Sequel::LosesTime | Sequel::Fleeting) => ("right", None),
            Verdict::Wrong(..) => ("wrong", None),
            Verdict::Unknown { .. } => ("unknown", None),
        };
        let saying = Saying { verdict: kind, words: self.words(verdict, reply.is_some()) };
        let says = self.sayings.iter().position(|it| *it == saying).unwrap_or_else(|| {
            self.sayings.push(saying);
            self.sayings.len() - 1
        });
        Answer { step, says, reply, then }
    }

    /// Adds the move to the `line`.
    fn step(&self, played: &Move, routes: &[Move], line: &mut Line) -> Step {
        let cells = |route: &Move| route.path().iter().map(|&it| self.grid.cell(it)).collect_vec();
        let changes = self.grid.between(line.end(), &line.end().after(played));
        let step = Step(line.end().written(played), routes.iter().map(cells).collect(), changes);
        line.push(played.clone());
        step
    }

    /// What a pupil is told.
    fn words(&self, verdict: &Verdict, has_reply: bool) -> String {
        let (report, name) = (self.report, "{move}");
        let (pupil, other) = (report.position.turn(), !report.position.turn());
        let (aim, aims) = (report.aim(""), report.aim("s"));
        let in_time = report.length().map_or(String::new(), |moves| format!(" in {moves}"));
        let answers =
            if has_reply { format!(" {other} answers {{reply}}.") } else { String::new() };
        match verdict {
            Verdict::Right(Sequel::Defence(..)) => format!("{name} is right.{answers}"),
            Verdict::Right(Sequel::Goal) => format!("{name} is right. Solved!"),
            Verdict::Right(Sequel::Assured) => {
                let meets = if in_time.is_empty() { &aims } else { "meets the task" };
                format!("{name} is right: {pupil} {meets}, whatever {other} does. Solved!")
            }
            Verdict::Right(Sequel::LosesTime) => {
                format!("{name} still {aims}, but seems only to lose time. Find a way forward.")
            }
            Verdict::Right(Sequel::Fleeting) => {
                format!("{name} {aims}, but that is not expected to last. Find a better move.")
            }
            Verdict::Wrong(Failing::TooSlow, _) => {
                format!("{name} is too slow: it {aims}, but not{in_time}.{answers}")
            }
            Verdict::Wrong(..) if matches!(report.finding, Finding::Draw { .. }) => {
                format!("{name} is wrong: it loses.{answers}")
            }
            Verdict::Wrong(..) => {
                format!("{name} is wrong: {pupil} can no longer {aim}{in_time}.{answers}")
            }
            &Verdict::Unknown { too_few } if too_few > 0 && in_time.is_empty() => {
                let moves = counted(too_few.into(), "move");
                format!(
                    "{name} does not {aim} in {moves}, and it is not known whether it {aims} later."
                )
            }
            Verdict::Unknown { .. } => {
                format!(
                    "It is not known whether {name} {aims}{in_time}. The solution has another move."
                )
            }
        }
    }
}
