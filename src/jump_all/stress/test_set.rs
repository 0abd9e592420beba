//! A judge's data: under a hundred boards, each there for a mistake that solutions make.

use itertools::{Itertools, iproduct};

use super::Contest;
use super::figures::{FIGURES, Turns};
use super::judge::BoardCase;
use super::sketch::{Coord, Sketch};
use super::tours::{Segment, Tour, Twist};
use crate::harness::{Case, Test};
use crate::jump_all::board::CONTEST_SIZE;
use crate::jump_all::{Family, generate};
use crate::random::Random;

const USUAL_SIZE: i32 = CONTEST_SIZE as i32;
const ATTEMPTS: usize = 1000;
const LONG_TOURS: [(&str, Twist); 8] = [
    ("tour", Twist::Nothing),
    ("tour-in-a-crowd", Twist::Crowd),
    ("tour-and-rival", Twist::Rival),
    ("tour-blocked", Twist::KingInTheWay),
    ("tour-and-branch", Twist::Branch),
    ("tour-and-stray", Twist::Stray),
    ("tour-and-island", Twist::Island),
    ("tour-over-the-edge", Twist::OverTheEdge),
];

/// Inputs that `contest` could set, with their answers, the smallest kinds first.
pub(crate) fn test_set(contest: Contest, seed: u64) -> impl Iterator<Item = Test> {
    let largest = *contest.sizes().end() as i32;
    let mut set = Set { contest, largest, random: Random::new(seed), boards: Vec::new() };
    set.add_figures();
    set.add_missing_colours();
    set.add_far_squares();
    set.add_long_tours();
    set.add_families();
    set.add_full_boards(USUAL_SIZE);
    set.add_full_boards(largest);
    let boards = set.boards.into_iter().unique_by(|(_, sketch)| sketch.clone());
    boards.filter_map(move |(name, sketch)| {
        let case = BoardCase::new(contest, sketch)?;
        Some(Test { name, input: case.input(), answer: case.expected(), score_and_bound: None })
    })
}

struct Set {
    contest: Contest,
    largest: i32,
    random: Random,
    boards: Vec<(String, Sketch)>,
}

impl Set {
    /// Leaves out what the contest does not allow.
    fn add(&mut self, name: &str, sketch: &Sketch) {
        self.boards.extend(self.contest.fitted(sketch).map(|sketch| (name.to_owned(), sketch)));
    }

    /// Adds the first draw that the contest allows, in any symmetry.
    fn add_drawn(&mut self, name: &str, draw: impl Fn(&mut Random) -> Option<Sketch>) {
        let drawn = (0..ATTEMPTS).find_map(|_| {
            let sketch = draw(&mut self.random)?.turned(self.random.below(8));
            self.contest.admitted(sketch.clone()).filter(|admitted| *admitted == sketch)
        });
        self.boards.extend(drawn.map(|sketch| (name.to_owned(), sketch)));
    }

    fn add_figures(&mut self) {
        for figure in FIGURES {
            match figure.turns {
                Turns::Each(_) => {
                    figure.tight(self.contest).for_each(|sketch| self.add(figure.name, &sketch));
                }
                Turns::Any => self.add_drawn(figure.name, |random| {
                    let small = figure.sketch();
                    let room = random.below(8);
                    let [column, row] = [(); 2].map(|()| random.below(room + 1) as i32);
                    Some(small.shifted(small.size + room as i32, Coord(column, row)))
                }),
            }
        }
    }

    fn add_missing_colours(&mut self) {
        let size = self.largest;
        self.add("empty", &Sketch::empty(2));
        self.add("no-king", &filled(5, |_| false, is_between_landings));
        self.add("no-white-one-king", &filled(3, |at| at == Coord(1, 1), |_| false));
        self.add("no-white-all-kings", &filled(size, |_| true, |_| false));
    }

    /// Winners with the first and the last letter, and on rows whose numbers have two digits.
    fn add_far_squares(&mut self) {
        let jump_from =
            |size, king: Coord| filled(size, |at| at == king, |at| at == king + Coord(1, 1));
        for symmetry in 0..4 {
            self.add("corner", &jump_from(self.largest, Coord(0, 0)).turned(symmetry));
        }
        self.add("row-10", &jump_from(14, Coord(3, 9)));
        self.add("row-20", &jump_from(23, Coord(15, 19)));
    }

    fn add_long_tours(&mut self) {
        let parts = [Segment::Loop, Segment::Jump, Segment::Loop, Segment::Wander].repeat(3);
        for (name, twist) in LONG_TOURS {
            self.add_drawn(name, |random| {
                let size = USUAL_SIZE - random.below(10) as i32;
                Some(Tour::new(size, &parts, random)?.twisted(twist)?.into_sketch())
            });
        }
    }

    /// On these, a search that tries every route does not end.
    fn add_families(&mut self) {
        let families = Family::ALL.iter().filter(|family| family.winners().is_some());
        let largest = families.map(|&family| (family, self.largest, 1.0));
        let looser = [Family::Trail, Family::Bridge, Family::Split];
        for (family, size, density) in
            largest.chain(looser.map(|it| (it, USUAL_SIZE, 0.7))).collect_vec()
        {
            self.add_drawn(&format!("large-{family}"), |random| {
                Some(Sketch::of(&generate(family, size as usize, density, random.next()).ok()?))
            });
        }
    }

    /// The most jumps, kings and White pieces that there is room for.
    fn add_full_boards(&mut self, size: i32) {
        let is_victim = |at: Coord| is_between_landings(at) && at.0.max(at.1) < size - 1;
        // With an odd number of pieces a side, the tour runs from corner to corner.
        let king = Coord(if (size - 1) / 2 % 2 == 1 { 0 } else { 2 }, 0);
        self.add("most-jumps", &filled(size, |at| at == king, is_victim));
        self.add("most-jumps-odd-size", &filled(size - 1, |at| at == king, is_victim));
        let is_off_the_jump = |at| ![Coord(1, 1), Coord(2, 2)].contains(&at);
        self.add("most-kings", &filled(size, is_off_the_jump, |at| at == Coord(1, 1)));
        self.add("most-whites", &filled(size, |at| at == king, |at| at != king));
    }
}

fn is_between_landings(at: Coord) -> bool {
    at.1 % 2 == 1
}

/// A board that is played on the colour of its bottom-left square.
fn filled(size: i32, is_king: impl Fn(Coord) -> bool, is_white: impl Fn(Coord) -> bool) -> Sketch {
    let all = iproduct!(0..size, 0..size).map(|(column, row)| Coord(column, row));
    let dark = all.filter(|at| at.shade() == 0);
    let kings = dark.clone().filter(|&at| is_king(at)).collect();
    Sketch { size, kings, whites: dark.filter(|&at| is_white(at)).collect() }
}
