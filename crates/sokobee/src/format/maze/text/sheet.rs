//! Text as lines of one byte a character, and bitmaps of where its symbols are.

use std::borrow::Cow;
use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u8x64};
use fearless_simd_macros::simd;

use super::narrowing::{narrow_all, padded};
use super::symbols::Symbols;
use crate::format::maze::bitmap::{Bitmap, low_bits, ones};
use crate::format::{InputError, limits};
use crate::grid::Place;

/// Places on a sheet count lines from the first one kept, and columns in characters.
pub(super) struct Sheet<'a> {
    text: &'a str,
    symbols: Cow<'a, [u8]>,
    /// Each line within `symbols`, without its trailing blanks.
    lines: Vec<Range<usize>>,
    /// How many lines of the text come before the first one kept.
    pub skipped: usize,
}

impl<'a> Sheet<'a> {
    /// Keeps at most one line more than the limit, which is enough for `isolate` to refuse it.
    pub fn new(text: &'a str) -> Self {
        let is_plain =
            |byte: u8| (byte.wrapping_sub(b' ') < 96) | (byte == b'\n') | (byte == b'\r');
        // A fold over a chunk has no early exit, so it is vectorised.
        let plain = |chunk: &[u8]| chunk.iter().fold(true, |all, &byte| all & is_plain(byte));
        let symbols = match text.as_bytes().chunks(1 << 12).all(plain) {
            true => Cow::Borrowed(text.as_bytes()),
            false => Cow::Owned(narrow_all(text)),
        };
        let trim =
            |line: Range<usize>| line.start..line.start + symbols[line].trim_ascii_end().len();
        let lines = line_ranges(&symbols).take(limits::SECTION_LINES + 1).map(trim).collect();
        Self { text, symbols, lines, skipped: 0 }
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

    pub fn lines(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.height()).map(|row| self.line(row))
    }

    /// Blank outside the sheet.
    #[inline]
    pub fn get(&self, row: usize, column: usize) -> u8 {
        self.line(row).get(column).copied().unwrap_or(b' ')
    }

    /// The kept lines as they were written.
    pub fn originals(&self) -> impl Iterator<Item = &'a str> {
        let lines = line_ranges(self.text.as_bytes()).skip(self.skipped).take(self.height());
        lines.map(|line| &self.text[line])
    }

    /// The character at a place, quoted for a message.
    pub fn quote(&self, at: Place) -> String {
        let symbol = self.originals().nth(at.row).and_then(|line| line.chars().nth(at.column));
        format!("{:?}", symbol.unwrap_or(' '))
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

/// The first column of a row where `faults` finds one in the word of that index.
pub(super) fn first_fault(row: &[u64], faults: impl Fn(usize) -> u64) -> Option<usize> {
    ones((0..row.len()).map(faults)).next()
}

/// Drops a byte-order mark, and turns the tabs before and after each line into spaces.
pub(super) fn tidy(text: &str) -> Cow<'_, str> {
    const TAB_STOP: usize = 8;
    let text = text.trim_start_matches('\u{feff}');
    if memchr::memchr(b'\t', text.as_bytes()).is_none() {
        return Cow::Borrowed(text);
    }
    let mut tidied = String::with_capacity(text.len());
    for line in line_ranges(text.as_bytes()).map(|line| text[line].trim_end()) {
        let body = line.trim_start_matches([' ', '\t']);
        let indent = line[..line.len() - body.len()].bytes().fold(0_usize, |column, blank| {
            (column + 1).next_multiple_of(if blank == b'\t' { TAB_STOP } else { 1 })
        });
        tidied.extend(std::iter::repeat_n(' ', indent));
        tidied.push_str(body);
        tidied.push('\n');
    }
    Cow::Owned(tidied)
}
