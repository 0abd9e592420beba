//! The legal moves of a state.

use std::iter;

use super::{Bits, Engine, Ply, State};
use crate::draughts::rules::table::Priority;
use crate::geometry::Colour;

/// Whether two routes with one outcome count as two moves, if they differ in PDN's long form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Counting {
    /// One move for each start, end and set of victims, as published counts have it.
    Outcomes,
    /// One for each route.
    Routes,
}

impl<B: Bits> Engine<B> {
    /// Appends the legal moves to `plies`.
    #[inline]
    pub fn generate(&self, state: State<B>, counting: Counting, plies: &mut Vec<Ply<B>>) {
        if !self.captures(state, counting, plies) {
            self.quiet_moves(state, plies);
        }
    }

    /// The legal moves, one for each outcome. It allocates, so an inner loop calls [`Self::generate`].
    pub fn legal(&self, state: State<B>) -> Vec<Ply<B>> {
        let mut plies = Vec::new();
        self.generate(state, Counting::Outcomes, &mut plies);
        plies
    }

    /// Appends the moves that take nothing, even where a capture is compulsory.
    #[inline]
    pub fn quiet_moves(&self, state: State<B>, plies: &mut Vec<Ply<B>>) {
        let (empty, far_row) = (self.empty(state), self.far_row(state.turn));
        let [forwards, back] = self.forwards_and_back(state.turn);
        for (step, back) in forwards.into_iter().zip(back) {
            for to in ((state.own & !state.kings).rotated(step) & empty).each() {
                let (from, ends_as_king) = (to.rotated(back), to.meets(far_row));
                plies.push(Ply { from, to, victims: B::NONE, ends_as_king });
            }
        }
        for from in (state.own & state.kings).each() {
            for step in self.diagonals {
                let slide = |to| Ply { from, to, victims: B::NONE, ends_as_king: true };
                plies.extend(run(from, step, empty, self.kings_fly).each().map(slide));
            }
        }
    }

    /// The quiet moves of a king among `others`, each as the squares that it enters and the last of them.
    pub fn paths_of_a_king(&self, from: B, others: B) -> impl Iterator<Item = (B, B)> {
        let (empty, flies) = (self.squares & !others, self.kings_fly);
        self.diagonals.into_iter().flat_map(move |step| {
            let longer = move |&(path, at): &(B, B)| {
                let to = at.rotated(step) & empty;
                (to.any() && (flies || !path.any())).then_some((path | to, to))
            };
            iter::successors(Some((B::NONE, from)), longer).skip(1)
        })
    }

    /// The jumps of a man on an empty board, each as the square that it passes and the one it lands on.
    pub fn jumps_of_a_man(&self, colour: Colour, from: B) -> impl Iterator<Item = (B, B)> {
        let steps = self.forwards_and_back(colour).into_iter().flatten();
        let jumps = steps.take(if self.men_capture_backwards { 4 } else { 2 }).map(move |step| {
            let over = from.rotated(step) & self.squares;
            (over, over.rotated(step) & self.squares)
        });
        jumps.filter(|(_, to)| to.any())
    }

    /// How many legal moves there are. `scratch` is left as it was.
    #[inline]
    pub fn count(&self, state: State<B>, counting: Counting, scratch: &mut Vec<Ply<B>>) -> usize {
        let first = scratch.len();
        if self.captures(state, counting, scratch) {
            return scratch.drain(first..).len();
        }
        let (empty, men, kings) =
            (self.empty(state), state.own & !state.kings, state.own & state.kings);
        let [[left, right], _] = self.forwards_and_back(state.turn);
        let mut count = (men.rotated(left) & empty).count() + (men.rotated(right) & empty).count();
        if kings.any() {
            // Two kings' runs in one direction never overlap, as the one in front ends the other's.
            let runs = self.diagonals.map(|step| run(kings, step, empty, self.kings_fly));
            count += runs.into_iter().map(B::count).sum::<u32>();
        }
        count as usize
    }

    #[inline]
    fn empty(&self, state: State<B>) -> B {
        self.squares & !(state.own | state.other)
    }

