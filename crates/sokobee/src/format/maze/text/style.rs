//! Telling a drawing's style, and a maze from a Sokoban level, by the symbols that it uses.

use super::locate;
use super::sheet::{Sheet, tidy};
use super::symbols::*;
use crate::format::InputError;
use crate::format::maze::ends::Request;

/// How much of a text is looked at.
const SAMPLE: usize = 64 << 10;
/// The fewest lines that a drawing needs to be known by its walls alone.
const FEWEST_LINES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    Block { wall: u8 },
    Wall,
    Hex,
    Honeycomb,
}

/// How often each symbol occurs in the first lines.
pub(super) struct Census([usize; 128]);

impl Census {
    /// Counts the symbols, leaving out indentation.
    pub fn of<'a>(lines: impl Iterator<Item = &'a [u8]>) -> Self {
        let mut counts = [0; 128];
        let mut counted = 0;
        for (row, line) in lines.map(<[u8]>::trim_ascii_start).enumerate() {
            if counted >= SAMPLE && row >= FEWEST_LINES {
                break;
            }
            let line = &line[..line.len().min(SAMPLE)];
            line.iter().for_each(|&symbol| counts[usize::from(symbol)] += 1);
            counted += line.len();
        }
        Self(counts)
    }

    pub fn count(&self, symbols: Symbols) -> usize {
        (0..).zip(self.0).filter(|&(symbol, _)| symbols.has(symbol)).map(|(_, count)| count).sum()
    }

    pub fn has(&self, symbols: Symbols) -> bool {
        self.count(symbols) > 0
    }

    /// The style of most of the strokes, so that a stray one is reported in its place.
    pub fn style(&self) -> Result<Style, InputError> {
        let [dashes, bars, posts, slashes, underscores] =
            [DASHES, BARS, POSTS, SLASHES, UNDERSCORE].map(|symbols| self.count(symbols));
        let wall = BLOCKS.into_iter().find(|&wall| self.has(Symbols::of(&[wall])));
        let blocks = wall.map_or(0, |wall| self.count(Symbols::of(&[wall])));
        let unread = |name| Err(InputError::new(format!("{name} is not a style that can be read")));
        match wall {
            Some(wall) if blocks > dashes + bars + slashes + underscores => {
                Ok(Style::Block { wall })
            }
            _ if slashes > bars && underscores > dashes + bars => Ok(Style::Hex),
            _ if slashes > bars && dashes > bars && posts > 0 => Ok(Style::Honeycomb),
            _ if slashes > dashes + underscores => unread("a maze of slanted or pointed cells"),
            _ if underscores > dashes && bars > 0 => unread("a maze of underscores and bars"),
            _ if dashes > 0 && bars > 0 || self.has(BOX_LINES) => Ok(Style::Wall),
            Some(wall) => Ok(Style::Block { wall }),
            None => Err(InputError::new(
                "the style of this drawing is unknown: walls are drawn with #, full blocks, \
                 + - |, box-drawing characters or / \\ _",
            )),
        }
    }
}

/// Whether `text`, a whole file or its first 64 KiB, looks like a maze and not a Sokoban level.
/// A maze that is faulty, or in a style that cannot be read, counts: reading it names the cause.
pub fn recognise(text: &str) -> bool {
    let text = tidy(&text[..text.floor_char_boundary(SAMPLE)]);
    let sheet = Sheet::new(&text);
    let runs = locate::runs(&sheet);
    let drawn = runs.iter().filter(|run| run.len() > 1).flat_map(Clone::clone);
    let census = Census::of(drawn.map(|row| sheet.line(row)));
    let is_marked = census.has(STARTS) && census.has(GOALS);
    // A board with its rows joined by bars takes a single line.
    let has_pieces = |line: &[u8]| line.contains(&b'$') && line.contains(&b'#');
    let is_lettered_box = census.has(Symbols::of(b"B")) && !census.has(Symbols::of(b"A"));
    if census.has(Symbols::of(b"@$&pPb")) || is_lettered_box || sheet.lines().any(has_pieces) {
        return false;
    }
    // No level of Sokoban is so large that a sample of it shows no box.
    let is_vast = text.len() > SAMPLE / 2 && runs.len() == 1 && runs[0].end + 1 >= sheet.height();
    let is_tall = runs.iter().any(|run| run.len() >= FEWEST_LINES);
    let census =
        if is_vast { Census::of(runs[0].clone().map(|row| sheet.line(row))) } else { census };
    match census.style() {
        Ok(Style::Block { wall }) => {
            let others = Symbols::of(&[wall]).and(BLANK).and(MARKERS).complement();
            let is_bare = !census.has(others) || !census.has(others.without(DOT).and(BLANK));
            // Dots and stars among spaces are goals and boxes, unless they lead from gap to gap.
            let is_solved = || {
                !census.has(others.without(TRACES))
                    && super::read(text.to_string(), Request { from: None, to: None }).is_ok()
            };
            is_marked || is_vast || is_tall && (is_bare && wall != b'*' || is_solved())
        }
        Ok(_) => is_tall || is_vast || census.has(BOX_LINES),
        Err(_) => is_tall && census.has(SLASHES.and(BARS)),
    }
}
