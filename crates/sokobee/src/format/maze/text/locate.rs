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

/// Boards of Sokoban count as drawings too, so that their symbols are seen and not skipped.
const LETTERS_DRAWN: Symbols = MARKERS.and(TRACES).and(Symbols::of(b"pPbWOX"));

/// What the drawing is made of: the symbols that often stand below their like, as no prose does.
fn strokes(sheet: &Sheet) -> Symbols {
    let mut counts = [0; 128];
    for (above, below) in sheet.lines().zip(sheet.lines().skip(1)).take(GLIMPSE) {
        let twins = above.iter().zip(below).take(GLIMPSE).filter(|(a, b)| a == b && **a != b' ');
        twins.for_each(|(&symbol, _)| counts[usize::from(symbol)] += 1);
    }
    let least = counts.iter().sum::<usize>() / 8 + 1;
    let common: Vec<u8> = (0..UNKNOWN).filter(|&it| counts[usize::from(it)] >= least).collect();
    Symbols::of(&common).and(LINES).and(Symbols::of(b"#X%")).and(sheet.legend.named)
}

/// Whether a line could be part of a drawing. A stray letter or a label does not make a line of
/// walls prose: it has to be reported, or the maze would lose that line unnoticed.
fn is_drawn(line: &[u8], strokes: Symbols) -> bool {
    let line = line.trim_ascii_start();
    let line = &line[..line.len().min(GLIMPSE)];
    let is_letter = |symbol: &u8| symbol.is_ascii_alphanumeric() && !strokes.has(*symbol);
    let is_foreign = |symbol: &u8| is_letter(symbol) && !LETTERS_DRAWN.has(*symbol);
    let is_word = |letters: &[u8]| {
        let small = letters.iter().filter(|&&l| l.is_ascii_lowercase() && MARKERS.has(l));
        letters.len() >= WORD && (letters.iter().any(is_foreign) || small.count() > 1)
    };
    let drawn = || line.iter().filter(|&&symbol| strokes.has(symbol)).count();
    let letters = || line.iter().filter(|symbol| is_letter(symbol)).count();
    // This fold is vectorised, and spares most lines of a drawing the tests for prose.
    let has_text =
        line.iter().fold(false, |any, &l| any | (l.is_ascii_alphanumeric() & (l != b'o')));
    if has_text && line.split(|symbol| !symbol.is_ascii_alphabetic()).any(is_word) {
        let is_banner = DASHES.has(line[0]) && line.first() == line.last();
        !is_banner && drawn() > 2 * letters()
    } else if has_text && line.iter().any(is_foreign) {
        drawn() >= letters() && line.len() > 3 || line.len() == 1 && !line[0].is_ascii_digit()
    } else {
        // A rule of equals signs underlines a title.
        line.len() == 1 || line.iter().any(|&it| it != b'=' && strokes.and(LETTERS_DRAWN).has(it))
    }
}

/// Each unbroken run of lines that could be drawing.
pub(super) fn runs(sheet: &Sheet) -> Vec<Range<usize>> {
    let (strokes, middle) = (strokes(sheet), sheet.line(sheet.height() / 2));
    // A size or a place may be written in the digits of a matrix.
    let is_numbers = |line: &[u8]| {
        let is_apart =
            line.len() <= 3 && middle.len() > 4 || line.iter().any(|it| b" ,".contains(it));
        line.len() < 16
            && is_apart
            && !middle.contains(&b' ')
            && line.iter().all(|it| b" ,0123456789".contains(it))
    };
    let mut runs: Vec<Range<usize>> = Vec::new();
    for (row, line) in sheet.lines().enumerate() {
        if is_drawn(line, strokes) && !is_numbers(line) {
            // Blanks that were typed right across the drawing are a corridor.
            let spans = |row| sheet.line(row).is_empty() && sheet.typed_width(row) == line.len();
            match runs.last_mut() {
                Some(run) if (run.end..row).all(spans) => run.end = row + 1,
                _ => runs.push(row..row + 1),
            }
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
