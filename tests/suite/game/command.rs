//! `reconstruct` and `verify`, as a user runs them.

use crate::data;
use crate::support::{Scratch, board, game, run};

#[test]
fn every_backend_proves_the_sample_and_passes_verify() {
    let (scratch, sample) = (Scratch::new(), game("sample"));
    for option in
        ["--backend=auto", "--backend=sat", "--backend=dfs", "--backend=flow", "--cross-check"]
    {
        let run = scratch.run_on(&sample, &["reconstruct", "--time-limit", "600", option]);
        assert_eq!(run.stderr, "13 moves, optimal\n", "{option}");
        assert_eq!(
            scratch.run(&["verify", &sample, scratch.write("moves", run.answer())]).answer(),
            "13\n"
        );
    }
}

#[test]
fn stats_account_for_every_move_and_leave_the_answer_alone() {
    let args = ["reconstruct", &game("20x20-40-home-400"), "--backend=flow", "--time-limit=600"];
    let (plain, counted) = (run(&args), run(&[&args[..], &["--stats"]].concat()));
    let stats = &counted.stderr;
    assert!(stats.starts_with("first game: ") && stats.contains("\ntotal time: "), "{stats}");
    assert!(stats.ends_with(&plain.stderr), "{stats}");
    let phases = stats.lines().filter(|line| line.contains(" gained, "));
    let gains = phases.map(|line| line.split(' ').nth(1).unwrap().parse::<usize>().unwrap());
    assert_eq!(gains.sum::<usize>(), 588, "{stats}");
    assert_eq!(counted.answer(), plain.answer());
}

#[test]
fn equal_snapshots_give_zero() {
    assert_eq!(run(&["reconstruct", &game("12x3-4-scattered-6")]).answer(), "0\n");
}

#[test]
fn an_impossible_pair_gets_its_cause() {
    let scratch = Scratch::new();
    for (earlier, later, cause) in [
        (".W.. .... .... ....", ".W.W .... .... ....", "White gains pawns"),
        (
            ".... W... .... ....",
            ".W.. .... .... ....",
            "no earlier pawn can reach the later White pawn at column 2, row 1",
        ),
        (".W.. .... .... W...", ".... W... ...W ....", "not needed elsewhere"),
        (
            ".W.. .... .... W...",
            ".W.. .... .... ....",
            "at column 1, row 4 can neither be captured",
        ),
        (".W.. .... .... ..B.", ".... W... .... ..B.", "Black must make 0 moves and White 1 move"),
        (
            ".... .... .B.. W...",
            ".... .... .... W...",
            "at column 2, row 3 can neither be captured",
        ),
        (".B.. .... .... ....", ".W.. .... .... ....", "White gains pawns"),
        (".... W... .W.. B...", ".... ..B. .... ....", "Black cannot make that many captures"),
        (".... W... .B.. ....", ".... B... .W.. ....", "no set of steps and captures"),
    ] {
        let text = format!("4 4\n{}", format!("{earlier} {later}").replace(' ', "\n"));
        scratch.run(&["reconstruct", scratch.write("game.txt", text)]).fails(1, cause);
    }
}

#[test]
fn a_crowded_board_without_a_first_move_is_refused_without_a_search() {
    let rows = |pawns: [&str; 50]| {
        let row = |(index, pawn): (usize, &str)| {
            [format!(".{pawn}"), format!("{pawn}.")][index % 2].repeat(25)
        };
        pawns.into_iter().enumerate().map(row).collect::<Vec<_>>().join("\n")
    };
    // The two sides stand face to face, with no gap to jump into.
    let earlier = std::array::from_fn(|row| {
        if row < 2 {
            "."
        } else if row < 25 {
            "W"
        } else if row < 48 {
            "B"
        } else {
            "."
        }
    });
    let mut later = earlier;
    (later[24], later[25]) = (".", ".");
    let scratch = Scratch::new();
    let file = scratch.write("game.txt", format!("50 50\n{}\n\n{}\n", rows(earlier), rows(later)));
    scratch.run(&["reconstruct", file, "--time-limit", "1e-9"]).fails(1, "Black has no first move");
}

#[test]
fn an_export_for_an_absurd_length_stays_small() {
    let scratch = Scratch::new();
    let file = scratch.write("game.txt", "3 3\n.W.\n...\n.B.\n\n...\nB.W\n...\n");
    let formula = scratch.run(&["reconstruct", file, "--at-least", "800000", "--dimacs", "-"]);
    assert!(formula.answer().len() < 10_000);
    let proof = scratch.run(&["reconstruct", file, "--at-least", "800000", "--proof", "p.drat"]);
    assert!(proof.stderr.contains("no game of 800000 or more moves"), "{proof:?}");
}

