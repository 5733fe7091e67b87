//! Learned sets of boxes that cannot get out of each other's way without wasting pushes.
//!
//! ```text
//!  # # # # # # #
//!  . . $ $ @          Neither can go straight to its goal until one has stepped aside.
//!  # #       # #
//! ```
//!
//! Waste is counted box by box, so the waste of sets that share no box adds up.

use crate::budget::{Budget, Lease};
use crate::push::board::{Bits, Position};

/// The waste of a set that can never be cleared. No sum of other wastes reaches it.
pub(super) const HOPELESS: u32 = u32::MAX;
/// Where a sum of wastes stops. Counting less than the truth keeps a bound sound.
pub(super) const MOST_WASTE: u32 = HOPELESS - 1;
/// A greedy choice of disjoint conflicts is begun from each of this many.
const FIRST_CHOICES: usize = 4;

/// The sum of two wastes, which is hopeless only if one of them is.
#[inline]
pub(super) fn sum(a: u32, b: u32) -> u32 {
    if a.max(b) == HOPELESS { HOPELESS } else { a.saturating_add(b).min(MOST_WASTE) }
}

struct Conflict<const N: usize> {
    boxes: Bits<N>,
    players: Bits<N>,
    waste: u32,
}

pub(super) struct Conflicts<const N: usize> {
    /// For each cell, the conflicts that are filed under their box on it. Each has its boxes folded
    /// into one word, which rules most of them out at a glance.
    by_cell: Vec<Vec<(u64, u32)>>,
    list: Vec<Conflict<N>>,
    /// Cells that often hold a box, under which a conflict would be looked at too often.
    common: Bits<N>,
    lease: Lease,
}

#[inline]
fn folded<const N: usize>(boxes: &Bits<N>) -> u64 {
    boxes.0.iter().fold(0, |all, word| all.rotate_left(7) | word)
}

impl<const N: usize> Conflicts<N> {
    pub fn new(cells: usize, common: Bits<N>, budget: &Budget) -> Self {
        Self { by_cell: vec![Vec::new(); cells], list: Vec::new(), common, lease: budget.lease() }
    }

    /// Keeps a conflict if there is room.
    pub fn learn(&mut self, boxes: Bits<N>, players: Bits<N>, waste: u32) {
        // A list holds up to twice its length.
        let bytes = 2 * (size_of::<Conflict<N>>() + size_of::<(u64, u32)>());
        let cell =
            boxes.into_iter().min_by_key(|&cell| (self.common.has(cell), self.by_cell[cell].len()));
        if let Some(cell) = cell.filter(|_| self.lease.grow(bytes).is_ok()) {
            self.by_cell[cell].push((folded(&boxes), self.list.len() as u32));
            self.list.push(Conflict { boxes, players, waste });
        }
    }

    /// A lower bound on the waste from `position` on. `fitting` is room to work in.
    pub fn waste(
        &self,
        position: &Position<N>,
        fitting: &mut Vec<(u32, u32)>,
        work: &mut usize,
    ) -> u32 {
        let absent = !folded(&position.boxes);
        fitting.clear();
        for cell in position.boxes {
            *work += 1 + self.by_cell[cell].len() / 4;
            for &(_, index) in self.by_cell[cell].iter().filter(|(boxes, _)| boxes & absent == 0) {
                let conflict = &self.list[index as usize];
                if conflict.boxes.within(&position.boxes) && conflict.players.has(position.player) {
                    if conflict.waste == HOPELESS {
                        return HOPELESS;
                    }
                    fitting.push((64 * conflict.boxes.len() as u32 / conflict.waste, index));
                }
            }
        }
        *work += 12 * fitting.len();
        // Those with the most waste for each box come first.
        fitting.sort_unstable();
        let fitting = || fitting.iter().map(|&(_, index)| &self.list[index as usize]);
        let add = |(used, waste): (Bits<N>, u32), next: &Conflict<N>| {
            if next.boxes.meets(&used) {
                (used, waste)
            } else {
                (used | next.boxes, sum(waste, next.waste))
            }
        };
        let firsts =
            fitting().take(FIRST_CHOICES).chain(fitting().max_by_key(|conflict| conflict.waste));
        firsts.map(|first| fitting().fold((first.boxes, first.waste), add).1).max().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Limits;

    #[test]
    fn much_waste_is_not_hopeless() {
        let limits = Limits::default();
        let position = Position::<1> { boxes: [1, 2].into_iter().collect(), player: 0 };
        for (each, total) in [(1 << 20, 1 << 21), (1 << 31, MOST_WASTE), (HOPELESS, HOPELESS)] {
            let mut conflicts = Conflicts::new(3, Bits::EMPTY, &Budget::start(&limits));
            for cell in position.boxes {
                conflicts.learn(Bits::one(cell), Bits::one(position.player), each);
            }
            assert_eq!(conflicts.waste(&position, &mut Vec::new(), &mut 0), total);
        }
    }
}
