//! The layout of the help. `-h` fits a screen, and `--help` has every option, under headings.

use std::ffi::OsString;

use clap::Command;
use itertools::Itertools;

use super::failure::{Failure, Outcome, Status};
use super::io::console;
use crate::cli::text::quoted;

pub(super) const TEMPLATE: &str = "{about}\n{usage-heading} {usage}\n\n{all-args}{after-help}";

pub(super) const WORD: &str = "help";

/// The main command's options that `-h` has room for.
const MAIN_OPTIONS: [&str; 4] = ["count", "explain", "svg", "backend"];

/// The commands by who uses them. `-h` has room to describe the first two groups, and names the rest.
const GROUPS: [(&str, &[&str]); 4] = [
    ("For contests:", &["longest", "reconstruct", "verify", "stress", "generate"]),
    ("For draughts:", &["solve", "reach", "compose"]),
    ("For draughts programmers:", &["captures", "moves", "perft", "show"]),
    ("For your shell:", &["completions"]),
];

/// Describes the commands of so many `groups`.
fn grouped_commands(program: &Command, groups: usize) -> String {
    let (style, (described, named)) = (program.get_styles().get_header(), GROUPS.split_at(groups));
    let mut lines = Vec::new();
    for (heading, names) in described {
        lines.push(format!("{style}{heading}{style:#}"));
        for command in names.iter().filter_map(|name| program.find_subcommand(name)) {
            let about = command.get_about().map(ToString::to_string).unwrap_or_default();
            lines.push(format!("  {:13}{about}", command.get_name()));
        }
    }
    if !named.is_empty() {
        lines.push(format!(
            "{style}More:{style:#} {}",
            named.iter().flat_map(|group| group.1).join(", ")
        ));
    }
    lines.join("\n")
}

/// Jump-all and all its options come first, and then the other commands.
fn full(program: Command) -> Command {
    let commands = grouped_commands(&program, GROUPS.len());
    let template = format!(
        "{{about}}\n{{usage-heading}} {{usage}}\n\n{{all-args}}\n\n{commands}{{after-help}}"
    );
    program.help_template(template).mut_subcommands(|command| command.hide(true))
}

fn brief(program: Command) -> Command {
    let without_headings = |command: Command| command.mut_args(|arg| arg.help_heading(None));
    let commands = grouped_commands(&program, 2);
    let template = format!(
        "{{about}}\n{{usage-heading}} {{usage}}\n\n{{options}}\n\n{commands}{{after-help}}"
    );
    let main = program.help_template(template).mut_args(|arg| {
        let is_left_out = !MAIN_OPTIONS.contains(&arg.get_id().as_str());
        arg.hide_short_help(is_left_out)
    });
    let mut main = without_headings(main.disable_version_flag(true));
    // A command has no options until it is built.
    main.build();
    main.mut_subcommands(|command| without_headings(command).help_template(TEMPLATE))
}

/// The program's arguments, with `help COMMAND` turned into `COMMAND --help`. As a subcommand it
/// would cost a line of every short help.
pub(super) fn arguments(program: impl FnOnce() -> Command) -> Outcome<Vec<OsString>> {
    let mut words: Vec<_> = std::env::args_os().collect();
    if words.get(1).is_none_or(|word| word != WORD) {
        return Ok(words);
    }
    words.retain(|word| word != WORD);
    let topic = words.get(1).map(|topic| topic.to_string_lossy());
    if let Some(topic) =
        topic.filter(|it| !it.starts_with('-') && program().find_subcommand(&**it).is_none())
    {
        return Err(Failure::usage(format_args!(
            "there is no command {}: `checkers-sat help` lists them (a file named help is `./help`)",
            quoted(&topic)
        )));
    }
    words.push("--help".into());
    Ok(words)
}

/// Answers the `request` for help or for the version, and ends the program.
pub(super) fn give(program: Command, words: &[OsString], request: clap::Error) -> ! {
    let is_brief = words.iter().any(|word| word == "-h");
    let laid_out =
        if is_brief { brief(program) } else { full(program) }.try_get_matches_from(words).err();
    laid_out.filter(|help| help.kind() == request.kind()).unwrap_or(request).exit()
}

/// For a command that was given no input, and would otherwise wait for someone to type it.
pub(super) fn in_place_of_waiting(program: Command, subcommand: &str) -> Outcome {
    let program = brief(program);
    let mut command = program.find_subcommand(subcommand).unwrap_or(&program).clone();
    console::print(command.render_help())?;
    Err(Failure::Reported(Status::BadInput))
}
