//! The `checkers-sat` program. It is a client of the library's public interface.

mod cli;
// The program words its messages as the library does.
#[expect(dead_code, reason = "it has no list to put into words")]
#[path = "support/text.rs"]
mod text;

fn main() -> std::process::ExitCode {
    cli::run()
}
