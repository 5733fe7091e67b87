//! The `sokobee` program.

fn main() -> std::process::ExitCode {
    sokobee_cli::run(std::env::args_os()).into()
}
