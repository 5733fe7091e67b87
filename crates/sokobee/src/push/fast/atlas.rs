//! The positions of all explorers in one table, where forward and backward play meet.

use std::sync::{Mutex, MutexGuard};

use crate::budget::{Budget, Stop};
use crate::push::board::{Play, Position, Step};
use crate::push::hauls::Hauler;
use crate::push::problem::Problem;
use crate::push::table::Store;

/// Enough locks that threads seldom want the same one.
const SHARDS: u32 = 16;
/// The parent of a root.
pub(super) const NO_PARENT: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Mark {
    /// The position one haul earlier, for whoever came here first.
    parent: u32,
    play: Play,
    is_dead: bool,
}

/// What an explorer finds at a position.
pub(super) enum Arrival {
    /// Nobody has been here.
    First(u32),
    /// Play from this end has been here, and did not find it dead.
    Known(u32),
    Dead,
    /// Play from the other end has been here.
    Meeting(u32),
}

pub(super) struct Atlas<const N: usize> {
    shards: Vec<Mutex<Store<N, Mark>>>,
}

impl<const N: usize> Atlas<N> {
    pub fn new(budget: &Budget) -> Self {
        Self { shards: (0..SHARDS).map(|_| Mutex::new(Store::new(budget))).collect() }
    }

    fn shard(&self, id: u32) -> MutexGuard<'_, Store<N, Mark>> {
        self.shards[(id % SHARDS) as usize].lock().expect("no holder panics")
    }

    /// Notes that play has come to a settled position.
    pub fn arrive(
        &self,
        position: &Position<N>,
        parent: u32,
        play: Play,
        budget: &mut Budget,
    ) -> Result<Arrival, Stop> {
        let home = position.hash() as u32 % SHARDS;
        let mut shard = self.shard(home);
        let (index, is_new) =
            shard.intern(position, Mark { parent, play, is_dead: false }, budget)?;
        let id = index.checked_mul(SHARDS).ok_or(Stop::Memory)? + home;
        let mark = shard[index];
        Ok(if is_new {
            Arrival::First(id)
        } else if mark.play != play {
            Arrival::Meeting(id)
        } else if mark.is_dead {
            Arrival::Dead
        } else {
            Arrival::Known(id)
        })
    }

    pub fn position(&self, id: u32) -> Position<N> {
        self.shard(id).position(id / SHARDS)
    }

    pub fn find(&self, position: &Position<N>) -> Option<u32> {
        let home = position.hash() as u32 % SHARDS;
        Some(self.shard(home).find(position)? * SHARDS + home)
    }

    /// The pushes through a forward and a backward position that are one haul apart.
    pub fn solution(&self, problem: &Problem<N>, forward: u32, backward: u32) -> Vec<Step> {
        let positions: Vec<_> =
            self.trail(forward).into_iter().rev().chain(self.trail(backward)).collect();
        let rules = problem.rules(Play::Push);
        let (mut steps, mut hauler) = (Vec::new(), Hauler::new(rules));
        for [before, after] in positions.array_windows() {
            hauler.trace_between(rules, before, after, &mut steps);
        }
        steps
    }

    pub fn bury(&self, id: u32) {
        self.shard(id)[id / SHARDS].is_dead = true;
    }

    /// The positions from `id` back to a root.
    pub fn trail(&self, id: u32) -> Vec<Position<N>> {
        let known = |id: u32| Some(id).filter(|&id| id != NO_PARENT);
        let ids = std::iter::successors(known(id), |&id| known(self.shard(id)[id / SHARDS].parent));
        ids.map(|id| self.position(id)).collect()
    }
}
