//! Boards made of a winning tour and a twist. Most twists break one rule and keep every other, so
//! that a program which forgets that rule finds a winner.

use itertools::Itertools;

use super::sketch::{Coord, DIAGONALS, Sketch};
use crate::random::Random;

/// A part of a tour.
#[derive(Clone, Copy, Debug)]
pub(super) enum Segment {
    /// One more jump at the end.
    Jump,
    /// One more jump at the end, to a square that the tour has not been on if there is one.
    Onward,
    /// Four jumps around a square, from anywhere on the tour and back.
    Loop,
    /// Random jumps at the end, up to a random number.
    Wander,
}

use Segment::{Jump, Loop, Onward, Wander};

/// A loop at the start, in the middle and at the end each defeat another kind of greed.
pub(super) const SHAPES: [&[Segment]; 9] = [
    &[Jump],
    &[Jump, Jump],
    &[Jump, Jump, Jump],
    &[Loop],
    &[Loop, Jump],
    &[Jump, Loop],
    &[Jump, Loop, Jump],
    &[Loop, Wander],
    &[Wander, Loop, Wander],
];

#[derive(Clone, Copy, Debug)]
pub(super) enum Twist {
    Nothing,
    /// More kings, none of them on the tour.
    Decoys,
    /// A king on every square that the tour does not need.
    Crowd,
    /// A king that can capture a piece of the tour across it.
    Rival,
    /// The same, on a tour where it wins too.
    SecondWinner,
    /// The king starts from another square of the tour.
    WrongStart,
    /// The king is nowhere on the tour.
    NoStart,
    /// A second king stands on the tour.
    KingInTheWay,
    /// A White piece stands on the tour.
    WhiteInTheWay,
    /// A piece of the tour is a king.
    KingToJump,
    /// A piece of the tour is missing.
    Gap,
    /// A piece that leads off the tour.
    Branch,
    /// A piece at the end of the tour, with the landing off the board.
    OverTheEdge,
    /// A piece anywhere.
    Stray,
    /// A loop that the tour does not touch.
    Island,
}

/// The twists that keep a winner come several times, to make up nearly half of the boards.
pub(super) const TWISTS: [Twist; 20] = [
    Twist::Nothing,
    Twist::Nothing,
    Twist::Nothing,
    Twist::Decoys,
    Twist::Decoys,
    Twist::Crowd,
    Twist::Rival,
    Twist::SecondWinner,
    Twist::WrongStart,
    Twist::NoStart,
    Twist::KingInTheWay,
    Twist::KingInTheWay,
    Twist::WhiteInTheWay,
    Twist::KingToJump,
    Twist::Gap,
    Twist::Branch,
    Twist::OverTheEdge,
    Twist::Stray,
    Twist::Island,
    Twist::Island,
];

pub(super) struct Tour<'r> {
    sketch: Sketch,
    /// The start and every landing.
    route: Vec<Coord>,
    random: &'r mut Random,
}

impl<'r> Tour<'r> {
    /// A tour from a random square, unless it runs out of room.
    pub fn new(size: i32, shape: &[Segment], random: &'r mut Random) -> Option<Self> {
        let start = Coord(random.below(size as usize) as i32, random.below(size as usize) as i32);
        Self::starting(start, size, shape, random)
    }

    pub fn starting(
        start: Coord,
        size: i32,
        shape: &[Segment],
        random: &'r mut Random,
    ) -> Option<Self> {
        let mut tour = Self { sketch: Sketch::empty(size), route: vec![start], random };
        tour.sketch.kings.insert(start);
        for part in shape {
            match part {
                Jump => tour.jump()?,
                Onward => tour.jump_onward().or_else(|| tour.jump())?,
                Loop => tour.add_loop()?,
                Wander => {
                    let jumps = 1 + tour.random.below((size * size / 5) as usize);
                    // Being stuck is as good an end as any.
                    let _ = (0..jumps).try_for_each(|_| tour.jump());
                }
            }
        }
        Some(tour)
    }

    pub fn into_sketch(self) -> Sketch {
        self.sketch
    }

    fn pick(&mut self, points: impl IntoIterator<Item = Coord>) -> Option<Coord> {
        self.random.pick(&points.into_iter().collect_vec())
    }

    fn end(&self) -> Coord {
        self.route[self.route.len() - 1]
    }

    /// The directions from `from` in which a piece could be put, by whether it could be jumped.
    fn open_ways(&self, from: Coord, has_landing: bool) -> Vec<Coord> {
        let is_open = |&way: &Coord| {
            self.sketch.is_free(from + way) && self.sketch.contains(from + way * 2) == has_landing
        };
        DIAGONALS.into_iter().filter(is_open).collect()
    }

    fn jump(&mut self) -> Option<()> {
        self.jump_along(self.open_ways(self.end(), true))
    }

    fn jump_onward(&mut self) -> Option<()> {
        let mut ways = self.open_ways(self.end(), true);
        ways.retain(|&way| !self.route.contains(&(self.end() + way * 2)));
        self.jump_along(ways)
    }

    /// In one of these `ways`.
    fn jump_along(&mut self, ways: Vec<Coord>) -> Option<()> {
        let (from, way) = (self.end(), self.pick(ways)?);
        self.sketch.whites.insert(from + way);
        self.route.push(from + way * 2);
        Some(())
    }