    /// Whether no one quiet move can leave the other side without a move, as its men have two
    /// squares to step to.
    #[inline]
    pub fn other_has_room(&self, state: State<B>) -> bool {
        let ([[left, right], _], men) =
            (self.forwards_and_back(!state.turn), state.other & !state.kings);
        let steps = (men.rotated(left) | men.rotated(right)) & self.empty(state);
        steps != steps.lowest()
    }

    /// Whether the side to move has a quiet move, even where a capture is compulsory.
    #[inline]
    pub fn can_step(&self, state: State<B>) -> bool {
        let ([[a, b], [c, d]], own) = (self.forwards_and_back(state.turn), state.own);
        let kings = own & state.kings;
        (own.rotated(a) | own.rotated(b) | kings.rotated(c) | kings.rotated(d))
            .meets(self.empty(state))
    }

    /// Whether a man of the other side has a free step to its far row.
    #[inline]
    pub fn may_be_crowned(&self, state: State<B>) -> bool {
        let ([[left, right], _], men) =
            (self.forwards_and_back(!state.turn), state.other & !state.kings);
        (men.rotated(left) | men.rotated(right))
            .meets(self.empty(state) & self.far_row(!state.turn))
    }

    /// The pieces that have a first jump, all found at once.
    #[inline]
    pub fn jumpers(&self, state: State<B>) -> B {
        let (empty, kings) = (self.empty(state), state.own & state.kings);
        let before = |prey: B, back: u32| empty.rotated(back) & prey;
        let prey = if self.men_take_kings { state.other } else { state.other & !state.kings };
        let men_from = |[left, right]: [u32; 2]| {
            before(prey, left).rotated(left) | before(prey, right).rotated(right)
        };
        let [forwards, back] = self.forwards_and_back(state.turn);
        let mut men = men_from(back);
        if self.men_capture_backwards {
            men |= men_from(forwards);
        }
        let mut jumpers = men & state.own & !state.kings;
        if kings.any() {
            for back in self.diagonals {
                let mut approach = before(state.other, back);
                if self.kings_fly {
                    approach |= run(approach, back, empty, true);
                }
                jumpers |= approach.rotated(back) & kings;
            }
        }
        jumpers
    }

    /// Appends the legal captures, and says whether there is one.
    #[inline]
    pub fn captures(&self, state: State<B>, counting: Counting, plies: &mut Vec<Ply<B>>) -> bool {
        let jumpers = self.jumpers(state);
        if jumpers.any() {
            self.captures_by(jumpers, state, counting, plies);
        }
        jumpers.any()
    }

    fn captures_by(
        &self,
        jumpers: B,
        state: State<B>,
        counting: Counting,
        plies: &mut Vec<Ply<B>>,
    ) {
        let (first, empty) = (plies.len(), self.empty(state));
        let mut hunt = Hunt {
            engine: self,
            state,
            counting,
            plies,
            first,
            from: B::NONE,
            empty,
            best: 0,
            may_repeat: false,
        };
        for from in jumpers.each() {
            (hunt.from, hunt.empty) = (from, empty | from);
            if state.kings.meets(from) {
                hunt.jump::<true>(from, None, B::NONE, Tally::default());
            } else {
                hunt.jump::<false>(from, None, B::NONE, Tally::default());
            }
        }
        hunt.drop_repeats();
    }
}

/// The empty squares that follow `from` in one direction: all of them, or else just the first.
#[inline]
fn run<B: Bits>(from: B, step: u32, empty: B, flies: bool) -> B {
    let mut next = from.rotated(step) & empty;
    let mut run = next;
    while flies && next.any() {
        next = next.rotated(step) & empty;
        run |= next;
    }
    run
}

/// The victims of a capture so far.
#[derive(Clone, Copy, Default)]
struct Tally {
    pieces: u32,
    /// A bit for each, set for a king. The first is the highest. A real board has no capture of 32.
    order: u32,
}

/// The search for the best captures of one state.
struct Hunt<'a, B> {
    engine: &'a Engine<B>,
    state: State<B>,
    counting: Counting,
    /// From `first` on, the captures of merit `best`.
    plies: &'a mut Vec<Ply<B>>,
    first: usize,
    best: u64,
    may_repeat: bool,
    /// The piece that is lifted, and the squares that are empty then.
    from: B,
    empty: B,
}

