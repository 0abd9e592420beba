//! A judge's data for reconstruction.

use checkers_sat::contest::Form;
use checkers_sat::reconstruct::{Game, Puzzle};
use itertools::Itertools;

#[test]
fn small_answers_are_optimal_and_the_same_for_a_seed() {
    let first =
        |seed, count| Form::Game.test_set(seed).take(count).map(Result::unwrap).collect_vec();
    let tests = first(0, 28);
    assert!(tests[..14] == first(0, 14) && tests[..14] != first(2, 14));
    let scores = tests.iter().map(|test| {
        let game: Game = test.answer.parse().unwrap();
        test.input.parse::<Puzzle>().unwrap().verify(&game).unwrap();
        let score = game.moves().len();
        assert_eq!(test.score_and_bound, Some((score, score)), "{}", test.name);
        score
    });
    // The DFS proves the same.
    assert_eq!(scores.collect_vec()[..8], [6, 1, 2, 4, 10, 3, 4, 12]);
}
