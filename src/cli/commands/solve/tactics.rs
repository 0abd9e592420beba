//! `solve --combinations` and `--missed`: the combinations of games, as exercises.

use std::rc::Rc;

use checkers_sat::draughts::{Game, GameRecord, Origin, Outlook, Tactic, Tactics, Tags, Turn};
use checkers_sat::render::Card;
use checkers_sat::{InputError, Limit};
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Run, json};
use crate::cli::draughts::Source;
use crate::cli::failure::{Failure, Outcome, Status};
use crate::cli::io::input::Input;
use crate::cli::io::{console, interrupt};
use crate::cli::pipeline::Job;
use crate::cli::text::{counted, printable};

/// What the files of one run have held so far. It is told at the end, as a later game may repeat a
/// combination or have a better one.
#[derive(Default)]
pub(super) struct Harvest<'a> {
    found: Vec<(Place<'a>, Tactic)>,
    games: usize,
    /// Those with an illegal or unreadable move, which are searched up to it.
    cut_short: usize,
    /// Those that an interrupt has kept from being searched to the end.
    left: usize,
    /// Positions.
    undecided: usize,
}

/// The move of a game at which a combination was found.
struct Place<'a> {
    input: Input<'a>,
    line: usize,
    game: usize,
    tags: Rc<Tags>,
    turn: Turn,
}

impl<'a> Harvest<'a> {
    pub fn search<'s>(
        &mut self,
        run: &Run,
        input: Input<'a>,
        source: &'s Source,
        limit: &Limit,
    ) -> Outcome {
        let (solver, query) = (run.solver, &run.args.tactics_query());
        let (count, games) = source.games(run.args.game.as_ref())?;
        let work = |record: GameRecord<'s>, limit: &Limit| -> Outcome<_> {
            let game = source.replay(&record)?;
            let name = format!("{}:{}: game {}", source.name, record.line(), record.number());
            let tactics =
                solver.tactics(&game, query, limit).map_err(|it| Failure::about(&name, it))?;
            Ok((record, game, tactics))
        };
        let mut worst = None;
        self.left += count;
        solver.batch(games.take_while(|_| !limit.is_reached()), limit, work, |games| {
            for searched in run.progress.waiting("game", count, games) {
                match searched {
                    Ok((record, game, tactics)) => {
                        self.add(input, (source, &record), &game, tactics);
                    }
                    Err(Failure::Error(status, message)) => {
                        console::remark(format_args!("error: {message}"));
                        (worst, self.left) = (worst.max(Some(status)), self.left - 1);
                    }
                    Err(failure) => return Err(failure),
                }
            }
            Ok(())
        })??;
        worst.map_or(Ok(()), |status| Err(Failure::Reported(status)))
    }

    fn add(
        &mut self,
        input: Input<'a>,
        (source, record): (&Source, &GameRecord),
        game: &Game,
        tactics: Tactics,
    ) {
        source.tell_notes(record, game);
        let illegal = game.main_illegal().map(|it| source.in_words(record, it));
        let error = game.error.clone().map(|it| InputError::from(it).in_file(&source.name));
        for fault in illegal.into_iter().chain(error.map(|it| it.to_string())) {
            console::remark(format_args!("note: {fault}"));
        }
        let (moves, tags) = (game.moves().collect_vec(), Rc::new(game.tags.clone()));
        for &(ply, stop) in &tactics.undecided {
            let text = format_args!("{}: undecided: {stop}", moves[ply].turn);
            console::remark(source.at(record, moves[ply].line, text));
        }
        let is_searched = usize::from(!tactics.is_unfinished);
        (self.games, self.left) = (self.games + is_searched, self.left - is_searched);
        self.cut_short += usize::from(game.main_illegal().is_some() || game.is_cut_off);
        self.undecided += tactics.undecided.len();
        self.found.extend(tactics.found.into_iter().map(|tactic| {
            let (written, tags) = (moves[tactic.ply], Rc::clone(&tags));
            let (line, turn) = (written.line, written.turn);
            (Place { input, line, game: record.number(), tags, turn }, tactic)
        }));
    }

    /// Prints the exercises in the order of the games.
    pub fn tell(mut self, run: &Run, job: Job, limit: &Limit) -> Outcome {
        let all = Tactic::select(std::mem::take(&mut self.found), None);
        let mut summary = self.totals(run, &all);
        let count = all.len();
        let chosen = Tactic::select(all, run.args.best.map(usize::from));
        if chosen.len() < count {
            summary = format!("{summary}; kept the best {}", chosen.len());
        }
        let exercises = chosen.iter().map(|(place, tactic)| match () {
            () if job.wants_json() => place.json(tactic),
            () if run.args.pdn => place.pdn(tactic),
            () => place.in_words(tactic),
        });
        job.print(exercises.format(if run.args.pdn { "\n" } else { "" }))?;
        console::remark(summary);
        if !chosen.is_empty() {
            console::remark("each task is proved; that no move does better is an estimate");
        }
        if run.sheet.is_wanted() {
            add_cards(run, chosen, limit)?;
        }
        if self.left + self.undecided > 0 {
            return Err(Failure::Reported(Status::OutOfTime));
        }
        Ok(())
    }

    fn totals(&self, run: &Run, found: &[(Place, Tactic)]) -> String {
        let share = |name| found.iter().filter(|it| kind(&it.1) == name).count();
        let mut text = String::new();
        if interrupt::was_pressed() {
            text = format!("interrupted, with {} left; so far ", counted(self.left, "game"));
        }
        text += &counted(self.games, "game");
        if self.cut_short > 0 {
            text = format!("{text} ({} only up to a faulty move)", self.cut_short);
        }
        let missed = format!("{} missed", share("missed"));
        let mut shares = if run.args.missed {
            vec![missed]
        } else {
            vec![format!("{} played", share("played")), missed, counted(share("trap"), "trap")]
        };
        if self.undecided > 0 {
            shares.push(format!("{} undecided", counted(self.undecided, "position")));
        }
        format!("{text}: {}", shares.join(", "))
    }
}

