//! Hints for common mistakes in the program's command line, such as `a.out` for `./a.out`.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use clap::{Args, Command};
use itertools::Itertools;

use super::args::StressArgs;
use crate::cli::text::{printable, quoted};

/// A program that has passed was evidently the one meant, but a stray flag still had no effect.
pub(super) fn about(command: &[OsString], has_passed: bool) -> impl Iterator<Item = String> {
    let name = command.first().filter(|_| !has_passed).map(|name| name.to_string_lossy());
    let misnamed = name.and_then(|name| lacks_its_folder(&name).or_else(|| is_one_string(&name)));
    misnamed.into_iter().chain(stray_flags(command))
}

fn lacks_its_folder(name: &str) -> Option<String> {
    (!name.contains('/') && Path::new(name).is_file()).then(|| {
        let meant = quoted(&format!("./{name}"));
        format!("{} is looked up on PATH; for the file in this folder, write {meant}", quoted(name))
    })
}

fn is_one_string(name: &str) -> Option<String> {
    (name.contains(char::is_whitespace) && !Path::new(name).exists()).then(|| {
        let needs_shell = name.contains(['|', '&', ';', '<', '>', '$']);
        let words = match shlex::try_quote(name) {
            Ok(script) if needs_shell => format!("sh -c {script}"),
            _ => name.to_owned(),
        };
        let words = printable(&words);
        format!("the command is one quoted string, and no shell splits it; write `-- {words}`")
    })
}

/// A flag that `stress` was given too is taken to be meant for the program.
fn stray_flags(command: &[OsString]) -> Vec<String> {
    let typed = env::args_os().collect_vec();
    let (own, passed_on) = typed.split_at(typed.len().saturating_sub(command.len()));
    let has = |words: &[OsString], flag: &str| {
        words.iter().any(|word| word.to_string_lossy().split('=').next() == Some(flag))
    };
    let options = StressArgs::augment_args(Command::new("stress"));
    let flags = options.get_arguments().filter_map(|arg| Some(format!("--{}", arg.get_long()?)));
    let stray = flags.filter(|flag| has(passed_on, flag) && !has(own, flag));
    stray
        .map(|flag| format!("{flag} went to the program; if it is meant for stress, put it first"))
        .collect()
}
