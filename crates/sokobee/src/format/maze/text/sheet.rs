//! Text as lines of one byte a character, and bitmaps of where its symbols are.

use std::{borrow::Cow, ops::Range};

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u8x64};
use fearless_simd_macros::simd;

use super::narrowing::{narrow_all, padded};
use super::symbols::{GOALS, SPARES, STARTS, Symbols, UNKNOWN, narrow};
use super::{Bitmap, InputError, Legend, Place, limits};
use crate::{format::maze::bitmap::low_bits, puzzle::Tile};

/// How much of a text tells what it is.
pub(super) const SAMPLE: usize = 64 << 10;

/// The user's legend, in the symbols of one sheet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Key {
    pub walls: Symbols,
    pub floors: Symbols,
    /// What marks a start and a goal: the usual letters, unless others are `named`.
    pub ends: [Symbols; 2],
    pub named: Symbols,
    pub open_margin: Option<bool>,
}

/// Places on a sheet count lines from the first one kept, and columns in characters.
pub(super) struct Sheet<'a> {
    text: &'a str,
    symbols: Cow<'a, [u8]>,
    /// The characters that the spare symbols stand for.
    spares: Vec<char>,
    pub legend: Key,
    /// Each line within `symbols`, without its trailing blanks.
    lines: Vec<Range<usize>>,
    /// How many lines of the text come before the first one kept.
    pub skipped: usize,
}

impl<'a> Sheet<'a> {
    /// Keeps at most one line more than the limit, which is enough for `isolate` to refuse it.
    pub fn new(text: &'a str, legend: &Legend) -> Self {
        let mut spares = Vec::new();
        let is_plain =
            |byte: u8| (byte.wrapping_sub(b' ') < 96) | (byte == b'\n') | (byte == b'\r');
        // A fold over a chunk has no early exit, so it is vectorised.
        let plain = |chunk: &[u8]| chunk.iter().fold(true, |all, &byte| all & is_plain(byte));
        let symbols = match text.as_bytes().chunks(1 << 12).all(plain) {
            true => Cow::Borrowed(text.as_bytes()),
            false => Cow::Owned(narrow_all(text, &mut spares)),
        };
        let trim =
            |line: Range<usize>| line.start..line.start + symbols[line].trim_ascii_end().len();
        let lines = line_ranges(&symbols).take(limits::SECTION_LINES + 1).map(trim).collect();
        let given =
            |tile| legend.given(tile).map(|it| narrow(it, &spares)).filter(|&it| it != UNKNOWN);
        let [walls, floors, starts, goals]: [Symbols; 4] =
            [Tile::Wall, Tile::Floor, Tile::Player, Tile::Goal].map(|tile| given(tile).collect());
        let named = walls.and(floors).and(starts).and(goals);
        let ends = [(starts, STARTS), (goals, GOALS)].map(|(given, usual)| {
            if given == Symbols::NONE { usual.without(named) } else { given }
        });
        let legend = Key { walls, floors, ends, named, open_margin: legend.open_margin };
        Self { text, symbols, spares, legend, lines, skipped: 0 }
    }

    /// Forgets all lines but these.
    pub fn keep(&mut self, lines: Range<usize>) {
        self.lines.truncate(lines.end);
        self.lines.drain(..lines.start);
        self.skipped += lines.start;
    }

    pub fn height(&self) -> usize {
        self.lines.len()
    }

    pub fn width(&self) -> usize {
        self.lines.iter().map(Range::len).max().unwrap_or(0)
    }

    /// Empty outside the sheet.
    #[inline]
    pub fn line(&self, row: usize) -> &[u8] {
        self.lines.get(row).map_or(&[], |line| &self.symbols[line.clone()])
    }

    /// The length of a line with its trailing blanks.
    pub fn typed_width(&self, row: usize) -> usize {
        line_ranges(&self.symbols[self.lines[row].start..]).next().map_or(0, |line| line.len())
    }

