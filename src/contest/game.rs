//! Judging a game between two snapshots.

use serde::Deserialize;

use super::judge::from_json;
use super::{Judge, Score, Verdict};
use crate::input::InputError;
use crate::reconstruct::{Appraisal, Fault, Game, Move, Puzzle};
use crate::text::counted;
use crate::{Error, Limit, Progress, render};

pub(super) fn verdict(
    judge: Judge,
    puzzle: &Puzzle,
    answer: &str,
    limit: &Limit,
    report: &dyn Fn(Progress),
) -> Result<Verdict, Error> {
    let game = &judge.parse(answer, if judge.form.is_some() { str::parse } else { read_game })?;
    let (mut verdict, length, replayed) = (Verdict::BLANK, game.moves().len(), puzzle.verify(game));
    verdict.add(replayed.as_ref().map(|()| length));
    let title = match replayed {
        Ok(()) => {
            let appraisal = judge.appraises.then(|| Appraisal::of(puzzle, game, limit, report));
            let best_and_bound = appraisal.transpose()?.map(|appraisal| {
                verdict.findings.push(appraisal.to_string());
                (appraisal.best_known, appraisal.upper_bound)
            });
            verdict.score = Some(Score { length, best_and_bound });
            counted(length, "move")
        }
        Err(Fault::IllegalMove { number, .. }) => format!("Move {number} is illegal"),
        Err(Fault::WrongEnd(_)) => "The moves end in another position".to_owned(),
    };
    if let Ok(all @ [first, ..]) = puzzle.differences(game).as_deref() {
        verdict.findings.push(format!("{} in all; {first}", counted(all.len(), "square")));
    }
    Ok(Verdict { svg: judge.draws.then(|| render::game_svg(puzzle, game, &title)), ..verdict })
}

fn read_game(text: &str) -> Result<Game, InputError> {
    #[derive(Deserialize)]
    struct Object {
        length: usize,
        moves: Vec<[usize; 3]>,
    }
    let Some(Object { length, moves }) = from_json(text)? else {
        return text.parse();
    };
    if length != moves.len() {
        let found = counted(moves.len(), "move");
        return Err(InputError::new(format!("the length is {length}, but the list has {found}")));
    }
    Ok(moves
        .into_iter()
        .map(|[column, row, new_column]| Move { column, row, new_column })
        .collect())
}
