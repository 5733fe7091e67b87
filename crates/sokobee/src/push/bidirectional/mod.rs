//! Dijkstra's search from both ends, for every objective. It is complete.
//!
//! Each stance has a tilt: its potential towards the goals less its potential towards the start.
//! The forward search orders positions by twice their cost plus the tilt of their boxes, and the
//! backward search by twice their cost less it. A push changes each potential by at most one, so
//! keys never fall, and a position's two keys add up to twice the cost of the path through it. Once
//! the two least keys add up to more than twice a solution's cost, no better solution exists.
//!
//! Where walks count, a position is the boxes and the player's cell right after a push.
//!
//! Only the forward end keeps to PI-corrals. The backward end drops only useless positions, so
//! it still comes along whichever of the equally good ways the forward end has chosen.

mod end;
mod sieve;

use std::sync::atomic::Ordering::Relaxed;

use self::end::{CLOSED, End, NONE, Node};
use self::sieve::Sieve;
use crate::budget::{Budget, Stop};
use crate::push::board::{Bits, Play, Position, Rules, Step};
use crate::push::deadlock::{Patterns, corral, freeze};
use crate::push::problem::{DEAD, Problem};
use crate::push::race::{Next, Search};
use crate::push::record::{Costs, Record, UNBOUNDED};

/// How many children are looked up together, so that their cache misses overlap.
const BATCH: usize = 32;

pub(crate) struct Bidirectional<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    costs: Costs,
    tilts: Vec<i32>,
    ends: [End<N>; 2],
    sieve: Option<Sieve<'a, N>>,
    /// A key above this cannot lead to a better solution.
    highest_key: i64,
    /// Children that wait to be looked up, with their keys.
    children: Vec<(Position<N>, Node, i64)>,
}

impl<'a, const N: usize> Bidirectional<'a, N> {
    pub fn new(
        problem: &'a Problem<'a, N>,
        record: &Record,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let (costs, pull) = (record.costs, problem.rules(Play::Pull));
        let (start, goals) = (pull.start(), problem.rules(Play::Push).targets);
        let mut to_starts = problem.matching(Play::Pull);
        let can_pull = |root: &Position<N>| {
            pull.any_movable(pull.reach(root), pull.floor - goals).meets(&goals)
        };
        let last_players = Vec::from_iter(pull.roots().filter(can_pull).map(|root| root.player));
        let solved = |&player| Position { boxes: goals, player };
        last_players.iter().find_map(|last| to_starts.cost(problem.stances_in(&solved(last))));
        // The cells where the player may be, at each end.
        let players = if costs.counts_walks() {
            [vec![start.player], Vec::from_iter(pull.stands(goals, goals))]
        } else {
            [vec![pull.settle(start).0.player], last_players]
        };
        let tilt = |(stance, &to_goals): (usize, &i32)| match to_starts.potential(stance) {
            Some(to_starts) if to_goals != DEAD => to_goals - to_starts,
            _ => DEAD,
        };
        let tilts: Vec<i32> = problem.potentials.iter().enumerate().map(tilt).collect();
        let mut end = |play: Play| {
            let (sign, boxes) = if play == Play::Push { (1, start.boxes) } else { (-1, goals) };
            let mut roots = Vec::new();
            for &player in &players[play as usize] {
                budget.spend(N + problem.board.boxes.len())?;
                let tilt =
                    |stance: usize| (tilts[stance] != DEAD).then(|| i64::from(tilts[stance]));
                let sum: Option<i64> =
                    problem.stances_in(&Position { boxes, player }).map(tilt).sum();
                roots.extend(sum.map(|sum| (sign * sum * costs.push as i64, player)));
            }
            let least = roots.iter().map(|&(key, _)| key).min().unwrap_or(0);
            let mut end = End::new(least, costs, budget);
            for (key, player) in roots {
                budget.spend(N)?;
                let (root, node) = (Position { boxes, player }, Node { cost: 0, parent: NONE });
                let (id, _) = end.nodes.intern(&root, node, budget)?;
                end.push(key, id)?;
            }
            Ok(end)
        };
        let ends = [end(Play::Push)?, end(Play::Pull)?];
        Ok(Self { problem, costs, tilts, ends, sieve: None, highest_key: 0, children: Vec::new() })
    }

    /// From now on it tests each position closely, and learns deadlocks as it goes.
    pub fn learn_into(&mut self, patterns: &'a Patterns<N>, budget: &Budget) {
        self.sieve = Some(Sieve::new(self.problem, patterns, budget));
    }

    /// Whether the sieve, if there is one, shows that no better solution goes through a position.
    #[inline]
    fn is_useless(
        &mut self,
        play: Play,
        position: &Position<N>,
        node: Node,
        record: &Record,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let Some(sieve) = &mut self.sieve else { return Ok(false) };
        let is_too_long =
            |pushes| node.cost + u64::from(pushes) * self.costs.push > record.wanted();
        let end = &self.ends[play as usize];
        Ok(sieve.least_pushes(play, position, budget)?.is_none_or(is_too_long)
            || play == Play::Push
                && node.parent != NONE
                && sieve.is_dead(
                    position,
                    end.nodes.position(node.parent).boxes,
                    end.work,
                    budget,
                )?)
    }

