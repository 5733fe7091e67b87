//! Mazes drawn in text or as pictures.
//!
//! Every reader first turns its input into bitmaps and then works on 64 cells at a time. Block
//! drawings and pictures, whose walls fill cells, go on through `field`. Wall and hex drawings,
//! whose walls stand between cells, go on through `text::rooms`.
//!
//! ```
//! let text = "+--+--+\n S    |\n+--+  +\n|G    |\n+--+--+\n";
//! assert!(sokobee::format::maze::recognise(text));
//! let (maze, _drawing) = sokobee::format::maze::read_text(text.into(), None, None)?;
//! assert_eq!((maze.rows(), maze.columns()), (2, 2));
//! # Ok::<(), sokobee::format::InputError>(())
//! ```

mod bays;
mod bitmap;
mod drawing;
mod ends;
mod field;
mod outline;
mod picture;
mod stated;
mod stride;
mod text;

pub use drawing::Drawing;
pub use picture::{Picture, is_picture};
pub use text::{Glyph, Role, recognise};

use super::{InputError, Legend};
use crate::grid::Place;
use crate::puzzle::Maze;
use drawing::Original;
use ends::Request;

/// Reads a maze drawn in text. `from` and `to` are cells, and override the drawing's own ends.
pub fn read_text(
    text: String,
    from: Option<Place>,
    to: Option<Place>,
) -> Result<(Maze, Drawing), InputError> {
    read_text_with(text, from, to, &Legend::default())
}

/// As [`read_text`], where `legend` says what some of the symbols mean.
pub fn read_text_with(
    text: String,
    from: Option<Place>,
    to: Option<Place>,
    legend: &Legend,
) -> Result<(Maze, Drawing), InputError> {
    let (maze, text) = stated::read(text, Request { from, to }, legend)?;
    Ok((maze, Drawing(text.map(|text| Original::Text(Box::new(text))))))
}

/// What was odd about a drawing but did not stop the reading.
pub(super) fn warnings(drawing: &Drawing) -> Vec<String> {
    match &drawing.0 {
        Some(Original::Text(text)) => text.warning.iter().map(ToString::to_string).collect(),
        _ => Vec::new(),
    }
}

/// Reads a PNG or JPEG picture of a maze. `from` and `to` are pixels, and override its own ends.
pub fn read_picture(
    bytes: Vec<u8>,
    from: Option<Place>,
    to: Option<Place>,
) -> Result<(Maze, Drawing), InputError> {
    let (maze, picture) = picture::read(bytes, Request { from, to })?;
    Ok((maze, Drawing(Some(Original::Picture(picture)))))
}
