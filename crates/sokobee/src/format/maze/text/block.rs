//! Block drawings, where a cell is a wall or open and takes one or two characters.
//!
//! ```text
//!   #S###     ##S ######     # S # # #
//!   #   #     ##      ##     #       #
//!   ###E#     ######E ##     # # # E #
//! ```

use super::markers::Markers;
use super::sheet::Sheet;
use super::style::Census;
use super::symbols::{BLANK, DOT, MARKERS, Symbols, TRACES};
use crate::format::InputError;
use crate::format::maze::bitmap::{Bitmap, changes, ones};
use crate::format::maze::ends::Request;
use crate::format::maze::field;
use crate::format::maze::stride::Stride;
use crate::grid::Place;
use crate::puzzle::Maze;

/// Where the cells of a block drawing are on its sheet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blocks {
    pub wall: u8,
    /// Whether dots are the floor, so that a blank is outside the maze.
    pub is_dotted: bool,
    pub top: usize,
    pub left: usize,
    /// The characters to a cell.
    pub width: usize,
}

pub(super) fn read(
    sheet: &Sheet,
    census: &Census,
    wall: u8,
    request: Request,
) -> Result<(Maze, Blocks), InputError> {
    let solid = Symbols::of(&[wall]);
    let marks = TRACES.and(Symbols::of(b"+")).without(solid);
    let [walls, floor, others] =
        sheet.planes([solid, marks.and(MARKERS), Markers::and_strays(solid.and(marks).and(BLANK))]);
    let markers = Markers::find(sheet, &others, "block")?;
    let mut columns: Vec<usize> = ones(walls.shadow()).collect();
    let first_wall = columns[0];
    let drawn: Vec<usize> =
        ones(walls.shadow().into_iter().zip(floor.shadow()).map(|(a, b)| a | b)).collect();
    let is_spaced = drawn.len() > 2 && drawn.iter().all(|column| column % 2 == first_wall % 2);
    let width = if is_spaced || is_doubled(&walls, first_wall) { 2 } else { 1 };
    let is_dotted =
        census.has(DOT) && (!census.has(BLANK) || is_spaced && has_no_blank_cell(sheet));

    columns.extend(
        markers.places().map(|at| at.column).chain(drawn.into_iter().filter(|_| is_dotted)),
    );
    let (first, last) = columns.iter().fold((first_wall, 0), |(a, b), &c| (c.min(a), c.max(b)));
    // Cells keep in step with the walls, whichever half of its cell a marker takes.
    let left = first + (first_wall - first) % width;
    let count = (last - left) / width + 1;

    // A line of arrows above the walls is no row of cells.
    let top = (0..walls.rows)
        .find(|&row| is_dotted || !walls.row_is_empty(row) || !others.row_is_empty(row))
        .unwrap_or(0);

    let stride = Stride::new(width);
    let cells = |plane: &Bitmap, invert: u64| {
        let mut cells = Bitmap::new(plane.rows - top, count);
        for row in top..plane.rows {
            cells.fill_row(
                row - top,
                stride.sample(plane.row(row), left, count).map(|word| word ^ invert),
            );
        }
        cells
    };
    let cell = |at: Place| Ok(Place::new(at.row - top, at.column.saturating_sub(left) / width));
    let ends = markers.ends(sheet, request, cell)?;
    let maze = field::read(cells(&walls, u64::MAX), is_dotted.then(|| cells(&floor, 0)), &ends)?;
    Ok((maze, Blocks { wall, is_dotted, top, left, width }))
}

/// Whether every wall starts and stops at an even distance from the first. Straight walls from
/// side to side are no evidence.
fn is_doubled(walls: &Bitmap, first_wall: usize) -> bool {
    let edges: Vec<usize> = ones(walls.shadow_of(changes)).filter(|&at| at >= first_wall).collect();
    edges.len() > 1 && edges.iter().all(|edge| (edge - first_wall) % 2 == 1)
}

/// Whether the only blanks within a line are the single ones between its symbols.
fn has_no_blank_cell(sheet: &Sheet) -> bool {
    sheet.lines().all(|line| memchr::memmem::find(line.trim_ascii_start(), b"  ").is_none())
}
