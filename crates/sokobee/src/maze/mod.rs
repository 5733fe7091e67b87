//! Shortest routes through mazes.

mod queue;

use crate::budget::{Budget, Stop};
use crate::grid::Grid;
use crate::puzzle::Maze;

/// The cells of a shortest route from the start to the nearest goal, if there is one.
pub(crate) fn shortest_route(maze: &Maze, budget: &mut Budget) -> Result<Option<Vec<u32>>, Stop> {
    match maze.grid() {
        Grid::Square => queue::search::<2>(maze, budget),
        Grid::Hex => queue::search::<3>(maze, budget),
    }
}
