//! Mazes drawn in text: find the drawing, tell its style, and hand it to that style's reader.

mod alphabet;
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
mod table;
mod underscores;
mod wall;

pub use marking::{Glyph, Role};
pub use style::recognise;

use std::borrow::Cow;
use std::ops::Range;

use super::ends::Request;
use crate::format::contest::bare_honeycomb;
use crate::format::{InputError, Legend};
use crate::grid::Place;
use crate::puzzle::Maze;
use sheet::Sheet;
use style::{Census, Style};
use symbols::{BOX_LINES, Symbols};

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

pub(super) fn read(
    text: String,
    request: Request,
    legend: &Legend,
) -> Result<(Maze, Option<Text>), InputError> {
    let text = match sheet::tidy(&text)? {
        Cow::Borrowed(same) if same.len() == text.len() => text,
        tidied => tidied.into_owned(),
    };
    let mut sheet = Sheet::new(&text, legend);
    locate::isolate(&mut sheet)?;
    let census = Census::of(sheet.lines());
    let has_blocks = sheet.legend.walls.without(BOX_LINES) != Symbols::NONE;
    let (maze, plan) = match if has_blocks { Style::Block } else { census.style()? } {
        Style::Block => {
            block::read(&sheet, &census, request).map(|it| (it.0, Plan::Block(it.1)))?
        }
        Style::Wall => wall::read(&sheet, &census, request).map(|it| (it.0, Plan::Wall(it.1)))?,
        Style::Hex => hex::read(&sheet, &census, request).map(|it| (it.0, Plan::Hex(it.1)))?,
        Style::Honeycomb => return Ok((honeycomb(&sheet, request)?, None)),
        Style::Underscores => {
            let fold = |line: usize| sheet.skipped + line.div_ceil(2);
            return read(underscores::unfold(&sheet)?, request, legend)
                .map_err(|error| InputError { line: error.line.map(fold), ..error });
        }
    };
    let (lines, width) = (sheet.skipped..sheet.skipped + sheet.height(), sheet.width());
    let is_used = |&letter: &u8| census.has(Symbols::of(&[letter]));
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
