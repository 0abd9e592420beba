//! Depth-first proof-number search (df-pn), for a win of any length.
//!
//! The method is from A. Nagai, "Df-pn Algorithm for Searching AND/OR Trees and Its Applications"
//! (2002). A state's proof and disproof numbers estimate the work to prove the attacker's win, and to
//! disprove it. Here they depend on the state alone, and not on the path to it. Going round a cycle
//! only raises them until another move looks better, so a repetition never helps the attacker, and is
//! never stored as a draw. That avoids the graph-history interaction problem.

use super::env::{Env, Share};
use super::halt::{Halting, Stop};
use super::tablebase::{Tablebase, Value};
use crate::draughts::engine::{Bits, Counting, Engine, Memo, Ply, State};
use crate::geometry::Colour;
use crate::limit::Clock;

/// The search runs in time slices of so many visits to a state, so that two can take turns.
pub(super) const VISITS_PER_SLICE: usize = 4096;
const DEEPEST: usize = 400;
const GREATEST: f32 = 1e30;
/// The best move is followed until its number is this many times the second best's: the 1 + ε trick.
const PATIENCE: f32 = 1.3;
/// Each ply adds this to the mover's number, so that no cycle can keep its numbers.
const PLY_COST: f32 = 0.1;
/// An ending is worked on after this many visits to positions that could be in one.
const VISITS_PER_PAYMENT: usize = 256;

/// The work of the first round, before the other heuristic gets its turn.
const FIRST_ROUND: usize = 4 * VISITS_PER_SLICE;

/// How the initial numbers are set. No heuristic suits all problems, so the search alternates between
/// two, and keeps what either has proved.
#[derive(Clone, Copy)]
enum Heuristic {
    ForCombinations,
    ForEndings,
}

struct Weights {
    /// What all the defences but the hardest count for, since they share much of their proofs.
    share: f32,
    /// How much harder a proof looks for each man that the attacker is behind, as an exponent.
    deficit: f32,
    /// And for each man that the defender has left.
    army: f32,
    /// The mover's number grows by this factor with each ply.
    growth: f32,
}

impl Heuristic {
    fn weights(self) -> Weights {
        match self {
            Self::ForCombinations => Weights { share: 1.0, deficit: 0.0, army: 0.3, growth: 1.0 },
            Self::ForEndings => Weights { share: 0.4, deficit: 0.4, army: 0.6, growth: 1.05 },
        }
    }
}

const SHARE_OF_ATTACKS: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Status {
    /// In at most so many plies.
    Won(u16),
    Disproved,
    Open(Numbers),
}

/// What it may take the side to move to get its way, and the other side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Numbers {
    mover: f32,
    other: f32,
}

/// The most promising move of an open state.
struct Lead {
    index: usize,
    numbers: Numbers,
    /// The number that the second best would give the mover.
    rival: f32,
}

pub(super) struct Dfpn<'a, B> {
    engine: &'a Engine<B>,
    clock: Clock<'a>,
    attacker: Colour,
    memo: Memo<B, Status>,
    heuristic: Heuristic,
    plies: Vec<Ply<B>>,
    /// Those of every state on the way, end to end.
    children: Vec<(State<B>, Status)>,
    work: usize,
    end_of_slice: usize,
    end_of_round: usize,
    visits_to_endings: usize,
}

impl<'a, B: Bits> Dfpn<'a, B> {
    pub fn new(env: Env<'a, B>, attacker: Colour, share: Share) -> Self {
        Self {
            engine: env.engine,
            clock: Clock::new(env.limit),
            attacker,
            memo: Memo::new(env.bytes(share)),
            heuristic: Heuristic::ForCombinations,
            plies: Vec::new(),
            children: Vec::new(),
            work: 0,
            end_of_slice: 0,
            end_of_round: FIRST_ROUND,
            visits_to_endings: 0,
        }
    }

