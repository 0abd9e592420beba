//! Every constant of the search.
//!
//! None affects whether an answer is right, only how soon a long one is found. Most can be
//! halved or doubled at little cost. Without the capture prices or the history, games are lost.
//! Tries at a capture, erasing, far aims, step noise and the unshaken ends pay only together, and
//! on large boards. `docs/internals/reconstruction.md` says how to measure a change.
//!
//! After each stands the range in which it means what it says. Outside that, the search may
//! divide by zero or stand still.

/// What a repair minimises.
pub(super) type Cost = usize;

/// What a repair pays. Steps are nearly free: what counts is the damage to other pawns' lines.
pub(super) mod price {
    use super::Cost;

    pub const STEP: Cost = 1; // 1..
    /// Each step costs a random amount below this on top, so that a retry finds another route.
    pub const STEP_NOISE: Cost = 4; // 0..
    pub const UNDO_STEP: Cost = 2; // 1..
    pub const UNDO_CAPTURE: Cost = 40; // UNDO_STEP..
    /// Cutting an opposing pawn's line.
    pub const CUT: Cost = 16; // 1..
    /// On top of that, if it is cut by entering the square that the pawn holds.
    pub const CUT_INTO: Cost = 4; // 0..
    /// Erasing the departure of an opposing pawn whose line is cut already.
    pub const CUT_FURTHER: Cost = 4; // 1..
    /// How much a square's price rises when a line is cut there, or a capture undone.
    pub const HISTORY_OF_CUT: Cost = 2; // 1..
    pub const HISTORY_OF_UNDONE_CAPTURE: Cost = 12; // 1..
    /// How much of that rise is left after each round or edit.
    pub const HISTORY_KEPT_PERCENT: Cost = 75; // 0..100

    /// With time ignored, a jumper must be one that is spare, or else one that is captured.
    pub const JUMPER_MUST_BE_SPARE: Cost = 14; // 0..
    pub const JUMPER_MUST_BE_VICTIM: Cost = 80; // JUMPER_MUST_BE_SPARE..
    pub const JUMPER_OUT_OF_REACH: Cost = 120; // JUMPER_MUST_BE_VICTIM..

    /// What stands on a new jump's take-off at the time, unless it is a pawn going that way.
    pub const TAKE_OFF_HAS_SPARE: Cost = 2; // 0..
    pub const TAKE_OFF_HAS_JUMPER: Cost = 20; // 0..
    pub const TAKE_OFF_IS_FREE: Cost = 44; // 0..
    pub const TAKE_OFF_HAS_VICTIMS_COLOUR: Cost = 40; // 0..
    /// What stands on its landing, unless that is free and awaits a pawn from that way.
    pub const LANDING_IS_FREE: Cost = 10; // 0..
    pub const LANDING_HAS_JUMPERS_COLOUR: Cost = 5; // 0..
    pub const LANDING_HAS_VICTIMS_COLOUR: Cost = 24; // 0..
}

/// The A* search and its heuristic.
pub(super) mod search {
    use super::Cost;

    /// The heuristic's price for a step, and for taking one back. Both overestimate, to hurry it.
    pub const ESTIMATED_STEP: Cost = 3; // price::STEP..
    pub const ESTIMATED_UNDO: Cost = 4; // price::UNDO_STEP..
    /// How far past the loose end the heuristic's survey goes.
    pub const SURVEY_MARGIN: Cost = 8; // 0..
    /// A search that has found no route at all gives up after this many nodes.
    pub const MOST_NODES: usize = 10_000; // 1..
    /// A chain of repairs is abandoned after more failed searches than this.
    pub const MOST_FAILURES: usize = 2; // 0..
    /// One part in this many is kept clear at each end of the times that a new move could have.
    pub const PARTS_PER_MARGIN: usize = 4; // 3..
}

