//! `generate tests --kattis`, finished as the manual says and checked by Kattis's problemtools.

use std::fs;

use crate::support::{PROGRAM, Run, Scratch};

/// Runs a line of `sh` with the program on `PATH`.
fn shell(scratch: &Scratch, line: &str) -> Run {
    scratch.run_script(&format!(r#"PATH="${{0%/*}}:$PATH"; {line}"#))
}

#[test]
fn the_input_validator_can_be_built_and_run() {
    let scratch = Scratch::new();
    scratch.run(&["generate", "tests", "My_Pkg", "--kattis"]).fails(2, "only the letters a to z");
    assert!(scratch.files().is_empty());
    shell(&scratch, "mkdir p1 && cd p1 && checkers-sat generate tests . --kattis && mv * ..")
        .answer();
    shell(&scratch, "input_validators/strict/build").answer();
    assert_eq!(scratch.run_script("PATH=/nowhere input_validators/strict/build").code, Some(1));
    let validate = |feed| shell(&scratch, &format!("{feed} | input_validators/strict/run")).code;
    assert_eq!(validate("cat data/secret/01-*.in"), Some(42));
    assert_eq!(validate("(cat data/secret/01-*.in; echo)"), Some(43));
    // Valid, but in another contest.
    assert_eq!(validate("checkers-sat generate game"), Some(43));
}

/// Each solution is a line of `sh`, in which `solve` is the program. Returns the package's folder,
/// and what `verifyproblem` has printed.
fn verify_package(contest: &str, accepted: &str, wrong: &str) -> (Scratch, String) {
    let scratch = Scratch::new();
    shell(&scratch, &format!("checkers-sat generate tests p --kattis {contest}")).answer();
    for folder in
        ["problem_statement", "data/sample", "submissions/accepted", "submissions/wrong_answer"]
    {
        fs::create_dir_all(scratch.path("p").join(folder)).unwrap();
    }
    scratch.write("p/problem_statement/problem.tex", "\\problemname{Checkers}\n");
    shell(&scratch, "mv p/data/secret/01-* p/data/sample").answer();
    for (verdict, line) in [("accepted", accepted), ("wrong_answer", wrong)] {
        let script = format!(r#"solve() {{ "{PROGRAM}" "$@" --backend dfs; }}; {line}"#);
        let source =
            format!("#include <stdlib.h>\nint main() {{ return system({script:?}) != 0; }}\n");
        scratch.write(&format!("p/submissions/{verdict}/solution.c"), source);
    }
    // Every part but the statement, which is the setter's own and needs LaTeX.
    let parts = "config data graders submissions validators";
    // The solutions run on the first nine tests only, to save time.
    let command = format!("verifyproblem p -t 30 -d /0 -p {parts} 2>&1");
    let report = shell(&scratch, &command).answer();
    let mut warnings = report.lines().filter(|line| line.contains("WARNING"));
    assert!(warnings.all(|line| line.contains("License") || line.contains("uuid")), "{report}");
    assert!(report.contains("OK: AC") && report.contains("OK: WA"), "{report}");
    (scratch, report)
}

#[test]
#[ignore = "needs verifyproblem"]
fn the_location_package_is_accepted_and_minds_capitals() {
    verify_package("", "solve", "solve | tr N n");
}

#[test]
#[ignore = "needs verifyproblem"]
fn the_count_package_is_accepted() {
    verify_package("--count", "solve --count", "solve --count | tr 0 1");
}

#[test]
#[ignore = "needs verifyproblem"]
fn the_usaco_package_is_accepted_and_rejects_junk() {
    verify_package("--usaco", "solve --usaco", "solve --usaco; echo '# junk'");
}

#[test]
#[ignore = "needs verifyproblem"]
fn the_reconstruction_package_is_accepted_and_scores_a_partial_solution() {
    let partial =
        "read size; case $size in '4 4') (echo $size; cat) | solve reconstruct;; *) echo 0;; esac";
    let (package, report) =
        verify_package("--reconstruct", partial, &format!("{partial}; echo '# junk'"));
    let scores = shell(&package, "head -qn 1 p/data/secret/*-4x4-*.ans").answer();
    let total: usize = scores.lines().map(|score| score.parse::<usize>().unwrap()).sum();
    assert!(total > 0 && report.contains(&format!("OK: AC ({total})")), "{report}");
}