impl<B: Bits> Hunt<'_, B> {
    /// Notes every complete capture that goes on from `at`, and says whether there is one.
    /// The way `straight_on` is left out.
    fn jump<const IS_KING: bool>(
        &mut self,
        at: B,
        straight_on: Option<u32>,
        victims: B,
        tally: Tally,
    ) -> bool {
        let Self { engine, state, empty, .. } = *self;
        let flies = IS_KING && engine.kings_fly;
        let spared = if IS_KING || engine.men_take_kings { victims } else { victims | state.kings };
        let [[a, b], [c, d]] = engine.forwards_and_back(state.turn);
        let directions = if IS_KING || engine.men_capture_backwards { 4 } else { 2 };
        let mut has_jumped = false;
        for &step in &[a, b, c, d][..directions] {
            let approach = if flies { at | run(at, step, empty, true) } else { at };
            let victim = approach.rotated(step) & state.other & !spared;
            let landings = run(victim, step, empty, flies);
            if !landings.any() || flies && straight_on == Some(step) {
                continue;
            }
            has_jumped = true;
            let order = tally.order << 1 | u32::from(victim.meets(state.kings));
            let (victims, tally) = (victims | victim, Tally { pieces: tally.pieces + 1, order });
            let is_on_far_row = landings.meets(engine.far_row(state.turn));
            let mut goes_on = false;
            // Most captures end here, and this test is much cheaper than the call that would find out.
            let is_over = !engine.kings_fly && {
                let prey = state.other & !victims;
                let beyond = |step| (landings.rotated(step) & prey).rotated(step);
                !(beyond(a) | beyond(b) | beyond(c) | beyond(d)).meets(empty)
            };
            for landing in (if is_over { B::NONE } else { landings }).each() {
                // The next victim on this line is taken from the first landing alone.
                let straight_on = (landing != victim.rotated(step)).then_some(step);
                goes_on |= if IS_KING || (is_on_far_row && engine.crowns_in_passing) {
                    self.jump::<true>(landing, straight_on, victims, tally)
                } else {
                    self.jump::<false>(landing, None, victims, tally)
                };
            }
            if !goes_on {
                self.finish(landings, victims, tally, IS_KING || is_on_far_row);
            }
        }
        has_jumped
    }

    fn finish(&mut self, landings: B, victims: B, tally: Tally, ends_as_king: bool) {
        let (pieces, order) = (u64::from(tally.pieces), u64::from(tally.order));
        let by_king = || u64::from(self.from.meets(self.state.kings));
        let kings = || u64::from(order.count_ones());
        let merit = match self.engine.priority {
            Priority::Free => 0,
            Priority::KingFirst => by_king(),
            Priority::MostPieces => pieces,
            Priority::MostPiecesThenKings => pieces << 8 | kings(),
            Priority::Italian => pieces << 48 | by_king() << 40 | kings() << 32 | order,
        };
        if merit < self.best {
            return;
        }
        if merit > self.best {
            self.best = merit;
            self.plies.truncate(self.first);
        }
        // A man needs a loop for a second route, and a flying king only a second victim.
        self.may_repeat |= pieces >= if ends_as_king { 2 } else { 4 };
        // A crowded board has millions of routes to a few outcomes.
        if self.plies.len() == self.plies.capacity() {
            self.drop_repeats();
            self.plies.reserve(self.plies.len());
        }
        let from = self.from;
        self.plies.extend(landings.each().map(|to| Ply { from, to, victims, ends_as_king }));
    }

    fn drop_repeats(&mut self) {
        let found = &mut self.plies[self.first..];
        if self.may_repeat && self.counting == Counting::Outcomes && found.len() > 1 {
            found.sort_unstable();
            let mut kept = 1;
            for index in 1..found.len() {
                found[kept] = found[index];
                kept += usize::from(found[kept] != found[kept - 1]);
            }
            self.plies.truncate(self.first + kept);
        }
    }
}