    pub fn lines(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.height()).map(|row| self.line(row))
    }

    /// Blank outside the sheet.
    #[inline]
    pub fn get(&self, row: usize, column: usize) -> u8 {
        self.line(row).get(column).copied().unwrap_or(b' ')
    }

    pub fn at(&self, place: Place) -> u8 {
        self.get(place.row, place.column)
    }

    /// Blanks part of a line.
    pub fn erase(&mut self, row: usize, columns: Range<usize>) {
        self.symbols.to_mut()[self.lines[row].clone()][columns].fill(b' ');
    }

    /// The kept lines as they were written.
    pub fn originals(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        lines_of(self.text).skip(self.skipped).take(self.height())
    }

    pub fn original(&self, at: Place) -> char {
        self.originals().nth(at.row).and_then(|line| line.chars().nth(at.column)).unwrap_or(' ')
    }

    /// The character for a symbol other than a box-drawing one.
    pub fn widen(&self, symbol: u8) -> char {
        SPARES.iter().zip(&self.spares).find(|it| *it.0 == symbol).map_or(symbol.into(), |it| *it.1)
    }

    pub fn error(&self, at: Place, cause: impl ToString) -> InputError {
        InputError::at(self.skipped + at.row + 1, at.column + 1, cause)
    }

    /// Where the symbols of each set are.
    pub fn planes<const N: usize>(&self, sets: [Symbols; N]) -> [Bitmap; N] {
        let width = self.width();
        let mut planes = sets.map(|_| Bitmap::new(self.height(), width));
        dispatch!(Level::new(), simd => classify(simd, self, sets, &mut planes));
        planes
    }
}

pub(super) fn lines_of(text: &str) -> impl Iterator<Item = &str> {
    line_ranges(text.as_bytes()).map(|line| &text[line])
}

/// The lines of a text, however they end.
fn line_ranges(bytes: &[u8]) -> impl Iterator<Item = Range<usize>> + '_ {
    let mut start = 0;
    memchr::memchr2_iter(b'\n', b'\r', bytes).chain([bytes.len()]).filter_map(move |end| {
        let line = std::mem::replace(&mut start, end + 1)..end;
        let is_half_of_crlf =
            line.is_empty() && bytes[end.saturating_sub(1)..].starts_with(b"\r\n");
        (end == 0 || !is_half_of_crlf).then_some(line)
    })
}

/// Tests 64 symbols at once against each set, by looking up both nibbles.
#[simd]
fn classify<S: Simd, const N: usize>(
    simd: S,
    sheet: &Sheet,
    sets: [Symbols; N],
    planes: &mut [Bitmap; N],
) {
    let table = |bytes: [u8; 16]| u8x64::block_splat(u8x16::from_slice(simd, &bytes));
    let high_bits = table(std::array::from_fn(|high| 1 << (high % 8)));
    let members = sets.map(|set| table(set.by_nibbles()));
    for (row, line) in sheet.lines.iter().enumerate() {
        let mut rows = planes.each_mut().map(|plane| plane.row_mut(row));
        for (index, start) in line.clone().step_by(64).enumerate() {
            let block = u8x64::from_slice(simd, &padded::<64>(&sheet.symbols, start));
            let (low, high) = (block & 15, high_bits.swizzle_dyn_within_blocks(block >> 4));
            for (row, set) in rows.iter_mut().zip(members) {
                let absent = (set.swizzle_dyn_within_blocks(low) & high).simd_eq(0).to_bitmask();
                // Leaving zeros unwritten keeps a plane of rare symbols out of memory.
                let present = !absent & low_bits(line.end - start);
                if present != 0 {
                    row[index] = present;
                }
            }
        }
    }
}

/// Whether a character takes two columns, as emoji and Chinese characters do.
pub(super) fn is_wide(symbol: char) -> bool {
    symbol >= '⬛'
}
