//! `stress --reconstruct`, on the program itself with its answers spoilt in various ways.

use checkers_sat::reconstruct::Puzzle;
use itertools::Itertools;

use crate::support::{PROGRAM, Run, Scratch, run};

/// In `script`, `solve` is a right solution.
fn stress(options: &[&str], script: &str) -> Run {
    let script = format!(r#"solve() {{ "$0" reconstruct --backend dfs 2> /dev/null; }}; {script}"#);
    let command = ["--runs", "14", "--max-size", "6", "--", "sh", "-c", &script, PROGRAM];
    let limit = if options.is_empty() { &["--time-limit", "60"] } else { options };
    run(&[&["stress", "--reconstruct"], limit, &command].concat())
}

/// The score, the best known and the bound of each game.
fn scores(run: &Run) -> Vec<[usize; 3]> {
    let rows = run.stderr.lines().map(|line| line.split_whitespace().collect_vec());
    let rows = rows.filter(|cells| cells.len() == 8 && cells[1].contains('×'));
    rows.map(|cells| [4, 5, 6].map(|column| cells[column].parse().unwrap())).collect()
}

#[test]
fn an_optimal_solution_meets_the_best_known_and_the_bound_on_small_boards() {
    let run = stress(&[], r"solve | tr '\n' ' '");
    let scores = scores(&run);
    assert!(scores.iter().all(|&[score, best, bound]| best == score && score == bound), "{run:?}");
    let [score, best, bound] = [0, 1, 2].map(|at| scores.iter().map(|row| row[at]).sum::<usize>());
    let totals = format!("passed 14 games: total score {score}, best known {best}, bound {bound}");
    assert!(run.stderr.contains(&totals), "{run:?}");
    assert!(run.stderr.contains("proved optimal in 14 games"), "{run:?}");
    assert_eq!(run.answer(), "");
}

#[test]
fn a_failure_is_shrunk_to_a_game_that_can_be_solved() {
    for (script, what, most_pawns) in [
        ("cat > /dev/null; echo 0", "do not end in the later snapshot", 2),
        ("solve | sed 1d", "\nformat:   ", 2),
        ("solve | awk 'NR > 1 { print $2, $1, $3; next } 1'", "\nreplay:   ", 2),
        ("solve | awk '1; NR > 1 && ($1 - $3) ^ 2 == 4 { exit 9 }'", "crash (exit status: 9)", 4),
        ("yes 1", "flood of output", 2),
    ] {
        let run = stress(&[], script);
        assert!(run.code == Some(1) && run.stderr.contains(what), "{run:?}");
        assert!(run.stdout.parse::<Puzzle>().unwrap().earlier().len() <= most_pawns, "{run:?}");
        let scratch = Scratch::new();
        scratch.run(&["reconstruct", scratch.write("game", &run.stdout)]).answer();
    }
}

#[test]
fn a_time_out_is_a_failure() {
    let run = stress(&["--time-limit", "0.05"], "sleep 100");
    assert!(run.code == Some(1) && run.stderr.starts_with("time-out (over 0.05 s) after 0 games"));
    run.stdout.parse::<Puzzle>().unwrap();
}

#[test]
fn what_the_contest_does_not_have_is_refused() {
    run(&["stress", "--game", "--max-size", "51", "true"]).fails(2, "of size 3 to 50, not 51");
    run(&["stress", "--game", "--count", "true"]).fails(2, "cannot be used with");
}

#[test]
fn a_partial_solution_scores_0_where_it_gives_up_if_asked_to_keep_going() {
    let partial =
        r"read size; case $size in 4*) (echo $size; cat) | solve;; 5*) exit 3;; *) echo 0;; esac";
    let run = stress(&["--keep-going", "--time-limit", "60"], partial);
    let rows = run.stderr.lines().skip(1).take(14).map(|row| row.split_whitespace().collect_vec());
    let (mut total, mut failed) = (0, 0);
    for row in rows {
        let (score, remark) = match &row[1][..1] {
            "4" => (row[5], ""),
            "5" => ("0", "crash (exit status: 3)"),
            _ => ("0", "wrong answer"),
        };
        assert_eq!((row[4], &*row[8..].join(" ")), (score, remark), "{run:?}");
        total += score.parse::<usize>().unwrap();
        failed += usize::from(!remark.is_empty());
    }
    assert!(total > 0 && failed > 1, "{run:?}");
    run.fails(1, &format!(", failed {failed}: total score {total}, "));
    stress(&["--keep-going", "--time-limit", "60"], "solve").fails(0, "100.0% of the best known");
}
