//! Puzzles, their answers, and the plain replay that checks every answer.

mod level;
mod maze;
mod outcome;
mod replay;
mod room;
mod solution;

pub use level::{Level, LevelError, Tile};
pub use maze::{Maze, Route};
pub use outcome::{Objective, Outcome, Status};
pub use replay::{Ending, Replay};
pub(crate) use room::Room;
pub use solution::{Move, Solution};

/// Anything that [`solve`](crate::solve()) takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Puzzle {
    /// Boxes to push onto goals.
    Level(Level),
    /// A way to find from a start to a goal.
    Maze(Maze),
}

impl From<Level> for Puzzle {
    fn from(level: Level) -> Self {
        Puzzle::Level(level)
    }
}

impl From<Maze> for Puzzle {
    fn from(maze: Maze) -> Self {
        Puzzle::Maze(maze)
    }
}
