//! Which boards an encoder is given.
//!
//! A right encoder may well print a clause for each pair of squares at each step. So most boards
//! are small, and the few large ones, which find fixed limits and clashing numbers, are sparse.

use itertools::Itertools;

use crate::jump_all::stress::Options;
use crate::jump_all::stress::boards::Boards;
use crate::jump_all::stress::figures::FIGURES;
use crate::jump_all::stress::sketch::{Coord, Sketch};
use crate::jump_all::stress::tours::{Segment, Tour, Twist};
use crate::random::Random;

/// The largest of the small boards, which have at most two White pieces for each row.
const SMALL_SIZE: i32 = 10;
/// One board in so many is large.
const LARGE_SHARE: usize = 8;
/// The jumps of the thin routes, which take turns, and the size of their boards.
const THIN_ROUTES: [usize; 4] = [22, 23, 26, 24];
const THIN_SIZE: i32 = 15;
const LONGEST_SHORT_ROUTE: usize = 8;
/// The most pairs of squares in all the steps of a large board. It allows two jumps at 26×26.
const MOST_PAIRS: usize = 3 * 26usize.pow(4);
/// A random walk is often stuck long before it is a thin route.
const ATTEMPTS: usize = 2000;
/// These add one piece at most, since some encoders repeat their clauses for each king.
const TWISTS: [Twist; 4] = [Twist::WrongStart, Twist::KingInTheWay, Twist::Branch, Twist::Stray];

/// Small boards first, which show most mistakes best. Then every fourth is large while those last.
pub(super) fn boards(options: &Options, largest: i32) -> impl Iterator<Item = Sketch> + use<> {
    let (runs, contest, size) = (options.runs, options.task, largest.min(SMALL_SIZE));
    let figures = FIGURES.iter().flat_map(move |figure| figure.tight(contest));
    let mut small = Boards::for_search(&Options { runs: 2 * runs, ..*options }, size)
        .filter(move |sketch| sketch.whites.len() as i32 <= 2 * size)
        .interleave(figures.filter(move |figure| figure.size <= largest))
        .unique();
    let mut random = Random::new(options.seed);
    let count = if largest > SMALL_SIZE { runs.div_ceil(LARGE_SHARE) } else { 0 };
    let mut large = (0..count).filter_map(move |index| large(index, largest, &mut random)).unique();
    (1..=runs).map_while(move |number| {
        let is_large = number > runs / 10 && number % 4 == 0;
        is_large.then(|| large.next()).flatten().or_else(|| small.next())
    })
}

/// Every eighth is a thin route, and four start in the corners of the largest board. The others are
/// short routes anywhere. Every third has a twist, which mostly leaves no winner.
fn large(index: usize, largest: i32, random: &mut Random) -> Option<Sketch> {
    let (is_thin, is_cornered) = (index.is_multiple_of(8), index % 3 == 1 && index < 12);
    let (size, jumps) = if is_thin {
        (largest.min(THIN_SIZE), THIN_ROUTES[index / 8 % THIN_ROUTES.len()])
    } else {
        let less = if is_cornered { 0 } else { random.below((largest - SMALL_SIZE) as usize) };
        let size = largest - less as i32;
        let most = LONGEST_SHORT_ROUTE.min(MOST_PAIRS / size.pow(4) as usize - 1);
        (size, 2 + random.below(most - 1))
    };
    let corner = Coord((index / 3 % 2) as i32, (index / 6 % 2) as i32) * (size - 1);
    // A twist may add a White piece, and with it a step.
    let is_twisted = index % 3 == 2;
    let shape = vec![Segment::Onward; jumps - usize::from(is_twisted)];
    (0..ATTEMPTS).find_map(|_| {
        let twist = if is_twisted { random.pick(&TWISTS)? } else { Twist::Nothing };
        let tour = if is_cornered {
            Tour::starting(corner, size, &shape, random)
        } else {
            Tour::new(size, &shape, random)
        };
        Some(tour?.twisted(twist)?.into_sketch()).filter(|sketch| sketch.board().is_some())
    })
}

#[test]
fn every_seed_has_each_figure_each_far_corner_and_long_routes() {
    for seed in 0..10 {
        let all = boards(&Options { runs: 200, seed, ..Options::default() }, 26).collect_vec();
        assert!(all.len() == 200 && all.iter().all_unique());
        let mut figures = FIGURES.iter().flat_map(|it| it.tight(super::Contest::Location));
        assert!(figures.all(|figure| all.contains(&figure)));
        let large = all.iter().filter(|it| it.size > SMALL_SIZE).collect_vec();
        assert!((25..30).contains(&large.len()));
        let routes = large.iter().flat_map(|it| it.winning_routes()).collect_vec();
        assert!(routes.len() < large.len(), "some are lost");
        assert!(routes.iter().filter(|route| route.len() > 21).count() >= 3, "seed {seed}");
        for corner in [Coord(0, 25), Coord(25, 0), Coord(25, 25)] {
            assert!(routes.iter().any(|route| route[0] == corner));
        }
    }
}
