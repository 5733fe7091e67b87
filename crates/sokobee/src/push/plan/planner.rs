//! Finds a [`Plan`] by playing backward from the filled targets, with boxes that vanish.
//!
//! A box vanishes when it can be hauled to a cell where a box starts. All the boxes that can do so
//! at once make one stage. When none can, some box must be parked elsewhere first. Read in reverse,
//! the way to an empty board is an order of filling that never blocks itself.

use super::Plan;
use crate::push::fast::{Sinks, Style};
use crate::push::table::Frontier;
use crate::push::problem::Problem;
use crate::budget::{Budget, Stop};
use crate::push::board::{Bits, Position, Rules};
use crate::push::deadlock::freeze;
use crate::push::hauls::{Haul, Hauler};
use crate::push::portfolio::knob;
use crate::push::table::Store;

const NO_PARENT: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Node<const N: usize> {
    parent: u32,
    /// The cells where a box may still vanish.
    sinks: Bits<N>,
    regions: i32,
    parked: u32,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    rank: u64,
    parent: u32,
    /// The box's cell before and after, and the player's side.
    haul: (u32, u32, u8),
}

pub(crate) struct Planner<'a, const N: usize> {
    /// The reverse of the play that the plan is for.
    rules: &'a Rules<'a, N>,
    goals: Bits<N>,
    kind: Sinks,
    hauler: Hauler<'a, N>,
    nodes: Store<N, Node<N>>,
    /// Positions just after some boxes vanished. They go before any parking.
    ready: Vec<u32>,
    frontier: Frontier<Waiting>,
    best: (u64, u32),
    hauls: Vec<Haul>, style: Style, random: fastrand::Rng, problem: &'a Problem<'a, N>,
    /// The work left before the best part of a plan must do.
    patience: i64,
}

impl<'a, const N: usize> Planner<'a, N> {
    pub fn new(problem: &'a Problem<'a, N>, style: Style, random: fastrand::Rng, budget: &mut Budget) -> Result<Self, Stop> {
        let (rules, kind) = (problem.rules(style.play.reversed()), style.plan.unwrap());
let roots = rules.roots();
        let goals = roots.first().map_or(Bits::EMPTY, |root| root.boxes);
        let mut planner = Self {
            rules,
            goals,
            kind,
            hauler: Hauler::new(rules),
            nodes: Store::new(budget),
            ready: Vec::new(),
            frontier: Frontier::new(2),
            best: (u64::MAX, 0),
            hauls: Vec::new(), patience: 1 << style.get('P'), style, random, problem,
        };
        let sinks = if kind == Sinks::Each { rules.targets } else { rules.targets - goals };
        for root in roots {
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
            let regions = rules.regions(rules.floor - position.boxes).count();
            self.nodes[id].regions = regions as i32;
            self.ready.push(id);
            let rank =
                (position.boxes.len() as u64) << 40 | (regions as u64) << 20 | u64::from(parked);
            self.best = self.best.min((rank, id));
        }
        Ok(())
    }

    /// Works for a turn, and gives the plan once it is found or patience is out.
    pub fn run(&mut self, budget: &mut Budget) -> Result<Option<Plan<N>>, Stop> {
        let start = budget.work();
        while self.best.0 >> 40 != 0 && self.patience > 0 {
            if budget.turn_is_over() {
                self.patience -= (budget.work() - start) as i64;
                return Ok(None);
            }
            if let Some(id) = self.ready.pop() {
                self.expand(id, budget)?;
                continue;
            }
            let Some((_, Waiting { parent, haul: (from, to, side), .. })) = self.frontier.pop()
            else {
                break;
            };
            let (to, Node { sinks, parked, .. }) = (to as usize, self.nodes[parent]);
            let boxes = self.nodes.position(parent).boxes.moved(from as usize, to);
            if !freeze::is_fatal(self.rules, boxes, to) {
                let player = self.rules.board.beside(to, side.into());
                self.admit(Position { boxes, player }, parent, sinks, parked + 1, budget)?;
            }
        }
        let ids = std::iter::successors(Some(self.best.1), |&id| {
            Some(self.nodes[id].parent).filter(|&id| id != NO_PARENT)
        });
        let mut layouts: Vec<_> = ids.map(|id| self.nodes.position(id).boxes).collect();
        layouts.reverse();
        if knob("SHOW", 0) == 1 {
            eprintln!(
                "plan {:?} {:?}: {} stages, left {}, nodes {}",
                self.rules.play,
                self.kind,
                layouts.len(),
                self.best.0 >> 40,
                self.nodes.len()
            );
        }
        Ok(Some(Plan::new(layouts)))
    }

