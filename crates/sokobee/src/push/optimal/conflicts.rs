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

/// The waste of a set that can never be cleared.
pub(super) const HOPELESS: u32 = 1 << 20;

struct Conflict<const N: usize> {
    boxes: Bits<N>,
    players: Bits<N>,
    waste: u32,
}

pub(super) struct Conflicts<const N: usize> {
    /// For each cell, the conflicts that are filed under their box on it. Each has one word of its
    /// boxes folded together, which rules most of them out at a glance.
    by_cell: Vec<Vec<(u64, u32)>>,
    list: Vec<Conflict<N>>,
    /// The conflicts that fit the last position, behind their order of preference.
    fitting: Vec<(u32, u32)>,
    lease: Lease,
    pub work: usize,
}

#[inline]
fn folded<const N: usize>(boxes: &Bits<N>) -> u64 {
    boxes.0.iter().fold(0, |all, word| all.rotate_left(7) | word)
}

impl<const N: usize> Conflicts<N> {
    pub fn new(cells: usize, budget: &Budget) -> Self {
        Self {
            by_cell: vec![Vec::new(); cells],
            list: Vec::new(),
            fitting: Vec::new(),
            lease: budget.lease(),
            work: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// Keeps a conflict if there is room. Filing it under a cell where no box starts, if it has
    /// one, keeps it out of most look-ups.
    pub fn learn(&mut self, boxes: Bits<N>, players: Bits<N>, waste: u32, common: Bits<N>) {
        let cell =
            boxes.into_iter().min_by_key(|&cell| (common.has(cell), self.by_cell[cell].len()));
        if let Some(cell) = cell
            && self.lease.grow(2 * (size_of::<Conflict<N>>() + size_of::<(u64, u32)>())).is_ok()
        {
            self.by_cell[cell].push((folded(&boxes), self.list.len() as u32));
            self.list.push(Conflict { boxes, players, waste });
        }
    }

    /// A lower bound on the waste from `position` on.
    pub fn waste(&mut self, position: &Position<N>) -> u32 {
        let absent = !folded(&position.boxes);
        self.fitting.clear();
        for cell in position.boxes {
            self.work += 1 + self.by_cell[cell].len() / 4;
            for &(_, index) in self.by_cell[cell].iter().filter(|(boxes, _)| boxes & absent == 0) {
                let conflict = &self.list[index as usize];
                if conflict.boxes.within(&position.boxes) && conflict.players.has(position.player) {
                    if conflict.waste >= HOPELESS {
                        return HOPELESS;
                    }
                    self.fitting.push((64 * conflict.boxes.len() as u32 / conflict.waste, index));
                }
            }
        }
        self.fitting.sort_unstable();
        let fitting = || self.fitting.iter().map(|&(_, index)| &self.list[index as usize]);
        // Greedy by waste for each box, but starting once from each of the heaviest few.
        let packing = |first: &Conflict<N>| {
            let add = |(used, waste): (Bits<N>, u32), next: &Conflict<N>| {
                if next.boxes.meets(&used) {
                    (used, waste)
                } else {
                    (used | next.boxes, waste + next.waste)
                }
            };
            fitting().fold((first.boxes, first.waste), add).1
        };
        self.work += 12 * self.fitting.len();
        fitting()
            .take(FIRST_CHOICES)
            .chain(fitting().max_by_key(|conflict| conflict.waste))
            .map(packing)
            .max()
            .unwrap_or(0)
    }
}

const FIRST_CHOICES: usize = 4;
