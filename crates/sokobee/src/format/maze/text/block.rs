//! Block drawings, where a cell is a wall or open and takes one or two characters.
//!
//! ```text
//!   #S###     ##S ######     1 2 1 1 1
//!   #   #     ##      ##     1 0 0 0 1
//!   ###E#     ######E ##     1 1 1 3 1
//! ```

use super::alphabet::Alphabet;
use super::field::{self, Margin};
use super::markers::{Markers, stray};
use super::symbols::*;
use super::{Bitmap, Census, InputError, Maze, Place, Request, Sheet, Stride, changes, ones};

/// Where the cells of a block drawing are on its sheet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blocks {
    pub walls: Symbols,
    pub floor: u8,
    pub top: usize,
    pub left: usize,
    /// The characters to a cell.
    pub width: usize,
}

pub(super) fn read(
    sheet: &Sheet,
    census: &Census,
    request: Request,
) -> Result<(Blocks, Maze), InputError> {
    let alphabet = Alphabet::of(sheet, census);
    let (wall, floor) = (Symbols::of(&[alphabet.wall]), Symbols::of(&[alphabet.floor]));
    let is_drawn = alphabet.floor != b' ';
    let is_framed =
        census.has(BARS.without(floor)) && census.has(DASHES.and(UNDERSCORE).without(floor));
    let frame = if is_framed { LINES.without(SLASHES) } else { Symbols::NONE };
    let floors = floor.and(sheet.legend.floors);
    let solid = wall.and(frame).and(sheet.legend.walls).without(floors);
    let [walls, filled, others] =
        sheet.planes([solid, BLANK.complement(), solid.and(floors).and(BLANK).complement()]);
    let drawn: Vec<usize> = ones(filled.shadow()).collect();
    let first_wall = ones(walls.shadow()).next().unwrap_or(drawn[0]);
    let is_spaced = drawn.len() > 2 && drawn.iter().all(|column| column % 2 == first_wall % 2);
    // In a matrix every digit is a cell, however thick the walls are.
    let is_doubled = !alphabet.floor.is_ascii_digit() && is_doubled(&walls, first_wall);
    let width = if is_spaced || is_doubled { 2 } else { 1 };
    let markers = Markers::find(sheet, census, &others, width)?;

    // Arrows round the walls are in no cell.
    let marked = || markers.ends.iter().map(|end| end.1);
    let columns = if is_drawn { drawn } else { ones(walls.shadow()).collect() };
    let columns = columns.into_iter().chain(marked().map(|at| at.column));
    let (first, last) = columns.fold((first_wall, first_wall), |(a, b), c| (c.min(a), c.max(b)));
    // Blanks that fill a ragged drawing out to a rectangle are cells.
    let typed = sheet.typed_width(0);
    let is_padded = !is_drawn
        && sheet.lines().any(|it| it.len() < last)
        && (1..walls.rows).all(|row| sheet.typed_width(row) == typed);
    let last = if is_padded { typed - 1 } else { last };
    let top = (0..walls.rows).find(|&row| is_drawn || !walls.row_is_empty(row)).unwrap_or(0);
    let top = marked().fold(top, |top, at| top.min(at.row));
    // Cells keep in step with the walls, whichever half of its cell a marker takes.
    let left = first + (first_wall - first) % width;
    let (count, stride) = ((last - left) / width + 1, Stride::new(width));
    let cells = |plane: &Bitmap, invert: u64| {
        let mut cells = Bitmap::new(plane.rows - top, count);
        for row in 0..cells.rows {
            cells.fill_row(
                row,
                stride.sample(plane.row(top + row), left, count).map(|it| it ^ invert),
            );
        }
        cells
    };
    let cell =
        |at: Place| Place::new(at.row.wrapping_sub(top), at.column.saturating_sub(left) / width);
    let ends = markers.ends(sheet, request, |at| Ok(cell(at)))?;
    let read = |walls: &Bitmap, closed: &[Place]| {
        let mut open = cells(walls, u64::MAX);
        closed.iter().for_each(|&at| open.clear(cell(at)));
        let floor = is_drawn.then(|| cells(&filled, 0).within(&open));
        field::read(open, Some(Margin { floor, is_open: sheet.legend.open_margin }), &ends)
    };

    let mut blocks = Blocks { walls: solid, floor: alphabet.floor, top, left, width };
    let mut walls = walls;
    if !alphabet.is_certain {
        let [other] = sheet.planes([floor]);
        let either = |is_reversed| read(if is_reversed { &other } else { &walls }, &[]);
        if alphabet.is_reversed(sheet, [&cells(&walls, 0), &cells(&other, 0)], &ends, either)? {
            (walls, blocks.walls, blocks.floor) = (other, floor, alphabet.wall);
        }
    }
    let maze = read(&walls, &[])?;
    let symbol = |at: &Place| sheet.at(*at);
    let mut marks: Vec<Place> = others.places().collect();
    marks.retain(|at| {
        markers.odd.without(DOT).has(symbol(at)) && (first..=last).contains(&at.column)
    });
    marks.retain(|&at| ends.iter().rev().take(2).all(|end| end.place != cell(at)));
    if marks.is_empty() {
        return Ok((blocks, maze));
    }

    // Other symbols are floor if they are an earlier solution, or if the route is no longer without.
    let mut route = field::route(&maze).unwrap_or_default();
    route.sort_unstable();
    let mut met: Vec<Place> = marks.clone();
    met.retain(|&at| route.binary_search(&cell(at)).is_ok());
    let unknown = marks.iter().find(|at| !TRACES.and(Symbols::of(b"+X")).has(symbol(at)));
    let is_trail = met.len() > 2 && 3 * met.len() >= route.len() && 2 * met.len() >= marks.len()
        || unknown.is_none() && met.len() + 2 >= route.len();
    let length = |maze: Maze| field::route(&maze).map(|route| route.len());
    let crossed = || {
        let walled: Vec<Place> =
            marks.iter().copied().filter(|at| !ARROWS.has(symbol(at))).collect();
        let first = met.iter().find(|at| !ARROWS.has(symbol(at)));
        first.filter(|_| read(&walls, &walled).ok().and_then(length) != Some(route.len()))
    };
    match unknown.or_else(crossed).filter(|_| !is_trail) {
        Some(&at) => Err(stray(sheet, at)),
        None => Ok((blocks, maze)),
    }
}

/// Whether every wall starts and stops at an even distance from the first. Straight walls from
/// side to side are no evidence.
fn is_doubled(walls: &Bitmap, first_wall: usize) -> bool {
    let edges: Vec<usize> = ones(walls.shadow_of(changes)).filter(|&at| at >= first_wall).collect();
    edges.len() > 1 && edges.iter().all(|edge| (edge - first_wall) % 2 == 1)
}
