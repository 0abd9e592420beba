//! Which boards are tried, and in what order.
//!
//! A slow language starts only some forty times a second, so the first hundred boards have to
//! count: they are small, and no two are made in the same way.

use std::collections::HashSet;

use itertools::Itertools;

use super::figures::FIGURES;
use super::sketch::{Coord, Sketch};
use super::tours::{SHAPES, Segment, TWISTS, Tour, Twist};
use super::wraps::wrapping_tour;
use super::{Contest, Options};
use crate::jump_all::{Family, generate};
use crate::random::Random;

const TINY_BOARDS: usize = 12;
const SMALL_BOARDS: usize = 90;
const TINY_SIZE: i32 = 4;
pub(super) const SMALL_SIZE: i32 = 8;
/// Boards above this size are slow to answer, and so come seldom.
const USUAL_SIZE: i32 = 26;
/// How often a recipe is tried before it is given up as too large for its board.
const ATTEMPTS: usize = 10;
const TOUR_ATTEMPTS: usize = 100;
/// After this many recipes in a row without a new board, there is hardly one left.
const MOST_REPEATS: usize = 40;

#[derive(Clone, Copy)]
enum Recipe {
    /// Pieces anywhere, on a board of at most this size.
    Scatter(i32),
    SmallTour,
    /// A small tour on a large board, against its edges or far from them.
    FarTour,
    LongTour,
    /// A tour that leaves a board of at most this size, and comes back in elsewhere.
    WrappingTour(i32),
    /// A family at this size and density.
    Family(Family, i32, f64),
    /// A small board without one of the colours.
    OneColour,
}

/// Deals every item once, in random order, before it deals any again.
struct Deck<T> {
    all: Vec<T>,
    left: Vec<T>,
}

impl<T: Copy> Deck<T> {
    fn new(all: impl IntoIterator<Item = T>) -> Self {
        Self { all: all.into_iter().collect(), left: Vec::new() }
    }

    fn deal(&mut self, random: &mut Random) -> T {
        if self.left.is_empty() {
            self.left.clone_from(&self.all);
            random.shuffle(&mut self.left);
        }
        self.left.swap_remove(self.left.len() - 1)
    }
}

pub(super) struct Boards {
    contest: Contest,
    largest: i32,
    random: Random,
    twists: Deck<usize>,
    /// For each twist, the shapes that it has yet to meet.
    shapes: Vec<Deck<&'static [Segment]>>,
    families: Deck<Family>,
    symmetries: Deck<usize>,
    made: HashSet<u64>,
}

impl Boards {
    fn new(contest: Contest, largest: i32, seed: u64) -> Self {
        Self {
            contest,
            largest,
            random: Random::new(seed),
            twists: Deck::new(0..TWISTS.len()),
            shapes: TWISTS.iter().map(|_| Deck::new(SHAPES)).collect(),
            families: Deck::new(Family::ALL.iter().copied()),
            symmetries: Deck::new(0..8),
            made: HashSet::new(),
        }
    }

    /// Tiny boards, small ones, each family at full size, and then a mixture. The figures come in
    /// between. No board comes twice.
    pub fn for_search(options: &Options, largest: i32) -> impl Iterator<Item = Sketch> + use<> {
        let mut boards = Self::new(options.task, largest, options.seed);
        let runs = options.runs;
        let tiny = vec![Recipe::Scatter(TINY_SIZE); TINY_BOARDS.min(runs.div_ceil(8))];
        let small = vec![Recipe::SmallTour; SMALL_BOARDS.min(runs / 2)];
        let usual = largest.min(USUAL_SIZE);
        let full_sizes = [usual, usual - 1, largest].into_iter().unique();
        let full = full_sizes.flat_map(|size| {
            Family::ALL.iter().map(move |&family| Recipe::Family(family, size, 1.0))
        });
        let mut opening = tiny.into_iter().chain(small).chain(full);
        let contest = options.task;
        let figures = FIGURES.iter().flat_map(move |figure| figure.tight(contest));
        let mut figures = figures.filter(move |figure| figure.size <= largest);
        let mut count = 0;
        let next = move || {
            count += 1;
            if count > TINY_BOARDS + SMALL_BOARDS / 2
                && count % 2 == 0
                && let Some(figure) = figures.find(|new| boards.made.insert(new.fingerprint()))
            {
                return Some(figure);
            }
            (0..MOST_REPEATS).find_map(|_| {
                let recipe = opening.next().unwrap_or_else(|| boards.any_recipe());
                boards.make(recipe)
            })
        };
        std::iter::from_fn(next).take(runs)
    }

