//! Puzzles and their solutions as terminal text, SVG, PNG, and a page that replays them.

use crate::format::maze::Drawing;
use crate::puzzle::{Outcome, Puzzle};

/// Why there is no picture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    /// This kind of picture cannot be made yet.
    #[error("pictures are not supported yet")]
    Unsupported,
}

/// Whether terminal text carries ANSI colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// Plain text, for pipes and `NO_COLOR`.
    Off,
    /// Coloured text.
    On,
}

/// A puzzle and whatever else is known that belongs in its picture.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    puzzle: &'a Puzzle,
    outcome: Option<&'a Outcome>,
    title: Option<&'a str>,
}

impl<'a> Scene<'a> {
    /// The puzzle as it starts.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, outcome: None, title: None }
    }

    /// Adds the answer to this puzzle.
    pub fn with_outcome(self, outcome: &'a Outcome) -> Self {
        Self { outcome: Some(outcome), ..self }
    }

    /// Adds the text or picture that a maze came from.
    pub fn with_drawing(self, _drawing: Option<&'a Drawing>) -> Self {
        self
    }

    /// Adds a title.
    pub fn with_title(self, title: Option<&'a str>) -> Self {
        Self { title, ..self }
    }

    /// Lines for a terminal, each ending in a newline, or one line if the board is too large.
    pub fn text(&self, _colour: Colour) -> String {
        let _ = (self.puzzle, self.outcome, self.title);
        format!("{}\n", DrawError::Unsupported)
    }

    /// An SVG document.
    pub fn svg(&self) -> Result<String, DrawError> {
        Err(DrawError::Unsupported)
    }

    /// The bytes of a PNG file.
    pub fn png(&self) -> Result<Vec<u8>, DrawError> {
        Err(DrawError::Unsupported)
    }
}

/// One HTML page that lists puzzles and replays their solutions. It keeps no scene.
pub struct Page {}

impl Page {
    /// An empty page under a heading.
    pub fn new(_title: &str) -> Self {
        Self {}
    }

    /// Lists a puzzle under its number in the collection, with its notes.
    pub fn add(&mut self, _number: usize, _scene: &Scene, _notes: Option<&str>) {}

    /// Lists input that was not a puzzle, with the cause.
    pub fn add_invalid(&mut self, _number: usize, _title: Option<&str>, _cause: &str) {}

    /// The whole page.
    pub fn html(&self) -> String {
        DrawError::Unsupported.to_string()
    }
}
