//! Composing a combination: White sacrifices, Black must take, and White's last move takes the rest.
//!
//! It is built from its end. SAT finds the last capture, and then again and again a move and a forced
//! reply that lead to the position so far. A search confirms at each stage that it is still sound.

use std::collections::HashSet;

use itertools::{Itertools, iproduct};

use crate::Limit;
use crate::draughts::engine::too_large;
use crate::draughts::game_sat::{Frame, GameTerms, PlyTerms, SquareIndex, WAYS, opposite};
use crate::draughts::solve::Cooks;
use crate::draughts::{Finding, Line, Piece, Position, Rank, Rules, Solver, Stipulation};
use crate::error::{Error, Result};
use crate::geometry::Colour;
use crate::in_order::in_order;
use crate::random::Random;
use crate::sat::{Cnf, Session};

/// An attempt goes back from at most so many positions, and asks for so many ways from each.
const STAGES: usize = 60;
const WAYS_BACK: usize = 40;
/// How many pieces White's move may take before its last, and Black's reply.
const MOST_VICTIMS: [usize; 2] = [2, 3];
/// The share of the squares that the last capture has to keep clear of, so that no two are alike.
const KEPT_CLEAR: f64 = 0.15;
const CHANCE_OF_A_KING: f64 = 0.3;

/// The kind of problem that [`combinations`] composes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CombinationSpec {
    /// The rules, on a board up to 12×12.
    pub rules: Rules,
    /// White's moves, from 2 to 9.
    pub moves: u8,
    /// The same seed gives the same problems, within one release.
    pub seed: u64,
}

impl CombinationSpec {
    /// White plays and wins in so many `moves`. The seed is 0.
    pub fn new(rules: impl Into<Rules>, moves: u8) -> Self {
        Self { rules: rules.into(), moves, seed: 0 }
    }
}

/// A composed problem.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Combination {
    /// The solution, from the problem's position.
    pub line: Line,
    /// No other first move wins in so many moves, which are at least the solution's. `None` if it is
    /// proved that no other wins at all.
    pub only_key_within: Option<u8>,
}

/// Lets `consume` draw combinations, of which no two have the same play, while two threads compose
/// more. From the `limit` on, each item is [`Error::OutOfTime`].
///
/// ```
/// use checkers_sat::Limit;
/// use checkers_sat::draughts::{CombinationSpec, RuleSet, combinations};
///
/// let spec = CombinationSpec::new(RuleSet::English, 2);
/// let first = combinations(spec, &Limit::none(), |found| found.next())?.unwrap()?;
/// assert_eq!(first.line.moves().len(), 3);
/// print!("{}", first.line.pdn([("Event", "White to play and win")]));
/// # Ok::<(), checkers_sat::Error>(())
/// ```
///
/// # Errors
/// [`Error::Usage`] for a `spec` out of range.
pub fn combinations<R>(
    spec: CombinationSpec,
    limit: &Limit,
    consume: impl FnOnce(&mut dyn Iterator<Item = Result<Combination, Error>>) -> R,
) -> Result<R, Error> {
    if !(2..=9).contains(&spec.moves) {
        return Err(Error::Usage("a combination has 2 to 9 moves".to_owned()));
    }
    if spec.rules.size() > Rules::LARGEST_REAL {
        return Err(too_large("combinations are composed"));
    }
    let (board, mut seeds) = (&SquareIndex::new(spec.rules), Random::new(spec.seed));
    let solver = &Solver::new();
    let attempt = |seed, limit: &Limit| {
        Attempt { board, solver, limit, random: Random::new(seed), stages: 0, spoilt: None }
            .compose(spec.moves.into())
    };
    in_order(std::iter::repeat_with(move || seeds.next()), limit, attempt, |composed| {
        let mut ideas = HashSet::new();
        consume(&mut composed.flatten_ok().filter_ok(|found| ideas.insert(idea(&found.line))))
    })
}

