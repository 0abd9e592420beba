//! SAT, the DFS and the brute force agree, in every rule set.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::io;
use std::ops::ControlFlow;

use checkers_sat::draughts::{
    self, Backend, Breach, Move, Notation, Options, Position, RuleSet, Rules,
};
use checkers_sat::{Limit, ProofFormat};
use itertools::Itertools;

use super::known;
use super::oracle::{At, Oracle, Route, square};
use super::positions::position;
use crate::support::for_all;

const NEVER: &Limit = &Limit::none();

fn backends() -> [Options; 2] {
    [Backend::Sat, Backend::Dfs].map(|backend| {
        let mut options = Options::default();
        options.backend = backend;
        options
    })
}

/// `DRAUGHTS_EFFORT=100` makes the run that many times as long.
fn in_every_rule_set(cases: u32, property: impl Fn(&Position, &BTreeSet<Route>)) {
    let effort = std::env::var("DRAUGHTS_EFFORT").map_or(1, |times| times.parse().unwrap());
    for &set in RuleSet::ALL {
        for_all(cases * effort, &position(set), |position| {
            property(&position, &Oracle::new(&position).legal());
        });
    }
}

fn most_victims(routes: &BTreeSet<Route>) -> usize {
    routes.iter().map(|route| route.victims.len()).max().unwrap_or(0)
}

#[test]
fn both_backends_list_the_captures_of_the_brute_force() {
    in_every_rule_set(60, |position, legal| {
        let [by_sat, by_dfs] =
            backends().map(|options| draughts::captures(position, &options, NEVER).unwrap());
        assert_eq!(by_sat.moves(), by_dfs.moves(), "{position}");
        assert_eq!([by_sat.routes(), by_dfs.routes()], [legal.len() as u128; 2], "{position}");
        let outcomes = by_dfs.moves().iter().map(|capture| Route::of(capture).outcome()).sorted();
        assert!(outcomes.eq(legal.iter().map(Route::outcome).sorted().dedup()), "{position}");
        let mut routes = Vec::new();
        let keep = |route: Move| {
            routes.push(Route::of(&route));
            ControlFlow::Continue(())
        };
        by_dfs.for_each_route(NEVER, keep).unwrap();
        assert!(routes.iter().sorted().eq(legal), "{position}");
    });
}

#[test]
fn the_longest_capture_is_legal_and_as_long_as_any() {
    in_every_rule_set(60, |position, legal| {
        for options in backends() {
            let longest = draughts::longest(position, &options, NEVER, &|_| ()).unwrap();
            assert_eq!(
                [longest.standing.length, longest.standing.bound],
                [most_victims(legal); 2],
                "{position}"
            );
            assert!(
                longest.capture.as_ref().is_none_or(|it| legal.contains(&Route::of(it))),
                "{position}"
            );
        }
    });
}

#[test]
fn the_winners_are_the_pieces_whose_legal_move_takes_everything() {
    let seen = Cell::new([0; 3]);
    in_every_rule_set(60, |position, legal| {
        let enemies =
            position.pieces().filter(|(_, piece)| piece.colour != position.turn()).count();
        let sweeps = legal.iter().filter(|route| route.victims.len() == enemies).collect_vec();
        let starts = sweeps.iter().map(|route| route.path[0]).dedup().collect_vec();
        for options in backends() {
            let winners = draughts::winners(position, &options, NEVER).unwrap();
            let found = winners.moves().iter().map(Route::of).sorted().collect_vec();
            assert_eq!(found.iter().map(|route| route.path[0]).collect_vec(), starts, "{position}");
            assert!(found.iter().all(|route| sweeps.contains(&route)), "{position}");
        }
        let mut counts = seen.get();
        counts[starts.len().min(2)] += 1;
        seen.set(counts);
    });
    assert!(seen.get().iter().all(|&count| count >= 3), "none, one, several: {seen:?}");
}