    /// Works on `root` for one time slice. `None` if it is still open whether the attacker wins.
    pub fn work_on(&mut self, root: State<B>, tables: &mut Tablebase<B>) -> Halting<Option<bool>> {
        if self.work >= self.end_of_round || self.memo.is_full(VISITS_PER_SLICE) {
            // A round for endings gets twice the work so far, and one for combinations half.
            (self.heuristic, self.end_of_round) = match self.heuristic {
                Heuristic::ForCombinations => (Heuristic::ForEndings, self.work * 3),
                Heuristic::ForEndings => (Heuristic::ForCombinations, self.work * 3 / 2),
            };
            self.memo.retain(|status| !matches!(status, Status::Open(_)));
            if self.memo.is_full(VISITS_PER_SLICE) {
                return Err(Stop::Memory.into());
            }
        }
        self.end_of_slice = self.work + VISITS_PER_SLICE;
        self.children.clear();
        self.plies.clear();
        Ok(match self.visit(root, Numbers { mover: f32::MAX, other: f32::MAX }, 0, tables)? {
            Status::Won(_) => Some(true),
            Status::Disproved => Some(false),
            Status::Open(_) => None,
        })
    }

    /// The attacker's move to the quickest win that is known.
    pub fn choose(&mut self, state: State<B>, tables: &Tablebase<B>) -> Option<Ply<B>> {
        let plies = self.engine.legal(state);
        let wins =
            plies.into_iter().filter_map(|ply| match self.status(state.after(ply), tables) {
                Status::Won(length) => Some((length, ply)),
                _ => None,
            });
        Some(wins.min()?.1)
    }

    #[inline]
    fn known(&self, state: State<B>, tables: &Tablebase<B>) -> Option<Status> {
        let Some(value) = tables.value(state) else { return self.memo.get(state) };
        let is_attackers = (value > Value::DRAW) == (state.turn == self.attacker);
        let plies = value.plies().filter(|_| is_attackers);
        Some(plies.map_or(Status::Disproved, |plies| Status::Won(plies as u16)))
    }

    #[inline]
    pub fn settled(&self, state: State<B>, tables: &Tablebase<B>) -> Option<Status> {
        self.known(state, tables).filter(|status| !matches!(status, Status::Open(_)))
    }

    #[inline]
    fn status(&mut self, state: State<B>, tables: &Tablebase<B>) -> Status {
        self.known(state, tables).unwrap_or_else(|| self.guess(state))
    }

    /// By the number of moves, and by the material unless a capture is about to change it.
    fn guess(&mut self, state: State<B>) -> Status {
        let attacks = state.turn == self.attacker;
        let moves = self.engine.count(state, Counting::Outcomes, &mut self.plies);
        self.clock.add(moves);
        let moves = match moves {
            0 if attacks => return Status::Disproved,
            0 => return Status::Won(0),
            moves => moves as f32,
        };
        if self.engine.jumpers(state).any() {
            return Status::Open(Numbers { mover: 1.0, other: moves });
        }
        // What a king is worth above a man. Past a few men, more make a proof no harder or easier.
        let crown = if self.engine.rules.kings_fly() { 2.0 } else { 0.4 };
        let men = |side: B| side.count() as f32 + crown * (side & state.kings).count() as f32;
        let (offence, defence) =
            if attacks { (state.own, state.other) } else { (state.other, state.own) };
        let Weights { deficit, army, .. } = self.heuristic.weights();
        let (offence, defence) = (men(offence), men(defence));
        let edge = (deficit * (defence - offence).clamp(-4.0, 3.0)).exp();
        let (proof, disproof) = (edge * (1.0 + army * defence.min(6.0)).exp(), edge.recip());
        let (own, other) = if attacks { (proof, disproof) } else { (disproof, proof) };
        Status::Open(Numbers { mover: own, other: other * moves })
    }