    /// Boards of at most this size, other than those of the search, in which to look afresh.
    pub fn for_shrinking(options: &Options, largest: i32) -> impl Iterator<Item = Sketch> + use<> {
        let mut boards = Self::new(options.task, largest, !options.seed);
        std::iter::from_fn(move || {
            (0..MOST_REPEATS).find_map(|_| {
                let recipe = match boards.random.below(8) {
                    0 => Recipe::Scatter(SMALL_SIZE),
                    1 | 2 if largest > SMALL_SIZE => Recipe::FarTour,
                    3 if largest > SMALL_SIZE => Recipe::LongTour,
                    4 => Recipe::WrappingTour(TINY_SIZE + 1),
                    _ => Recipe::SmallTour,
                };
                boards.make(recipe)
            })
        })
    }

    fn any_recipe(&mut self) -> Recipe {
        match self.random.below(28) {
            0..8 => Recipe::SmallTour,
            8 => Recipe::Scatter(SMALL_SIZE),
            9 if !self.contest.promises_both_colours() && self.random.chance(0.3) => {
                Recipe::OneColour
            }
            9 => Recipe::Scatter(USUAL_SIZE),
            10..12 => Recipe::FarTour,
            12..16 => Recipe::LongTour,
            16..21 => Recipe::Scatter(TINY_SIZE + self.between(0, 1)),
            21..23 => Recipe::WrappingTour(SMALL_SIZE),
            23 => Recipe::WrappingTour(USUAL_SIZE),
            _ => {
                let (family, density) = (self.families.deal(&mut self.random), self.between(1, 10));
                let is_small = self.random.chance(0.3);
                let size = if is_small {
                    self.size_between(TINY_SIZE, SMALL_SIZE)
                } else {
                    self.any_size()
                };
                Recipe::Family(family, size, f64::from(density) / 10.0)
            }
        }
    }

    fn between(&mut self, least: i32, most: i32) -> i32 {
        let most = most.max(least);
        least + self.random.below((most - least + 1) as usize) as i32
    }

    /// A size between these that the contest and the options allow, or else the nearest.
    fn size_between(&mut self, least: i32, most: i32) -> i32 {
        let smallest = *self.contest.sizes().start() as i32;
        self.between(least.max(smallest).min(self.largest), most.min(self.largest))
    }

    fn usual_size(&mut self) -> i32 {
        let least = if self.random.chance(0.3) { USUAL_SIZE } else { SMALL_SIZE + 1 };
        self.size_between(least, USUAL_SIZE)
    }

    fn any_size(&mut self) -> i32 {
        if self.random.chance(0.15) {
            self.size_between(USUAL_SIZE, self.largest)
        } else {
            self.usual_size()
        }
    }

    /// A new board that the contest could set.
    fn make(&mut self, recipe: Recipe) -> Option<Sketch> {
        match recipe {
            Recipe::Scatter(most) => self.first_new(ATTEMPTS, |this| Some(this.scatter(most))),
            Recipe::SmallTour => self.next_tour(Self::small_tour),
            Recipe::FarTour => self.next_tour(Self::far_tour),
            Recipe::LongTour => self.next_tour(|this, _, twist| this.long_tour(twist)),
            Recipe::WrappingTour(most) => self.first_new(TOUR_ATTEMPTS, |this| {
                wrapping_tour(this.size_between(TINY_SIZE, most), &mut this.random)
            }),
            Recipe::Family(family, size, density) => {
                self.first_new(ATTEMPTS, |this| this.family(family, size, density))
            }
            Recipe::OneColour => self.first_new(ATTEMPTS, |this| {
                let mut sketch = this.scatter(SMALL_SIZE);
                let colour =
                    if this.random.chance(0.5) { &mut sketch.kings } else { &mut sketch.whites };
                colour.clear();
                Some(sketch)
            }),
        }
    }

