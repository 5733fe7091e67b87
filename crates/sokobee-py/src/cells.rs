//! What `sokobee.arrays` is built on. Cells cross as bytes, so that only that module needs NumPy.

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use sokobee::{Grid, Maze, Place};

use crate::convert::value_error;
use crate::puzzle::Puzzle;
use crate::tiles::{level_from_tiles, tiles_of};

/// The square levels of one shape in `tiles`, valid or not.
#[pyfunction]
pub fn levels_from_tiles(tiles: &[u8], shape: (usize, usize)) -> Vec<Puzzle> {
    let boards = tiles.chunks(shape.0.saturating_mul(shape.1).max(1));
    boards
        .map(|tiles| level_from_tiles(Grid::Square, shape, tiles).map(Into::into).into())
        .collect()
}

/// The cells of a square level.
#[pyfunction]
pub fn tiles(puzzle: &Puzzle) -> PyResult<Vec<u8>> {
    match puzzle.valid()? {
        sokobee::Puzzle::Level(level) if level.grid() == Grid::Square => Ok(tiles_of(level)),
        _ => Err(value_error("only a Sokoban level has this form")),
    }
}

/// The maze, valid or not, whose open cells are the bytes other than zero.
#[pyfunction]
pub fn maze_from_cells(
    cells: &[u8],
    columns: usize,
    start: [usize; 2],
    goals: Vec<[usize; 2]>,
) -> Puzzle {
    let open: Vec<bool> = cells.iter().map(|&cell| cell != 0).collect();
    let place = |[row, column]: [usize; 2]| Place::new(row, column);
    let goals: Vec<Place> = goals.into_iter().map(place).collect();
    Maze::from_cells(&open, columns, place(start), &goals).map(Into::into).into()
}

/// A maze's distance field as 32-bit numbers, with all bits set where no goal can be reached.
#[pyfunction]
pub fn distances<'py>(py: Python<'py>, puzzle: &Puzzle) -> PyResult<Bound<'py, PyByteArray>> {
    let sokobee::Puzzle::Maze(maze) = puzzle.valid()? else {
        return Err(value_error("only a maze has a distance field"));
    };
    let field = py.detach(|| maze.distances());
    PyByteArray::new_with(py, size_of_val(&field[..]), |bytes| {
        let slots = bytes.as_chunks_mut().0.iter_mut();
        slots.zip(field).for_each(|(slot, distance)| *slot = distance.to_ne_bytes());
        Ok(())
    })
}