    /// Searches below `state` until it is settled, or one of its numbers has reached its bound.
    fn visit(
        &mut self,
        state: State<B>,
        bounds: Numbers,
        depth: usize,
        tables: &mut Tablebase<B>,
    ) -> Halting<Status> {
        self.work += 1;
        if let Some(settled) = self.settled(state, tables) {
            return Ok(settled);
        }
        self.pay_for_endings(state, tables)?;
        let first = self.children.len();
        self.engine.generate(state, Counting::Outcomes, &mut self.plies);
        while let Some(ply) = self.plies.pop() {
            let status = self.status(state.after(ply), tables);
            self.children.push((state.after(ply), status));
            self.clock.tick(1)?;
        }
        let status = loop {
            let (own, lead) = match self.combine(state, first) {
                Ok(open) => open,
                Err(settled) => break settled,
            };
            if depth == DEEPEST {
                break Status::Open(Numbers { mover: 2.0 * own.mover, other: 2.0 * own.other });
            }
            if own.mover >= bounds.mover
                || own.other >= bounds.other
                || self.work >= self.end_of_slice
            {
                break Status::Open(own);
            }
            self.memo.set(state, Status::Open(own));
            // Each bound is a little above its number, so that rounding cannot stall the search.
            let Numbers { mover, other } = lead.numbers;
            let own_bound = (bounds.mover - PLY_COST) / self.heuristic.weights().growth;
            let bounds = Numbers {
                mover: mover + (bounds.other - own.other).max(0.01 * mover),
                other: own_bound.max(1.01 * other).min(lead.rival * PATIENCE + 1.0),
            };
            let child = self.children[lead.index].0;
            self.children[lead.index].1 = self.visit(child, bounds, depth + 1, tables)?;
            // The search may have come round to this state again, and have settled it there.
            if let Some(settled) = self.settled(state, tables) {
                break settled;
            }
        };
        self.children.truncate(first);
        self.memo.set(state, status);
        Ok(status)
    }

    /// The numbers of `state` from those of its children, or else how they settle it.
    #[inline]
    fn combine(&self, state: State<B>, first: usize) -> Result<(Numbers, Lead), Status> {
        let attacks = state.turn == self.attacker;
        let unbeatable = Numbers { mover: 0.0, other: f32::MAX };
        let mut lead = Lead { index: usize::MAX, numbers: unbeatable, rival: f32::MAX };
        let (mut fastest, mut slowest, mut most, mut sum) = (u16::MAX, 0, 0.0_f32, 0.0);
        for (index, &(_, status)) in (first..).zip(&self.children[first..]) {
            match status {
                Status::Won(plies) => {
                    (fastest, slowest) = (fastest.min(plies + 1), slowest.max(plies + 1));
                }
                Status::Disproved if attacks => {}
                Status::Disproved => return Err(Status::Disproved),
                Status::Open(numbers) => {
                    lead.rival = lead.rival.min(lead.numbers.other.max(numbers.other));
                    if numbers.other < lead.numbers.other {
                        (lead.index, lead.numbers) = (index, numbers);
                    }
                    (most, sum) = (most.max(numbers.mover), sum + numbers.mover);
                }
            }
        }
        if attacks && fastest < u16::MAX {
            return Err(Status::Won(fastest));
        }
        if lead.index == usize::MAX {
            return Err(if attacks { Status::Disproved } else { Status::Won(slowest) });
        }
        let share = if attacks { SHARE_OF_ATTACKS } else { self.heuristic.weights().share };
        let mover = (lead.numbers.other * self.heuristic.weights().growth + PLY_COST).min(GREATEST);
        Ok((Numbers { mover, other: (most + share * (sum - most)).min(GREATEST) }, lead))
    }

    /// The endings get work in proportion to the search's visits to them, and more as it drags on.
    fn pay_for_endings(&mut self, state: State<B>, tables: &mut Tablebase<B>) -> Halting<()> {
        if tables.is_small_ending(state) {
            self.visits_to_endings += 1;
            if self.visits_to_endings.is_multiple_of(VISITS_PER_PAYMENT) {
                let positions_per_visit = (self.work / FIRST_ROUND).clamp(4, 80);
                tables.work_towards(state, VISITS_PER_PAYMENT * positions_per_visit)?;
            }
        }
        Ok(())
    }
}
