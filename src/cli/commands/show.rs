//! The `show` command.

use std::io::{self, IsTerminal};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use checkers_sat::draughts::{Game, GameRecord};
use checkers_sat::render::{self, Card, Layout};
use clap::{Args, ValueHint};
use itertools::Itertools;
use serde_json::json;

use crate::cli::args::{ANSWER, SatArgs};
use crate::cli::draughts::{PositionArgs, Selection, Source};
use crate::cli::failure::{Failure, Outcome, Status};
use crate::cli::io::console;
use crate::cli::io::worksheet::{PageArgs, Worksheet, title};
use crate::cli::pipeline::{Job, Part};

pub(super) const EXAMPLES: &str = "\
Examples:
  checkers-sat show games.pdn --game 3 --ply 45 --svg diagram.svg
  checkers-sat show games.pdn --ply all | checkers-sat moves --rules english";

#[derive(Args)]
pub(super) struct GamesArgs {
    /// PDN files; by default, or for `-`, standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub position: PositionArgs,
    /// Take only these games, such as 7 or 1-30,42
    #[arg(long, value_name = "LIST")]
    game: Option<Selection>,
    /// The position after N plies, or `last` or `all`
    #[arg(long, value_name = "N", value_parser = plies,
        long_help = "The position after N plies, or `last` or `all` [default: 0 for a game with a FEN, else last]")]
    ply: Option<Plies>,
    #[command(flatten)]
    page: PageArgs,
    /// Also write a diagram of the position
    #[arg(long, value_name = "FILE", help_heading = ANSWER)]
    svg: Option<PathBuf>,
    /// Draw the board from Black's side
    #[arg(long, help_heading = ANSWER)]
    flip: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Plies {
    After(usize),
    Last,
    All,
}

fn plies(text: &str) -> Result<Plies, &'static str> {
    match text {
        "all" => Ok(Plies::All),
        "last" => Ok(Plies::Last),
        _ => {
            text.parse().map(Plies::After).map_err(|_| "expected a number from 0, `last` or `all`")
        }
    }
}

pub(super) fn run(args: &GamesArgs) -> Outcome {
    let sheet = args.page.sheet(Layout::Games, title(&args.inputs, "Games"));
    sheet.with_svg(args.svg.as_deref()).for_each_input(
        &args.position.inputs(&args.inputs)?,
        &SatArgs::NONE,
        |job, sheet| show_games(args, job, sheet),
    )
}

fn show_games(args: &GamesArgs, job: Job, sheet: &Worksheet) -> Outcome {
    let source = &args.position.read_positions(job.input)?;
    let (count, games) = source.games(args.game.as_ref())?;
    if args.svg.is_some() && (count > 1 || args.ply == Some(Plies::All)) {
        return Err(Failure::usage("--svg draws one position: choose it with --game and --ply"));
    }
    let parts = games.map(|it| {
        (Part { number: it.number(), line: it.line(), rules: None, is_answered: false }, it)
    });
    sheet.for_each_part(job, count, parts, |job, record| {
        let game = source.replay(&record);
        if let Err(Failure::Error(_, reason)) = &game {
            sheet.add_failure(job, Card::of(&record.tags(), None), reason);
        }
        show_game(args, job, (source, &record), &game?, sheet)
    })
}

fn show_game(
    args: &GamesArgs,
    job: Job,
    (source, record): (&Source, &GameRecord),
    game: &Game,
    sheet: &Worksheet,
) -> Outcome {
    source.tell_notes(record, game);
    let (line, last) = (&game.main, game.main.moves().len());
    let usual = if game.is_set_up { Plies::After(0) } else { Plies::Last };
    let breakdown = match (game.main_illegal(), &game.error) {
        (Some(illegal), _) => {
            Some(Failure::Error(Status::Negative, source.in_words(record, illegal)))
        }
        (None, Some(error)) if game.is_cut_off => Some(source.failure(error.clone())),
        _ => None,
    };
    let ply = match args.ply {
        Some(Plies::After(ply)) => Some(ply),
        Some(Plies::Last) => Some(last),
        Some(Plies::All) | None => None,
    };
    // Among many games, one that is too short for --ply is no reason to give up the page.
    if job.is_one_of_many || ply <= Some(last) || breakdown.is_some() {
        let heading = || Card::of(&game.tags, Some(game.start.rules()));
        sheet.add(|| heading().with_game(game, ply, args.flip));
    }
    let (shown, failure): (RangeInclusive<usize>, _) = match (args.ply.unwrap_or(usual), breakdown)
    {
        (Plies::After(ply), _) if ply <= last => (ply..=ply, None),
        (Plies::All, breakdown) => (0..=last, breakdown),
        (_, Some(breakdown)) => return Err(breakdown),
        (Plies::Last, None) => (last..=last, None),
        (Plies::After(ply), None) => {
            let text = format!("--ply {ply} is asked for, but it ends at {last}");
            return Err(Failure::usage(source.at(record, record.line(), text)));
        }
    };
    let is_drawn = io::stdout().is_terminal() && shown.start() == shown.end();
    let print = |ply: usize| {
        let position = &line.positions()[ply];
        if job.wants_json() {
            job.print_json_on(position, json!({"game": record.number(), "ply": ply}))
        } else {
            let diagram = render::plain_diagram(position, args.flip, console::wants_colour());
            job.print(format_args!("{position}\n{diagram}"))
        }
    };
    let picture = || render::diagram_svg(&line.positions()[*shown.start()], args.flip);
    job.show(picture, || {
        if job.wants_json() || is_drawn {
            return shown.clone().try_for_each(print);
        }
        job.print(format_args!("{}\n", line.positions()[shown.clone()].iter().format("\n")))
    })?;
    failure.map_or(Ok(()), Err)
}
