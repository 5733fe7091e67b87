//! A maze, and a route through it.

use super::{Move, Solution};
use crate::grid::{CellSet, Direction, Grid, Lattice, Place};

/// Cells with walls between them, a start, and one or more goals of which any ends the route.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    pub(crate) lattice: Lattice,
    /// For each axis, the cells with no wall on their forward side. No passage leaves the maze.
    /// A square maze leaves the third set empty.
    pub(crate) passages: [CellSet; 3],
    pub(crate) start: usize,
    pub(crate) goals: Vec<usize>,
}

/// The cells on a way through a maze, both ends included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    lattice: Lattice,
    cells: Vec<u32>,
}

impl Maze {
    /// The most cells that a maze may have.
    pub const MAX_AREA: usize = 1 << 30;

    /// The shape of the cells.
    pub fn grid(&self) -> Grid {
        self.lattice.grid()
    }

    /// The height in cells.
    pub fn rows(&self) -> usize {
        self.lattice.rows()
    }

    /// The width in cells.
    pub fn columns(&self) -> usize {
        self.lattice.columns()
    }

    /// Where a route starts.
    pub fn start(&self) -> Place {
        self.lattice.place(self.start)
    }

    /// Where a route may end.
    pub fn goals(&self) -> impl Iterator<Item = Place> + '_ {
        self.goals.iter().map(|&cell| self.lattice.place(cell))
    }

    /// `cells` as a route, if they lead from the start to a goal without crossing a wall.
    pub(crate) fn replay(&self, cells: Vec<u32>) -> Option<Route> {
        let joined = |pair: &[u32]| {
            let (low, gap) = (pair[0].min(pair[1]) as usize, pair[0].abs_diff(pair[1]) as usize);
            (0..self.lattice.axis_count())
                .any(|axis| self.lattice.step(axis) == gap && self.passages[axis].contains(low))
        };
        let legal = *cells.first()? as usize == self.start
            && self.goals.contains(&(*cells.last()? as usize))
            && cells.windows(2).all(joined);
        legal.then_some(Route { lattice: self.lattice, cells })
    }
}

impl Route {
    /// The number of cells, both ends included.
    pub fn cells(&self) -> usize {
        self.cells.len()
    }

    /// The row and column of each cell, from the start to the goal.
    pub fn places(&self) -> impl ExactSizeIterator<Item = Place> + DoubleEndedIterator + '_ {
        self.cells.iter().map(|&cell| self.lattice.place(cell as usize))
    }

    /// The route as moves. Hex mazes have no move letters.
    pub(crate) fn moves(&self) -> Option<Solution> {
        let step = |pair: &[u32]| {
            let vertical = pair[0].abs_diff(pair[1]) as usize == self.lattice.step(1);
            let direction =
                Direction::ALL[2 * usize::from(vertical) + usize::from(pair[0] < pair[1])];
            Move { direction, pushes: false }
        };
        let square = self.lattice.grid() == Grid::Square;
        square.then(|| Solution(self.cells.windows(2).map(step).collect()))
    }
}
