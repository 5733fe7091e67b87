//! Lists of moves as text.

use super::InputError;
use crate::grid::Direction;

/// A solution or saved game as a file holds it. It may be unfinished or wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredMoves {
    /// The line above it, such as `Solution`.
    pub title: Option<String>,
    /// The line of the file where it starts, counted from 1.
    pub line: usize,
    /// Its lines as they are written.
    pub text: String,
    /// The lines of text that follow it.
    pub notes: Vec<String>,
}

impl StoredMoves {
    /// Whether it pulls boxes from the goals back to the start, which cannot be replayed.
    pub fn is_reverse(&self) -> bool {
        self.text.trim_start().starts_with('[')
    }

    /// The steps, or the place in the file of what is not a move.
    pub fn directions(&self) -> Result<Vec<Direction>, InputError> {
        parse_moves(&self.text)
    }
}

/// Reads moves.
pub fn parse_moves(_text: &str) -> Result<Vec<Direction>, InputError> {
    Err(InputError::new("not supported yet"))
}
