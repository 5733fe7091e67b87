//! The user's own text or picture, kept so that a route can be drawn into it.

use crate::format::InputError;
use crate::puzzle::Route;

/// A maze as its author drew it, in text or as a picture. A bare honeycomb has neither.
#[derive(Clone, Debug)]
pub struct Drawing(Option<Picture>);

/// What a character of a marked drawing stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A wall or a post.
    Wall,
    /// Open space off the route.
    Floor,
    /// A step of the route.
    Route,
    /// The start.
    Start,
    /// A goal.
    Goal,
}

/// One character of a marked drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    /// What to print: never a control character, and plain enough to read without colour.
    pub symbol: char,
    /// What it stands for.
    pub role: Role,
}

/// A picture as it was read. Each cell of its maze is one pixel, so a route's places are pixels.
#[derive(Clone, Debug)]
pub struct Picture {
    encoded: Vec<u8>,
    width: usize,
    height: usize,
}

impl Drawing {
    /// The lines and columns of [`Drawing::marked_text`], without the cost of making it.
    pub fn text_size(&self) -> Option<(usize, usize)> {
        None
    }

    /// The lines of a text drawing, with its ends and `route` written in.
    pub fn marked_text(&self, _route: Option<&Route>) -> Option<Vec<Vec<Glyph>>> {
        None
    }

    /// The picture, if the maze came as one.
    pub fn picture(&self) -> Option<&Picture> {
        self.0.as_ref()
    }
}

impl Picture {
    /// The width in pixels.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The file's bytes.
    pub fn encoded(&self) -> &[u8] {
        &self.encoded
    }

    /// `image/png` or `image/jpeg`.
    pub fn media_type(&self) -> &'static str {
        if self.encoded.starts_with(b"\x89PNG") { "image/png" } else { "image/jpeg" }
    }

    /// Decodes the picture again, laid on white: three bytes a pixel, row by row.
    pub fn rgb(&self) -> Result<Vec<u8>, InputError> {
        Err(InputError::new("pictures are not supported yet"))
    }
}
