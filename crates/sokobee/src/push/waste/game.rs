//! An easier game, in which a box vanishes once it has a way to a target that wastes nothing.
//!
//! Taking boxes off the board only forgives their waste, so any solution can be copied in this
//! game at no greater cost. The game is far smaller than the real one: it has none of the countless
//! orders in which free boxes could go home.

use std::sync::RwLock;

use super::conflicts::Conflicts;
use crate::budget::{Budget, Stop};
use crate::push::board::{Bits, Play, Position, Rules, Step};
use crate::push::hauls::Hauler;
use crate::push::problem::Problem;

/// Whose waste is counted, and which way the game is played. The first moves of a box are where
/// forward play sees waste, and the last moves are where backward play does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Zone {
    AllForward,
    AllBackward,
    /// Forward, the pushes that begin away from the goals.
    Outer,
    /// Backward, all the other pushes, so that the two add up.
    Inner,
}

/// How many steps from a goal still count as near it.
const INNER_RADIUS: usize = 2;

impl Zone {
    pub const ALL: [Zone; 4] = [Zone::AllForward, Zone::AllBackward, Zone::Outer, Zone::Inner];

    pub fn play(self) -> Play {
        if matches!(self, Zone::AllForward | Zone::Outer) { Play::Push } else { Play::Pull }
    }

    /// The cells from which a push counts.
    fn cells<const N: usize>(self, rules: &Rules<N>) -> Bits<N> {
        let goals = rules.board.goals.iter().copied().collect();
        let inner =
            (0..INNER_RADIUS).fold(goals, |zone, _| zone | rules.around(zone) & rules.floor);
        match self {
            Zone::AllForward | Zone::AllBackward => rules.floor,
            Zone::Outer => rules.floor - inner,
            Zone::Inner => inner,
        }
    }
}

const IMPOSSIBLE: u32 = u32::MAX;

pub(super) struct Game<'a, const N: usize> {
    pub rules: &'a Rules<'a, N>,
    /// For each cell and side, the waste of that step.
    wastes: Vec<[u32; 6]>,
    /// Takes only the steps that waste nothing.
    pub hauler: Hauler<'a, N>,
    conflicts: &'a RwLock<Conflicts<N>>,
    fitting: Vec<(u32, u32)>,
}

impl<'a, const N: usize> Game<'a, N> {
    pub fn new(
        problem: &'a Problem<'a, N>,
        zone: Zone,
        conflicts: &'a RwLock<Conflicts<N>>,
    ) -> Self {
        let rules = problem.rules(zone.play());
        let counted = zone.cells(rules);
        let mut wastes = vec![[IMPOSSIBLE; 6]; rules.board.len()];
        for step in rules.steps(Bits::EMPTY, rules.floor, rules.floor) {
            let push = rules.board.as_push(rules.play, step);
            if let Some(waste) = problem.waste(push) {
                wastes[step.cell][step.side] = if counted.has(push.cell) { waste } else { 0 };
            }
        }
        let hauler = Hauler::limited_to(rules, |step| wastes[step.cell][step.side] == 0);
        Self { rules, wastes, hauler, conflicts, fitting: Vec::new() }
    }

    /// None for a step that is on no solution.
    #[inline]
    pub fn waste(&self, step: Step) -> Option<u32> {
        Some(self.wastes[step.cell][step.side]).filter(|&waste| waste != IMPOSSIBLE)
    }

    /// The settled position once every box that can vanish has done so.
    pub fn strip(
        &mut self,
        position: Position<N>,
        budget: &mut Budget,
    ) -> Result<Position<N>, Stop> {
        self.hauler.strip(self.rules, position, Bits::EMPTY, self.rules.targets, budget)
    }

    /// The waste that the conflicts learned so far prove.
    pub fn known_waste(
        &mut self,
        position: &Position<N>,
        budget: &mut Budget,
    ) -> Result<u32, Stop> {
        let mut work = 0;
        let waste = self.conflicts.read().expect("no holder panics").waste(
            position,
            &mut self.fitting,
            &mut work,
        );
        budget.spend(work).map(|()| waste)
    }

    pub fn learn(&self, position: &Position<N>, waste: u32) {
        self.conflicts.write().expect("no holder panics").learn(
            position.boxes,
            self.rules.reach(position),
            waste,
        );
    }
}
