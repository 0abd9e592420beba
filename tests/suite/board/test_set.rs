//! `generate tests`, as a judge would use it on the solutions in `tests/contestant`.

use std::fs::{self, File};
use std::time::{Duration, Instant};

use checkers_sat::Limit;
use checkers_sat::contest::{Form, Judge};
use itertools::Itertools;

use super::stress::CONTESTANT;
use crate::data;
use crate::support::{ROOT, Run, Scratch, run};

struct Set {
    folder: Scratch,
    format: &'static [&'static str],
    inputs: Vec<String>,
}

impl Set {
    fn new(format: &'static [&'static str], seed: &str) -> Self {
        let folder = Scratch::new();
        folder.run(&[&["generate", "tests", ".", "--seed", seed], format].concat()).answer();
        let inputs = folder.files().into_iter().filter(|name| name.contains(".in")).collect();
        Self { folder, format, inputs }
    }

    fn contents(&self) -> Vec<String> {
        self.folder.files().iter().map(|name| self.folder.read(name)).collect()
    }

    fn passes(&self, flaw: &str, input: &str) -> bool {
        let mut command = self.folder.command(&CONTESTANT, &[&[flaw], self.format].concat());
        let run = Run::from(command.stdin(self.open(input)).output().unwrap());
        let answer = self.folder.read(&input.replace(".in", ".ans"));
        let is_another_move = || {
            let (puzzle, mut judge) = (self.folder.read(input).parse().unwrap(), Judge::default());
            judge.form = Some(Form::Usaco);
            judge.verdict(&puzzle, &run.stdout, &Limit::none(), &|_| ()).is_ok_and(|it| it.is_right)
        };
        run.code == Some(0)
            && (run.stdout == answer || self.format == ["--usaco"] && is_another_move())
    }

    fn open(&self, name: &str) -> File {
        File::open(self.folder.path(name)).unwrap()
    }
}

/// The flaws in the manual's table, but for those in what this contest does not ask or allow.
fn flaws(format: &[&str]) -> Vec<String> {
    let harmless: &[&str] = match format {
        ["--count"] => &["row-numbering", "one-digit"],
        ["--usaco"] => {
            &["row-numbering", "one-digit", "colouring", "first-winner", "counts-routes"]
        }
        _ => &[],
    };
    let page = data::text(format!("{ROOT}/tests/contestant/README.md"));
    let rows =
        page.lines().filter(|line| line.starts_with("| `") && line.matches('|').count() == 8);
    let names = rows.map(|row| row.split('`').nth(1).unwrap());
    let names = names.chain((format == ["--usaco"]).then_some("backwards"));
    names.filter(|name| !harmless.contains(name)).map(str::to_owned).collect()
}

#[test]
fn every_flaw_fails_and_the_right_solution_passes() {
    check_flaws(&[], "0");
}

#[test]
#[ignore = "USACO's largest boards are slow to make"]
fn so_they_do_for_the_other_contests() {
    check_flaws(&["--count"], "1");
    check_flaws(&["--usaco"], "2");
}

fn check_flaws(format: &'static [&'static str], seed: &str) {
    let set = Set::new(format, seed);
    assert!((80..100).contains(&set.inputs.len()), "{:?}", set.inputs);
    // The unoptimised contestant needs seconds for each of USACO's largest boards.
    let is_quick = |input: &&String| set.open(input).metadata().unwrap().len() < 1000;
    let inputs = set.inputs.iter().filter(is_quick).collect_vec();
    assert_eq!(inputs.iter().find(|input| !set.passes("none", input)), None, "{format:?}");
    let flaws = flaws(format);
    assert!(flaws.len() >= 15);
    for flaw in flaws.iter().filter(|&flaw| flaw != "too-slow") {
        assert!(inputs.iter().any(|input| !set.passes(flaw, input)), "{flaw} {format:?}");
    }
}

#[test]
fn a_search_through_every_route_does_not_end() {
    let set = Set::new(&[], "0");
    let input = set.inputs.iter().find(|name| name.contains("large-split")).unwrap();
    let mut command = set.folder.command(&CONTESTANT, &["too-slow"]);
    let (mut child, started) = (command.stdin(set.open(input)).spawn().unwrap(), Instant::now());
    while child.try_wait().unwrap().is_none() && started.elapsed() < Duration::from_secs(1) {
        std::thread::sleep(Duration::from_millis(50));
    }
    child.kill().unwrap();
    assert_eq!(child.wait().unwrap().code(), None);
}

#[test]
fn a_seed_gives_the_same_files() {
    let contents = |seed| Set::new(&[], seed).contents();
    assert!(contents("5") == contents("5") && contents("5") != contents("6"));
}

#[test]
fn nothing_is_written_if_a_file_is_in_the_way() {
    let last = Set::new(&[], "0").folder.files().pop().unwrap();
    let scratch = Scratch::new();
    scratch.write(&last, "mine");
    scratch.run(&["generate", "tests", "."]).fails(2, &format!("{last} exists"));
    scratch.run(&["generate", "tests", &last]).fails(2, "is not a folder");
    assert_eq!((scratch.files(), &*scratch.read(&last)), (vec![last], "mine"));
    run(&["generate", "tests", ".", "--count", "--game"]).fails(2, "cannot be used with");
}

#[test]
fn a_write_that_fails_leaves_no_file() {
    let scratch = Scratch::new();
    // No file may exceed 512 bytes, which only the later boards do.
    let run = scratch.run_script(r#"trap '' XFSZ; ulimit -f 1; "$0" generate tests new/data"#);
    run.fails(2, "cannot be written");
    assert_eq!(fs::read_dir(scratch.path("new/data")).unwrap().count(), 0);
}
