//! Mazes drawn in text: find the drawing, tell its style, and hand it to that style's reader.

mod block;
mod hex;
mod locate;
mod markers;
mod marking;
mod rooms;
mod sheet;
mod style;
mod symbols;
mod wall;

pub use marking::{Glyph, Role};
pub use style::recognise;

use std::borrow::Cow;
use std::ops::Range;

use super::ends::Request;
use crate::format::InputError;
use crate::grid::Place;
use crate::puzzle::Maze;
use sheet::Sheet;
use style::{Census, Style};

/// A text, and where the cells of its maze are in it.
#[derive(Clone, Debug)]
pub(super) struct Text {
    text: String,
    /// The lines that hold the drawing, and the longest one's length.
    lines: Range<usize>,
    width: usize,
    plan: Plan,
    start: Place,
    goals: Vec<Place>,
    goal_letter: char,
}

#[derive(Clone, Copy, Debug)]
enum Plan {
    Block(block::Blocks),
    Wall(wall::Frame),
    Hex(hex::Comb),
}

pub(super) fn read(text: String, request: Request) -> Result<(Maze, Option<Text>), InputError> {
    let text = match sheet::tidy(&text) {
        Cow::Borrowed(same) if same.len() == text.len() => text,
        tidied => tidied.into_owned(),
    };
    let mut sheet = Sheet::new(&text);
    locate::isolate(&mut sheet)?;
    let census = Census::of(sheet.lines());
    let (maze, plan) = match census.style()? {
        Style::Block { wall } => {
            block::read(&sheet, &census, wall, request).map(|(maze, at)| (maze, Plan::Block(at)))?
        }
        Style::Wall => wall::read(&sheet, &census, request).map(|(maze, at)| (maze, Plan::Wall(at)))?,
        Style::Hex => hex::read(&sheet, request).map(|(maze, at)| (maze, Plan::Hex(at)))?,
        Style::Honeycomb => return Ok((honeycomb(&sheet, request)?, None)),
    };
    let (lines, width) = (sheet.skipped..sheet.skipped + sheet.height(), sheet.width());
    let is_used = |&letter: &u8| census.has(symbols::Symbols::of(&[letter]));
    let goal_letter = b"TE".iter().copied().find(is_used).unwrap_or(b'G').into();
    let (start, goals) = (maze.start(), maze.goals().collect());
    Ok((maze, Some(Text { text, lines, width, plan, start, goals, goal_letter })))
}

fn honeycomb(_sheet: &Sheet, _request: Request) -> Result<Maze, InputError> {
    Err(InputError::new("a honeycomb needs its count lines for now"))
}