#[test]
fn the_exported_formula_is_satisfiable_up_to_the_longest_capture() {
    in_every_rule_set(12, |position, legal| {
        let longest = most_victims(legal);
        for at_least in [longest.max(1), longest + 1] {
            let formula = draughts::formula(position, at_least, &Limit::none()).unwrap();
            let is_refuted = formula.refute(ProofFormat::Drat, io::sink(), NEVER).unwrap();
            assert_eq!(is_refuted, at_least > longest, "{position}, {at_least}");
        }
    });
}

fn verdict(position: &Position, path: &[At]) -> Result<Route, Breach> {
    let notation = Notation::new(path.iter().copied().map(square));
    let verdict = draughts::verify(position, &notation, NEVER).unwrap();
    verdict.map(|capture| Route::of(&capture)).map_err(|fault| fault.breach().clone())
}

#[test]
fn verify_accepts_the_legal_captures_and_no_others() {
    in_every_rule_set(25, |position, legal| {
        let complete = Oracle::new(position).complete();
        for route in complete.iter().step_by(complete.len() / 3 + 1) {
            if legal.contains(route) {
                assert_eq!(verdict(position, &route.path).as_ref(), Ok(route), "{position}");
            } else if route.path.len() > 2 {
                assert!(verdict(position, &route.path).is_err(), "{position}: {route:?}");
            }
            if let [cut_short @ .., _] = &route.path[..]
                && cut_short.len() > 2
            {
                let breach = verdict(position, cut_short).unwrap_err();
                assert!(matches!(breach, Breach::Unfinished(..)), "{position}: {breach:?}");
            }
            let fitting = legal.iter().filter(|other| other.ends() == route.ends()).collect_vec();
            let outcomes = fitting.iter().map(|other| other.outcome()).unique().count();
            let is_single_jump = fitting.iter().any(|other| other.victims.len() == 1);
            match verdict(position, &route.ends()) {
                Ok(read) => assert!(fitting.contains(&&read) && (outcomes == 1 || is_single_jump)),
                Err(Breach::Ambiguous(moves)) => {
                    assert!(moves.len() == outcomes && !is_single_jump);
                }
                Err(breach) => assert_eq!(outcomes, 0, "{position}: {breach:?}"),
            }
        }
    });
}

#[test]
fn a_fen_and_a_move_survive_writing_and_reading() {
    in_every_rule_set(30, |position, _| {
        assert_eq!(&Position::from_fen(&position.to_string(), position.rules()).unwrap(), position);
        if let Some(capture) =
            draughts::captures(position, &backends()[1], NEVER).unwrap().moves().last()
        {
            let read = Notation::parse_all(&capture.to_string(), position.rules()).unwrap();
            assert_eq!(draughts::verify(position, &read[0], NEVER).unwrap().as_ref(), Ok(capture));
        }
    });
}

#[test]
fn both_backends_give_the_known_answers() {
    for (row, options) in known::generated().iter().cartesian_product(&backends()) {
        let position = Position::from_fen(&row.fen, row.rules.parse::<RuleSet>().unwrap()).unwrap();
        let all = draughts::captures(&position, options, NEVER).unwrap();
        let longest =
            draughts::longest(&position, options, NEVER, &|_| ()).unwrap().standing.length;
        assert_eq!(
            (longest, all.longest(), all.routes(), all.moves().len()),
            (row.longest, row.longest, row.routes, row.outcomes),
            "{position} by {options:?}"
        );
    }
}

#[test]
fn sat_proves_the_optimum_on_large_boards() {
    for row in known::large().iter().filter(|row| row.size <= 20) {
        let rules = Rules::with_size(RuleSet::International, row.size);
        let position = Position::from_fen(&row.fen, rules.unwrap()).unwrap();
        let longest = draughts::longest(&position, &Options::default(), NEVER, &|_| ()).unwrap();
        assert_eq!(
            [longest.standing.length, longest.standing.bound],
            [row.longest; 2],
            "{position}"
        );
    }
}

#[test]
fn millions_of_routes_are_counted() {
    let position = Position::from_fen(known::CROWDED, RuleSet::Canadian).unwrap();
    let captures = draughts::captures(&position, &backends()[1], NEVER).unwrap();
    assert_eq!(captures.routes(), known::CROWDED_ROUTES);
}
