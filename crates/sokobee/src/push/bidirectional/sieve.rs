//! Tests of a position that cost more than its expansion, and so pay only in a long search.

use crate::budget::{Budget, Stop};
use crate::push::board::{Bits, Play, Position};
use crate::push::bound::Matching;
use crate::push::deadlock::{Guard, Patterns};
use crate::push::problem::Problem;

/// Deadlocks are learned while that has cost less than this part of the forward work, plus an advance.
const GUARD_PERCENT: u64 = 60;
const GUARD_ADVANCE: u64 = 1 << 18;

pub(super) struct Sieve<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    matchings: [Matching; 2],
    /// For the forward end; at the other it would cost more than it saves.
    guard: Guard<'a, N>,
    guard_work: u64,
}

impl<'a, const N: usize> Sieve<'a, N> {
    pub fn new(problem: &'a Problem<'a, N>, patterns: &'a Patterns<N>, budget: &Budget) -> Self {
        Self {
            problem,
            matchings: Play::BOTH.map(|play| problem.matching(play)),
            guard: Guard::new(problem.rules(Play::Push), patterns, budget),
            guard_work: 0,
        }
    }

    /// A bound on the pushes between a position and the other end; none if it is dead.
    pub fn least_pushes(
        &mut self,
        play: Play,
        position: &Position<N>,
        budget: &mut Budget,
    ) -> Result<Option<u32>, Stop> {
        let matching = &mut self.matchings[play as usize];
        let pushes = matching.cost(self.problem.stances_in(position));
        budget.spend(std::mem::take(&mut matching.work)).map(|()| pushes)
    }

    /// Whether the push from the layout `before` has killed a forward position.
    pub fn is_dead(
        &mut self,
        position: &Position<N>,
        before: Bits<N>,
        forward_work: u64,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let moved = (position.boxes - before).first().expect("one push apart");
        let may_learn = self.guard_work < GUARD_ADVANCE + forward_work * GUARD_PERCENT / 100;
        let reach = || self.problem.rules(Play::Push).reach(position);
        let start = budget.work();
        let is_dead = self.guard.is_plainly_dead(position, moved, budget)?
            || may_learn && self.guard.is_deeply_dead(position, reach(), moved, budget)?;
        self.guard_work += budget.work() - start;
        Ok(is_dead)
    }
}
