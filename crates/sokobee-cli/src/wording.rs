//! Words for the shell: the library's options as flags, and commands to type.

use std::ffi::OsString;
use std::fmt::Display;
use std::path::Path;

use clap::CommandFactory;

use crate::args::Cli;

/// A message of the library, with the options that it names as flags.
pub fn with_flags(message: impl Display) -> String {
    sokobee::spell_options(&message.to_string(), |name, value| match value {
        Some(value) => format!("--{name} {}", quoted(value)),
        None => format!("--{name}"),
    })
}

/// The command that was probably meant by `args` that name a file but no command.
pub fn missing_solve(args: &[OsString]) -> Option<String> {
    let args = args.get(1..)?;
    let cli = Cli::command();
    let is_file = |arg: &OsString| {
        let is_flag = arg.as_encoded_bytes().starts_with(b"-");
        arg == "-" || !is_flag && (Path::new(arg).exists() || Path::new(arg).extension().is_some())
    };
    let has_command = args.iter().any(|arg| arg == "help" || cli.find_subcommand(arg).is_some());
    (!has_command && args.iter().any(is_file)).then(|| {
        let words: Vec<_> = args.iter().map(|arg| quoted(&arg.to_string_lossy())).collect();
        format!("sokobee solve {}", words.join(" "))
    })
}

/// One word for a POSIX shell.
fn quoted(word: &str) -> String {
    let is_plain = |symbol: char| symbol.is_alphanumeric() || "-_=,./:@+%".contains(symbol);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_owned();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}

#[cfg(test)]
mod tests {
    use super::with_flags;

    #[test]
    fn options_become_flags() {
        assert_eq!(
            with_flags(
                "`from=ROW,COL`, `to`, `unit=pixel`, `legend=wall=1,box=*`, `other` and '`'"
            ),
            "--from ROW,COL, --to, --unit pixel, --legend 'wall=1,box=*', `other` and '`'"
        );
    }
}
