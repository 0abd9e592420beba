//! `compose --in`.

use checkers_sat::Colour;
use checkers_sat::draughts::{Position, RuleSet};
use itertools::Itertools;

use super::solving::{after, is_won, successors};
use crate::support::{Scratch, run_line};

#[test]
#[ignore = "composing for flying kings is slow"]
fn a_combination_meets_its_brief_under_each_kind_of_rules() {
    // Short and flying kings, men that capture one way or both, and each kind of priority.
    for set in [
        RuleSet::English,
        RuleSet::Italian,
        RuleSet::Russian,
        RuleSet::Czech,
        RuleSet::International,
    ] {
        let answer =
            run_line(&format!("compose --rules {set} --in 3 --seed 1 --time-limit 200 --json"))
                .objects()
                .remove(0);
        let start = Position::from_fen(answer["fen"].as_str().unwrap(), set).unwrap();
        let mut game = vec![start.clone()];
        for text in answer["line"].as_array().unwrap() {
            game.push(after(&game[game.len() - 1], text));
        }
        let army =
            |ply: usize, colour| game[ply].pieces().filter(|it| it.1.colour == colour).count();
        let [white, black] = [Colour::White, Colour::Black];
        assert!(
            start.turn() == white
                && army(0, white) == army(0, black)
                && army(1, black) == army(0, black),
            "{answer}"
        );
        assert_eq!((game.len(), army(5, white), army(5, black)), (6, 1, 0), "{answer}");
        for ply in [1, 3] {
            assert!(
                successors(&game[ply]).len() == 1 && army(ply + 1, white) < army(ply, white),
                "{answer}"
            );
        }
        let keys = |moves: usize| {
            successors(&start).iter().filter(|it| is_won(it, None, moves - 1)).count()
        };
        assert_eq!([keys(2), keys(3)], [0, 1], "{answer}");
    }
}

#[test]
fn the_output_is_the_same_for_a_seed_and_is_read_back() {
    let compose = |seed| {
        run_line(&format!("compose --rules english --in 3 --problems 2 --seed {seed}")).answer()
    };
    let (scratch, pdn) = (Scratch::new(), compose(3));
    assert!(pdn == compose(3) && pdn != compose(4));
    assert_eq!(pdn.lines().filter(|line| line.starts_with("[FEN")).unique().count(), 2);
    assert!(
        scratch
            .run(&["verify", scratch.write("p.pdn", &pdn)])
            .answer()
            .ends_with("2 legal, 0 illegal\n")
    );
    let solved = scratch.run(&["solve", "p.pdn", "--in", "3"]).answer();
    assert_eq!(solved.matches("no other first move wins in 3").count(), 2);
}

#[test]
fn what_cannot_be_composed_is_refused() {
    run_line("compose --rules english --in 1").fails(2, "has 2 to 9 moves");
    run_line("compose --rules english --in 3 --captures 4").fails(2, "cannot be used with");
    run_line("compose --rules english --problems 3").fails(2, "--in");
    run_line("compose --rules english --in 3 --size 14").fails(2, "up to 12x12");
    run_line("compose --rules canadian --in 9 --time-limit 0.01").fails(3, "out of time");
}
