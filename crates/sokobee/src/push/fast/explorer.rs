//! One feature-space search from start to finish: planning, episodes, and shedding memory.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;

use super::atlas::{Arrival, Atlas, NO_PARENT};
use super::commons::Commons;
use super::episode::{Ending, Episode};
use super::features::{STRANDED, Scorer};
use super::style::Style;
use crate::budget::{Budget, Stop};
use crate::push::board::Position;
use crate::push::bound::{Distances, Matching};
use crate::push::plan::{Basins, Plan, Planner};
use crate::push::problem::Problem;
use crate::push::race::{Next, Search};
use crate::push::record::{Record, UNBOUNDED};

/// An explorer retires once it has run out of memory this often without getting anywhere.
const MOST_STARVED_EPISODES: u32 = 8;
const STARVED_EXPANSIONS: u64 = 64;
/// Each episode's quota is larger than the last by one part in this many.
const QUOTA_GROWTH: u64 = 4;

pub(crate) struct Explorer<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    commons: &'a Commons<N>,
    style: Style,
    random: Rng,
    planner: Option<Planner<'a, N>>,
    episode: Option<Episode<'a, N>>,
    /// The way from a root to the best position of the last episode.
    kept: Vec<Position<N>>,
    quota: u64,
    spent: u64,
    starved: u32,
}

impl<'a, const N: usize> Explorer<'a, N> {
    pub fn new(
        problem: &'a Problem<'a, N>,
        commons: &'a Commons<N>,
        style: Style,
        seed: u64,
    ) -> Self {
        let (random, quota) = (Rng::with_seed(seed), style.quota.unwrap_or(u64::MAX));
        Self {
            problem,
            commons,
            style,
            random,
            planner: None,
            episode: None,
            kept: Vec::new(),
            quota,
            spent: 0,
            starved: 0,
        }
    }

    /// Works towards the start of an episode.
    fn prepare(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let (problem, commons, mut style) = (self.problem, self.commons, self.style);
        let (play, rules) = (style.play, problem.rules(style.play));
        let Some(atlas) = commons.atlas(problem, budget)? else { return Ok(()) };
        let aim = style.landmark.and_then(|kind| commons.landmark(play.reversed(), kind));
        style.landmark = aim.and(style.landmark);
        let (plan, matching) = match (aim, style.recipe) {
            (Some(aim), _) => {
                let distances = Distances::new(
                    problem.board,
                    &problem.stances,
                    play,
                    &Vec::from_iter(aim.boxes),
                    budget,
                )?;
                (
                    Plan::new(vec![aim.boxes]),
                    Matching::new(Arc::new(distances), problem.stances.len()),
                )
            }
            (None, None) => (Plan::new(vec![rules.targets]), problem.matching(play)),
            (None, Some(recipe)) => {
                let planner = match &mut self.planner {
                    Some(planner) => planner,
                    None => self.planner.insert(Planner::new(
                        problem,
                        play,
                        recipe,
                        self.random.fork(),
                        budget,
                    )?),
                };
                let Some(plan) = planner.run(budget)? else { return Ok(()) };
                (plan, problem.matching(play))
            }
        };
        let hindrance =
            style.counts_rivals.then(|| commons.hindrance(problem, play, budget)).transpose()?;
        let basins = (style.weights.features[STRANDED] != 0)
            .then(|| {
                Basins::new(&plan, problem.rules(play.reversed()), style.packs_in_turn, budget)
            })
            .transpose()?;
        let scorer = Scorer::new(problem, rules, plan, basins, matching, hindrance);
        (self.planner, self.spent) = (None, 0);
        self.restore(&atlas, &self.kept, budget)?;
        let episode = self.episode.insert(Episode::new(
            scorer,
            commons,
            commons.terrain(problem, play, budget)?,
            atlas,
            style,
            self.random.fork(),
            budget,
        ));
        rules.roots().try_for_each(|root| episode.seed(&root, budget))
    }

    /// Puts a trail into an atlas that may be new.
    fn restore(
        &self,
        atlas: &Atlas<N>,
        trail: &[Position<N>],
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let mut parent = NO_PARENT;
        for position in trail {
            match atlas.arrive(position, parent, self.style.play, budget)? {
                Arrival::First(id) | Arrival::Known(id) => parent = id,
                Arrival::Dead | Arrival::Meeting(_) => break,
            }
        }
        Ok(())
    }

    /// Drops the episode, all but its best line of play.
    fn shed(&mut self) {
        self.planner = None;
        self.kept = self.episode.take().map_or(Vec::new(), |episode| episode.best_trail());
    }

    fn advance(&mut self, record: &Record, budget: &mut Budget) -> Result<Next, Stop> {
        if self.episode.as_ref().is_some_and(|episode| !self.commons.is_current(&episode.atlas)) {
            self.shed();
        }
        if self.episode.is_none() {
            self.prepare(budget)?;
        }
        let Some(episode) = &mut self.episode else { return Ok(Next::Again) };
        let (work, expansions) = (budget.work(), episode.expansions);
        let ending = episode.run(budget)?;
        record.positions.fetch_add(episode.expansions - expansions, Relaxed);
        self.spent += budget.work() - work;
        match ending {
            Some(Ending::Met(forward, backward)) => {
                record
                    .offer(self.problem, &episode.atlas.solution(self.problem, forward, backward));
            }
            Some(Ending::Exhausted) if episode.is_complete => record.raise(UNBOUNDED),
            None if self.spent < self.quota => return Ok(Next::Again),
            _ => {
                self.shed();
                self.style.mix(&mut self.random);
                self.quota = self.quota.saturating_add(self.quota / QUOTA_GROWTH);
                return Ok(Next::Again);
            }
        }
        Ok(Next::Retire)
    }
}

impl<const N: usize> Search for Explorer<'_, N> {
    fn run(&mut self, record: &Record, budget: &mut Budget) -> Result<Next, Stop> {
        let next = self.advance(record, budget);
        if next != Err(Stop::Memory) {
            return next;
        }
        let got_somewhere =
            self.episode.as_ref().is_some_and(|episode| episode.expansions > STARVED_EXPANSIONS);
        self.starved = if got_somewhere { 0 } else { self.starved + 1 };
        self.episode.iter().for_each(|episode| self.commons.abandon(&episode.atlas));
        self.shed();
        if self.starved < MOST_STARVED_EPISODES { Ok(Next::Again) } else { next }
    }
}