    fn first_new(
        &mut self,
        attempts: usize,
        draw: impl Fn(&mut Self) -> Option<Sketch>,
    ) -> Option<Sketch> {
        (0..attempts).find_map(|_| {
            let sketch = draw(self)?.turned(self.symmetries.deal(&mut self.random));
            self.contest.admitted(sketch).filter(|new| self.made.insert(new.fingerprint()))
        })
    }

    /// Takes the next twist, with the next of its shapes that has room for it.
    fn next_tour(
        &mut self,
        draw: fn(&mut Self, &[Segment], Twist) -> Option<Sketch>,
    ) -> Option<Sketch> {
        let twist = self.twists.deal(&mut self.random);
        (0..SHAPES.len()).find_map(|_| {
            let shape = self.shapes[twist].deal(&mut self.random);
            self.first_new(TOUR_ATTEMPTS, |this| draw(this, shape, TWISTS[twist]))
        })
    }

    fn small_tour(&mut self, shape: &[Segment], twist: Twist) -> Option<Sketch> {
        let size = self.size_between(TINY_SIZE, SMALL_SIZE);
        self.tour(size, shape, twist)
    }

    fn far_tour(&mut self, shape: &[Segment], twist: Twist) -> Option<Sketch> {
        let (tour, size) = (self.small_tour(shape, twist)?, self.any_size());
        Some(self.placed(&tour, size))
    }

    fn long_tour(&mut self, twist: Twist) -> Option<Sketch> {
        const PARTS: [Segment; 4] = [Segment::Jump, Segment::Loop, Segment::Loop, Segment::Wander];
        let size = self.usual_size();
        let parts =
            (0..self.between(1, size / 2)).filter_map(|_| self.random.pick(&PARTS)).collect_vec();
        self.tour(size, &parts, twist)
    }

    fn family(&mut self, family: Family, size: i32, density: f64) -> Option<Sketch> {
        // At an odd size a family plays on the corners' colour. Moved by a square, it has the other.
        let margin = i32::from(size % 2 == 1 && self.random.chance(0.5));
        let board = generate(family, (size - margin) as usize, density, self.random.next()).ok()?;
        let columns = self.between(0, margin);
        Some(Sketch::of(&board).shifted(size, Coord(columns, margin - columns)))
    }

    fn tour(&mut self, size: i32, shape: &[Segment], twist: Twist) -> Option<Sketch> {
        let second =
            if self.random.chance(0.15) { self.random.pick(&TWISTS)? } else { Twist::Nothing };
        let tour = Tour::new(size, shape, &mut self.random)?;
        Some(tour.twisted(twist)?.twisted(second)?.into_sketch())
    }

    /// Puts a small board into a large one: at either end of each axis, or anywhere along it.
    fn placed(&mut self, small: &Sketch, size: i32) -> Sketch {
        let room = (size - small.size).max(0);
        let [column, row] =
            [(); 2].map(|()| [0, room, self.between(0, room)][self.random.below(3)]);
        small.shifted(size.max(small.size), Coord(column, row))
    }

    fn scatter(&mut self, most: i32) -> Sketch {
        let mut sketch = Sketch::empty(self.size_between(2, most));
        let shade = self.between(0, 1);
        let all = (0..sketch.size).cartesian_product(0..sketch.size).map(|(x, y)| Coord(x, y));
        let mut dark = all.filter(|at| at.shade() == shade).collect_vec();
        self.random.shuffle(&mut dark);
        let most_pieces = if self.random.chance(0.25) { dark.len() as i32 } else { sketch.size };
        let pieces = self.between(2, most_pieces);
        let (kings, whites) =
            dark[..pieces as usize].split_at(self.between(1, pieces - 1) as usize);
        sketch.kings.extend(kings);
        sketch.whites.extend(whites);
        sketch
    }
}
