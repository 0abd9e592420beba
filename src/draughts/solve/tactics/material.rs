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

/// A side that is so far below its target can only get there by force. Its quiet moves that offer
/// nothing cost so many plies more, which makes a deep search five times as fast.
const HOPELESS: i16 = 14;
const REDUCTION: u8 = 4;

/// What a search of some `depth` has shown of a state's value.
#[derive(Clone, Copy)]
struct Known {
    depth: u8,
    least: i16,
    most: i16,
    /// The place of the best move, which is tried first next time.
    best: Option<u8>,
}

pub(super) struct Material<'a, B> {
    env: Env<'a, B>,
    clock: Clock<'a>,
    /// What a king is worth above a man.
    crown: i16,
    memo: Memo<B, Known>,
    /// Those of every state on the way, end to end.
    plies: Vec<Ply<B>>,
    /// When these are used up, the search stops.
    pub visits_left: usize,
}

impl<'a, B: Bits> Material<'a, B> {
    pub fn new(env: Env<'a, B>) -> Self {
        let (clock, memo) = (Clock::new(env.limit), Memo::new(env.bytes(Share::MainProof)));
        let crown = if env.engine.rules.kings_fly() { FLYING_KING } else { SHORT_KING } - MAN;
        Self { env, clock, crown, memo, plies: Vec::new(), visits_left: usize::MAX }
    }

    pub fn count(&self, State { own, other, kings, .. }: State<B>) -> i16 {
        self.worth(own, kings) - self.worth(other, kings)
    }

    #[inline]
    fn worth(&self, pieces: B, kings: B) -> i16 {
        let crowns = if pieces.meets(kings) { (pieces & kings).count() as i16 } else { 0 };
        MAN * pieces.count() as i16 + self.crown * crowns
    }

    /// The value for the side that has just moved to `state`, after `depth` more quiet plies. Searches
    /// with a null window close in on it from a `guess`: MTD(f).
    pub fn value(&mut self, state: State<B>, depth: u8, mut guess: i16) -> Halting<i16> {
        let (mut least, mut most) = (-WIN, WIN);
        while least < most {
            let target = guess.max(least + 1);
            guess = self.bound(state, depth, target)?;
            *(if guess < target { &mut most } else { &mut least }) = guess;
        }
        Ok(guess)
    }

    /// Whether that value is `target` or more.
    pub fn reaches(&mut self, state: State<B>, depth: u8, target: i16) -> Halting<bool> {
        Ok(self.bound(state, depth, target)? >= target)
    }

    fn bound(&mut self, state: State<B>, depth: u8, target: i16) -> Halting<i16> {
        self.plies.clear();
        let is_quiet = !self.env.engine.jumpers(state).any();
        Ok(-self.test(state, is_quiet, self.count(state), depth, 1 - target)?)
    }

    /// A lower bound on the value if that reaches `target`, and else an upper bound below it.
    /// `lead` is the [`count`](Self::count) of `state`.
    fn test(
        &mut self,
        state: State<B>,
        is_quiet: bool,
        lead: i16,
        depth: u8,
        target: i16,
    ) -> Halting<i16> {
        let engine = self.env.engine;
        if is_quiet && depth == 0 {
            return Ok(if engine.can_step(state) { lead } else { -WIN });
        }
        // The last quiet ply is cheaper to search than to look up, and so is a capture.
        let is_stored = is_quiet && depth > 1;
        let earlier = is_stored.then(|| self.memo.get(state)).flatten();
        let unknown = Known { depth, least: -WIN, most: WIN, best: earlier.and_then(|it| it.best) };
        let mut known = earlier.filter(|known| known.depth == depth).unwrap_or(unknown);
        if known.least >= target || known.most < target {
            return Ok(if known.least >= target { known.least } else { known.most });
        }
        self.visits_left = self.visits_left.checked_sub(1).ok_or(Stop::Work)?;
        self.clock.tick(4)?;
        let first = self.plies.len();
        if is_quiet {
            engine.quiet_moves(state, &mut self.plies);
        } else {
            engine.captures(state, Counting::Outcomes, &mut self.plies);
        }
        let (moves, mut value) = (self.plies.len() - first, -WIN);
        // A move that offers a piece is put off to the end of the list, as it is seldom the best.
        let start = usize::from(known.best.unwrap_or(0));
        let mut turn = 0;
        while value < target && first + turn < self.plies.len() {
            let place = if turn < moves { (start + turn) % moves } else { turn };
            let ply = self.plies[first + place];
            let next = state.after(ply);
            let is_safe = !engine.jumpers(next).any();
            let is_favourite = turn == 0 && known.best.is_some();
            turn += 1;
            if !is_safe && is_quiet && turn <= moves && !is_favourite {
                self.plies.push(ply);
                continue;
            }
            let lead = lead + self.gain(state, ply);
            let is_idle = is_quiet && is_safe && lead + HOPELESS <= target;
            let depth = depth.saturating_sub(u8::from(is_quiet) + REDUCTION * u8::from(is_idle));
            value = value.max(-self.test(next, is_safe, -lead, depth, 1 - target)?);
            if value >= target && is_stored {
                known.best =
                    self.plies[first..].iter().position(|&it| it == ply).map(|it| it as u8);
            }
        }
        self.plies.truncate(first);
        if is_stored {
            *(if value >= target { &mut known.least } else { &mut known.most }) = value;
            self.memo.set(state, known);
        }
        Ok(value)
    }

    #[inline]
    fn gain(&self, state: State<B>, ply: Ply<B>) -> i16 {
        let is_crowned = ply.ends_as_king && !ply.from.meets(state.kings);
        let taken = if ply.victims.any() { self.worth(ply.victims, state.kings) } else { 0 };
        taken + self.crown * i16::from(is_crowned)
    }
}
