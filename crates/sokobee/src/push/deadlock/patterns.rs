//! Deadlocks learned during the search. Pruning by them keeps every solution.
//!
//! A pattern is a few boxes that cannot all be brought to targets, even with the rest of the board
//! empty, while the player is in a certain region. More boxes can only make that worse.

use std::sync::{Mutex, RwLock};

use crate::budget::{Budget, Lease};
use crate::push::board::{Bits, Position};

/// Looking through more than this for one cell costs more than the trials that it saves.
const MOST_PER_CELL: usize = 256;

struct Pattern<const N: usize> {
    boxes: Bits<N>,
    players: Bits<N>,
}

/// Shared by all searches that play in one direction.
pub(crate) struct Patterns<const N: usize> {
    /// For each cell, the patterns with a box on it.
    by_cell: Vec<RwLock<Vec<Pattern<N>>>>,
    lease: Mutex<Lease>,
}

impl<const N: usize> Patterns<N> {
    pub fn new(cells: usize, budget: &Budget) -> Self {
        Self {
            by_cell: (0..cells).map(|_| RwLock::default()).collect(),
            lease: Mutex::new(budget.lease()),
        }
    }

    /// Whether the box at `moved` completes a pattern.
    #[inline]
    pub fn condemn(&self, position: &Position<N>, moved: usize, work: &mut usize) -> bool {
        let patterns = self.by_cell[moved].read().expect("no holder panics");
        *work += 4 + patterns.len() * N.div_ceil(4) / 2;
        patterns.iter().any(|pattern| {
            pattern.boxes.within(&position.boxes) && pattern.players.has(position.player)
        })
    }

    /// Keeps a pattern if there is room.
    pub fn learn(&self, boxes: Bits<N>, players: Bits<N>) {
        for cell in boxes {
            let mut patterns = self.by_cell[cell].write().expect("no holder panics");
            // A list holds up to twice its length.
            let has_room = || {
                self.lease
                    .lock()
                    .expect("no holder panics")
                    .grow(2 * size_of::<Pattern<N>>())
                    .is_ok()
            };
            if patterns.len() < MOST_PER_CELL && has_room() {
                patterns.push(Pattern { boxes, players });
            }
        }
    }
}
