//! An estimate of the material after best play: alpha-beta in which captures cost no depth.

use crate::draughts::engine::{Bits, Counting, Memo, Ply, State};
use crate::draughts::solve::env::{Env, Share};
use crate::draughts::solve::halt::{Halting, Stop};
use crate::limit::Clock;

/// Values are in tenths of a man, for the side to move.
pub(super) const MAN: i16 = 10;
const SHORT_KING: i16 = 13;
const FLYING_KING: i16 = 30;
/// More than any board can hold.
pub(super) const WIN: i16 = 3000;

/// What a search of some `depth` has shown of a state's value.
#[derive(Clone, Copy)]
struct Known {
    depth: u8,
    least: i16,
    most: i16,
    /// The place of the best move, which is tried first next time.
    best: u8,
}

pub(super) struct Material<'a, B> {
    env: Env<'a, B>,
    clock: Clock<'a>,
    memo: Memo<B, Known>,
    /// Those of every state on the way, end to end.
    plies: Vec<Ply<B>>,
    /// When these are used up, the search stops.
    pub visits_left: usize,
}

impl<'a, B: Bits> Material<'a, B> {
    pub fn new(env: Env<'a, B>) -> Self {
        let (clock, memo) = (Clock::new(env.limit), Memo::new(env.bytes(Share::MainProof)));
        Self { env, clock, memo, plies: Vec::new(), visits_left: usize::MAX }
    }

    pub fn count(&self, State { own, other, kings, .. }: State<B>) -> i16 {
        let king = if self.env.engine.rules.kings_fly() { FLYING_KING } else { SHORT_KING };
        let worth =
            |side: B| MAN * (side & !kings).count() as i16 + king * (side & kings).count() as i16;
        worth(own) - worth(other)
    }

    /// The value after `depth` quiet plies, closed in on by searches with a null window: MTD(f).
    pub fn value(&mut self, state: State<B>, depth: u8) -> Halting<i16> {
        self.plies.clear();
        let (mut least, mut most, mut guess) = (-WIN, WIN, self.count(state));
        while least < most {
            let target = guess.max(least + 1);
            guess = self.test(state, depth, target)?;
            *(if guess < target { &mut most } else { &mut least }) = guess;
        }
        Ok(guess)
    }

    /// A lower bound on the value if that reaches `target`, and else an upper bound below it.
    fn test(&mut self, state: State<B>, depth: u8, target: i16) -> Halting<i16> {
        let engine = self.env.engine;
        let is_quiet = !engine.jumpers(state).any();
        if is_quiet && depth == 0 {
            let moves = engine.count(state, Counting::Outcomes, &mut self.plies);
            return Ok(if moves == 0 { -WIN } else { self.count(state) });
        }
        let earlier = (depth > 0).then(|| self.memo.get(state)).flatten();
        let best = earlier.map_or(0, |known| known.best);
        let unknown = Known { depth, least: -WIN, most: WIN, best };
        let known = earlier.filter(|known| known.depth == depth).unwrap_or(unknown);
        if known.least >= target || known.most < target {
            return Ok(if known.least >= target { known.least } else { known.most });
        }
        self.visits_left = self.visits_left.checked_sub(1).ok_or(Stop::Work)?;
        self.clock.tick(8)?;
        let first = self.plies.len();
        engine.generate(state, Counting::Outcomes, &mut self.plies);
        let (moves, mut value, mut best) = (self.plies.len() - first, -WIN, best);
        for place in (0..moves).map(|turn| (turn + usize::from(known.best)) % moves) {
            let next = state.after(self.plies[first + place]);
            value = value.max(-self.test(next, depth - u8::from(is_quiet), 1 - target)?);
            if value >= target {
                best = place as u8;
                break;
            }
        }
        self.plies.truncate(first);
        if depth > 0 {
            let (least, most) =
                if value >= target { (value, known.most) } else { (known.least, value) };
            self.memo.set(state, Known { depth, least, most, best });
        }
        Ok(value)
    }
}
