//! The searches against plain search on random levels, and their rules against known solutions.

mod backward;
mod crowded;
mod known;
mod limits;
pub(super) mod random;
mod tiny;

use super::board::Board;
use super::trim::{self, Trimmed};
use crate::budget::Budget;
use crate::puzzle::Level;

/// The board of a level, unless trimming settles it.
pub(super) fn board_of(level: &Level, budget: &mut Budget) -> Option<Board> {
    match trim::trim(level, budget).ok()? {
        _ if level.is_solved() => None,
        Trimmed::Area(area) => Board::new(level, &area, super::WIDEST, budget).unwrap(),
        Trimmed::Simpler(level) => board_of(&level, budget),
    }
}