/// The clock. A unit of work is one node of a search.
pub(super) mod work {
    pub const PER_REPAIR: usize = 50; // 1..
    pub const SURVEYED_SQUARES_PER_UNIT: usize = 4; // 1..
    pub const PER_SCHEDULE: usize = 20; // 1..
    pub const SCHEDULED_MOVES_PER_UNIT: usize = 2; // 1..
    /// Jumps are priced anew after this much work for each square of the board.
    pub const BETWEEN_PRICINGS_PER_SQUARE: usize = 4; // 0..
    /// The times are shaken after this much work for each move of the timeline.
    pub const BETWEEN_SHAKES_PER_MOVE: usize = 3; // 1..
}

/// Connecting the snapshots.
pub(super) mod connect {
    use super::Cost;

    /// How many nodes a search goes on for, once it has some route.
    pub const MODEST_EXTRA_NODES: usize = 100; // 0..
    pub const FURTHEST_EXTRA_NODES: usize = 1200; // 0..
    pub const LATER_EXTRA_NODES: usize = 300; // 0..
    /// The price of each row that a victim falls short of the far side.
    pub const MODEST_WEIGHT: Cost = 3; // 0..
    pub const FURTHEST_WEIGHT: Cost = 12; // 0..
    /// When mending: the price of each row off the one that evens the sides' counts, and how often
    /// that is still the aim after so many rounds without progress.
    pub const BALANCING_WEIGHT: Cost = 6; // 0..
    pub const ROUNDS_UNTIL_STUCK: usize = 4; // 0..
    pub const CHANCE_OF_BALANCING: f64 = 0.3; // 0..=1
    /// How many rounds aim at the far side.
    pub const MODEST_ROUNDS: usize = 1; // 0..
    pub const FURTHEST_ROUNDS: usize = 4; // 0..
    /// In later rounds: how often a colour still aims there, and the weights to draw from.
    pub const CHANCE_OF_FURTHEST: f64 = 0.5; // 0..=1
    pub const RANDOM_WEIGHTS: [Cost; 4] = [0, 0, 2, 6]; // each 0..
    /// The most repairs in a chain: in the first round, in later ones, and after erasing.
    pub const FIRST_CHAIN: usize = 10; // 1..
    pub const LATER_CHAIN: usize = 40; // 1..
    pub const CHAIN_AFTER_ERASING: usize = 40; // 1..
    /// Of the rounds that bring no progress, one in this many erases around each loose end.
    pub const ERASING_PERIOD: usize = 2; // 1..
    /// It erases within a random radius, and a random number of moves each way, from 1 to this.
    pub const MOST_ERASED: usize = 2; // 1..
    /// Work that counts as fruitful from the start, for each square.
    pub const GRACE_PER_SQUARE: usize = 160; // 1..
}

