//! Mazes drawn in text: find the drawing, tell its style, and hand it to that style's reader.

mod block;
mod frame;
mod hex;
mod locate;
mod markers;
mod marking;
mod narrowing;
mod rooms;
mod ruling;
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
use crate::format::contest::bare_honeycomb;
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
    Wall(frame::Frame),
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
        Style::Wall => {
            wall::read(&sheet, &census, request).map(|(maze, at)| (maze, Plan::Wall(at)))?
        }
        Style::Hex => hex::read(&sheet, request).map(|(maze, at)| (maze, Plan::Hex(at)))?,
        Style::Honeycomb => return Ok((honeycomb(&sheet, request)?, None)),
    };
    let (lines, width) = (sheet.skipped..sheet.skipped + sheet.height(), sheet.width());
    let is_used = |&letter: &u8| census.has(symbols::Symbols::of(&[letter]));
    let goal_letter = b"TE".iter().copied().find(is_used).unwrap_or(b'G').into();
    let (start, goals) = (maze.start(), maze.goals().collect());
    Ok((maze, Some(Text { text, lines, width, plan, start, goals, goal_letter })))
}

/// Hands the drawing to the contest's reader, without its indentation.
fn honeycomb(sheet: &Sheet, request: Request) -> Result<Maze, InputError> {
    let indents = sheet.lines().map(|line| line.len() - line.trim_ascii_start().len());
    let indent = indents.min().unwrap_or(0);
    let lines: Vec<&str> =
        sheet.originals().map(|line| line.get(indent..).unwrap_or(line)).collect();
    bare_honeycomb(&lines.join("\n"), request.from, request.to).map_err(|error| InputError {
        line: error.line.map(|line| line + sheet.skipped),
        column: error.column.map(|column| column + indent),
        ..error
    })
}
