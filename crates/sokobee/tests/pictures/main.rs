//! Pictures of mazes as people have them, read as a user would read them.

mod choices;
mod designs;
mod files;
mod looks;
mod reported;
mod seeded;

use sokobee::format::maze::Unit;
use sokobee::format::{self, Entry, ReadOptions};
use sokobee::{Options, Place};

struct Answer {
    /// None if the maze is unsolvable.
    cells: Option<usize>,
    unit: Option<&'static str>,
    path: Vec<Place>,
}

fn entry(file: &[u8], options: &ReadOptions) -> Entry {
    format::read(file, options).unwrap().next().unwrap().unwrap()
}

fn answer(file: &[u8], options: &ReadOptions) -> Result<Answer, String> {
    let entry = entry(file, options);
    let puzzle = entry.puzzle.as_ref().map_err(ToString::to_string)?;
    let (route, picture) =
        (sokobee::solve(puzzle, &Options::default()).route, entry.picture().unwrap());
    Ok(Answer {
        cells: route.as_ref().map(|route| route.cells()),
        unit: picture.unit().map(Unit::name),
        path: route.map(|route| picture.path(&route)).unwrap_or_default(),
    })
}

/// The cells on the route, with no options given.
fn cells(file: &[u8]) -> Result<Option<usize>, String> {
    answer(file, &ReadOptions::default()).map(|answer| answer.cells)
}

fn refusal(file: &[u8]) -> String {
    cells(file).unwrap_err()
}
