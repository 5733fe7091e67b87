//! One feature-space search from start to finish: planning, episodes, and shedding memory.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;

use super::atlas::{Arrival, Atlas, NO_PARENT};
use super::commons::Commons;
use super::episode::{Ending, Episode};
use super::features::Scorer;
use crate::push::plan::{Plan, Planner};
use super::style::Style;
use crate::budget::{Budget, Stop};
use crate::push::board::Position;
use crate::push::bound::{Distances, Matching};
use crate::push::hauls::Hauler;
use crate::push::problem::Problem;
use crate::push::race::{Next, Search};
use crate::push::record::{Record, UNBOUNDED};

/// An explorer retires once it has run out of memory this often without getting anywhere.
const MOST_STARVED_EPISODES: u32 = 8;
const STARVED_EXPANSIONS: u64 = 64;

pub(crate) struct Explorer<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    commons: &'a Commons<N>,
    style: Style,
    random: Rng,
    planner: Option<Planner<'a, N>>,
    episode: Option<Episode<'a, N>>,
    /// The way from a root to the best position of the last episode.
    kept: Vec<Position<N>>,
    /// Whether this episode tries everything, so that running dry is a proof.
    is_complete: bool,
    quota: u64,
    spent: u64,
    starved: u32,
}

impl<'a, const N: usize> Explorer<'a, N> {
    pub fn new(problem: &'a Problem<'a, N>, commons: &'a Commons<N>, style: Style, seed: u64) -> Self {
        let quota = if style.get('q') == 0 { u64::MAX } else { 1 << style.get('q') };
        let random = Rng::with_seed(seed + crate::push::portfolio::knob("SEED", 0) as u64 * 100);
        Self { problem, commons, style, random, planner: None, episode: None, kept: Vec::new(), is_complete: false, quota, spent: 0, starved: 0 }
    }

    /// Works towards the start of an episode.
    fn prepare(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let (problem, play) = (self.problem, self.style.play);
        let rules = problem.rules(play);
        let Some(atlas) = self.commons.atlas(problem, budget)? else { return Ok(()) };
        let aim = self.commons.loosest(play.reversed(), self.style.get('z') == 3).filter(|_| self.style.get('z') > 0);
        let plan = match (aim, self.style.plan) {
            (None, Some(_)) => {
                let planner = match &mut self.planner {
                    Some(planner) => planner,
                    None => self.planner.insert(Planner::new(problem, self.style, self.random.fork(), budget)?),
                };
                let Some(plan) = planner.run(budget)? else { return Ok(()) };
                self.planner = None;
                plan
            }
            _ => Plan::new(vec![aim.map_or(rules.targets, |aim| aim.boxes)]),
        };
        let matching = match aim {
            Some(aim) => {
                let targets: Vec<usize> = aim.boxes.into_iter().collect();
                Matching::new(Arc::new(Distances::new(problem.board, &problem.stances, play, &targets, budget)?), problem.stances.len())
            }
            None => problem.matching(play),
        };
        let hindrance = if self.style.get('h') > 0 { Some(self.commons.hindrance(problem, play, self.style.get('h') == 2, budget)?) } else { None };
        let scorer = Scorer { problem, rules, plan, hindrance, hauler: Hauler::new(rules), matching, potentials: vec![(0, 0); problem.stances.len()], round: 0, work: 0 };
        let kept = std::mem::take(&mut self.kept);
        let own = self.commons.loosest(play, false).filter(|_| self.style.get('z') == 2);
        let resumed = own.or(kept.last().copied().filter(|_| self.style.get('y') == 1 && self.random.u8(..4) != 0));
        self.is_complete = aim.is_none() && resumed.is_none();
        self.spent = 0;
        self.restore(&atlas, &kept, budget)?;
        let episode = self.episode.insert(Episode::new(scorer, self.commons, atlas, self.style, aim.is_some(), self.random.fork(), budget));
        resumed.map_or_else(|| rules.roots(), |position| vec![position]).iter().try_for_each(|root| episode.seed(root, budget))
    }

    /// Puts a trail into an atlas that may be new.
    fn restore(&self, atlas: &Atlas<N>, trail: &[Position<N>], budget: &mut Budget) -> Result<(), Stop> {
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
            Some(Ending::Met(forward, backward)) => record.offer(self.problem, &episode.atlas.solution(self.problem, forward, backward)),
            Some(Ending::Exhausted) if self.is_complete => record.raise(UNBOUNDED),
            None if self.spent < self.quota => return Ok(Next::Again),
            _ => {
                self.shed();
 if self.style.get('R') == 1 { self.style.redraw(&mut self.random); }
 if self.quota != u64::MAX { self.style.k[16] = (self.quota.ilog2() as i32 - 1).max(20); }
 self.quota = self.quota.saturating_add(self.quota / [4, 1, 16][self.style.get('Q') as usize]);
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
        let got_somewhere = self.episode.as_ref().is_some_and(|episode| episode.expansions > STARVED_EXPANSIONS);
        self.starved = if got_somewhere { 0 } else { self.starved + 1 };
        self.episode.iter().for_each(|episode| self.commons.abandon(&episode.atlas));
        self.shed();
        if self.starved < MOST_STARVED_EPISODES { Ok(Next::Again) } else { next }
    }
}