/// The walk.
pub(super) mod walk {
    /// The usual price of a move. Short lines fit together sooner.
    pub const MOVE_PRICE: f64 = 1.25; // 0..=HIGHEST_PRICE
    /// The price of a loose end, at the start of a walk and at its end.
    pub const LOOSE_END_PRICE: [f64; 2] = [3.9, 5.3]; // rising, above 0, up to 10
    /// On top, where a move ignores a pawn of the earlier snapshot, or of the later. On a crowded
    /// board that frees a square for the whole game, and other moves soon come to rely on it.
    pub const IGNORED_PAWN_PRICE: [f64; 2] = [5.0, 3.0]; // each 0..
    /// How far the price of a pawn on a square moves each time that it is loose there, likewise.
    pub const LEARNING: [f64; 2] = [0.08, 0.0045]; // falling, above 0, up to 1
    /// How much further it moves for the moment, and the share of that which a smoothing takes back.
    pub const PASSING_RISE: f64 = 0.14; // 0..=1
    pub const FADING: f64 = 0.36; // 0..=1
    /// How much dearer loose ends become on that square, and the share that a smoothing takes back.
    pub const SURCHARGE: f64 = 0.003; // 0..=1
    pub const SURCHARGE_FADING: f64 = 0.008; // 0..=1
    /// A smoothing spreads this many times what was learned, over about this many rows each way.
    pub const BLURRED_GAIN: f64 = 6.4; // 0..
    pub const BLURRED_ROWS: f64 = 6.5; // 1..
    pub const STRIDES_PER_SMOOTHING: usize = 16; // 1..
    /// On top of the price of erasing the move that was last added on a square.
    pub const TABU_PRICE: f64 = 1.35; // 0..
    /// How far a stride moves the prices of moves, and those of captures.
    pub const COUNT_RATE: f64 = 0.0003; // 0..=1
    pub const CAPTURE_RATE: f64 = 0.0028; // 0..=1
    /// What an excess of moves adds to their price while it lasts.
    pub const COUNT_PULL: f64 = 0.35; // 0..=1
    /// The times are shaken after this much work for each move of the timeline.
    pub const BETWEEN_SHAKES_PER_MOVE: usize = 20; // 1..
    /// The prices adapt once in a stride.
    pub const TURNS_PER_STRIDE: usize = 32; // 1..
    pub const WORK_PER_STRIDE: usize = 32; // 1..
    /// An excess of this many moves or captures moves a price at its full rate.
    pub const FULL_EXCESS: f64 = 5.0; // 1..
    /// The prices of moves and captures stay within this, even where no game exists.
    pub const HIGHEST_PRICE: f64 = 30.0; // MOVE_PRICE..
    /// One part in this many is kept clear at each end of the times that a new move could have.
    pub const PARTS_PER_MARGIN: usize = 4; // 3..
}

/// Walks and repairs in turn.
pub(super) mod wander {
    /// The work of the first walk, and of the longest.
    pub const FIRST_WALK_PER_SQUARE: usize = 400; // walk::WORK_PER_STRIDE..
    pub const LONGEST_WALK: usize = 2_000_000; // walk::WORK_PER_STRIDE..
    /// How much longer a walk is than the last, if that did not settle.
    pub const GROWTH_PERCENT: usize = 25; // 0..
    /// How many times its fruitful work mending what a walk leaves loose may waste.
    pub const WASTE_OF_MENDING: u64 = 1; // 1..
    /// A walk starts afresh if it ends with more than one loose end on this many squares.
    pub const SQUARES_PER_LOOSE_END: usize = 3; // 1..
    /// How many moves are erased at each end of a timeline whose turns do not alternate.
    pub const ERASED_AT_EACH_END: usize = 8; // 1..
}

/// Taking moves back.
pub(super) mod unwind {
    /// It is tried if at most one pawn in this many is captured.
    pub const PAWNS_PER_CAPTURE: usize = 40; // 0..
    /// A pawn's priority grows with the rows that it has to go. Some of it is lost in each lending.
    pub const PRIORITY_PER_ROW: i32 = 100; // 0..
    pub const LOST_IN_LENDING: i32 = 10; // 1..
    pub const NOISE: usize = 10; // 1..
    /// The climb starts afresh after this many attempts in a row that get no further.
    pub const MOST_FAILURES: usize = 20; // 0..
    /// A move costs one unit of work for this many squares.
    pub const SQUARES_PER_WORK: usize = 16; // 1..
}

/// Choosing the next attempt.
pub(super) mod attempt {
    /// The work for each square that the search for any game gets, before the bound is computed.
    pub const OPENING_PER_SQUARE: usize = 3000; // 0..
    /// How many times its fruitful work connecting may waste: for the first game, and otherwise.
    pub const LITTLE_WASTE: u64 = 2; // 1..
    pub const MUCH_WASTE: u64 = 4; // LITTLE_WASTE..
    /// The walk gets this many times the work of an attempt that found no game.
    pub const WALKING_PER_FAILURE: u64 = 3; // 0..
    /// While there is no game at all, unwinding gets this many times the work of the walk.
    pub const UNWINDING_PER_WALKING: u64 = 4; // 0..
}

/// Edits to a whole timeline.
pub(super) mod reshape {
    use super::Cost;