    #[inline]
    fn expand(
        &mut self,
        play: Play,
        key: i64,
        id: u32,
        record: &Record,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let nodes = &mut self.ends[play as usize].nodes;
        let node = nodes[id];
        if node.parent & CLOSED != 0 {
            return Ok(());
        }
        nodes[id].parent |= CLOSED;
        let position = nodes.position(id);
        if self.is_useless(play, &position, node, record, budget)? {
            return Ok(());
        }
        let (rules, Costs { push, walk, .. }) = (self.problem.rules(play), self.costs);
        let (boxes, mut work) = (position.boxes, Rules::<N>::FLOOD_WORK);
        let mut reach = |this: &mut Self, child: Position<N>, walked: usize, tilt: i64| {
            let cost = push + walk * walked as u64;
            let child_node = Node { cost: node.cost + cost, parent: id };
            this.children.push((child, child_node, key + 2 * cost as i64 + tilt));
            if this.children.len() == BATCH {
                this.relax_children(play, record, budget)?;
            }
            budget.spend(Rules::<N>::FLOOD_WORK + 16)
        };
        if !self.costs.counts_walks() {
            let region = rules.reach(&position);
            let movers = corral::boxes_to_try(rules, boxes, region, rules.targets, &mut work);
            for step in rules.steps(boxes, movers, region) {
                if let Some((child, tilt)) = self.take(rules, boxes, step) {
                    reach(self, rules.settle_after(step, &region, child), 0, tilt)?;
                }
            }
        } else if play == Play::Push {
            for (walked, stands) in rules.walks(&position, rules.stands(boxes, boxes)) {
                for step in rules.steps(boxes, boxes, stands) {
                    if let Some((child, tilt)) = self.take(rules, boxes, step) {
                        reach(self, child, walked, tilt)?;
                    }
                }
            }
        } else {
            for step in rules.steps(boxes, boxes, Bits::one(position.player)) {
                let Some((child, tilt)) = self.take(rules, boxes, step) else { continue };
                let mut stands = rules.stands(child.boxes, child.boxes);
                if child.boxes == rules.targets {
                    stands |= Bits::one(rules.board.player);
                }
                for (walked, players) in rules.walks(&child, stands) {
                    for player in players {
                        reach(self, Position { player, ..child }, walked, tilt)?;
                    }
                }
            }
        }
        self.relax_children(play, record, budget)?;
        budget.spend(work)
    }

    #[inline]
    fn relax_children(
        &mut self,
        play: Play,
        record: &Record,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let mut children = std::mem::take(&mut self.children);
        for end in &self.ends {
            end.nodes.warm(children.iter().map(|(child, ..)| child.hash()));
        }
        for (child, node, key) in children.drain(..) {
            self.relax(play, &child, node, key, record, budget)?;
        }
        self.children = children;
        Ok(())
    }

    /// The position after a step and what the step adds to the tilt, unless that position is dead.
    #[inline]
    fn take(&self, rules: &Rules<N>, boxes: Bits<N>, step: Step) -> Option<(Position<N>, i64)> {
        let change =
            i64::from(self.problem.rise(&self.tilts, rules.play, step)?) * self.costs.push as i64;
        let child = rules.after(boxes, step);
        if freeze::is_fatal(rules, child.boxes, rules.board.destination(rules.play, step)) {
            return None;
        }
        Some((child, if rules.play == Play::Push { change } else { -change }))
    }

    #[inline]
    fn relax(
        &mut self,
        play: Play,
        position: &Position<N>,
        node: Node,
        key: i64,
        record: &Record,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        if key <= self.highest_key {
            let end = &mut self.ends[play as usize];
            let nodes = &mut end.nodes;
            let (id, is_new) = nodes.intern(position, node, budget)?;
            if !is_new {
                if { nodes[id].cost } <= { node.cost } {
                    return Ok(());
                }
                nodes[id] = node;
            }
            end.push(key, id)?;
        }
        let opposite = &self.ends[play.reversed() as usize].nodes;
        if let Some(other) = opposite
            .find(position)
            .filter(|&other| node.cost + opposite[other].cost < record.upper())
        {
            self.report(
                if play == Play::Push { [node.parent, other] } else { [other, node.parent] },
                record,
            );
        }
        Ok(())
    }

    /// Offers the solution through a forward and a backward node that are one push apart.
    #[cold]
    fn report(&self, [forward, backward]: [u32; 2], record: &Record) {
        let layouts = self.ends[0].trail(forward).rev().chain(self.ends[1].trail(backward));
        let mut boxes = self.problem.rules(Play::Pull).targets;
        let push = |next| self.problem.push_between(std::mem::replace(&mut boxes, next), next);
        let steps: Vec<Step> = layouts.skip(1).map(push).collect();
        record.offer(self.problem, &steps);
    }

    fn stored(&self) -> usize {
        self.ends[0].nodes.len() + self.ends[1].nodes.len()
    }
}

impl<const N: usize> Search for Bidirectional<'_, N> {
    fn run(&mut self, record: &Record, budget: &mut Budget) -> Result<Next, Stop> {
        let stored = self.stored();
        let (bound, next) = loop {
            let [Some(forward), Some(backward)] = [self.ends[0].front(), self.ends[1].front()]
            else {
                break (UNBOUNDED, Next::Retire);
            };
            let (keys, wanted) = (forward.0 + backward.0, 2 * record.wanted() as i64);
            if keys > wanted || budget.turn_is_over() || record.is_settled() {
                break ((keys.max(0) as u64).div_ceil(2), Next::Again);
            }
            let (play, opposite) = if forward.1 <= backward.1 {
                (Play::Push, backward)
            } else {
                (Play::Pull, forward)
            };
            self.highest_key = wanted - opposite.0;
            if let Some((key, id)) = self.ends[play as usize].pop() {
                let start = budget.work();
                self.expand(play, key, id, record, budget)?;
                self.ends[play as usize].work += budget.work() - start;
            }
        };
        record.raise(bound);
        record.positions.fetch_add((self.stored() - stored) as u64, Relaxed);
        Ok(next)
    }
}
