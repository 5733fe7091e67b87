//! Shortens the best solution by searching its vicinity again and again.

mod gather;
mod prospector;
mod sweep;

use std::ops::RangeInclusive;
use std::sync::Arc;

use fastrand::Rng;

pub(super) use self::gather::gathered;
pub(super) use self::prospector::Prospector;
use self::sweep::{Scope, Sweep};
use super::board::Step;
use super::problem::Problem;
use super::race::{Next, Search};
use super::record::Record;
use crate::budget::{Budget, Stop};

/// The ranges from which a [`Scope`] is drawn. Beams widen as sweeps fail.
struct Kind {
    strays: RangeInclusive<usize>,
    focus: RangeInclusive<usize>,
    narrowest_beam: usize,
}

/// One kind tries nearly every place for a box or two. The other rearranges several at a time.
const KINDS: [Kind; 2] = [
    Kind { strays: 1..=2, focus: 8..=30, narrowest_beam: 128 },
    Kind { strays: 3..=5, focus: 3..=24, narrowest_beam: 8 },
];
/// Until this many sweeps have failed, more gains are likely.
const HOPEFUL_FAILURES: u32 = 8;

pub(super) struct Improver<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    random: Rng,
    /// As short as the record's best, but it drifts among equals, whose vicinities differ.
    current: Arc<[Step]>,
    cost: u64,
    sweep: Sweep<'a, N>,
    /// Sweeps since the last gain.
    failures: u32,
}

impl<'a, const N: usize> Improver<'a, N> {
    pub fn new(problem: &'a Problem<'a, N>, seed: u64, budget: &Budget) -> Self {
        Self {
            problem,
            random: Rng::with_seed(seed),
            current: Arc::new([]),
            cost: u64::MAX,
            sweep: Sweep::new(problem, budget),
            failures: 0,
        }
    }

    fn next_scope(&mut self) -> Scope {
        let Kind { strays, focus, narrowest_beam } = &KINDS[self.random.usize(..KINDS.len())];
        let beam = narrowest_beam << self.random.u32(0..=(self.failures + 1).ilog2());
        let (strays, focus) = (self.random.usize(strays.clone()), self.random.usize(focus.clone()));
        Scope { strays, beam, focus }
    }
}

impl<const N: usize> Search for Improver<'_, N> {
    fn run(&mut self, record: &Record, budget: &mut Budget) -> Result<Next, Stop> {
        while !budget.turn_is_over() && !record.is_settled() {
            if !self.sweep.is_running() {
                if record.upper() < self.cost
                    && let Some(best) = record.best()
                {
                    (self.cost, self.current, self.failures) =
                        (record.costs.total(self.problem, &best), best, 0);
                }
                let scope = self.next_scope();
                self.sweep.begin(
                    self.current.clone(),
                    self.cost,
                    record.costs,
                    scope,
                    self.random.fork(),
                )?;
            }
            match self.sweep.run(budget) {
                Ok(None) => {}
                Ok(Some((steps, cost))) => {
                    self.failures =
                        if cost < self.cost { self.failures / 2 } else { self.failures + 1 };
                    if cost < record.upper() {
                        record.offer(self.problem, &steps);
                    }
                    (self.current, self.cost) = (steps.into(), cost);
                }
                Err(Stop::Memory) if self.failures > 0 => {
                    (self.sweep, self.failures) = (Sweep::new(self.problem, budget), 0)
                }
                Err(stop) => return Err(stop),
            }
        }
        Ok(if self.failures < HOPEFUL_FAILURES { Next::Sooner } else { Next::Again })
    }
}
