//! `reach` and its formula, against breadth-first search and real moves.

use std::collections::{HashMap, HashSet};

use checkers_sat::draughts::{Piece, Position, Rank, RuleSet};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::Index;
use varisat::dimacs::DimacsParser;
use varisat::{ExtendFormula, Lit, Solver};

use super::oracle::{Oracle, Route, at, square};
use super::positions::{ending, position, sample};
use super::solving::{played_out, successors};
use crate::support::{Run, Scratch, run_line};

const AFTER_FOUR: &str = "B:W18,21,23,24,26-32:B1-10,12";

/// The positions of a random game of up to so many `plies`.
fn games(
    start: impl Strategy<Value = Position>,
    plies: usize,
) -> impl Strategy<Value = Vec<Position>> {
    (start, proptest::collection::vec(any::<Index>(), plies)).prop_map(|(start, choices)| {
        let mut game = vec![start];
        for choice in choices {
            let next = successors(&game[game.len() - 1]);
            game.extend((!next.is_empty()).then(|| choice.get(&next).clone()));
        }
        game
    })
}

/// The positions after exactly 0 plies, after 1, and so on.
fn layers(from: &Position) -> impl Iterator<Item = HashSet<Position>> {
    let next = |layer: &HashSet<Position>| Some(layer.iter().flat_map(successors).collect());
    std::iter::successors(Some(HashSet::from([from.clone()])), next)
}

fn reach(scratch: &Scratch, from: &Position, to: &Position, options: &str) -> Run {
    let (set, size) = (from.rules().set(), from.rules().size());
    let command = format!(
        "reach --rules {set} --size {size} --from {from} --fen {to} --time-limit 100 {options}"
    );
    scratch.run(&command.split(' ').collect_vec())
}

#[test]
fn every_backend_finds_the_shortest_game_of_breadth_first_search() {
    let (scratch, mut shortcuts) = (Scratch::new(), 0);
    for &set in RuleSet::ALL {
        for game in sample(5, &games(ending(set, 3), 4)) {
            let (from, to) = (&game[0], &game[game.len() - 1]);
            let shortest = layers(from).position(|layer| layer.contains(to)).unwrap();
            shortcuts += usize::from(shortest + 1 < game.len());
            for backend in ["sat", "dfs", "auto"] {
                let answer = reach(&scratch, from, to, &format!("--json --backend {backend}"))
                    .objects()
                    .remove(0);
                assert!(
                    answer["length"] == shortest && answer["optimal"] == true,
                    "{backend} {answer}"
                );
                assert_eq!(played_out(from, &answer["moves"]), *to);
            }
        }
    }
    assert!(shortcuts > 0);
}

#[test]
fn eight_plies_are_bridged_exactly_where_breadth_first_search_bridges_them() {
    let scratch = Scratch::new();
    for (set, fen) in [
        (RuleSet::English, "W:W10,30:B3,12"),
        (RuleSet::Russian, "W:Wa1,e5:Bh8,b8"),
        (RuleSet::Italian, "B:W29,19:B4,9"),
    ] {
        let from = Position::from_fen(fen, set).unwrap();
        let layers = layers(&from).take(10).collect_vec();
        let depth = |to: &Position| layers.iter().position(|layer| layer.contains(to));
        let spread = |targets: Vec<Position>| {
            let sorted =
                targets.into_iter().sorted_by_cached_key(Position::to_string).collect_vec();
            [1, 2].map(|third| sorted[third * sorted.len() / 3].clone())
        };
        let far = layers[8].iter().filter(|to| depth(to) == Some(8)).cloned().collect();
        // With the turn handed over, these lie one step beside a game of eight plies.
        let beside = layers[9]
            .iter()
            .map(|it| Position::new(from.rules(), from.turn(), it.pieces()).unwrap());
        let missed = spread(beside.filter(|to| depth(to).is_none()).collect());
        for (far, missed) in spread(far).iter().zip(&missed) {
            for backend in ["sat", "dfs", "auto"] {
                let options = format!("--json --backend {backend}");
                let answer = reach(&scratch, &from, far, &options).objects().remove(0);
                assert!(answer["length"] == 8 && answer["optimal"] == true, "{backend} {answer}");
                assert_eq!(played_out(&from, &answer["moves"]), *far);
                let run = reach(&scratch, &from, missed, &format!("{options} --plies 8"));
                assert_eq!(run.code, Some(1), "{backend} {missed} {run:?}");
            }
        }
    }
}