    /// How many nodes a search goes on for, once it has some route.
    pub const EXTRA_NODES: usize = 300; // 0..
    /// How often the side with fewer moves is the one that is lengthened.
    pub const CHANCE_OF_SHORTER_SIDE: f64 = 0.95; // 0..=1
    /// The earliest of up to this many random captures is moved, by up to this many rows.
    pub const MOST_DRAWS: usize = 12; // 1..
    pub const MOST_ROWS: usize = 14; // 1..50
    /// Each try makes the captures on its square count as this many rows later.
    pub const ROWS_PER_TRY: i32 = 1; // 0..
    /// How often an idle side is given a pawn that is captured just then, in place of a step.
    pub const CHANCE_OF_LATE_CAPTURE: f64 = 0.3; // 0..=1
    /// How often the moves around that capture are erased instead.
    pub const CHANCE_OF_ERASING: f64 = 0.03; // 0..=1
    /// The price of each row off the aim: for the victim's colour, the other, and after erasing.
    pub const VICTIM_WEIGHT: Cost = 11; // 0..
    pub const OTHER_WEIGHT: Cost = 4; // 0..
    pub const WEIGHTS_AFTER_ERASING: [Cost; 3] = [0, 4, 6]; // each 0..
    /// Erasing takes a random radius below this, and from 1 to this many moves each way.
    pub const MOST_ERASED: usize = 2; // 1..
    /// The most repairs in a chain.
    pub const CHAIN: usize = 20; // 1..
    pub const CHAIN_AFTER_ERASING: usize = 36; // 1..
    /// A capture that will not move is given ever longer chains, which crowded boards need.
    pub const CHAIN_PER_TRY: usize = 10; // 0..
    pub const LONGEST_CHAIN: usize = 400; // CHAIN..
}

/// Ordering the moves, and shaking their times.
pub(super) mod schedule {
    /// Scheduling stops after this many tries in a row without fewer passes.
    pub const FRUITLESS_TRIES: usize = 3; // 0..
    /// How often a shake first makes the loose spans as long as they can be.
    pub const CHANCE_OF_WIDENING: f64 = 0.6; // 0..=1
    /// At each end of a timeline, one in this many of its moves is never shaken.
    pub const MOVES_PER_UNSHAKEN_END: usize = 200; // 2..
    /// One part in this many is kept clear on each side of a shaken move, for others to squeeze in.
    pub const PARTS_PER_MARGIN: usize = 8; // 3..
}

/// Batches of edits.
pub(super) mod improve {
    /// A batch has at most one edit for this many moves.
    pub const MOVES_PER_EDIT: usize = 80; // 1..
    /// While there are passes, it has at most one edit for each and this many more.
    pub const SPARE_EDITS: usize = 3; // 0..
    /// A batch that is kept makes the next this many times larger, and one that is undone smaller.
    pub const BATCH_FACTOR: usize = 2; // 2..
    /// The most edits spent on matching the counts: at first, and on top of a batch's size.
    pub const FIRST_BALANCING: usize = 2000; // 1..
    pub const LATER_BALANCING: usize = 20; // 0..
    /// The most work spent on that at one time.
    pub const MOST_BALANCING_WORK: u64 = 400_000; // 1..
    /// A timeline is given up if one side still lacks more moves than this after that.
    pub const MOST_LACK: i32 = 20; // 0..
    /// The search goes on from a game that is up to this much shorter than its best.
    pub const TOLERATED_LOSS: usize = 2; // 0..
    /// How often an edit near a pass gives the idle side a move.
    pub const CHANCE_OF_FILLING: f64 = 0.6; // 0..=1
    /// How often a schedule with passes is adopted without shaking its times.
    pub const CHANCE_OF_EVEN_TIMES: f64 = 0.8; // 0..=1
    /// How often a batch lets either side move last again.
    pub const CHANCE_OF_EITHER_LAST: f64 = 0.1; // 0..=1
    /// Work granted on top before the phase counts as stalled: per square, and per move.
    pub const GRACE_PER_SQUARE: usize = 160; // 1..
    pub const GRACE_PER_MOVE: usize = 200; // 0..
}
