//! The `checkers-sat` program. It is a client of the library's public interface.

mod cli;

fn main() -> std::process::ExitCode {
    cli::run()
}
