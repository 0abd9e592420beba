//! Jump-all: both backends on the 26×26 boards, against `CaDiCaL` on the textbook formula.

use crate::data;
use crate::measure::{
    CAP, PROGRAM, capped, external, measure, print_header, quantile, save, typical,
};

const SAT_RUNS: usize = 5;
const DFS_RUNS: usize = 101;

pub fn run() {
    print_header(&[
        "Board",
        "Answer",
        "SAT s",
        "SAT MB",
        "DFS ms",
        "DFS ÷ `--version`",
        "Baseline s",
    ]);
    let (mut total, mut baseline_total, mut winnable) = (0.0, 0.0, Vec::new());
    for known in data::boards().iter().filter(|known| known.size == 26) {
        let sat = typical(SAT_RUNS, &[&known.path]);
        let by_dfs = [&*known.path, "--backend", "dfs"];
        let dfs = typical(DFS_RUNS, &by_dfs);
        assert!(sat.stdout.trim() == known.location && sat.stdout == dfs.stdout, "{}", known.name);
        // Runs are paired, so that a noisy moment slows both sides of a ratio.
        let ratio =
            |_| measure(PROGRAM, &by_dfs).seconds / measure(PROGRAM, &["--version"]).seconds;
        let ratio = quantile((0..DFS_RUNS).map(ratio), 0.5);
        let baseline = external("cadical", &known.path, "plain", known.count > 0);
        println!(
            "| {} | {} | {:.3} | {:.0} | {:.2} | {ratio:.2} | {} |",
            known.name,
            known.location,
            sat.seconds,
            sat.megabytes,
            1e3 * dfs.seconds,
            capped(baseline)
        );
        total += sat.seconds;
        baseline_total += baseline.unwrap_or(CAP);
        winnable.extend((known.count > 0).then_some(sat.seconds));
    }
    println!("| **Sum** | | {total:.3} | | | | {baseline_total:.1} |\n");
    println!("- SAT is {:.0}× faster than the baseline.", baseline_total / total);
    println!("- The median of the winnable boards is {:.3} s.", quantile(winnable, 0.5));

    let trail = typical(3, &[&data::path("boards/trail-52.txt")]);
    println!("- SAT on `trail-52`: {:.2} s, {:.0} MB.", trail.seconds, trail.megabytes);
    let crowded = typical(
        1,
        &["generate", "board", "--size", "1000", "--family", "decoys", "--density", "1"],
    );
    let dfs = typical(SAT_RUNS, &[&save("board.txt", &crowded.stdout), "--backend", "dfs"]);
    println!(
        "- DFS on a full 1000×1000 `decoys` board: {:.3} s, {:.0} MB.",
        dfs.seconds, dfs.megabytes
    );
}
