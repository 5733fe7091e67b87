//! Finds a [`Plan`] by playing backward from the filled targets, with boxes that vanish.
//!
//! A box vanishes when it can be hauled to a cell where a box starts. The boxes that do so at once
//! make one stage. When none can, some box must be parked elsewhere first. Read in reverse, the way
//! to an empty board is an order of filling that never blocks itself.

use std::cmp::Reverse;

use fastrand::Rng;

use super::{Pace, Plan, Recipe, Sinks};
use crate::budget::{Budget, Stop};
use crate::push::board::{Bits, Play, Position, Rules, Shift};
use crate::push::deadlock::freeze;
use crate::push::hauls::{Haul, Hauler, PLENTY};
use crate::push::problem::Problem;
use crate::push::table::{Frontier, Store};

const NO_PARENT: u32 = u32::MAX;
/// The work after which the best part of a plan must do.
const PATIENCE: u64 = 1 << 22;
const GREED: usize = 2;

/// The detours so far, the regions, and the length of the haul.
type Rank = (u32, i32, Reverse<u16>);

#[derive(Clone, Copy)]
struct Node<const N: usize> {
    parent: u32,
    /// The cells where a box may still vanish.
    sinks: Bits<N>,
    regions: i32,
    parked: u32,
}

pub(crate) struct Planner<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    /// The reverse of the play that the plan is for.
    rules: &'a Rules<'a, N>,
    goals: Bits<N>,
    recipe: Recipe,
    random: Rng,
    hauler: Hauler<'a, N>,
    nodes: Store<N, Node<N>>,
    /// Positions not yet expanded. They go before any more parking.
    ready: Vec<u32>,
    /// Ways to park a box: a rank, the position and the haul.
    frontier: Frontier<(Rank, u32, Shift)>,
    /// The fewest boxes, regions and parkings so far, and that position.
    best: ((usize, i32, u32), u32),
    hauls: Vec<Haul>,
    spent: u64,
}

impl<'a, const N: usize> Planner<'a, N> {
    pub fn new(
        problem: &'a Problem<'a, N>,
        play: Play,
        recipe: Recipe,
        random: Rng,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let (rules, goals) = (problem.rules(play.reversed()), problem.rules(play).targets);
        let mut planner = Self {
            problem,
            rules,
            goals,
            recipe,
            random,
            hauler: Hauler::new(rules),
            nodes: Store::new(budget),
            ready: Vec::new(),
            frontier: Frontier::new(GREED),
            best: ((usize::MAX, 0, 0), 0),
            hauls: Vec::new(),
            spent: 0,
        };
        let sinks = if recipe.sinks == Sinks::Each { rules.targets } else { rules.targets - goals };
        for root in rules.roots() {
            planner.admit(root, NO_PARENT, sinks, 0, budget)?;
        }
        Ok(planner)
    }

    fn admit(
        &mut self,
        position: Position<N>,
        parent: u32,
        sinks: Bits<N>,
        parked: u32,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let rules = self.rules;
        budget.spend(2 * Rules::<N>::FLOOD_WORK + 20)?;
        let node = Node { parent, sinks, regions: 0, parked };
        if let (id, true) = self.nodes.intern(&rules.settle(position).0, node, budget)? {
            let regions = rules.regions(rules.floor - position.boxes).count() as i32;
            self.nodes[id].regions = regions;
            self.ready.push(id);
            self.best = self.best.min(((position.boxes.len(), regions, parked), id));
        }
        Ok(())
    }

    /// Works for a turn, and gives the plan once it is found or patience is out.
    pub fn run(&mut self, budget: &mut Budget) -> Result<Option<Plan<N>>, Stop> {
        let start = budget.work();
        while self.best.0.0 != 0 && self.spent < PATIENCE {
            if budget.turn_is_over() {
                self.spent += budget.work() - start;
                return Ok(None);
            }
            if let Some(id) = self.ready.pop() {
                self.remove_boxes(id, budget)?;
                self.queue_parking(id, budget)?;
                continue;
            }
            let Some((_, (_, parent, shift))) = self.frontier.pop() else { break };
            let Node { sinks, parked, .. } = self.nodes[parent];
            let child = shift.applied(self.rules.board, self.nodes.position(parent).boxes);
            if !freeze::is_fatal(self.rules, child.boxes, shift.to as usize) {
                self.admit(child, parent, sinks, parked + 1, budget)?;
            }
        }
        let ids = std::iter::successors(Some(self.best.1), |&id| {
            Some(self.nodes[id].parent).filter(|&id| id != NO_PARENT)
        });
        let mut layouts: Vec<_> = ids.map(|id| self.nodes.position(id).boxes).collect();
        layouts.reverse();
        Ok(Some(Plan::new(layouts)))
    }

