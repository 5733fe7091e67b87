//! The one-box problem.

use super::Level;
use crate::grid::{CellSet, Layout};

/// A level with a single box that can move.
#[derive(Clone, Debug)]
pub(crate) struct Room {
    pub layout: Layout,
    pub floor: CellSet,
    /// Where the box stands.
    pub start: usize,
    pub goal: usize,
    pub player: usize,
}

impl From<Room> for Level {
    fn from(Room { layout, floor, start, goal, player }: Room) -> Level {
        let [boxes, goals] = [start, goal].map(|cell| {
            let mut set = CellSet::new(layout.len());
            set.insert(cell);
            set
        });
        Level { layout, floor, goals, boxes, player }
    }
}
