//! Mazes drawn in text or as pictures.

mod drawing;

pub use drawing::{Drawing, Glyph, Picture, Role};

use super::InputError;
use crate::grid::Place;
use crate::puzzle::Maze;

/// Whether a file that starts with `head` is a picture.
pub fn is_picture(head: &[u8]) -> bool {
    head.starts_with(b"\x89PNG") || head.starts_with(b"\xff\xd8\xff")
}

/// Whether `text`, a whole file or its first 64 KiB, looks like a maze and not a Sokoban level.
pub fn recognise(_text: &str) -> bool {
    false
}

/// Reads a maze drawn in text. `from` and `to` are cells, and override the drawing's own ends.
pub fn read_text(
    _text: String,
    _from: Option<Place>,
    _to: Option<Place>,
) -> Result<(Maze, Drawing), InputError> {
    Err(InputError::new("text mazes are not supported yet"))
}

/// Reads a PNG or JPEG picture of a maze. `from` and `to` are pixels.
pub fn read_picture(
    _bytes: Vec<u8>,
    _from: Option<Place>,
    _to: Option<Place>,
) -> Result<(Maze, Drawing), InputError> {
    Err(InputError::new("pictures are not supported yet"))
}
