//! Finds solutions with little waste: the bounder's search, played for real.
//!
//! A free box does not vanish. It goes to the next cell of a [`Plan`], with no other move tried.
//! That gives up completeness, so each round follows a new plan and allows more work.

use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;

use super::bounder::Ledger;
use super::game::{Game, Zone};
use super::study::Study;
use super::tree::{Clearing, Due, Tree};
use crate::budget::{Budget, Stop};
use crate::push::board::{Play, Position, Rules, Step};
use crate::push::hauls::Hauler;
use crate::push::plan::{Pace, Plan, Planner, Recipe, Sinks};
use crate::push::problem::Problem;
use crate::push::race::{Next, Search};
use crate::push::record::Record;

const RECIPE: Recipe = Recipe { sinks: Sinks::Each, pace: Pace::ThriftyBoxes, prefers_near: false };
/// The work in the first round.
const FIRST_QUOTA: u64 = 1 << 23;

struct Packing<const N: usize> {
    plan: Plan<N>,
    /// Collects the steps, while a solution is being written out.
    steps: Option<Vec<Step>>,
}

impl<const N: usize> Clearing<N> for Packing<N> {
    fn clear(
        &mut self,
        game: &mut Game<N>,
        mut position: Position<N>,
        budget: &mut Budget,
    ) -> Result<(Position<N>, u32), Stop> {
        let rules = game.rules;
        loop {
            let (settled, reach) = rules.settle(position);
            let progress = self.plan.progress(position.boxes);
            game.hauler.load(position.boxes);
            let mut movers = ((position.boxes - progress.settled)
                & rules.any_movable(reach, rules.floor - position.boxes))
            .into_iter();
            let packed = movers.find_map(|from| {
                game.hauler.nearest(from, &reach, &progress.vacancies).filter(|haul| {
                    self.plan.progress(haul.shift.applied(rules.board, position.boxes).boxes).left
                        < progress.left
                })
            });
            budget.spend(2 * Rules::<N>::FLOOD_WORK + game.hauler.take_work())?;
            let Some(haul) = packed else { return Ok((settled, progress.left)) };
            self.steps.iter_mut().for_each(|steps| game.hauler.trace(&haul, steps));
            position = haul.shift.applied(rules.board, position.boxes);
        }
    }
}

pub(crate) struct Packer<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    random: Rng,
    game: Game<'a, N>,
    hauler: Hauler<'a, N>,
    study: Study<N>,
    tree: Tree<N>,
    planner: Option<Planner<'a, N>>,
    packing: Option<Packing<N>>,
    quota: u64,
    spent: u64,
}

impl<'a, const N: usize> Packer<'a, N> {
    pub fn new(problem: &'a Problem<'a, N>, ledger: &'a Ledger<N>, budget: &mut Budget) -> Self {
        let game = ledger.game(problem, Zone::AllForward, budget);
        let (hauler, tree) = (Hauler::new(game.rules), Tree::new(budget));
        Self {
            problem,
            random: Rng::with_seed(0),
            game,
            hauler,
            study: Study::new(budget),
            tree,
            planner: None,
            packing: None,
            quota: FIRST_QUOTA,
            spent: 0,
        }
    }

    fn prepare(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let planner = match &mut self.planner {
            Some(planner) => planner,
            None => self.planner.insert(Planner::new(
                self.problem,
                Play::Push,
                RECIPE,
                self.random.fork(),
                budget,
            )?),
        };
        if let Some(plan) = planner.run(budget)? {
            (self.planner, self.spent) = (None, 0);
            let roots = self.game.rules.roots();
            self.tree.restart(
                &mut self.game,
                self.packing.insert(Packing { plan, steps: None }),
                roots,
                budget,
            )?;
        }
        Ok(())
    }

    /// Adds the hauls that follow the plan at some waste, which single steps would be slow to find.
    fn pack_wastefully(
        &mut self,
        packing: &mut Packing<N>,
        due: &Due<N>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (rules, boxes) = (self.game.rules, due.position.boxes);
        let (progress, reach) = (packing.plan.progress(boxes), rules.reach(&due.position));
        self.hauler.load(boxes);
        for from in (boxes - progress.settled) & rules.any_movable(reach, rules.floor - boxes) {
            let haul = self.hauler.nearest(from, &reach, &progress.vacancies);
            budget.spend(self.hauler.take_work())?;
            if let Some(haul) = haul
                && let Some(waste) = self.problem.waste_of(rules.play, due.position.player, &haul)
            {
                self.tree.branch(&mut self.game, packing, due, haul.shift, waste, budget)?;
            }
        }
        Ok(())
    }

    /// Plays the way to a finished position again, this time keeping every step.
    fn solution(
        &mut self,
        packing: &mut Packing<N>,
        due: &Due<N>,
        budget: &mut Budget,
    ) -> Result<Vec<Step>, Stop> {
        let (rules, (root, shifts)) = (self.game.rules, self.tree.history(due));
        packing.steps = Some(Vec::new());
        let root = rules.roots().nth(root).expect("the tree began with it");
        let mut position = packing.clear(&mut self.game, root, budget)?.0;
        for shift in shifts {
            let next = shift.applied(rules.board, position.boxes);
            packing
                .steps
                .iter_mut()
                .for_each(|steps| self.hauler.trace_between(rules, &position, &next, steps));
            position = packing.clear(&mut self.game, next, budget)?.0;
        }
        Ok(packing.steps.take().unwrap_or_default())
    }
}

impl<const N: usize> Search for Packer<'_, N> {
    fn run(&mut self, record: &Record, budget: &mut Budget) -> Result<Next, Stop> {
        let Some(mut packing) = self.packing.take() else {
            return self.prepare(budget).map(|()| Next::Again);
        };
        let (start, stored) = (budget.work(), self.tree.stored());
        self.tree.aim_below(self.problem, record);
        self.study.begin_turn(budget);
        let mut goes_on = self.spent < self.quota;
        while goes_on && !budget.turn_is_over() {
            match self.study.next(&mut self.tree, &mut self.game, budget)? {
                None => goes_on = false,
                Some(due) if due.left == 0 => {
                    record.offer(self.problem, &self.solution(&mut packing, &due, budget)?);
                    goes_on = false;
                }
                Some(due) => {
                    self.tree.expand(&mut self.game, &mut packing, &due, budget)?;
                    self.pack_wastefully(&mut packing, &due, budget)?;
                }
            }
        }
        record.positions.fetch_add((self.tree.stored() - stored) as u64, Relaxed);
        self.spent += budget.work() - start;
        if goes_on {
            self.packing = Some(packing);
        } else if self.spent >= self.quota {
            self.quota = self.quota.saturating_add(self.quota / 2);
        }
        Ok(Next::Again)
    }
}
