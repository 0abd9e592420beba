//! A search of the material that shares nothing with the library's, for the tests and the benchmark.
//! It has its own moves, and looks at all of them to the full depth.

use checkers_sat::draughts::{self, Notation, Position, Rank, RuleSet};
use checkers_sat::{Colour, Limit, Square};
use rustc_hash::FxHashMap;
use serde_json::Value;

const WIN: i32 = 10_000;
/// A square's bit is `ROW` × row + column, so an eleventh column parts the rows.
const ROW: i32 = 11;
const WAYS: [i32; 4] = [ROW - 1, ROW + 1, 1 - ROW, -1 - ROW];

/// What becomes of an exercise, in tenths of a man.
pub struct Review {
    /// The key gains 0.7 more than the lead so far, and than each move that is not a key.
    pub holds: bool,
    /// How much better it does than the move that was played, if that is another.
    pub over_the_move_played: Option<i32>,
}

/// Searches an `exercise` of `solve --combinations --json`, so many quiet `plies` deep.
pub fn review(exercise: &Value, plies: u8) -> Review {
    let text = |field: &Value| field.as_str().unwrap().to_owned();
    let set: RuleSet = text(&exercise["rules"]).parse().unwrap();
    let position = Position::from_fen(&text(&exercise["fen"]), set).unwrap();
    let (mut search, root) = (Search::new(&position), State::of(&position));
    let after = |written: &Value| {
        let written = &Notation::parse_all(&text(written), position.rules()).unwrap()[0];
        let legal = draughts::verify(&position, written, &Limit::none()).unwrap().unwrap();
        State::of(&position.play(&legal).unwrap())
    };
    let keys: Vec<State> = exercise["keys"].as_array().unwrap().iter().map(after).collect();
    let key = -search.value(keys[0], plies - 1);
    let mut others = search.children(root).0.into_iter().filter(|other| !keys.contains(other));
    let holds = key >= search.count(root).max(0) + 7
        && others.all(|other| search.bound(other, plies - 1, 7 - key) >= 7 - key);
    let played = (exercise["kind"] == "missed").then(|| after(&exercise["played"]));
    Review { holds, over_the_move_played: played.map(|it| key + search.value(it, plies - 1)) }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    own: u128,
    other: u128,
    kings: u128,
    is_white: bool,
}

impl State {
    fn of(position: &Position) -> Self {
        let mut state =
            Self { own: 0, other: 0, kings: 0, is_white: position.turn() == Colour::White };
        for (square, piece) in position.pieces() {
            *(if piece.colour == position.turn() { &mut state.own } else { &mut state.other }) |=
                bit(square);
            state.kings |= if piece.rank == Rank::King { bit(square) } else { 0 };
        }
        state
    }
}

fn bit(square: Square) -> u128 {
    1 << (ROW as usize * square.row() + square.column())
}

fn step(square: u128, way: i32) -> u128 {
    if way > 0 { square << way } else { square >> -way }
}

/// A piece in the middle of its move.
#[derive(Clone, Copy)]
struct Mover {
    from: u128,
    at: u128,
    is_king: bool,
    taken: u128,
}

struct Search {
    set: RuleSet,
    squares: u128,
    /// Black's, and then White's.
    far_rows: [u128; 2],
    /// The least and the most that a state is worth, by the depth.
    known: FxHashMap<(State, u8), (i32, i32)>,
}

impl Search {
    fn new(position: &Position) -> Self {
        let rules = position.rules();
        let (set, last_row) = (rules.set(), rules.size() - 1);
        assert!(last_row < 10 && !matches!(set, RuleSet::Italian | RuleSet::Spanish));
        let all = || (1..).map_while(|number| rules.square(number));
        let row = |row| all().filter(|square| square.row() == row).map(bit).sum();
        let squares = all().map(bit).sum();
        Self { set, squares, far_rows: [row(0), row(last_row)], known: FxHashMap::default() }
    }

    fn value(&mut self, state: State, depth: u8) -> i32 {
        let (mut least, mut most, mut guess) = (-WIN, WIN, self.count(state));
        while least < most {
            let target = guess.max(least + 1);
            guess = self.bound(state, depth, target);
            (least, most) = if guess >= target { (guess, most) } else { (least, guess) };
        }
        guess
    }

    /// A lower bound of `target` or more, or else an upper bound below it.
    fn bound(&mut self, state: State, depth: u8, target: i32) -> i32 {
        let key = (depth > 1).then_some((state, depth));
        let (least, most) = key.and_then(|it| self.known.get(&it).copied()).unwrap_or((-WIN, WIN));
        if least >= target || most < target {
            return if least >= target { least } else { most };
        }
        if depth == 0 && !self.may_capture(state) && self.steps(state).next().is_some() {
            return self.count(state);
        }
        let (mut children, are_captures) = self.children(state);
        if !are_captures && self.count(state) >= target {
            children.sort_by_cached_key(|&child| self.may_capture(child));
        }
        let mut best = -WIN;
        for child in children {
            best = best.max(-self.bound(child, depth - u8::from(!are_captures), 1 - target));
            if best >= target {
                break;
            }
        }
        let learnt = if best >= target { (best, most) } else { (least, best) };
        self.known.extend(key.map(|key| (key, learnt)));
        best
    }

