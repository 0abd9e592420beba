//! Which games are tried, and in what order.

use std::collections::HashSet;

use super::sample::Sample;
use crate::Limit;
use crate::error::Result;
use crate::harness::{Case, Error, Test};
use crate::random::Random;
use crate::reconstruct::rules::puzzle::SIZES;
use crate::reconstruct::{Placement, Playout, Style, generate};

/// The longer side of the boards, in stages of equal length. Most are small, where a fault is
/// easy to follow and an exact search has a chance.
const STAGES: [usize; 10] = [4, 5, 6, 7, 8, 10, 14, 20, 32, 50];
/// So many puzzles have every style at every size.
pub(super) const USUAL_RUNS: usize = STAGES.len() * Style::ALL.len();
const ATTEMPTS: usize = 100;

/// Up to `count` different games of at least one move, with no side longer than `max_size`.
pub(crate) fn games(
    count: usize,
    seed: u64,
    max_size: Option<usize>,
) -> Result<impl Iterator<Item = Sample>, Error> {
    Ok(games_up_to(Error::check_size(max_size, SIZES)?, count, seed))
}

fn games_up_to(largest: usize, count: usize, seed: u64) -> impl Iterator<Item = Sample> {
    let (mut random, mut made) = (Random::new(seed), HashSet::new());
    (0..count).map_while(move |index| {
        // The last game is of the last stage, however few there are.
        let stage = ((index + 1) * STAGES.len() - 1) / count;
        let style = Style::ALL[index % Style::ALL.len()];
        (0..ATTEMPTS).find_map(|_| {
            let settings = playout(STAGES[stage].min(largest), index, style, &mut random)?;
            let (puzzle, playout) = generate(&settings).ok()?;
            // A playout that is stuck at once says little.
            let is_new = playout.moves().len() >= settings.rows.min(settings.columns) / 2
                && made.insert(puzzle.to_string());
            is_new.then_some(Sample { puzzle, playout, style })
        })
    })
}

fn playout(side: usize, index: usize, style: Style, random: &mut Random) -> Option<Playout> {
    let least = *SIZES.start();
    let shorter = if random.chance(0.3) { least } else { least + random.below(side + 1 - least) };
    let (columns, rows) = [(side, side), (side, shorter), (side, side), (shorter, side)][index % 4];
    let pawns = (columns * rows / random.pick(&[5, 6, 8, 12, 24])?).max(1);
    let fewer =
        if style == Style::Feeding || random.chance(0.2) { pawns.div_ceil(3) } else { pawns };
    let (black, white) = if random.chance(0.5) { (pawns, fewer) } else { (fewer, pawns) };
    let most_moves = fewer * rows;
    Some(Playout {
        black_pawns: Some(black),
        white_pawns: Some(white),
        placement: random.pick(&[Placement::Home, Placement::Scattered])?,
        style,
        captures: random.pick(&[0.0, 0.2, 0.2, 0.5, 0.5, 1.0])?,
        seed: random.next(),
        ..Playout::new(columns, rows, pawns, most_moves / 3 + random.below(most_moves))
    })
}

/// A judge's data: the usual games, each with the best known answer.
pub(crate) fn test_set(seed: u64) -> impl Iterator<Item = Result<Test>> {
    games_up_to(*SIZES.end(), USUAL_RUNS, seed).map(|sample| {
        let Sample { puzzle, style, .. } = &sample;
        let best = sample.best_known(&Limit::none())?;
        Ok(Test {
            name: format!("{}x{}-{}", puzzle.columns(), puzzle.rows(), style.name()),
            input: sample.input(),
            answer: best.game.to_string(),
            score_and_bound: Some((best.standing.length, best.standing.bound)),
        })
    })
}

#[test]
fn the_games_grow_to_full_size_in_every_style() {
    let all: Vec<_> = games(USUAL_RUNS, 0, None).unwrap().collect();
    let sides = all.iter().map(|sample| (sample.puzzle.columns(), sample.puzzle.rows()));
    assert!(sides.clone().map(|(columns, rows)| columns.max(rows)).is_sorted());
    assert!(all.len() == USUAL_RUNS && { sides }.any(|it| it == (50, 50)));
    let last_stage = &all[USUAL_RUNS - Style::ALL.len()..];
    assert!(last_stage.iter().map(|sample| &sample.style).eq(Style::ALL));
}
