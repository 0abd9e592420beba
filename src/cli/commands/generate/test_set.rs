//! `generate tests`: a judge's data, as files in a folder.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use checkers_sat::Limit;
use checkers_sat::contest::Form;
use checkers_sat::harness::Test;
use clap::{Args, ValueHint};
use itertools::Itertools;

use super::kattis;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::io::console::{self, StatusLine};
use crate::cli::io::interrupt::Watch;
use crate::cli::text::{counted, printable};

#[derive(Args)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(crate) struct TestsArgs {
    /// The folder for NN-name.in and NN-name.ans; no file is overwritten
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    folder: PathBuf,
    /// The answer is the number of winning kings
    #[arg(long, group = "contest")]
    count: bool,
    /// USACO's symbols and sizes; the answer is a move
    #[arg(long, group = "contest")]
    usaco: bool,
    /// Reconstruction puzzles; the answer is the best one found
    #[arg(long = "reconstruct", alias = "game", group = "contest")]
    game: bool,
    /// Write a Kattis package around the tests, with its validators
    #[arg(long)]
    kattis: bool,
    /// The same seed gives the same files
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub(super) fn run(args: &TestsArgs) -> Outcome {
    let TestsArgs { folder, count, usaco, game, kattis, seed } = args;
    let form = match (count, usaco, game) {
        (true, ..) => Form::Count,
        (_, true, _) => Form::Usaco,
        (.., true) => Form::Game,
        _ => Form::Location,
    };
    let package = kattis.then(|| kattis::files(folder, form)).transpose()?;
    fs::create_dir_all(folder).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => {
            Failure::usage(format_args!("{}: is not a folder", name(folder)))
        }
        _ => Failure::cannot_write(&name(folder), &error),
    })?;
    let data = if *kattis { &folder.join(kattis::TESTS) } else { folder };
    let (status, mut files, mut scores) = (StatusLine::new(), Files::default(), Vec::new());
    for (number, test) in (1..).zip(form.test_set(*seed)) {
        let Test { name, input, answer, score_and_bound, .. } = test?;
        status.show(&format!("{} made", counted(number, "test")));
        let name = format!("{number:02}-{name}");
        files.add(data.join(format!("{name}.in")), input)?;
        files.add(data.join(format!("{name}.ans")), answer)?;
        scores.extend(score_and_bound.map(|(score, bound)| Scored { name, score, bound }));
    }
    drop(status);
    let tests = counted(files.0.len() / 2, "test");
    for (path, text) in package.into_iter().flatten() {
        files.add(folder.join(path), text)?;
    }
    files.write_all_or_none()?;
    console::remark(format_args!("wrote {tests} to {}", name(data)));
    if *game {
        tell_what_is_proved(&scores);
    }
    if *kattis {
        console::remark(format_args!("to finish the package, add {}", kattis::STILL_TO_ADD));
    }
    Ok(())
}

struct Scored {
    name: String,
    score: usize,
    bound: usize,
}

fn tell_what_is_proved(tests: &[Scored]) {
    let open = tests.iter().filter(|test| test.score < test.bound).collect_vec();
    let but = if open.is_empty() { "" } else { ", all but these:" };
    console::remark(format_args!("{} answers are proved optimal{but}", tests.len() - open.len()));
    for Scored { name, score, bound } in open {
        console::remark(format_args!("  {name}: {}, at most {bound}", counted(*score, "move")));
    }
}

fn name(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// The path and the text of each file that is to be written.
#[derive(Default)]
struct Files(Vec<(PathBuf, String)>);

impl Files {
    fn add(&mut self, path: PathBuf, text: String) -> Outcome {
        if path.symlink_metadata().is_ok() {
            let path = name(&path);
            return Err(Failure::usage(format_args!("{path} exists, so nothing was written")));
        }
        self.0.push((path, text));
        Ok(())
    }

    fn write_all_or_none(&self) -> Outcome {
        // Ctrl-C waits for the moment that this takes.
        let _watch = Watch::new(&Limit::none());
        for (done, (path, text)) in self.0.iter().enumerate() {
            if let Err(error) = write_new(path, text) {
                self.0[..done].iter().for_each(|(path, _)| drop(fs::remove_file(path)));
                return Err(Failure::cannot_write(&name(path), &error));
            }
        }
        Ok(())
    }
}

fn write_new(path: &Path, text: &str) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut options = File::options();
    #[cfg(unix)]
    if text.starts_with(kattis::SHEBANG) {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o777);
    }
    options.write(true).create_new(true);
    let mut draft = tempfile::Builder::new().make_in(folder, |path| options.open(path))?;
    draft.as_file_mut().write_all(text.as_bytes())?;
    draft.persist_noclobber(path)?;
    Ok(())
}