    fn count(&self, State { own, other, kings, .. }: State) -> i32 {
        let crown = if self.set == RuleSet::English { 3 } else { 20 };
        let worth =
            |side: u128| (10 * side.count_ones() + crown * (side & kings).count_ones()) as i32;
        worth(own) - worth(other)
    }

    /// The states after each legal move, and whether those are captures.
    fn children(&self, state: State) -> (Vec<State>, bool) {
        if !self.may_capture(state) {
            return (self.steps(state).map(|it| self.after(state, it)).collect(), false);
        }
        let mut captures = Vec::new();
        for mover in movers(state) {
            self.jump(state, mover, &mut captures);
        }
        let merit = |it: &Mover| match self.set {
            RuleSet::International | RuleSet::Brazilian => it.taken.count_ones(),
            RuleSet::Czech => u32::from(it.is_king),
            _ => 0,
        };
        let best = captures.iter().map(merit).max();
        let legal = captures.iter().filter(|it| Some(merit(it)) == best);
        (legal.map(|&it| self.after(state, it)).collect(), true)
    }

    fn after(&self, state: State, Mover { from, at, is_king, taken }: Mover) -> State {
        let is_king = is_king || at & self.far_rows[usize::from(state.is_white)] != 0;
        let kings = state.kings & !(from | taken) | if is_king { at } else { 0 };
        State {
            own: state.other ^ taken,
            other: state.own ^ from | at,
            kings,
            is_white: !state.is_white,
        }
    }

    fn ways(&self, state: State, is_king: bool, captures: bool) -> &'static [i32] {
        let goes_back =
            is_king || captures && !matches!(self.set, RuleSet::English | RuleSet::Czech);
        if goes_back {
            &WAYS
        } else if state.is_white {
            &WAYS[..2]
        } else {
            &WAYS[2..]
        }
    }

    /// The empty squares that a piece can go on to from `square`.
    fn run(
        &self,
        state: State,
        mover: Mover,
        square: u128,
        way: i32,
    ) -> impl Iterator<Item = u128> {
        let empty = self.squares & !(state.own | state.other) | mover.from;
        let reach = if mover.is_king && self.set != RuleSet::English { usize::MAX } else { 1 };
        let next = move |&square: &u128| Some(step(square, way) & empty).filter(|&it| it != 0);
        std::iter::successors(next(&square), next).take(reach)
    }

    fn steps(&self, state: State) -> impl Iterator<Item = Mover> {
        movers(state).flat_map(move |mover| {
            let ways = self.ways(state, mover.is_king, false).iter();
            ways.flat_map(move |&way| self.run(state, mover, mover.at, way))
                .map(move |at| Mover { at, ..mover })
        })
    }

    fn may_capture(&self, state: State) -> bool {
        let (men, empty) = (state.own & !state.kings, self.squares & !(state.own | state.other));
        let jumps = |&way: &i32| step(step(men, way) & state.other, way) & empty != 0;
        let mut kings = movers(State { own: state.own & state.kings, ..state });
        self.ways(state, false, true).iter().any(jumps)
            || kings.any(|king| self.jump(state, king, &mut Vec::new()))
    }

    /// Adds each complete capture that goes on from `mover`, and says whether there is one.
    fn jump(&self, state: State, mover: Mover, captures: &mut Vec<Mover>) -> bool {
        let before = captures.len();
        for &way in self.ways(state, mover.is_king, true) {
            let flight = self.run(state, mover, mover.at, way).last();
            let flight = flight.filter(|_| mover.is_king && self.set != RuleSet::English);
            let victim = step(flight.unwrap_or(mover.at), way) & state.other & !mover.taken;
            let landings = || {
                self.run(state, mover, victim, way).map(|at| {
                    let is_crowned = self.set == RuleSet::Russian
                        && at & self.far_rows[usize::from(state.is_white)] != 0;
                    Mover {
                        at,
                        is_king: mover.is_king || is_crowned,
                        taken: mover.taken | victim,
                        ..mover
                    }
                })
            };
            if landings().filter(|&landing| self.jump(state, landing, captures)).count() == 0 {
                captures.extend(landings());
            }
        }
        captures.len() > before
    }
}

fn movers(state: State) -> impl Iterator<Item = Mover> {
    let rests = std::iter::successors(Some(state.own), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(move |rest| {
        let from = rest & rest.wrapping_neg();
        Mover { from, at: from, is_king: from & state.kings != 0, taken: 0 }
    })
}