/// The shape of the play, whatever its place on the board and whichever way it faces.
fn idea(line: &Line) -> Vec<[isize; 2]> {
    let key = line.moves[0].path();
    let side = key[1].column() as isize - key[0].column() as isize;
    let squares = line
        .moves
        .iter()
        .flat_map(|played| played.captured().iter().copied().chain([played.end()]));
    let shape = squares.map(|square| {
        [
            side * (square.column() as isize - key[0].column() as isize),
            square.row() as isize - key[0].row() as isize,
        ]
    });
    shape.collect()
}

struct Attempt<'a> {
    board: &'a SquareIndex,
    solver: &'a Solver<'a>,
    limit: &'a Limit,
    random: Random,
    stages: usize,
    /// The last so many plies of the line at hand hold a dual, which no earlier move can mend.
    spoilt: Option<usize>,
}

impl Attempt<'_> {
    fn compose(mut self, moves: usize) -> Result<Option<Combination>> {
        self.last_capture(moves)?.map_or(Ok(None), |last| self.extend(last, moves - 1))
    }

    /// White has a single piece by then, so that none of the others has been idle.
    fn last_capture(&mut self, moves: usize) -> Result<Option<Line>> {
        let (board, random, mut cnf) = (self.board, &mut self.random, Cnf::default());
        // Most replies take one piece, and the last capture has to make up for them all.
        let most = (moves + 1).min(board.rules.size());
        let victims = most - random.below((most - 1).min(4));
        let is_clear = board.all().map(|_| random.chance(KEPT_CLEAR)).collect_vec();
        let (home, has_king) = (random.below(board.squares.len()), random.chance(CHANCE_OF_A_KING));
        let known = |ply: usize, at: usize, piece: Piece| match ply {
            0 => (is_clear[at] || !can_stand(board, at, piece, has_king)).then_some(false),
            _ => (piece.colour == Colour::Black || at != home).then_some(false),
        };
        let game = GameTerms::encode(&mut cnf, board, Colour::White, &[victims], &known);
        cnf.require(game.turns[0].takes(victims));
        game.solve(&mut Session::new(cnf, None, self.limit))
    }

    /// Puts so many more `moves` before the `tail`.
    fn extend(&mut self, tail: Line, moves: usize) -> Result<Option<Combination>> {
        if moves == 0 {
            return self.referee(tail);
        }
        self.stages += 1;
        let mut ways = self.ways_back(&tail.positions[0], moves - 1)?;
        self.random.shuffle(&mut ways);
        for mut line in ways {
            self.spoilt = self.spoilt.filter(|&plies| plies <= tail.moves.len());
            if self.stages > STAGES || self.spoilt.is_some() {
                break;
            }
            tail.moves.iter().for_each(|played| line.push(played.clone()));
            if is_sound(self.solver, &line, self.limit)?
                && let Some(whole) = self.extend(line, moves - 1)?
            {
                return Ok(Some(whole));
            }
        }
        Ok(None)
    }

    /// Looks for slower second solutions, as an editor would.
    fn referee(&mut self, line: Line) -> Result<Option<Combination>> {
        let Cooks { keys, duals, stop, .. } = self.solver.cooks(&line, self.limit)?;
        self.limit.check()?;
        self.spoilt = duals.iter().map(|(ply, _)| line.moves.len() - ply).min();
        let only_key_within = (!keys.open.is_empty()).then_some(keys.searched);
        let is_sound = keys.winning.is_empty() && duals.is_empty() && stop.is_none();
        Ok(is_sound.then_some(Combination { line, only_key_within }))
    }

    /// Moves of White, each with Black's forced reply, that lead to `end` and leave room for so many
    /// `earlier` ones.
    fn ways_back(&self, end: &Position, earlier: usize) -> Result<Vec<Line>> {
        let (board, mut cnf) = (self.board, Cnf::default());
        let has_king = end.pieces().any(|(_, piece)| piece.rank == Rank::King);
        let known = |ply: usize, at: usize, piece: Piece| match ply {
            2 => Some(end.piece(board.squares[at]) == Some(piece)),
            _ => (!can_stand(board, at, piece, has_king)).then_some(false),
        };
        let game = GameTerms::encode(&mut cnf, board, Colour::White, &MOST_VICTIMS, &known);
        let (white, black) = (&game.turns[0], &game.turns[1]);
        cnf.require(black.takes(1));
        cnf.at_most_one(game.frames[1].of(Colour::White, Rank::King));
        leave_no_choice(&mut cnf, board, &game.frames[1], black);
        // The sides start level, so Black's lead is used up by the key, which is quiet, and not before.
        let lead = end.squares_of(Colour::Black).count() - end.squares_of(Colour::White).count();
        for (won, lost) in iproduct!(0..=MOST_VICTIMS[0], 1..=MOST_VICTIMS[1]) {
            let fits = match (lead + won).checked_sub(lost) {
                Some(0) => earlier == 0 && won == 0,
                lead => lead.is_some_and(|lead| lead <= earlier + earlier / 2),
            };
            let exactly = [
                white.takes(won),
                !white.takes(won + 1),
                black.takes(lost),
                !black.takes(lost + 1),
            ];
            cnf.implies(exactly, [fits.into()]);
        }
        let (mut session, mut ways) = (Session::new(cnf, None, self.limit), Vec::new());
        while ways.len() < WAYS_BACK
            && let Some(line) = game.solve(&mut session)?
        {
            session.cnf().implies(game.frames[0].is(board, &line.positions[0]), []);
            ways.push(line);
        }
        Ok(ways)
    }
}

