//! `sokobee judge`.

use std::io;

use sokobee::format::ReadError;

use crate::args::{JudgeArgs, thread_count};
use crate::exit::{Exit, Failure};
use crate::input;
use crate::wording::with_flags;

pub fn judge(args: JudgeArgs) -> Result<Exit, Failure> {
    if args.file.is_dir() {
        return Err(Failure::with_file(&args.file, "judge takes one file, not a folder"));
    }
    let file =
        input::open_to_read(&args.file).map_err(|error| Failure::with_file(&args.file, error))?;
    match sokobee::judge_file(args.contest, &file, thread_count(args.threads), &mut io::stdout()) {
        Ok(()) => Ok(Exit::Solved),
        Err(ReadError::Io(error)) => Err(error.into()),
        Err(error) if input::is_stdin(&args.file) => Err(Failure::Message(with_flags(error))),
        Err(error) => Err(Failure::with_file(&args.file, error)),
    }
}