    fn expand(&mut self, id: u32, budget: &mut Budget) -> Result<(), Stop> {
        let (rules, node, position) = (self.rules, self.nodes[id], self.nodes.position(id));
        let (boxes, reach) = (position.boxes, rules.reach(&position));
        let (mut staying, mut sinks) = (boxes, node.sinks);
        let consumed =
            |cell| if self.kind == Sinks::Endless { Bits::EMPTY } else { Bits::one(cell) };
        let mut crossings = Vec::new();
        self.hauler.load(boxes);
        self.hauls.clear();
        let mut movers: Vec<usize> = (boxes & rules.any_movable(reach, rules.floor - boxes)).into_iter().collect();
        self.random.shuffle(&mut movers);
        let (single, nearest) = (self.style.get('o') & 1 != 0, self.style.get('o') & 2 != 0);
        let thrifty = self.style.get('o') & 4 != 0;
        let waste = |haul: &Haul| if thrifty { self.problem.waste_of(rules.play, position.player, haul).unwrap_or(999) } else { 0 };
        let mut least = 0;
        if thrifty {
            least = u32::MAX;
            for &from in &movers {
                least = self.hauler.hauls(from, &reach).filter(|haul| sinks.has(haul.shift.to as usize)).map(|haul| waste(&haul)).fold(least, u32::min);
                budget.spend(self.hauler.take_work())?;
                if least == 0 { break; }
            }
        }
        for from in movers {
            if single && staying != boxes { break; }
            let first = self.hauls.len();
            self.hauls.extend(self.hauler.hauls(from, &reach));
            budget.spend(self.hauler.take_work())?;
            let player = |haul: &Haul| rules.board.beside(haul.shift.to as usize, haul.shift.side.into());
            if nearest { self.hauls[first..].reverse(); }
 let exits = || self.hauls[first..].iter().rev().filter(|haul| sinks.has(haul.shift.to as usize) && waste(haul) <= least);
            if let Some(haul) = exits().find(|haul| reach.has(player(haul)) || player(haul) == from)
            {
                sinks -= consumed(haul.shift.to as usize);
                staying.toggle(from);
            } else if let Some(haul) = exits().next() {
                crossings.push((
                    Position { boxes: boxes - Bits::one(from), player: player(haul) },
                    node.sinks - consumed(haul.shift.to as usize),
                ));
            }
        }
        if self.kind == Sinks::Each && staying == boxes && boxes.meets(&sinks) {
            (staying, sinks) = (boxes - sinks, sinks - boxes);
        }
        // Exits that leave the player in another region do not commute, so each is its own way on.
        for (position, sinks) in crossings {
            self.admit(position, id, sinks, node.parked, budget)?;
        }
        if staying != boxes {
            self.admit(Position { boxes: staying, ..position }, id, sinks, node.parked, budget)?;
        }
        let on_goals = (boxes & self.goals).len() as u64;
        let bin = self
            .frontier
            .open((boxes.len() as u64) << 40 | (node.regions as u64) << 20 | on_goals, budget);
        budget.spend(4 * self.hauls.len())?;
        for haul in &self.hauls {
            let leaves = self.goals.has(haul.shift.from as usize) && !self.goals.has(haul.shift.to as usize);
            let weight = node.parked + u32::from(haul.regions >= 0 && !leaves);
            let rank = u64::from(weight) << 40
                | ((node.regions + i32::from(haul.regions)) as u64) << 20
                | u64::from(haul.steps);
            self.frontier
                .push(bin, Waiting { rank, parent: id, haul: (haul.shift.from, haul.shift.to, haul.shift.side) })?;
        }
        Ok(())
    }
}