#[cfg(unix)]
#[test]
fn a_solvers_bound_is_confirmed_by_a_search() {
    let (scratch, sample) = (Scratch::new(), game("sample"));
    // It gives a true model of 13 moves, and then refuses.
    let model = data::path("saved/sample-13-moves.cadical");
    let script = format!("if [ -e asked ]; then echo UNSAT; else touch asked; cat '{model}'; fi");
    let solver = format!("sh {}", scratch.write("solver.sh", script));
    let run = scratch.run(&["reconstruct", &sample, "--solver", &solver, "--json"]);
    assert_eq!(run.stderr, "13 moves, optimal\n");
    assert!(run.answer().contains(r#""bound_is_unchecked":false"#));
}

#[test]
fn out_of_time_is_not_impossible() {
    let large = game("50x50-500-home-15000");
    for (backend, otherwise) in [("auto", "another --seed"), ("dfs", "the default backend")] {
        let run = run(&["reconstruct", &large, "--backend", backend, "--time-limit", "1e-9"]);
        let advice = format!("may still exist: try a longer --time-limit, or {otherwise}\n");
        assert!(run.stderr.contains(&advice), "{run:?}");
        run.fails(3, "out of time");
    }
}

#[test]
fn a_huge_formula_is_refused() {
    let large = game("50x50-500-home-15000");
    run(&["reconstruct", &large, "--backend", "sat"]).fails(2, "too large for SAT");
    run(&["reconstruct", &large, "--dimacs", "-", "--at-least", "1"]).fails(2, "too large for SAT");
    run(&["reconstruct", &game("sample"), "--dimacs", "-", "--at-least", &usize::MAX.to_string()])
        .fails(2, "too large");
}

#[test]
fn misuse_is_refused() {
    run(&["reconstruct", &board("sample-2")]).fails(2, "use `checkers-sat FILE`");
    for (options, cause) in [
        ("--dimacs f", "--at-least"),
        ("--at-least 3", "--dimacs"),
        ("--backend flow --solver cadical", "cannot be used"),
        ("--backend dfs --dimacs f --at-least 1", "cannot be used"),
        ("--backend sat --cross-check", "cannot be used"),
        ("--dimacs f --at-least 1 --json", "cannot be used"),
        ("--model f --seed 1", "cannot be used"),
    ] {
        let sample = game("sample");
        run(&["reconstruct", &sample].into_iter().chain(options.split(' ')).collect::<Vec<_>>())
            .fails(2, cause);
    }
}

#[test]
fn verify_scores_the_published_answer() {
    assert_eq!(
        run(&["verify", &game("sample"), &data::path("games/sample-11-moves.out")]).answer(),
        "11\n"
    );
}

#[test]
fn verify_names_each_kind_of_illegal_move() {
    let scratch = Scratch::new();
    let check = |moves: &str| {
        scratch.run(&["verify", &game("sample"), scratch.write("moves", moves.replace(',', "\n"))])
    };
    for (moves, verdict) in [
        ("1,0 1 1", "move 1 (`0 1 1`) is illegal: it starts off the board"),
        ("1,2 9 1", "it starts off the board"),
        ("1,1 2 2", "there is no pawn at column 1, row 2"),
        ("1,2 1 3", "it is Black's turn, but the pawn at column 2, row 1 is White"),
        ("2,2 3 3,4 5 5", "move 2 (`4 5 5`) is illegal: it is White's turn"),
        ("1,2 3 2", "the column must change by 1"),
        ("1,2 3 5", "the column must change by 1"),
        ("1,6 7 7", "it lands off the board"),
        ("1,5 8 6", "it lands on column 6, row 7, which is occupied"),
        ("1,2 3 4", "there is no White pawn to capture at column 3, row 2"),
        ("3,6 7 5,2 1 1,5 8 3", "there is no White pawn to capture at column 4, row 7"),
        ("1,2 3 3", "do not end in the later snapshot: it differs at column 2, row 1"),
    ] {
        let run = check(moves);
        assert!(run.code == Some(1) && run.stdout.contains(verdict), "{moves}: {run:?}");
    }
    check("2,2 3 3").fails(2, "moves:1:1: the count is `2`, but the list has 1 move");
    check("1,2 3").fails(2, "moves:2:1: a move is three numbers");
    check("1,2 x 3").fails(2, "moves:2:3: `x` is not a whole number");
    check("1,2 -4 3").fails(2, "moves:2:3: `-4` is negative");
    check("-4").fails(2, "moves:1:1: `-4` is negative");
    check("1,2 +3 3").fails(2, "`+3` must be written without its sign");
    check("2 3 3").fails(2, "starts with the number of moves");
}
