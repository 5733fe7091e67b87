//! The maze readers, against mazes that are generated here and searched by another library.

mod alphabets;
mod faults;
mod generated;
mod pictures;
mod reported;
mod samples;
mod text;

use sokobee::format::maze::read_text;
use sokobee::format::{InputError, ReadOptions, read};
use sokobee::{Maze, Options, Place, Puzzle, Route};

fn route(maze: Maze) -> Option<Route> {
    sokobee::solve(&Puzzle::Maze(maze), &Options::default()).route
}

/// The number of cells on a shortest route.
fn cells<T>(read: Result<(Maze, T), InputError>) -> Result<Option<usize>, String> {
    let (maze, _) = read.map_err(|error| error.to_string())?;
    Ok(route(maze).map(|route| route.cells()))
}

fn text_cells(text: &str) -> Result<Option<usize>, String> {
    cells(read_text(text.into(), None, None))
}

/// The moves of a shortest route through a file whose format its content has to tell.
fn moves_with(bytes: &[u8], options: &ReadOptions) -> Result<Option<usize>, String> {
    let entry = read(bytes, options).unwrap().next().unwrap().map_err(|error| error.to_string())?;
    match entry.puzzle.map_err(|error| error.to_string())? {
        Puzzle::Maze(maze) => Ok(route(maze).map(|route| route.cells() - 1)),
        other => panic!("not a maze: {other:?}"),
    }
}

/// The drawing with its route written in.
fn solved(text: &str) -> String {
    let (maze, drawing) = read_text(text.into(), None, None).unwrap();
    let lines = drawing.marked_text(route(maze).as_ref()).unwrap();
    assert_eq!(drawing.text_size().unwrap().0, lines.len());
    lines.iter().flat_map(|line| line.iter().map(|glyph| glyph.symbol).chain(['\n'])).collect()
}

/// A place counted from 1.
fn at(row: usize, column: usize) -> Option<Place> {
    Some(Place::new(row - 1, column - 1))
}