/// From easy to hard.
fn add_cards(run: &Run, chosen: Vec<(Place, Tactic)>, limit: &Limit) -> Outcome {
    run.sheet.check_room(chosen.len())?;
    let (Run { solver, inquiry, .. }, count) = (*run, chosen.len());
    let (places, tactics): (Vec<_>, Vec<_>) =
        chosen.into_iter().sorted_by_cached_key(|it| it.1.difficulty()).unzip();
    let work = |mut tactic: Tactic, limit: &Limit| -> Outcome<_> {
        tactic.report = solver.worksheet(tactic.report, inquiry, limit)?;
        Ok(tactic)
    };
    solver.batch(tactics.into_iter(), limit, work, |tactics| {
        let mut tactics = run.progress.waiting("exercise", count, tactics).zip(places);
        tactics.try_for_each(|(tactic, place)| tactic.map(|it| run.sheet.add(|| place.card(&it))))
    })?
}

fn kind(tactic: &Tactic) -> &'static str {
    match tactic.origin {
        Origin::Played => "played",
        Origin::Missed(_) => "missed",
        _ => "trap",
    }
}

impl Place<'_> {
    fn in_words(&self, tactic: &Tactic) -> String {
        let (Self { line, game, turn, .. }, report) = (self, &tactic.report);
        let player = |side| Some(format!("{side} {}", printable(self.tags.get(side)?)));
        let players = ["White", "Black"].into_iter().filter_map(player).join(", ");
        let players = if players.is_empty() { players } else { format!(" ({players})") };
        let name = self.input.name();
        format!("{name}:{line}: game {game}{players}, {turn}: {tactic}; {report}\n")
    }

    fn json(&self, tactic: &Tactic) -> String {
        let Tactic { ply, origin, report, estimate, .. } = tactic;
        let men = |outlook| if let Outlook::Lead(men) = outlook { json!(men) } else { Value::Null };
        let mut fields = json!({
            "kind": kind(tactic),
            "game": self.game,
            "ply": ply,
            "move_number": self.turn.number,
            "white": self.tags.get("White"),
            "black": self.tags.get("Black"),
            "task": report.task(),
            "estimate": {"plies": estimate.plies, "key": men(estimate.key)},
        });
        match origin {
            Origin::Missed(played) => fields["played"] = json!(report.position.written(played)),
            Origin::Trap(line) => fields["after"] = json!(line.written()),
            _ => fields["played"] = json!(report.line().written()[0]),
        }
        if let Some(played) = estimate.played {
            fields["estimate"]["played"] = men(played);
        }
        json::line(self.input, fields, Some(self.line), report, None)
    }

    fn pdn(&self, tactic: &Tactic) -> String {
        let task = format!("{}; at move {}, {tactic}", tactic.report.task(), self.turn.number);
        let is = |name: &str, other| name.eq_ignore_ascii_case(other);
        let tags =
            self.tags.iter().filter(|(name, _)| !is(name, "PlyCount") && !is(name, "Exercise"));
        // Another program would take the game's result for the claim of the exercise.
        let tags =
            tags.map(|(name, value)| (if is(name, "Result") { "GameResult" } else { name }, value));
        tactic.report.line().pdn(tags.chain([("Exercise", &*task)]))
    }

    fn card(&self, tactic: &Tactic) -> Card {
        let mut card =
            Card::of(&self.tags, Some(tactic.report.position.rules())).with_tactic(tactic);
        card.details.insert(0, format!("game {}, move {}", self.game, self.turn.number));
        card
    }
}
