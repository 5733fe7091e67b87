//! One puzzle of an input, with everything that the input says about it.

use super::maze::Drawing;
use super::{InputError, StoredMoves};
use crate::puzzle::Puzzle;

/// A puzzle as it was read. A bad one keeps its number, so that the others keep theirs.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its place in the input, counted from 1.
    pub number: usize,
    /// Its name, free of control characters.
    pub title: Option<String>,
    /// Who made it, free of control characters.
    pub author: Option<String>,
    /// The other lines of text that belong to it.
    pub notes: Vec<String>,
    /// The puzzle, or why there is none.
    pub puzzle: Result<Puzzle, InputError>,
    /// What was odd but did not stop the reading.
    pub warnings: Vec<String>,
    /// The solutions and saved games that follow it.
    pub stored: Vec<StoredMoves>,
    /// For a maze, the text or picture that it came from.
    pub drawing: Option<Drawing>,
}

impl Entry {
    /// An entry with nothing but a number and a puzzle.
    pub fn new(number: usize, puzzle: Result<Puzzle, InputError>) -> Self {
        Self {
            number,
            title: None,
            author: None,
            notes: Vec::new(),
            puzzle,
            warnings: Vec::new(),
            stored: Vec::new(),
            drawing: None,
        }
    }
}