#[test]
fn no_game_is_claimed_or_denied_against_a_search_of_every_position() {
    let (scratch, set) = (Scratch::new(), RuleSet::English);
    let from = Position::from_fen("W:W30:B3", set).unwrap();
    let (mut depths, mut layer) = (HashMap::new(), vec![from.clone()]);
    for depth in 0.. {
        layer.retain(|it| !depths.contains_key(it) && depths.insert(it.clone(), depth).is_none());
        layer = layer.iter().flat_map(successors).collect();
        if layer.is_empty() {
            break;
        }
    }
    let mut verdicts = HashSet::new();
    for (white, black) in [13, 14, 15, 18].into_iter().cartesian_product([12, 17, 19, 20]) {
        let to = Position::from_fen(&format!("W:W{white}:B{black}"), set).unwrap();
        for backend in ["sat", "dfs", "auto"] {
            let run = reach(&scratch, &from, &to, &format!("--json --backend {backend}"));
            assert_eq!(run.code, Some((!depths.contains_key(&to)).into()), "{to} {run:?}");
            assert_eq!(run.objects()[0]["length"].as_u64(), depths.get(&to).copied(), "{to}");
        }
        verdicts.insert(depths.get(&to));
    }
    assert!(verdicts.contains(&None) && verdicts.contains(&Some(&8)), "{verdicts:?}");
}

#[test]
fn the_game_type_gives_the_numbering_of_the_standard() {
    for (set, tag) in [
        ("spanish", "24,W,10,10,N1,1"),
        ("italian", "22,W,10,10,N2,1"),
        ("english", "21,B,10,10,N1,0"),
        ("russian", "25,W,10,10,A0,0"),
    ] {
        let game = run_line(&format!("reach --rules {set} --size 10 --fen start")).answer();
        assert!(game.contains(tag), "{game}");
    }
}

/// The position after `route`, if that stops so many jumps `early`.
fn after(from: &Position, route: &Route, early: usize) -> Option<Position> {
    let jumps = Some(route.victims.len() - early).filter(|&jumps| jumps > 0)?;
    let (start, victims) = (route.path[0], &route.victims[..jumps]);
    let mover = from.piece(square(start))?;
    let mover =
        if route.crowns && early == 0 { Piece { rank: Rank::King, ..mover } } else { mover };
    let others = from.pieces().filter(|it| at(it.0) != start && !victims.contains(&at(it.0)));
    Position::new(from.rules(), !from.turn(), others.chain([(square(route.path[jumps]), mover)]))
        .ok()
}

/// The crowded positions have captures that are outranked or unfinished, which the formula must deny.
#[test]
fn only_a_legal_move_bridges_one_ply() {
    let (scratch, mut denied) = (Scratch::new(), 0);
    for &set in RuleSet::ALL {
        for from in sample(6, &position(set)) {
            let (legal, oracle) = (successors(&from), Oracle::new(&from));
            let routes = oracle.complete().into_iter().unique_by(Route::outcome).take(3);
            for to in routes
                .flat_map(|route| [after(&from, &route, 0), after(&from, &route, 1)])
                .flatten()
            {
                let run = reach(&scratch, &from, &to, "--plies 1 --backend sat");
                assert_eq!(run.code, Some((!legal.contains(&to)).into()), "{from} {to} {run:?}");
                denied += usize::from(run.code == Some(1));
            }
        }
    }
    assert!(denied > 10, "{denied}");
}

#[test]
fn a_real_game_satisfies_the_formula() {
    let scratch = Scratch::new();
    for &set in RuleSet::ALL {
        let starts = prop_oneof![position(set), ending(set, 6)];
        for game in sample(6, &games(starts, 6)) {
            let options = format!("--plies {} --dimacs -", game.len() - 1);
            let dimacs = reach(&scratch, &game[0], &game[game.len() - 1], &options).answer();
            let names =
                dimacs.lines().filter_map(|line| line.strip_prefix("c varname ")?.split_once(' '));
            let numbers: HashMap<&str, isize> =
                names.map(|(number, name)| (name, number.parse().unwrap())).collect();
            let mut solver = Solver::new();
            solver.add_formula(&DimacsParser::parse(dimacs.as_bytes()).unwrap());
            for (ply, position) in game.iter().enumerate() {
                for (square, piece) in position.pieces() {
                    let name = format!("{:?}_{:?}[{ply}][{square}]", piece.colour, piece.rank)
                        .to_lowercase();
                    solver.add_clause(&[Lit::from_dimacs(numbers[&*name])]);
                }
            }
            assert!(solver.solve().unwrap(), "{set}: {}", game.iter().join(" "));
        }
    }
}

#[test]
fn a_man_may_be_crowned_and_taken_between_two_positions_without_kings() {
    // White's man is crowned on 1, steps out as a king, and is taken.
    let pair = "--rules english --from W:W5,32:B2,12 --fen W:W32:B9,16";
    for backend in ["sat", "dfs", "auto"] {
        let game = run_line(&format!("reach {pair} --backend {backend}")).answer();
        assert!(game.ends_with("1. 5-1 12-16 2. 1-6 2x9 *\n"), "{game}");
    }
}

