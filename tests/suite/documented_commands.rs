//! Runs every `console` block of the README and the docs, and compares what it prints.
//!
//! A page's commands run in order, in one folder that holds a copy of `docs/examples`. In the
//! expected output, a line `...` stands for any number of lines. A command must succeed, unless it
//! ends in a comment such as `# exit 1`.
#![cfg(unix)]

use std::path::Path;

use crate::data;
use crate::links::files_in;
use crate::support::{PROGRAM, Scratch};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const PAGES_WITH_OTHER_PROGRAMS: [&str; 2] =
    ["docs/guide/external-solvers.md", "docs/guide/teaching.md"];

/// Returns how many commands were run.
fn check_page(page: impl AsRef<Path>) -> usize {
    let scratch = Scratch::new();
    let copy = r#"mkdir bin && cp "$0"/docs/examples/* . && ln -s "$1" bin"#;
    scratch.run_other("sh", &["-c", copy, ROOT, PROGRAM]).answer();
    let (text, page) = (data::text(Path::new(ROOT).join(&page)), page.as_ref().display());
    let blocks = text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    let examples: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    for example in &examples {
        let mut lines = example.lines();
        let command = lines.next().unwrap();
        let run = scratch
            .run_other("sh", &["-c", &format!("PATH=\"$PWD/bin:$PATH\"; exec 2>&1; {command}")]);
        let (expected, printed): (Vec<&str>, Vec<&str>) =
            (lines.collect(), run.stdout.lines().collect());
        assert!(matches(&expected, &printed), "{page}: `{command}` printed\n{}", run.stdout);
        let code = command.rsplit_once("# exit ").map_or(0, |(_, code)| code.parse().unwrap());
        assert_eq!(run.code, Some(code), "{page}: `{command}`");
    }
    examples.len()
}

fn matches(expected: &[&str], printed: &[&str]) -> bool {
    match expected {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        [line, rest @ ..] => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

#[test]
fn the_readme_and_the_docs_print_what_they_show() {
    let pages = files_in("docs", "md").into_iter();
    let in_docs: usize = pages
        .filter(|page| !PAGES_WITH_OTHER_PROGRAMS.iter().any(|it| page.ends_with(it)))
        .map(check_page)
        .sum();
    assert!(in_docs >= 15 && check_page("README.md") >= 3);
}

#[test]
#[ignore = "needs cadical, minisat, rate, rc2.py and python3"]
fn the_pages_with_other_programs_print_what_they_show() {
    assert!(PAGES_WITH_OTHER_PROGRAMS.into_iter().all(|page| check_page(page) >= 6));
}

#[test]
fn the_picture_in_the_readme_is_current() {
    let picture = crate::support::run(&[
        &format!("{ROOT}/docs/examples/small.txt"),
        "--backend",
        "dfs",
        "--svg",
        "-",
    ]);
    assert!(picture.answer() == data::text(format!("{ROOT}/docs/move.svg")));
}
