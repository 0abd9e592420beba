//! Holds the tables and the open-ended searches against plain value iteration over whole classes.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::env::{Env, Share};
use super::open_ended::Prover;
use super::tablebase::{Tablebase, Value};
use super::{Alternative, Course, Finding, Solver, Stipulation};
use crate::Limit;
use crate::draughts::engine::{Bits, Engine, State};
use crate::draughts::{Line, Piece, Position, Rank, RuleSet, Rules};

/// Every state that `root` can reach, and the places of each one's children among those.
fn graph<B: Bits>(engine: &Engine<B>, root: State<B>) -> (Vec<State<B>>, Vec<Vec<usize>>) {
    let (mut states, mut children) = (vec![root], Vec::<Vec<usize>>::new());
    let mut numbers: HashMap<_, _, FxBuildHasher> = [(root, 0)].into_iter().collect();
    while let Some(&state) = states.get(children.len()) {
        let number = |ply| {
            *numbers.entry(state.after(ply)).or_insert_with(|| {
                states.push(state.after(ply));
                states.len() - 1
            })
        };
        children.push(engine.legal(state).into_iter().map(number).collect());
    }
    (states, children)
}

/// Every state that `root` can reach, each with its plies to the end unless it is drawn.
fn iterate<B: Bits>(engine: &Engine<B>, root: State<B>) -> Vec<(State<B>, Option<usize>)> {
    let (states, children) = graph(engine, root);
    let (mut plies, mut open) = (vec![None; states.len()], (0..states.len()).collect_vec());
    for round in 0_usize.. {
        let is_won = |&child: &usize| plies[child].is_some_and(|left: usize| left % 2 == 1);
        let ends_now = |&state: &usize| match round % 2 {
            0 => children[state].iter().all(is_won),
            _ => children[state].iter().any(|&child| plies[child] == Some(round - 1)),
        };
        let ending = open.extract_if(.., |state| ends_now(state)).collect_vec();
        if ending.is_empty() {
            break;
        }
        for state in ending {
            plies[state] = Some(round);
        }
    }
    states.into_iter().zip(plies).collect()
}

fn position<B: Bits>(engine: &Engine<B>, state: State<B>) -> Position {
    let pieces = engine.rules.squares().filter_map(|square| {
        let bit = engine.bit(square);
        let colour = if bit.meets(state.own) { state.turn } else { !state.turn };
        let rank = if bit.meets(state.kings) { Rank::King } else { Rank::Man };
        bit.meets(state.own | state.other).then_some((square, Piece { colour, rank }))
    });
    Position::new(engine.rules, state.turn, pieces).unwrap()
}

/// Returns how many states there are.
fn compare<B: Bits>(set: RuleSet, fen: &str, samples: usize) -> usize {
    let engine = &Engine::<B>::new(Rules::from(set)).unwrap();
    let (solver, limit) = (&Solver::new(), &Limit::none());
    let (env, root) =
        (Env { engine, limit, solver }, engine.state(&Position::from_fen(fen, set).unwrap()));
    let mut tables = Tablebase::new(env);
    tables.complete(tables.plan(root).unwrap().unwrap()).unwrap();
    let truth = iterate(engine, root);
    for &(state, plies) in &truth {
        let expected = plies.map_or(Value::DRAW, Value::ending_in);
        assert_eq!(tables.value(state), Some(expected), "{set}: {}", position(engine, state));
    }
    let mut results = BTreeSet::new();
    for &(state, plies) in truth.iter().step_by(truth.len().div_ceil(samples)) {
        let (position, result) = (position(engine, state), plies.map(|plies| plies % 2));
        let found = match solver.solve(&position, Stipulation::default(), limit).unwrap() {
            Finding::Win(won) => Some((1, won.line.moves().len())),
            Finding::Loss(lost) => Some((0, lost.line.moves().len())),
            Finding::Draw { moves, .. } => {
                let holds = |&ply: &_| tables.value(state.after(ply)) == Some(Value::DRAW);
                assert_eq!(moves.len(), engine.legal(state).into_iter().filter(holds).count());
                None
            }
            other => panic!("{set}: {position}: {other:?}"),
        };
        assert_eq!(found, result.zip(plies), "{set}: {position}");
        // This search starts with no tables, and has only those that it pays for on its way.
        let mut prover = Prover::new(env, state.turn, Share::SideQuestion);
        if let Ok(wins) = prover.decide(state, &mut Tablebase::new(env), 1) {
            assert_eq!(wins, result == Some(1), "{set}: {position}");
        }
        results.insert(result);
    }
    assert!(results.len() > 1, "{set}: {results:?}");
    truth.len()
}

