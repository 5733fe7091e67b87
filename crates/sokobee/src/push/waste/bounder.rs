//! Raises the lower bound on pushes by the least waste of the easier [`Game`].

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{OnceLock, RwLock};

use super::conflicts::{Conflicts, HOPELESS, sum};
use super::game::{Game, Zone};
use super::study::Study;
use super::tree::{Tree, Vanishing};
use crate::budget::{Budget, Stop};
use crate::push::problem::Problem;
use crate::push::race::{Next, Search};
use crate::push::record::{Costs, Record, UNBOUNDED};

/// What is known about each zone.
#[derive(Default)]
pub(crate) struct Ledger<const N: usize> {
    wastes: [AtomicU32; Zone::ALL.len()],
    conflicts: [OnceLock<RwLock<Conflicts<N>>>; Zone::ALL.len()],
}

impl<const N: usize> Ledger<N> {
    pub(super) fn game<'a>(
        &'a self,
        problem: &'a Problem<'a, N>,
        zone: Zone,
        budget: &Budget,
    ) -> Game<'a, N> {
        let common = problem.board.boxes.iter().chain(&problem.board.goals).copied();
        let conflicts =
            || RwLock::new(Conflicts::new(problem.board.len(), common.collect(), budget));
        Game::new(problem, zone, self.conflicts[zone as usize].get_or_init(conflicts))
    }

    /// Notes a zone's waste and gives the most that all zones together prove.
    fn total(&self, zone: Zone, waste: u32) -> u32 {
        self.wastes[zone as usize].store(waste, Relaxed);
        let [forward, backward, outer, inner] =
            self.wastes.each_ref().map(|waste| waste.load(Relaxed));
        forward.max(backward).max(sum(outer, inner))
    }
}

/// The least that a solution with this much waste costs.
pub(super) fn least_cost<const N: usize>(problem: &Problem<N>, costs: Costs, waste: u32) -> u64 {
    if waste == HOPELESS {
        return UNBOUNDED;
    }
    // However long a solution must be, that is no proof that there is none.
    let pushes = u64::from(problem.least_pushes) + u64::from(waste);
    pushes.saturating_mul(costs.push).min(UNBOUNDED / 2)
}

pub(crate) struct Bounder<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    ledger: &'a Ledger<N>,
    zone: Zone,
    game: Game<'a, N>,
    tree: Tree<N>,
    study: Study<N>,
}

impl<'a, const N: usize> Bounder<'a, N> {
    pub fn new(
        problem: &'a Problem<'a, N>,
        ledger: &'a Ledger<N>,
        zone: Zone,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let mut game = ledger.game(problem, zone, budget);
        let tree = Tree::planted(&mut game, &mut Vanishing, budget)?;
        Ok(Self { problem, ledger, zone, game, tree, study: Study::new(budget) })
    }
}

impl<const N: usize> Search for Bounder<'_, N> {
    fn run(&mut self, record: &Record, budget: &mut Budget) -> Result<Next, Stop> {
        let Self { game, tree, study, .. } = self;
        let stored = tree.stored();
        study.begin_turn(budget);
        let mut next = Next::Again;
        while next == Next::Again && !budget.turn_is_over() {
            match study.next(tree, game, budget)?.filter(|due| due.left > 0) {
                None => next = Next::Retire,
                Some(due) => tree.expand(game, &mut Vanishing, &due, budget)?,
            }
        }
        record.positions.fetch_add((tree.stored() - stored) as u64, Relaxed);
        let waste = self.ledger.total(self.zone, tree.bound);
        record.raise(least_cost(self.problem, record.costs, waste));
        Ok(next)
    }
}

#[cfg(test)]
impl<const N: usize> Ledger<N> {
    /// The waste that forward conflicts prove at each position, after some `work` on the level.
    pub fn known_wastes<'p>(
        problem: &Problem<N>,
        positions: impl Iterator<Item = &'p crate::push::board::Position<N>>,
        work: u64,
    ) -> Vec<u32> {
        let (limits, ledger) = (crate::Limits::default(), Self::default());
        let budget = &mut Budget::start(&limits);
        let mut bounder = Bounder::new(problem, &ledger, Zone::AllForward, budget).unwrap();
        budget.begin_turn(work);
        bounder.run(&Record::new(problem, crate::Objective::Pushes), budget).unwrap();
        positions.map(|position| bounder.game.known_waste(position, budget).unwrap()).collect()
    }
}
