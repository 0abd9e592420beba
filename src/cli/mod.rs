//! The program. Only this module prints or decides an exit code.

mod args;
mod best;
mod commands;
mod conflict;
mod draughts;
mod export;
mod failure;
mod help;
mod io;
mod pipeline;
mod suggest;
mod text;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::commands::{Cli, dispatch};
use self::failure::{Failure, Outcome, Status};
use self::io::console;

pub(crate) fn run() -> ExitCode {
    let status = match parse().and_then(|cli| dispatch(&cli)) {
        Ok(()) | Err(Failure::ClosedPipe) => return ExitCode::SUCCESS,
        Err(Failure::Reported(status)) => status,
        Err(Failure::Error(status, message)) => {
            console::remark(format_args!("error: {message}"));
            status
        }
    };
    if let Some(command) = suggest::misspelt_command(&Cli::command()) {
        console::remark(format_args!("tip: did you mean `checkers-sat {command}`?"));
    }
    status.code().into()
}

fn parse() -> Outcome<Cli> {
    let words = help::arguments(Cli::command)?;
    let cli = Cli::try_parse_from(&words).map_err(|error| {
        if !error.use_stderr() {
            help::give(Cli::command(), &words, error);
        }
        // If standard error fails, there is nowhere left to say so.
        let _ = conflict::only_as_typed(error, &words).print();
        Failure::Reported(Status::BadInput)
    })?;
    suggest::check_command_comes_first(&cli.board.inputs, Cli::command)?;
    Ok(cli)
}
