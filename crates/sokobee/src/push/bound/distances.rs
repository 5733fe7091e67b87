//! The steps that a lone box needs from each stance to each target.

use crate::budget::{Budget, Lease, Stop};
use crate::push::board::{Board, Play, Stances};

/// The distance to a target that cannot be reached.
pub(crate) const NEVER: u16 = u16::MAX;

/// Past either of these, matching boxes to targets costs more than it gives, and only the distance
/// to the nearest target is kept.
const MOST_TARGETS: usize = 512;
const MOST_ENTRIES: usize = 1 << 22;

pub(crate) struct Distances {
    nearest: Vec<u16>,
    /// A row of `targets` entries for each stance.
    table: Vec<u16>,
    targets: usize,
    _lease: Lease,
}

impl Distances {
    pub fn new(
        board: &Board,
        stances: &Stances,
        play: Play,
        cells: &[usize],
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let affordable = cells.len() <= MOST_TARGETS && cells.len() * stances.len() <= MOST_ENTRIES;
        let targets = if affordable { cells.len() } else { 0 };
        let mut lease = budget.lease();
        let mut table = lease.filled(NEVER, targets * stances.len())?;
        let mut nearest = lease.filled(NEVER, stances.len())?;
        let mut queue = Vec::with_capacity(stances.len());
        let mut spread = |sources: &[usize], distances: &mut [u16], pitch: usize| {
            queue.clear();
            queue.extend(sources.iter().flat_map(|&cell| stances.at(cell)));
            queue.iter().for_each(|&stance| distances[stance * pitch] = 0);
            let mut next = 0;
            while let Some(&stance) = queue.get(next) {
                next += 1;
                let distance = (distances[stance * pitch] + 1).min(NEVER - 1);
                for earlier in stances.after(board, play.reversed(), stance) {
                    if distances[earlier * pitch] == NEVER {
                        distances[earlier * pitch] = distance;
                        queue.push(earlier);
                    }
                }
            }
            budget.spend(4 * queue.len())
        };
        spread(cells, &mut nearest, 1)?;
        for target in 0..targets {
            spread(&cells[target..=target], &mut table[target..], targets)?;
        }
        Ok(Self { nearest, table, targets, _lease: lease })
    }

    #[inline(always)]
    pub fn nearest(&self, stance: usize) -> u16 {
        self.nearest[stance]
    }

    /// The number of entries in a row: one for each target, or none on a huge level.
    #[inline(always)]
    pub fn targets(&self) -> usize {
        self.targets
    }

    #[inline(always)]
    pub fn row(&self, stance: usize) -> &[u16] {
        &self.table[stance * self.targets..][..self.targets]
    }
}
