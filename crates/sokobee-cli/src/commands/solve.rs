//! `sokobee solve`.

use std::path::PathBuf;
use std::sync::Arc;

use sokobee::{Journal, Outcome, hint};

use super::batch::{self, Answer};
use crate::args::{SolveArgs, moves_file};
use crate::exit::{Exit, Failure};
use crate::input::Input;

pub fn solve(args: SolveArgs) -> Result<Exit, Failure> {
    let mut companions = moves_file(&args.after);
    companions.extend(args.journal.clone());
    let input = Input::new(args.files, companions, args.input);
    let open =
        |path: &PathBuf| Journal::open(path).map_err(|error| Failure::with_file(path, error));
    let journal = args.journal.as_ref().map(open).transpose()?.map(Arc::new);
    let keeper = journal.clone();
    let exit =
        batch::run(&input, input.items(), &args.search, move |_entry, puzzle, options| {
            match (&args.after, &keeper) {
                (None, None) => sokobee::solve(puzzle, options).into(),
                (None, Some(journal)) => journal.solve(puzzle, options).into(),
                (Some(moves), _) => match hint(puzzle, &moves.steps, options) {
                    Ok(hint) => {
                        let answer = Answer::from(hint.outcome.clone());
                        Answer { hint: Some(Box::new(hint)), ..answer }
                    }
                    Err(error) => Outcome::from(&error).into(),
                },
            }
        })?;
    let fault = args.journal.zip(journal.and_then(|journal| journal.fault()));
    fault.map_or(Ok(exit), |(path, fault)| Err(Failure::with_file(&path, fault)))
}
