//! `sokobee solve`.

use std::sync::Arc;

use sokobee::{Journal, Outcome, hint};

use super::batch::{self, Answer};
use crate::args::SolveArgs;
use crate::exit::{Exit, Failure};
use crate::input::Input;

pub fn solve(args: SolveArgs) -> Result<Exit, Failure> {
    let input = Input::new(args.files, args.input);
    let Some(path) = args.journal else {
        return batch::run(&input, input.items(), &args.search, move |_entry, puzzle, options| {
            match args.after.as_ref().map(|moves| hint(puzzle, moves, options)) {
                None => sokobee::solve(puzzle, options).into(),
                Some(Ok(hint)) => {
                    let answer = Answer::from(hint.outcome.clone());
                    Answer { hint: Some(Box::new(hint)), ..answer }
                }
                Some(Err(error)) => Outcome::from(&error).into(),
            }
        });
    };
    let journal = Arc::new(Journal::open(&path).map_err(|error| Failure::with_file(&path, error))?);
    let keeper = journal.clone();
    let exit = batch::run(&input, input.items(), &args.search, move |_entry, puzzle, options| {
        keeper.solve(puzzle, options).into()
    })?;
    journal.fault().map_or(Ok(exit), |fault| Err(Failure::with_file(&path, fault)))
}
