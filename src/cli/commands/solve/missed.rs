//! `solve --missed`: the positions of games in which a win or a gain was let go.

use checkers_sat::draughts::{Chance, Game, GameRecord, Miss, Written, in_order};
use checkers_sat::render::Card;
use checkers_sat::{InputError, Limit};
use itertools::Itertools;
use serde_json::json;

use super::{Run, json};
use crate::cli::draughts::Source;
use crate::cli::failure::{Failure, Outcome, Status};
use crate::cli::io::{console, interrupt};
use crate::cli::pipeline::Job;
use crate::text::{counted, printable, sentence};

#[derive(Default)]
struct Totals {
    games: usize,
    /// Those with an illegal or unreadable move, which are searched up to it.
    cut_short: usize,
    positions: usize,
    missed: usize,
    again: usize,
    /// Gains that were let go by the choice between compulsory captures.
    in_exchanges: usize,
    kept: usize,
    fleeting: usize,
    undecided: usize,
}

pub(super) fn search_games<'a>(run: &Run, job: Job, source: &'a Source, limit: &Limit) -> Outcome {
    let (Run { solver, inquiry, .. }, (count, games)) =
        (*run, source.games(run.args.game.as_ref())?);
    let work = |record: GameRecord<'a>, limit: &Limit| -> Outcome<_> {
        let game = source.replay(&record)?;
        let name = format!("{}:{}: game {}", source.name, record.line(), record.number());
        let chances =
            solver.chances(&game.main, inquiry, limit).map_err(|it| Failure::about(&name, it))?;
        Ok((record, game, chances))
    };
    let (mut totals, mut worst, mut left) = (Totals::default(), None, count);
    in_order(games, limit, work, |games| {
        for searched in run.progress.waiting("game", count, games) {
            match searched {
                Ok((record, game, chances)) => {
                    totals.tell(run, job, (source, &record), &game, &chances)?;
                    if chances.len() < game.main.moves().len() {
                        break;
                    }
                    totals.games += 1;
                }
                Err(Failure::Error(status, message)) => {
                    console::remark(format_args!("error: {message}"));
                    worst = worst.max(Some(status));
                }
                Err(failure) => return Err(failure),
            }
            left -= 1;
            if interrupt::was_pressed() {
                break;
            }
        }
        Ok(())
    })??;
    if left > 0 {
        let left = counted(left, "game");
        job.remark(format_args!("interrupted, with {left} left; so far {}", totals.in_words()));
    } else {
        job.remark(totals.in_words());
    }
    let status = worst.max((left + totals.undecided > 0).then_some(Status::OutOfTime));
    status.map_or(Ok(()), |status| Err(Failure::Reported(status)))
}

