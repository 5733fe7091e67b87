//! The deadlock rules in two tiers: cheap ones for every child, and dear ones for a child that is
//! about to be expanded.

use super::supply::Supplies;
use super::trial::Trials;
use super::{Patterns, freeze};
use crate::budget::{Budget, Stop};
use crate::push::board::{Bits, Position, Rules};

pub(crate) struct Guard<'a, const N: usize> {
    rules: &'a Rules<'a, N>,
    patterns: &'a Patterns<N>,
    supplies: Supplies<'a, N>,
    trials: Trials<'a, N>,
}

impl<'a, const N: usize> Guard<'a, N> {
    pub fn new(rules: &'a Rules<'a, N>, patterns: &'a Patterns<N>, budget: &Budget) -> Self {
        Self {
            rules,
            patterns,
            supplies: Supplies::new(rules, budget),
            trials: Trials::new(rules, patterns, budget),
        }
    }

    /// Whether the box that has just come to `moved` freezes some box or completes a pattern.
    #[inline]
    pub fn is_plainly_dead(
        &self,
        position: &Position<N>,
        moved: usize,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let mut work = Rules::<N>::FLOOD_WORK / 2;
        let is_dead = freeze::is_fatal(self.rules, position.boxes, moved)
            || self.patterns.condemn(position, moved, &mut work);
        budget.spend(work).map(|()| is_dead)
    }

    /// Whether frozen boxes leave some targets short, or the box at `moved` closes a dead corral.
    pub fn is_deeply_dead(
        &mut self,
        position: &Position<N>,
        reach: Bits<N>,
        moved: usize,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        Ok(self.supplies.fall_short(position, budget)?
            || self.trials.condemn(position, reach, moved, budget)?)
    }
}