    /// Admits the positions after some boxes vanish, and leaves the hauls that were seen in `hauls`.
    fn remove_boxes(&mut self, id: u32, budget: &mut Budget) -> Result<(), Stop> {
        let (problem, rules, node, position) =
            (self.problem, self.rules, self.nodes[id], self.nodes.position(id));
        let (boxes, reach, recipe) = (position.boxes, rules.reach(&position), self.recipe);
        let (mut staying, mut sinks) = (boxes, node.sinks);
        let used_up = |haul: &Haul| {
            if recipe.sinks == Sinks::Endless {
                Bits::EMPTY
            } else {
                Bits::one(haul.shift.to as usize)
            }
        };
        let player =
            |haul: &Haul| rules.board.beside(haul.shift.to as usize, haul.shift.side.into());
        let is_thrifty = matches!(recipe.pace, Pace::ThriftyBoxes | Pace::OneThriftyBox);
        let waste = |haul: &Haul| {
            if is_thrifty {
                problem.waste_of(rules.play, position.player, haul).unwrap_or(u32::MAX)
            } else {
                0
            }
        };
        let mut movers = Vec::from_iter(boxes & rules.any_movable(reach, rules.floor - boxes));
        self.random.shuffle(&mut movers);
        self.hauler.load(boxes);
        let mut least_waste = if is_thrifty { u32::MAX } else { 0 };
        for &from in &movers {
            if least_waste > 0 {
                let exits = self
                    .hauler
                    .hauls(from, &reach)
                    .filter(|haul| sinks.has(haul.shift.to as usize));
                least_waste = exits.map(|haul| waste(&haul)).fold(least_waste, u32::min);
                budget.spend(self.hauler.take_work())?;
            }
        }
        self.hauls.clear();
        for from in movers {
            if staying != boxes && matches!(recipe.pace, Pace::OneBox | Pace::OneThriftyBox) {
                break;
            }
            self.hauls.truncate(PLENTY);
            let first = self.hauls.len();
            self.hauls.extend(self.hauler.hauls(from, &reach));
            budget.spend(self.hauler.take_work())?;
            if !recipe.prefers_near {
                self.hauls[first..].reverse();
            }
            let exits = || {
                self.hauls[first..]
                    .iter()
                    .filter(|haul| sinks.has(haul.shift.to as usize) && waste(haul) <= least_waste)
            };
            if let Some(haul) = exits().find(|haul| reach.has(player(haul)) || player(haul) == from)
            {
                sinks -= used_up(haul);
                staying.toggle(from);
            } else if let Some(haul) = exits().next().copied() {
                // An exit that leaves the player in another region does not commute with the rest.
                let crossed = Position { boxes: boxes - Bits::one(from), player: player(&haul) };
                self.admit(crossed, id, node.sinks - used_up(&haul), node.parked, budget)?;
            }
        }
        if recipe.sinks == Sinks::Each && staying == boxes {
            (staying, sinks) = (boxes - sinks, sinks - boxes);
        }
        if staying != boxes {
            self.admit(Position { boxes: staying, ..position }, id, sinks, node.parked, budget)?;
        }
        Ok(())
    }

    fn queue_parking(&mut self, id: u32, budget: &mut Budget) -> Result<(), Stop> {
        let (node, boxes) = (self.nodes[id], self.nodes.position(id).boxes);
        let on_goals = (boxes & self.goals).len() as u64;
        let bin = self
            .frontier
            .open((boxes.len() as u64) << 40 | (node.regions as u64) << 20 | on_goals, budget);
        budget.spend(4 * self.hauls.len())?;
        for &Haul { shift, regions, steps, .. } in &self.hauls {
            let leaves_goals =
                self.goals.has(shift.from as usize) && !self.goals.has(shift.to as usize);
            let detours = node.parked + u32::from(regions >= 0 && !leaves_goals);
            // Parking far away first leaves the way clear for the next box.
            self.frontier.push(
                bin,
                ((detours, node.regions + i32::from(regions), Reverse(steps)), id, shift),
            )?;
        }
        Ok(())
    }
}