impl Totals {
    /// Prints what a game has, and counts it.
    fn tell(
        &mut self,
        run: &Run,
        job: Job,
        (source, record): (&Source, &GameRecord),
        game: &Game,
        chances: &[Chance],
    ) -> Outcome {
        source.tell_notes(record, game);
        let illegal = game.main_illegal().map(|it| source.in_words(record, it));
        let faults = illegal.into_iter().chain(
            game.error.clone().map(|it| InputError::from(it).in_file(&source.name).to_string()),
        );
        faults.for_each(|fault| console::remark(format_args!("note: {fault}")));
        self.cut_short += usize::from(game.main_illegal().is_some() || game.is_cut_off);
        self.positions += chances.len();
        for (ply, (chance, written)) in chances.iter().zip(game.moves()).enumerate() {
            let at =
                |text| source.at(record, written.line, format_args!("{}: {text}", written.turn));
            match chance {
                Chance::Fleeting => self.fleeting += 1,
                Chance::Kept => self.kept += 1,
                Chance::MissedAgain => self.again += 1,
                Chance::InExchange(miss) => {
                    self.in_exchanges += 1;
                    let text = format!(
                        "another capture than {} was better: {}",
                        written.text, miss.report
                    );
                    console::remark(format_args!("note: {}", at(text)));
                }
                Chance::Missed(miss) => {
                    let gap = if self.missed > 0 && run.args.pdn { "\n" } else { "" };
                    self.missed += 1;
                    job.print(
                        gap.to_owned()
                            + &exercise(run, job, (record.number(), game), (ply, written), miss)?,
                    )?;
                }
                Chance::Unknown(stop) => {
                    self.undecided += 1;
                    console::remark(at(format!("undecided: {stop}")));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn in_words(&self) -> String {
        let aside = |parts: &[(usize, &str)]| {
            let parts =
                parts.iter().filter(|it| it.0 > 0).map(|(count, what)| format!("{count} {what}"));
            Some(parts.format(", ").to_string())
                .filter(|it| !it.is_empty())
                .map_or(String::new(), |it| format!(" ({it})"))
        };
        let Self { missed, kept, undecided, .. } = self;
        format!(
            "{}{}, {}: {missed} missed{}, {kept} taken or kept, {undecided} undecided",
            counted(self.games, "game"),
            aside(&[(self.cut_short, "only up to a faulty move")]),
            counted(self.positions, "position"),
            aside(&[
                (self.again, "more missed again"),
                (self.in_exchanges, "more in the middle of an exchange"),
                (self.fleeting, "more that would not last"),
            ]),
        )
    }
}

/// Adds a miss to the worksheet, and returns what is printed for it.
fn exercise(
    run: &Run,
    job: Job,
    (number, game): (usize, &Game),
    (ply, written): (usize, &Written),
    Miss { report, estimate, .. }: &Miss,
) -> Outcome<String> {
    let (source_line, turn, tags) = (written.line, written.turn, &game.tags);
    let played = report.position.written(&game.main.moves()[ply]);
    run.sheet.check_room(1)?;
    run.sheet.add(|| {
        let mut card = Card::of(tags, Some(report.position.rules())).with_exercise(report);
        card.details.insert(0, format!("game {number}, move {}", turn.number));
        card.remarks.push(format!("In the game, {played} was played."));
        card.remarks.extend(estimate.map(|it| sentence(&it.to_string())));
        card
    });
    let [white, black] = ["White", "Black"].map(|side| tags.get(side).map(str::to_owned));
    Ok(if job.wants_json() {
        let mut fields = json!({
            "game": number,
            "ply": ply,
            "move_number": turn.number,
            "white": white,
            "black": black,
            "played": played,
        });
        if let Some(it) = estimate {
            let [key, played] =
                [it.key, it.played].map(|men| (f64::from(men) * 10.0).round() / 10.0);
            fields["estimate"] = json!({"plies": it.plies, "key": key, "played": played});
        }
        json::line(job, fields, Some(source_line), report, None)
    } else if run.args.pdn {
        let task = format!("{}; at move {}, {played} was played", report.task(), turn.number);
        let is = |name: &str, other| name.eq_ignore_ascii_case(other);
        let tags = tags.iter().filter(|(name, _)| !is(name, "PlyCount") && !is(name, "Exercise"));
        // Another program would take the game's result for the claim of the exercise.
        let tags =
            tags.map(|(name, value)| (if is(name, "Result") { "GameResult" } else { name }, value));
        report.line().pdn(tags.chain([("Exercise", &*task)]))
    } else {
        let players = [("White", white), ("Black", black)].into_iter();
        let players = players
            .filter_map(|(side, name)| Some(format!("{side} {}", printable(&name?))))
            .join(", ");
        let players = if players.is_empty() { players } else { format!(" ({players})") };
        let place = format!("{}:{source_line}: game {number}{players}, {turn}", job.input.name());
        let estimate = estimate.map_or(String::new(), |it| format!("; {it}"));
        format!("{place}: {played} was played, but {report}{estimate}\n")
    })
}