    /// Puts pieces for a loop from `corner`, and returns its landings.
    fn put_loop(&mut self, corner: Coord) -> Option<[Coord; 4]> {
        let turn = self.random.below(4);
        let (out, across) = (DIAGONALS[turn] * 2, DIAGONALS[(turn + 1) % 4] * 2);
        let landings = [corner + out, corner + out + across, corner + across, corner];
        let pieces = landings.iter().circular_tuple_windows().map(|(a, &b)| a.midpoint(b));
        let pieces = pieces.collect_vec();
        let fits = landings.iter().all(|&at| self.sketch.contains(at))
            && pieces.iter().all(|&at| self.sketch.is_free(at));
        fits.then(|| self.sketch.whites.extend(pieces)).map(|()| landings)
    }

    fn add_loop(&mut self) -> Option<()> {
        // From the end if possible, so that a shape's parts come in the order in which it lists them.
        let (index, landings) = (0..self.route.len())
            .rev()
            .find_map(|index| Some((index, self.put_loop(self.route[index])?)))?;
        self.route.splice(index + 1..=index, landings);
        Some(())
    }

    fn free_squares(&self) -> Vec<Coord> {
        let all = (0..self.sketch.size).cartesian_product(0..self.sketch.size);
        let is_free = |&at: &Coord| at.shade() == self.end().shade() && self.sketch.is_free(at);
        all.map(|(column, row)| Coord(column, row)).filter(is_free).collect()
    }

    fn squares_off_the_tour(&self) -> Vec<Coord> {
        self.free_squares().into_iter().filter(|at| !self.route.contains(at)).collect()
    }

    /// Half of the time the last, which a search reaches only after everything else has worked.
    fn landing(&mut self) -> Option<Coord> {
        let at =
            if self.random.chance(0.5) { self.end() } else { self.random.pick(&self.route)? };
        Some(at).filter(|&at| self.sketch.is_free(at))
    }

    fn take_a_piece(&mut self) -> Option<Coord> {
        let piece = self.pick(self.sketch.whites.clone())?;
        self.sketch.whites.take(&piece)
    }

    fn move_king(&mut self, to: Coord) {
        self.sketch.kings.remove(&self.route[0]);
        self.sketch.kings.insert(to);
    }

    /// The free squares from which a piece is jumped along its other diagonal.
    fn squares_across(&self) -> Vec<Coord> {
        let corners = self.route.iter().tuple_windows();
        let across = corners.flat_map(|(from, to)| [Coord(from.0, to.1), Coord(to.0, from.1)]);
        across.filter(|&at| self.sketch.is_free(at)).collect()
    }

    fn with_king(&self, king: Coord) -> Sketch {
        let mut sketch = self.sketch.clone();
        sketch.kings.insert(king);
        sketch
    }

    /// Fails if the tour has no place for the twist.
    pub fn twisted(mut self, twist: Twist) -> Option<Self> {
        let (mut new_king, mut new_white) = (None, None);
        match twist {
            Twist::Nothing => {}
            Twist::Decoys => {
                for _ in 0..=self.random.below(self.sketch.size as usize / 2) {
                    let decoy = self.pick(self.squares_off_the_tour())?;
                    self.sketch.kings.insert(decoy);
                }
            }
            Twist::Crowd => {
                let crowd = self.squares_off_the_tour();
                self.sketch.kings.extend(crowd);
            }
            Twist::Rival => new_king = Some(self.pick(self.squares_across())?),
            Twist::SecondWinner => {
                let rival = self.pick(self.squares_across())?;
                new_king =
                    Some(Some(rival).filter(|&at| self.with_king(at).winning_routes().len() > 1)?);
            }
            Twist::WrongStart => {
                let start = self.random.pick(&self.route).filter(|&at| self.sketch.is_free(at))?;
                self.move_king(start);
            }
            Twist::NoStart => {
                let start = self.pick(self.squares_off_the_tour())?;
                self.move_king(start);
            }
            Twist::KingInTheWay => new_king = Some(self.landing()?),
            Twist::WhiteInTheWay => new_white = Some(self.landing()?),
            Twist::KingToJump => new_king = Some(self.take_a_piece()?),
            Twist::Gap => drop(self.take_a_piece()?),
            Twist::Branch => {
                let from = self.random.pick(&self.route)?;
                new_white = Some(from + self.pick(self.open_ways(from, true))?);
            }
            Twist::OverTheEdge => {
                new_white = Some(self.end() + self.pick(self.open_ways(self.end(), false))?);
            }
            Twist::Stray => new_white = Some(self.pick(self.squares_off_the_tour())?),
            Twist::Island => self.add_island()?,
        }
        self.sketch.kings.extend(new_king);
        self.sketch.whites.extend(new_white);
        Some(self)
    }

    /// The loop lies where the king could land, so that only being cut off tells against it.
    fn add_island(&mut self) -> Option<()> {
        let end = self.end();
        let is_in_lattice = |&at: &Coord| {
            let Coord(columns, rows) = at - end;
            columns % 2 == 0 && (columns + rows) % 4 == 0
        };
        let corner = self.pick(self.free_squares().into_iter().filter(is_in_lattice))?;
        let landings = self.put_loop(corner)?;
        landings.iter().all(|at| !self.route.contains(at)).then_some(())
    }
}
