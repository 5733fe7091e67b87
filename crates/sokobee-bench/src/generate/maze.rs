//! Random mazes.

use std::collections::VecDeque;

use fastrand::Rng;
use sokobee::Grid;

use super::{SQUARE_STEPS, step};

/// The steps N, S, NW, SE, NE and SW from an even and from an odd column of hexagons. Odd columns
/// sit half a cell lower. Side `i ^ 1` faces side `i`.
const HEX_STEPS: [[(isize, isize); 6]; 2] = [
    [(-1, 0), (1, 0), (-1, -1), (0, 1), (-1, 1), (0, -1)],
    [(-1, 0), (1, 0), (0, -1), (1, 1), (0, 1), (1, -1)],
];

/// Which inner walls a maze has.
#[derive(Clone, Copy)]
pub enum Walls {
    /// One way between any two cells, carved depth first, which makes long corridors.
    Perfect,
    /// Each wall is missing with this probability.
    Missing(f64),
}

/// Cells numbered row by row, inside a closed outer wall.
pub struct Maze {
    grid: Grid,
    pub rows: usize,
    pub columns: usize,
    /// For each cell, a bit for each open side.
    open: Vec<u8>,
    pub start: usize,
    pub goal: usize,
}

impl Maze {
    /// A maze with its ends in opposite corners.
    pub fn new(grid: Grid, rows: usize, columns: usize, walls: Walls, rng: &mut Rng) -> Maze {
        let cells = rows * columns;
        let mut maze =
            Maze { grid, rows, columns, open: vec![0; cells], start: 0, goal: cells - 1 };
        match walls {
            Walls::Perfect => maze.carve(rng),
            Walls::Missing(chance) => maze.thin(chance, rng),
        }
        maze
    }

    /// Moves the ends to two different random cells.
    pub fn scatter_ends(&mut self, rng: &mut Rng) {
        let cells = self.open.len();
        self.start = rng.usize(..cells);
        self.goal = (self.start + rng.usize(1..cells)) % cells;
    }

    pub fn is_open(&self, cell: usize, side: usize) -> bool {
        self.open[cell] >> side & 1 == 1
    }

    /// The cells on a shortest route, both ends included.
    pub fn shortest_route(&self) -> Option<usize> {
        let mut seen = vec![false; self.open.len()];
        seen[self.start] = true;
        let mut queue = VecDeque::from([(self.start, 1)]);
        while let Some((cell, length)) = queue.pop_front() {
            if cell == self.goal {
                return Some(length);
            }
            for (side, next) in self.neighbours(cell) {
                if self.is_open(cell, side) && !std::mem::replace(&mut seen[next], true) {
                    queue.push_back((next, length + 1));
                }
            }
        }
        None
    }

    /// Each inner side of `cell`, with the cell behind it.
    fn neighbours(&self, cell: usize) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (rows, columns) = (self.rows, self.columns);
        let steps: &[_] = match self.grid {
            Grid::Square => &SQUARE_STEPS,
            Grid::Hex => &HEX_STEPS[cell % columns % 2],
        };
        let behind = move |(side, &by)| Some((side, step(rows, columns, cell, by)?));
        steps.iter().enumerate().filter_map(behind)
    }

    fn join(&mut self, cell: usize, side: usize, next: usize) {
        self.open[cell] |= 1 << side;
        self.open[next] |= 1 << (side ^ 1);
    }

    fn carve(&mut self, rng: &mut Rng) {
        let mut path = vec![rng.usize(..self.open.len())];
        let mut untouched = Vec::new();
        while let Some(&cell) = path.last() {
            untouched.extend(self.neighbours(cell).filter(|&(_, next)| self.open[next] == 0));
            if let Some((side, next)) = rng.choice(untouched.drain(..)) {
                self.join(cell, side, next);
                path.push(next);
            } else {
                path.pop();
            }
        }
    }

    fn thin(&mut self, chance: f64, rng: &mut Rng) {
        for cell in 0..self.open.len() {
            for (side, next) in self.neighbours(cell) {
                if next > cell && rng.f64() < chance {
                    self.join(cell, side, next);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_perfect_maze_is_a_spanning_tree() {
        for grid in [Grid::Square, Grid::Hex] {
            let mut maze = Maze::new(grid, 7, 10, Walls::Perfect, &mut Rng::with_seed(1));
            let open_sides: u32 = maze.open.iter().map(|sides| sides.count_ones()).sum();
            assert_eq!(open_sides, 2 * (7 * 10 - 1));
            for goal in 0..7 * 10 {
                maze.goal = goal;
                assert!(maze.shortest_route().is_some());
            }
        }
    }
}
