//! Shortest ways through grid puzzles: box pushing and mazes, on square and hexagonal grids.
//!
#![doc = include_str!("../README.md")]

mod budget;
pub mod draw;
pub mod format;
mod grid;
mod maze;
mod push;
mod puzzle;
mod solve;
mod wording;

pub use budget::{Cancel, Limits, Memory, Progress, Stop, Watcher};
pub use grid::{Direction, Grid, Place};
pub use puzzle::{
    Ending, Level, LevelError, Maze, Move, Objective, Outcome, Puzzle, Replay, Route, Solution,
    Status, Tile,
};
pub use solve::*;
pub use wording::spell_options;
