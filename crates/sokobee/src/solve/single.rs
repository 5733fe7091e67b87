//! Picks the method for a puzzle, and replays every answer before it is returned.

use std::sync::LazyLock;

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

/// `threads`, or the number of cores for 0.
pub(super) fn thread_count(threads: usize) -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    if threads == 0 { *CORES } else { threads }
}

/// Solves one puzzle.
pub fn solve(puzzle: &Puzzle, options: &Options) -> Outcome {
    let mut budget = Budget::start(&options.limits);
    let mut outcome = match puzzle {
        Puzzle::Level(level) => solve_level(level, options, &mut budget),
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

fn solve_level(level: &crate::Level, options: &Options, budget: &mut Budget) -> Outcome {
    if level.boxes.len() != 1 {
        return Outcome::because(Status::Limit, "several boxes are not supported yet");
    }
    let room = crate::puzzle::Room {
        layout: level.layout,
        floor: level.floor.clone(),
        start: level.boxes.iter().next().unwrap(),
        goal: level.goals.iter().next().unwrap(),
        player: level.player,
    };
    match crate::push::one_box::shortest_pushes(&room, budget) {
        Ok(Some(pushes)) => {
            let moves = crate::push::with_walks(level, &pushes, false, budget).unwrap();
            Outcome {
                solution: Some(level.replay(moves).played),
                objective: Some(options.objective),
                optimal: true,
                lower_bound: Some(pushes.len()),
                ..Outcome::new(Status::Solved)
            }
        }
        Ok(None) => Outcome::because(Status::Unsolvable, "the box cannot reach its goal"),
        Err(stop) => Outcome::because(Status::Limit, stop),
    }
}
