//! `sokobee solve`.

use sokobee::{Outcome, hint};

use super::batch::{self, Answer};
use crate::args::SolveArgs;
use crate::exit::{Exit, Failure};
use crate::input::Input;

pub fn solve(args: SolveArgs) -> Result<Exit, Failure> {
    let input = Input::new(args.files, args.input);
    batch::run(&input, input.items(), &args.search, move |_entry, puzzle, options| {
        match &args.after {
            None => Answer::from(sokobee::solve(puzzle, options)),
            Some(moves) => match hint(puzzle, moves, options) {
                Ok(hint) => {
                    let answer = Answer::from(hint.outcome.clone());
                    Answer { hint: Some(Box::new(hint)), ..answer }
                }
                Err(error) => Outcome::from(&error).into(),
            },
        }
    })
}
