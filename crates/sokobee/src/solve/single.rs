//! Picks the method for a puzzle, and replays every answer before it is returned.

use crate::budget::{Budget, Limits, Watcher};
use crate::maze;
use crate::puzzle::{Maze, Objective, Outcome, Puzzle, Status};

/// How to solve.
#[derive(Clone, Default)]
pub struct Options {
    /// What to minimise in a box puzzle.
    pub objective: Objective,
    /// What may be spent on each puzzle.
    pub limits: Limits,
    /// How many threads may run; 0 means one for each core.
    pub threads: usize,
    /// Told how a long search is getting on.
    pub progress: Option<Watcher>,
}

/// Solves one puzzle.
pub fn solve(puzzle: &Puzzle, options: &Options) -> Outcome {
    let mut budget = Budget::start(&options.limits);
    let mut outcome = match puzzle {
        Puzzle::Level(_) => Outcome::because(Status::Invalid, "box puzzles are not supported yet"),
        Puzzle::Maze(maze) => solve_maze(maze, &mut budget),
    };
    outcome.elapsed = budget.elapsed();
    outcome
}

fn solve_maze(maze: &Maze, budget: &mut Budget) -> Outcome {
    match maze::shortest_route(maze, budget) {
        Ok(Some(cells)) => {
            let route = maze.replay(cells).expect("the search returns legal routes");
            Outcome {
                solution: route.moves(),
                optimal: true,
                lower_bound: Some(route.cells() - 1),
                route: Some(route),
                ..Outcome::new(Status::Solved)
            }
        }
        Ok(None) => Outcome::because(Status::Unsolvable, "walls separate the start from the goal"),
        Err(stop) => Outcome::because(Status::Limit, stop),
    }
}
