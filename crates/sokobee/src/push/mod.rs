//! Searches for box puzzles.

mod clumps;
pub(crate) mod one_box;
mod walk;

use crate::grid::Direction;

/// One push: the box at `from`, a cell of the level's layout, goes one step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Push {
    pub from: u32,
    pub direction: Direction,
}

pub(crate) use walk::with_walks;
