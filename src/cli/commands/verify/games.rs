//! `verify` on a PDN file: every game is replayed.

use checkers_sat::draughts::{Context, Game, IllegalMove, Pdn, ReadError, Stop};
use checkers_sat::{Content, Limit};
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use super::args::VerifyArgs;
use crate::cli::draughts::Source;
use crate::cli::failure::{Failure, Outcome, Status};
use crate::cli::io::console;
use crate::cli::io::input::Input;
use crate::cli::pipeline::Job;
use crate::cli::text::counted;

#[derive(Default, Serialize)]
struct Json {
    game: usize,
    line: usize,
    legal: bool,
    plies: usize,
    fen: Option<String>,
    illegal: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repairs: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

fn fields(illegal: &IllegalMove) -> Value {
    json!({
        "line": illegal.written.line,
        "number": illegal.written.turn.number,
        "ply": illegal.plies_before + 1,
        "variation": illegal.is_in_variation,
        "text": illegal.written.text,
        "reason": illegal.reason,
    })
}

fn asks_about_an_answer(args: &VerifyArgs) -> bool {
    args.form().is_some() || args.explain || args.svg.is_some() || args.position.is_one_chosen()
}

/// Whether these are files of games, and not a puzzle with its answer.
pub(super) fn are_all_meant(args: &VerifyArgs, files: &[Input]) -> bool {
    let [first, second, more @ ..] = files else { return false };
    let census = |file: &Input| {
        let text = file.head().filter(|text| Content::of(text) == Some(Content::Draughts))?;
        Some(Pdn::new(text, Context::default()).ok()?.census().clone())
    };
    let is_pdn = second.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("pdn"));
    !asks_about_an_answer(args)
        && (is_pdn
            || !more.is_empty()
            || census(first).is_some_and(|census| census.positions == 0)
            || census(second).is_some_and(|census| census.has_tags))
}

/// Whether, with no answer named, the file itself is to be checked. Only a bare FEN, which has
/// nothing to check, takes its answer from standard input.
pub(super) fn are_meant(args: &VerifyArgs, job: Job, source: &Source) -> bool {
    let census = source.pdn.census();
    !asks_about_an_answer(args)
        && (args.repair
            || args.game.is_some()
            || job.input.is_stdin()
            || census.has_moves
            || census.games != 1
            || census.has_tags)
}

pub(super) fn run(args: &VerifyArgs, job: Job, source: &Source) -> Outcome {
    let (mut games, mut plies, mut illegal, mut unreadable) = (0, 0, 0, 0);
    let mut worst = None;
    for record in source.games(args.game.as_ref())?.1 {
        let mut object = Json { game: record.number(), line: record.line(), ..Json::default() };
        let mut lines = Vec::new();
        let checked = match record.replay() {
            Ok(game) => {
                source.tell_notes(&record, &game);
                lines.extend(game.illegal.iter().map(|it| source.in_words(&record, it)));
                let checked = check(args, &game, &mut object, &mut lines);
                checked.and(game.error.map_or(Ok(()), |error| Err(source.failure(error))))
            }
            // Without a move it does not matter whose turn it is.
            Err(ReadError::TurnMissing(_)) if !record.has_moves() => Ok(()),
            Err(error) => Err(source.failure(error)),
        };
        if let Err(Failure::Error(status, message)) = checked {
            console::remark(format_args!("error: {message}"));
            (worst, object.error) = (worst.max(Some(status)), Some(message));
        }
        match (object.illegal.is_empty(), &object.error) {
            (true, None) => object.legal = true,
            (true, Some(_)) => unreadable += 1,
            (false, _) => (illegal, worst) = (illegal + 1, worst.max(Some(Status::Negative))),
        }
        (games, plies) = (games + 1, plies + object.plies);
        let printed = match &lines[..] {
            _ if args.json => job.print_json(object),
            [] => Ok(()),
            lines => job.print(format_args!("{}\n", lines.iter().format("\n"))),
        };
        ignoring_a_closed_pipe(printed)?;
    }
    let rest =
        if unreadable > 0 { format!(", {unreadable} not read to the end") } else { String::new() };
    let count = format!(
        "{} of {}: {} legal, {illegal} illegal{rest}",
        counted(games, "game"),
        counted(plies, "ply"),
        games - illegal - unreadable
    );
    if args.json {
        job.remark(count);
    } else {
        ignoring_a_closed_pipe(job.answer(count))?;
    }
    if illegal > 0 {
        suggest_rules(args, job, source, illegal);
    }
    if source.pdn.census().games == 1
        && plies == 0
        && worst.is_none()
        && !job.is_one_of_many
        && !job.input.is_stdin()
    {
        job.remark("note: the file has no moves; to judge an answer, name its file too, or `-`");
    }
    worst.map_or(Ok(()), |status| Err(Failure::Reported(status)))
}

/// Files often name no rules, or the wrong ones.
fn suggest_rules(args: &VerifyArgs, job: Job, source: &Source, illegal: usize) {
    let chosen = args.game.clone().unwrap_or_default();
    let (sets, left) = source.pdn.likelier_rules(|game| chosen.contains(game), illegal);
    let games = match left {
        0 if illegal == 1 => "this game is".to_owned(),
        0 => "these games are".to_owned(),
        _ => format!("all but {} are", counted(left, "game")),
    };
    if !sets.is_empty() {
        job.remark(format_args!("note: {games} legal under {} rules", sets.iter().join(" or ")));
    }
}

/// The exit code carries the verdict even if nobody reads on.
fn ignoring_a_closed_pipe(printed: Outcome) -> Outcome {
    if matches!(printed, Err(Failure::ClosedPipe)) { Ok(()) } else { printed }
}

fn check(args: &VerifyArgs, game: &Game, object: &mut Json, lines: &mut Vec<String>) -> Outcome {
    (object.plies, object.fen) = (game.main.moves().len(), Some(game.main.end().to_string()));
    object.illegal = game.illegal.iter().map(fields).collect();
    if args.repair && game.main_illegal().is_some() {
        let repairs = game.repairs(&Limit::after(args.time_limit))?;
        let found = object.repairs.insert(repairs.found.iter().map(ToString::to_string).collect());
        lines.extend(found.iter().map(|repair| format!("  repair: {repair}")));
        lines.extend(match (found.is_empty(), repairs.stop) {
            (_, Some(Stop::Limit)) => {
                Some("  the search for repairs is out of time; raise --time-limit".to_owned())
            }
            (_, Some(_)) => Some(format!(
                "  there are more repairs: only the nearest {} are listed",
                found.len()
            )),
            (true, None) => Some("  no single repair makes the rest of the game legal".to_owned()),
            (false, None) => None,
        });
    }
    Ok(())
}
