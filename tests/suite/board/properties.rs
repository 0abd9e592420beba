//! Jump-all on seeded random boards: the backends, the brute force and the reasons all agree.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use checkers_sat::Limit;
use checkers_sat::jump_all::{self, Backend, Board, Encoding, Family, Obstacle, Options, Reason};
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::board::oracle::{Chars, DIAGONALS, Place, place};
use crate::support::for_all;

/// Generated boards small enough for brute force, with up to two squares changed at random.
pub fn boards() -> impl Strategy<Value = Chars> {
    let family = prop_oneof![5 => select(Family::ALL), 1 => Just(Family::TwoWinners)];
    let changes = prop_oneof![Just(Vec::new()), vec((any::<Index>(), select(&b"_BW"[..])), 1..3)];
    (family, 2..10usize, 0.2..1.0, any::<u64>(), changes).prop_map(
        |(family, size, density, seed, changes)| {
            let density = if family.smallest_size() > 10 { density / 2.0 } else { density };
            let board = jump_all::generate(family, size.max(family.smallest_size()), density, seed);
            let mut chars = Chars::of(&board.unwrap());
            for (index, symbol) in changes {
                chars.set(*index.get(&chars.places_of(b"_BW")), symbol);
            }
            chars
        },
    )
}

pub fn winners(board: &Board, backend: Backend, encoding: Encoding) -> BTreeSet<Place> {
    let mut options = Options::default();
    (options.backend, options.encoding) = (backend, encoding);
    let solution = jump_all::solve(board, &options, &Limit::none()).unwrap();
    solution.moves().iter().map(|chain| place(chain.start())).collect()
}

#[test]
fn sat_dfs_and_brute_force_agree_under_every_symmetry() {
    let seen = RefCell::new([0; 3]);
    for_all(400, &boards(), |chars| {
        let expected = chars.winners();
        seen.borrow_mut()[expected.len().min(2)] += 1;
        for symmetry in 0..8 {
            let board = chars.turned(symmetry).board();
            let expected: BTreeSet<_> =
                expected.iter().map(|&king| chars.turn(symmetry, king)).collect();
            assert_eq!(winners(&board, Backend::Dfs, Encoding::Strong), expected, "{board}");
            for encoding in [Encoding::Strong, Encoding::Plain, Encoding::Lazy] {
                assert_eq!(
                    winners(&board, Backend::Sat, encoding),
                    expected,
                    "{encoding:?} {board}"
                );
            }
        }
    });
    assert!(seen.borrow().iter().all(|&boards| boards >= 50), "by winners: {seen:?}");
}

#[test]
fn the_encodings_agree_with_the_dfs_beyond_brute_force() {
    let changes = vec((any::<Index>(), select(&b"_BW"[..])), 0..2);
    let boards = (select(Family::ALL), 13..40usize, 0.3..1.0, any::<u64>(), changes, 0..8u8);
    for_all(150, &boards, |(family, size, density, seed, changes, symmetry)| {
        let mut chars = Chars::of(&jump_all::generate(family, size, density, seed).unwrap());
        for (index, symbol) in changes {
            chars.set(*index.get(&chars.places_of(b"_BW")), symbol);
        }
        let board = chars.turned(symmetry).board();
        let expected = winners(&board, Backend::Dfs, Encoding::Strong);
        for encoding in [Encoding::Strong, Encoding::Lazy] {
            assert_eq!(winners(&board, Backend::Sat, encoding), expected, "{encoding:?} {board}");
        }
    });
}

#[test]
fn an_export_is_satisfiable_exactly_when_a_king_wins() {
    for_all(300, &boards(), |chars| {
        for encoding in [Encoding::Strong, Encoding::Plain] {
            let formula = jump_all::formula(&chars.board(), encoding).unwrap();
            let is_satisfiable = crate::interop::exports::check_formula(&formula, |answer| {
                let chain = jump_all::read_model(&chars.board(), answer).unwrap().unwrap();
                assert!(chars.winners().contains(&place(chain.start())));
            });
            assert_eq!(is_satisfiable, !chars.winners().is_empty());
        }
    });
}

#[test]
fn every_loser_and_no_winner_has_a_reason_and_it_is_true() {
    let seen = RefCell::new(BTreeMap::new());
    for_all(3000, &boards(), |chars| {
        let reasons = jump_all::explain(&chars.board());
        let explained = reasons.iter().flat_map(|reason| &reason.kings).map(|&king| place(king));
        let all = explained.chain(chars.winners()).sorted().collect_vec();
        assert_eq!(all, chars.places_of(b"B"), "each king wins, or has exactly one reason");
        assert!(reasons.iter().map(|reason| (reason.obstacle as u8, &reason.squares)).all_unique());
        for reason in &reasons {
            *seen.borrow_mut().entry(reason.obstacle as u8).or_insert(0) += 1;
            for &king in &reason.kings {
                assert!(is_true(&chars, place(king), reason), "{reason}\n{}", chars.board());
            }
        }
    });
    assert_eq!(seen.borrow().values().filter(|&&count| count >= 20).count(), 7, "{seen:?}");
}

fn is_true(chars: &Chars, king: Place, reason: &Reason) -> bool {
    let squares = reason.squares.iter().map(|&square| place(square)).collect_vec();
    let are_pieces = !squares.is_empty() && squares.iter().all(|&at| chars.at(at) == Some(b'W'));
    let could_land_on = |(column, row): Place| {
        (row - king.1) % 2 == 0 && (column - king.0 - (row - king.1)) % 4 == 0
    };
    let is_odd = |&at: &Place| could_land_on(at) && chars.jumps(at).len() % 2 == 1;
    match (reason.obstacle, &squares[..]) {
        (Obstacle::PieceOnEdge, _) => {
            let is_on_edge = |&(x, y): &Place| {
                DIAGONALS.iter().any(|step| chars.at((x + step.0, y + step.1)).is_none())
            };
            are_pieces && squares.iter().all(is_on_edge)
        }
        (Obstacle::NeverJumped, _) => {
            are_pieces && squares.iter().all(|at| (at.1 - king.1) % 2 == 0)
        }
        (Obstacle::NoFirstJump, []) => chars.jumps(king).is_empty(),
        (Obstacle::Blocked, &[other, piece]) => {
            let is_beside = chars.jumps(other).iter().any(|&(over, _)| over == piece);
            other != king && chars.at(other) == Some(b'B') && could_land_on(other) && is_beside
        }
        (Obstacle::CutOff, _) => {
            are_pieces && pieces_in_reach(chars, king).iter().all(|at| !squares.contains(at))
        }
        (Obstacle::DeadEnds, _) => {
            squares.len() > 2 && squares.iter().all_unique() && squares.iter().all(is_odd)
        }
        (Obstacle::WrongStart, &[a, b]) => {
            [a, b, king].iter().all_unique() && is_odd(&a) && is_odd(&b)
        }
        _ => false,
    }
}

fn pieces_in_reach(chars: &Chars, king: Place) -> BTreeSet<Place> {
    let (mut pieces, mut frontier) = (BTreeSet::new(), vec![king]);
    while let Some(from) = frontier.pop() {
        frontier.extend(
            chars.jumps(from).into_iter().filter(|jump| pieces.insert(jump.0)).map(|jump| jump.1),
        );
    }
    pieces
}
