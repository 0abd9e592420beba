//! The program. Only this module prints or decides an exit code.

mod args;
mod batch;
mod board;
mod completions;
mod console;
mod export;
mod failure;
mod game;
mod generate;
mod input;
mod interrupt;
mod json;
mod output;
mod verify;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::args::{Cli, Command};
use self::failure::{Failure, Outcome, Status};

/// The entry point of the `checkers-sat` program. It is not part of the library's interface.
pub fn run_command_line() -> ExitCode {
    match dispatch(&Cli::parse()) {
        Ok(()) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(Failure::Reported(status)) => status.code().into(),
        Err(Failure::Error(status, message)) => {
            console::remark(format_args!("error: {message}"));
            status.code().into()
        }
    }
}

fn dispatch(cli: &Cli) -> Outcome {
    let waits_for_typing = |inputs: &[_]| inputs.is_empty() && io::stdin().is_terminal();
    match &cli.command {
        None if waits_for_typing(&cli.board.inputs) => show_help(None),
        None => board::run(&cli.board),
        Some(Command::Reconstruct(args)) if waits_for_typing(&args.inputs) => {
            show_help(Some("reconstruct"))
        }
        Some(Command::Reconstruct(args)) => game::run(args),
        Some(Command::Verify(args)) => verify::run(args),
        Some(Command::Generate(what)) => generate::run(what),
        Some(Command::Completions { shell }) => console::print(completions::script(*shell)),
    }
}

fn show_help(subcommand: Option<&str>) -> Outcome {
    let mut command = Cli::command();
    command.build();
    let mut command =
        subcommand.and_then(|name| command.find_subcommand(name)).unwrap_or(&command).clone();
    console::print(command.render_help())?;
    Err(Failure::Reported(Status::BadInput))
}