/// A flying king of Black's would nearly always have a choice of landings, so it gets none.
fn can_stand(
    board: &SquareIndex,
    at: usize,
    Piece { colour, rank }: Piece,
    has_king: bool,
) -> bool {
    match rank {
        Rank::Man => !board.crowns(colour, at),
        Rank::King => colour == Colour::White && has_king,
    }
}

/// Every jump that a Black man could make at the start of its `turn`, or on its way, is made.
/// To allow shorter captures beside a long one, as some rules do, floods the search with unsound models.
fn leave_no_choice(cnf: &mut Cnf, board: &SquareIndex, frame: &Frame, turn: &PlyTerms) {
    let prey = frame.prey(board, Colour::Black, Rank::Man);
    for (at, way) in iproduct!(board.all(), board.ways(Colour::Black, Rank::Man)) {
        let Some((over, to)) = board.ray(at, way).next_tuple() else { continue };
        let arrivals =
            WAYS.filter(|&other| other != opposite(way)).map(|other| turn.men.lands[at][other]);
        for is_here in arrivals.chain([frame.side(Colour::Black)[at]]) {
            cnf.implies([is_here, prey[over], frame.empty[to]], [turn.men.leaves[at][way]]);
        }
    }
}

/// Black never has a choice, White has one key and no quicker win, and no second way before its
/// last move.
fn is_sound(solver: &Solver, line: &Line, limit: &Limit) -> Result<bool> {
    for position in line.positions.iter().skip(1).step_by(2) {
        if position.legal_moves(limit)?.len() > 1 {
            return Ok(false);
        }
    }
    let (plies, moves) = (line.moves.len(), line.moves.len().div_ceil(2));
    let stipulation = Stipulation { within: Some(moves as u8), ..Stipulation::default() };
    let finding = solver.solve(line.start(), stipulation, limit)?;
    limit.check()?;
    let Finding::Win(win) = finding else { return Ok(false) };
    Ok(win.stop.is_none()
        && win.other_keys.is_some_and(|keys| keys.winning.is_empty())
        && win.line.moves.len() == plies
        && win.duals.iter().all(|dual| dual.0 + 1 == plies))
}
