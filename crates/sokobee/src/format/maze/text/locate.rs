//! Finding the drawing among titles, notes and Markdown fences.

use std::ops::Range;

use super::sheet::Sheet;
use super::symbols::*;
use crate::format::{InputError, limits};
use crate::grid::Place;
use crate::puzzle::Maze;

/// How much of a line tells whether it is drawing or prose.
const GLIMPSE: usize = 80;
/// The fewest letters in a row that make a word.
const WORD: usize = 3;
/// A drawing's bounding rectangle may be this many times larger than its text.
const SPARSEST: usize = 64;

const STROKES: Symbols = Symbols::of(b"#X%")
    .and(BOX_LINES)
    .and(DASHES)
    .and(BARS)
    .and(POSTS)
    .and(SLASHES)
    .and(UNDERSCORE);
/// Boards of Sokoban count as drawings too, so that their symbols are seen and not skipped.
const BOARD_LETTERS: Symbols = Symbols::of(b"pPbWOX");
const LETTERS_DRAWN: Symbols = MARKERS.and(TRACES).and(BOARD_LETTERS);

/// Whether a line could be part of a drawing. A stray letter or a label does not make a line of
/// walls prose: it has to be reported, or the maze would lose that line unnoticed.
fn is_drawn(line: &[u8]) -> bool {
    let line = line.trim_ascii_start();
    let line = &line[..line.len().min(GLIMPSE)];
    let is_foreign = |&symbol: &u8| symbol.is_ascii_alphanumeric() && !LETTERS_DRAWN.has(symbol);
    let is_word = |letters: &[u8]| {
        let small_markers =
            || letters.iter().filter(|&&l| l.is_ascii_lowercase() && MARKERS.has(l));
        letters.len() >= WORD && (letters.iter().any(is_foreign) || small_markers().count() > 1)
    };
    let count = |symbols: Symbols| line.iter().filter(|&&symbol| symbols.has(symbol)).count();
    let letters = || line.iter().filter(|symbol| symbol.is_ascii_alphanumeric()).count();
    // This fold is vectorised, and spares most lines of a drawing the tests for prose.
    let has_text =
        line.iter().fold(false, |any, &l| any | (l.is_ascii_alphanumeric() & (l != b'o')));
    if has_text && line.split(|symbol| !symbol.is_ascii_alphabetic()).any(is_word) {
        let is_banner = DASHES.has(line[0]) && line.first() == line.last();
        !is_banner && count(STROKES) > 2 * letters()
    } else if has_text && line.iter().any(is_foreign) {
        count(STROKES) > letters()
    } else {
        // A rule of equals signs underlines a title.
        line.iter().any(|&symbol| symbol != b'=' && STROKES.and(LETTERS_DRAWN).has(symbol))
    }
}

/// Each unbroken run of lines that could be drawing.
pub(super) fn runs(sheet: &Sheet) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for (row, _) in sheet.lines().enumerate().filter(|(_, line)| is_drawn(line)) {
        match runs.last_mut() {
            Some(run) if run.end == row => run.end += 1,
            _ => runs.push(row..row + 1),
        }
    }
    runs
}

/// Cuts a sheet down to its one drawing.
pub(super) fn isolate(sheet: &mut Sheet) -> Result<(), InputError> {
    if sheet.height() > limits::SECTION_LINES {
        let most = limits::SECTION_LINES;
        return Err(InputError::new(format!("the drawing is over the limit of {most} lines")));
    }
    let runs = runs(sheet);
    let longest = runs.iter().rev().max_by_key(|run| run.len());
    let main = longest.ok_or_else(|| InputError::new("there is no drawing of a maze"))?.clone();
    // A single line as wide as the drawing is a part of it that has been cut off, not a rule.
    let edges = [main.start, main.end - 1].map(|row| sheet.line(row).len());
    let is_rival = |run: &&Range<usize>| {
        let is_near = run.end.abs_diff(main.start).min(run.start.abs_diff(main.end)) == 1;
        **run != main && (run.len() > 1 || is_near && edges.contains(&sheet.line(run.start).len()))
    };
    if let Some(rival) = runs.iter().find(is_rival) {
        let cause = "the drawing breaks off here and more follows; \
                     a file holds one maze, with no blank line or text inside it";
        return Err(sheet.error(Place::new(rival.end.min(main.end), 0), cause));
    }
    sheet.keep(main);
    let (lines, columns) = (sheet.height(), sheet.width());
    let area = lines.saturating_mul(columns);
    if area / SPARSEST > sheet.lines().map(<[u8]>::len).sum() {
        return Err(InputError::new("the lines differ too much in length to be a maze"));
    }
    if area > Maze::MAX_AREA {
        let most = Maze::MAX_AREA;
        let cause = format!("{lines} lines of {columns} characters are over the limit of {most}");
        return Err(InputError::new(cause));
    }
    Ok(())
}