#[test]
fn four_pieces_with_short_kings() {
    assert!(compare::<u64>(RuleSet::English, "W:WK29,14:BK1,19", 40) > 400_000);
}

#[test]
#[ignore = "plain value iteration is slow"]
fn four_pieces_with_flying_kings() {
    assert!(compare::<u64>(RuleSet::Russian, "W:WKa1,e5:BKh6,b4", 40) > 400_000);
}

#[test]
#[ignore = "plain value iteration is slow"]
fn three_pieces_under_every_rule_set() {
    for &set in RuleSet::ALL {
        let rules = Rules::from(set);
        let last = rules.square_count();
        let name = |number| rules.name(rules.square(number).unwrap());
        // The men are four rows apart, so that they can meet, and can also pass and be crowned.
        let row = rules.size() / 2;
        let (black, white) = (last / 2 - 1 - row, last / 2 - 1 + 3 * row);
        let fen = format!("W:W{},K{}:B{}", name(white), name(last), name(black));
        let states = match set {
            RuleSet::Canadian => compare::<u128>(set, "W:W15,K72:B57", 10),
            _ => compare::<u64>(set, &fen, 10),
        };
        assert!(states > 20_000, "{set}: {states}");
    }
}

/// Holds each winning move of White's, in every `step`th position of an ending, against the game
/// without that position. Returns how many moves only lose time, and how many do not.
fn compare_losses_of_time(fen: &str, step: usize) -> [usize; 2] {
    let start = Position::from_fen(fen, RuleSet::English).unwrap();
    let engine = &Engine::<u64>::new(start.rules()).unwrap();
    let env = Env { engine, limit: &Limit::none(), solver: &Solver::new() };
    let (states, children) = graph(engine, engine.state(&start));
    let attacks = |state: usize| states[state].turn == start.turn();
    let won_without = |diagram: Option<usize>| {
        let mut is_won = vec![false; states.len()];
        let mut open = (0..states.len()).filter(|&state| Some(state) != diagram).collect_vec();
        loop {
            let before = open.len();
            open.retain(|&state| {
                let mut after = children[state].iter().map(|&child| is_won[child]);
                is_won[state] =
                    if attacks(state) { after.any(|it| it) } else { after.all(|it| it) };
                !is_won[state]
            });
            if open.len() == before {
                return is_won;
            }
        }
    };
    let (is_won, mut counts) = (won_without(None), [0; 2]);
    for diagram in (0..states.len()).filter(|&state| attacks(state) && is_won[state]).step_by(step)
    {
        let (position, still_won) = (position(engine, states[diagram]), won_without(Some(diagram)));
        let child = |played: &_| {
            let after = engine.state(&position.after(played));
            *children[diagram].iter().find(|&&child| states[child] == after).unwrap()
        };
        let legal = position.legal_moves(env.limit).unwrap();
        let keys = legal.into_iter().filter(|played| is_won[child(played)]);
        let line = Line::at(position.clone());
        for it in Alternative::all(env, &line, Stipulation::default(), 0, keys).unwrap() {
            match (&it.course, still_won[child(&it.played)]) {
                (Course::LosesTime, false) => counts[0] += 1,
                (Course::Wins(line), true) if !line.positions[1..].contains(&position) => {
                    counts[1] += 1;
                }
                _ => panic!("{position}: {it:?}"),
            }
        }
    }
    counts
}

#[test]
fn a_move_loses_time_if_it_does_not_win_without_the_diagram() {
    assert!(compare_losses_of_time("W:WK29,K30:BK4", 50).iter().all(|&moves| moves > 0));
}

#[test]
#[ignore = "plain value iteration is slow"]
fn losses_of_time_in_every_position_of_two_kings_against_one() {
    assert_eq!(compare_losses_of_time("W:WK29,K30:BK4", 1), [64, 34_114]);
}