#[test]
fn the_game_is_pdn_that_verify_accepts() {
    let scratch = Scratch::new();
    for options in
        ["--rules english", "--rules pool --size 10", "--rules russian", "--rules spanish"]
    {
        let script = format!(
            r#"fen=$("$0" moves {options} --fen start --json | grep -o '"fen":"[^"]*' | tail -n 1 | cut -c8-)
            "$0" reach {options} --fen "$fen" > game.pdn && "$0" verify game.pdn && test "$("$0" show game.pdn)" = "$fen""#
        );
        let run = scratch.run_script(&script);
        assert_eq!(run.stderr, "1 ply, optimal\n");
        assert!(run.answer().ends_with("1 legal, 0 illegal\n"));
    }
    assert_eq!(run_line("reach --rules czech --fen start").stderr, "0 plies, optimal\n");
}

#[test]
fn a_game_of_a_given_length_is_not_called_optimal() {
    for backend in ["sat", "dfs", "auto"] {
        let run = run_line(&format!(
            "reach --rules english --from W:WK29:BK4 --fen W:WK25:BK8 --plies 6 --backend {backend}"
        ));
        assert_eq!(run.stderr, "6 plies, at least 2\n");
    }
    assert_eq!(
        run_line(&format!("reach --rules english --fen {AFTER_FOUR} --cross-check")).stderr,
        "4 plies, optimal\n"
    );
}

#[test]
fn no_game_comes_with_its_cause() {
    let reach = |options: &str| run_line(&format!("reach --rules english {options}"));
    reach("--from W:W21:B1 --fen W:W17,18:B5")
        .fails(1, "White has more pieces than before: 2 for 1");
    reach("--from W:WK21:B1 --fen W:W17:B5").fails(1, "White has more men than before");
    reach("--from W:W21:B1 --fen W:W25:B5").fails(1, "the White man on 25 cannot have got there");
    reach("--from W:W6:B4 --fen B:W1:B4").fails(1, "would have been crowned");
    reach(&format!("--fen {AFTER_FOUR} --plies 5")).fails(1, "after 5 plies it is White's turn");
    for backend in ["sat", "dfs", "auto"] {
        reach(&format!("--from W:W29:B4 --fen W:W22:B8 --backend {backend}"))
            .fails(1, "has ruled out every game");
    }
    reach("--fen start --from W:W33:B1").fails(2, "--from:1:");
    reach("--fen start --dimacs f.cnf").fails(2, "--plies");
    reach("--fen start --size 14").fails(2, "up to 12x12");
}

#[test]
fn a_saved_model_is_read_by_its_first_variables() {
    let scratch = Scratch::new();
    let decode = |model: &str| {
        scratch.write("model", model);
        scratch.run_script(
            r#""$0" reach --rules english --from W:W29:B4 --fen W:W25:B8 --plies 2 --model model"#,
        )
    };
    // A frame has four variables for each of the 32 squares: Black's man, White's, and their kings.
    assert!(
        decode("s SATISFIABLE\nv 13 114 141 226 285 354 0\n")
            .answer()
            .ends_with("1. 29-25 4-8 *\n")
    );
    decode("s SATISFIABLE\nv 13 114 141 230 285 354 0\n").fails(4, "no legal move leads from");
    decode("s UNSATISFIABLE\n").fails(4, "the solver denies a game of 2 plies");
    scratch
        .run_script(
            r#""$0" reach --rules english --from W:W29:B4 --fen W:W22:B8 --plies 2 --model model"#,
        )
        .fails(1, "no game of exactly 2 plies exists, as a search of our own confirms");
}

#[test]
#[ignore = "needs cadical and rate"]
fn other_programs_find_the_game_and_check_the_proof() {
    let scratch = Scratch::new();
    let reach = format!(r#""$0" reach --rules english --fen {AFTER_FOUR}"#);
    let found = scratch.run_script(&format!(
        "{reach} --plies 4 --dimacs - | cadical | {reach} --plies 4 --model -"
    ));
    assert!(found.answer().contains("1. 11-15 22-18 2. 15x22 25x18 *"));
    let run = scratch.run_script(&format!("{reach} --solver cadical"));
    assert_eq!(run.stderr, "4 plies, optimal\n");
    let run = scratch.run_script(&format!(
        "{reach} --plies 6 --dimacs f.cnf --proof f.drat && rate f.cnf f.drat"
    ));
    assert!(
        run.stderr.contains("proved: no game of exactly 6 plies")
            && run.answer().contains("s VERIFIED")
    );
}

#[cfg(unix)]
#[test]
fn a_solver_that_denies_every_length_is_found_out() {
    let scratch = crate::support::Scratch::new();
    scratch.write("no.sh", "echo s UNSATISFIABLE");
    let reach = |fen, limit| {
        let solver = ["--solver", "sh no.sh", "--time-limit", limit];
        scratch.run(&[&["reach", "--rules", "english", "--fen", fen], &solver[..]].concat())
    };
    reach("B:W18,21,23,24,26-32:B1-10,12", "100").fails(4, "a legal game of 4 plies");
    reach("B:WK1,K2,K3:BK30,K31,K32", "1").fails(3, "on the solver's word, unchecked");
}
