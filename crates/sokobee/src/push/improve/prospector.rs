//! Looks for solutions of another shape, which no search of the best one's vicinity would reach.
//!
//! Each attempt lets a thrifty explorer solve the level afresh, and then shortens that solution for
//! as long as it has a fair chance to become the best.

use fastrand::Rng;

use super::Improver;
use crate::budget::{Budget, Stop};
use crate::push::fast::{Commons, Explorer, thrifty_style};
use crate::push::problem::Problem;
use crate::push::race::{Next, Search};
use crate::push::record::Record;

const FIRST_QUOTA: u64 = 1 << 22;
/// After a fruitless exploration, the quota grows by one part in this many.
const QUOTA_GROWTH: u64 = 8;

enum Attempt<'a, const N: usize> {
    Exploring(Box<Explorer<'a, N>>),
    Shortening(Box<Improver<'a, N>>),
}

pub(crate) struct Prospector<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    /// Its own, since a shared atlas would lead back to the solution that is known.
    commons: &'a Commons<N>,
    random: Rng,
    attempt: Option<(Attempt<'a, N>, Record)>,
    /// The work that an exploration may take, and what this one has taken.
    quota: u64,
    spent: u64,
}

impl<'a, const N: usize> Prospector<'a, N> {
    pub fn new(problem: &'a Problem<'a, N>, commons: &'a Commons<N>) -> Self {
        let random = Rng::with_seed(0);
        Self { problem, commons, random, attempt: None, quota: FIRST_QUOTA, spent: 0 }
    }
}

impl<const N: usize> Search for Prospector<'_, N> {
    fn run(&mut self, record: &Record, budget: &mut Budget) -> Result<Next, Stop> {
        let (attempt, own) = self.attempt.get_or_insert_with(|| {
            self.commons.forget_positions();
            self.spent = 0;
            let (style, seed) = (thrifty_style(&mut self.random), self.random.u64(..));
            let explorer = Explorer::new(self.problem, self.commons, style, seed);
            (Attempt::Exploring(Box::new(explorer)), record.blank())
        });
        let start = budget.work();
        match attempt {
            Attempt::Exploring(explorer) => {
                let next = explorer.run(own, budget)?;
                self.spent += budget.work() - start;
                if own.has_solution() {
                    let improver = Improver::new(self.problem, self.random.u64(..), budget);
                    *attempt = Attempt::Shortening(Box::new(improver));
                } else if next == Next::Retire || self.spent >= self.quota {
                    self.quota += self.quota / QUOTA_GROWTH;
                    self.attempt = None;
                }
            }
            Attempt::Shortening(improver) => {
                improver.run(own, budget)?;
                if let Some(steps) = own.best().filter(|_| own.upper() < record.upper()) {
                    record.offer(self.problem, &steps);
                }
                if improver.failures >= patience(own.upper(), record.upper()) {
                    self.attempt = None;
                }
            }
        }
        Ok(Next::Again)
    }
}

/// How many sweeps may fail before a solution is given up. The nearer to the best, the more.
fn patience(cost: u64, best: u64) -> u32 {
    const MOST_FAILURES: u32 = 6;
    const PERCENT_PER_FAILURE: f64 = 2.0;
    let excess_percent = 100.0 * (cost as f64 / best as f64 - 1.0);
    MOST_FAILURES.saturating_sub((excess_percent / PERCENT_PER_FAILURE) as u32).max(1)
}
