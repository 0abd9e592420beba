//! The `checkers-sat` program.

fn main() -> std::process::ExitCode {
    checkers_sat::run_command_line()
}
