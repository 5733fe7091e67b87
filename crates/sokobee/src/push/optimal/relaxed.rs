//! A* for the least waste in an easier game, where a box vanishes once its way out is free.
//!
//! A push wastes one plus its rise in potential, and a solution's length is the matching bound plus
//! all its waste. Taking boxes off the board only forgives their waste, so any solution can be
//! copied in the easier game at no greater cost. That game is far smaller: it has none of the
//! countless orders in which free boxes could go home.

use super::conflicts::{Conflicts, HOPELESS};
use crate::budget::{Budget, Stop};
use crate::push::board::{Bits, Play, Position, Rules, Step};
use crate::push::deadlock::{corral, freeze};
use crate::push::hauls::Hauler;
use crate::push::table::{Heap, Store};

pub(super) struct Game<'a, const N: usize> {
    pub rules: &'a Rules<'a, N>,
    /// For each cell and side, the waste of that step; `u8::MAX` if it is on no solution.
    wastes: Vec<[u8; 6]>,
    /// The cells where a box vanishes.
    exits: Bits<N>,
    /// Takes only the steps that waste nothing.
    hauler: Hauler<'a, N>,
    pub conflicts: Conflicts<N>,
}

impl<'a, const N: usize> Game<'a, N> {
    pub fn new(
        rules: &'a Rules<'a, N>,
        waste: impl Fn(Step) -> Option<u8>,
        exits: Bits<N>,
        budget: &Budget,
    ) -> Self {
        let mut wastes = vec![[u8::MAX; 6]; rules.board.len()];
        for step in rules.steps(Bits::EMPTY, rules.floor, rules.floor) {
            wastes[step.cell][step.side] = waste(step).unwrap_or(u8::MAX);
        }
        let hauler = Hauler::limited_to(rules, |step| wastes[step.cell][step.side] == 0);
        Self { rules, wastes, exits, hauler, conflicts: Conflicts::new(rules.board.len(), budget) }
    }

    /// The settled position once every box that can vanish has done so.
    pub fn strip(&mut self, position: Position<N>, budget: &mut Budget) -> Result<Position<N>, Stop> {
        let core = self.hauler.strip(self.rules, position, Bits::EMPTY, self.exits);
        budget.spend(self.hauler.take_work())?;
        Ok(core)
    }

    pub fn known_waste(
        &mut self,
        position: &Position<N>,
        budget: &mut Budget,
    ) -> Result<u32, Stop> {
        let waste = self.conflicts.waste(position);
        budget.spend(std::mem::take(&mut self.conflicts.work))?;
        Ok(waste)
    }
}

#[derive(Clone, Copy)]
struct Node {
    waste: u32,
    /// Where the last step left its box.
    moved: u32,
    is_closed: bool,
}

/// A position that is due to be expanded.
#[derive(Clone, Copy)]
pub(super) struct Due<const N: usize> {
    id: u32,
    pub position: Position<N>,
    pub moved: Option<usize>,
}

pub(super) struct Relaxed<const N: usize> {
    nodes: Store<N, Node>,
    /// The estimate, the boxes left, and the node with its bits flipped, so that the newest is first.
    open: Heap<(u32, u32, u32)>,
    /// No way to clear the board wastes less.
    pub bound: u32,
}

const ROOT: u32 = u32::MAX;

impl<const N: usize> Relaxed<N> {
    pub fn new(budget: &Budget) -> Self {
        Self { nodes: Store::new(budget), open: Heap::new(budget.lease()), bound: 0 }
    }

    pub fn stored(&self) -> usize {
        self.nodes.len()
    }

    pub fn restart(
        &mut self,
        game: &mut Game<N>,
        roots: &[Position<N>],
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        self.nodes.clear();
        self.open.clear();
        self.bound = 0;
        roots.iter().try_for_each(|&root| {
            self.add(game, root, Node { waste: 0, moved: ROOT, is_closed: false }, budget)
        })
    }

    fn add(
        &mut self,
        game: &mut Game<N>,
        position: Position<N>,
        node: Node,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let position = game.strip(position, budget)?;
        let (id, is_new) = self.nodes.intern(&position, node, budget)?;
        budget.spend(30)?;
        if is_new || node.waste < self.nodes[id].waste {
            self.nodes[id] = node;
            self.open.push((node.waste.max(self.bound), position.boxes.len() as u32, !id))?;
        }
        Ok(())
    }

    /// The next position within the bound; none once the bound is exact.
    pub fn next(
        &mut self,
        game: &mut Game<N>,
        budget: &mut Budget,
    ) -> Result<Option<Due<N>>, Stop> {
        while let Some((estimate, boxes, flipped)) = self.open.pop() {
            self.bound = self.bound.max(estimate);
            let (id, node) = (!flipped, self.nodes[!flipped]);
            if boxes == 0 {
                return Ok(None);
            }
            let due = Due {
                id,
                position: self.nodes.position(id),
                moved: (node.moved != ROOT).then_some(node.moved as usize),
            };
            if !node.is_closed && !self.postpone(game, &due, budget)? {
                return Ok(Some(due));
            }
        }
        self.bound = HOPELESS;
        Ok(None)
    }

    /// Puts a position back if the known conflicts take it past the bound.
    pub fn postpone(
        &mut self,
        game: &mut Game<N>,
        due: &Due<N>,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let estimate = self.nodes[due.id].waste + game.known_waste(&due.position, budget)?;
        if estimate > self.bound && estimate < HOPELESS {
            self.open.push((estimate, due.position.boxes.len() as u32, !due.id))?;
        }
        Ok(estimate > self.bound)
    }

    pub fn expand(
        &mut self,
        game: &mut Game<N>,
        due: &Due<N>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (rules, boxes) = (game.rules, due.position.boxes);
        self.nodes[due.id].is_closed = true;
        let (reach, so_far) = (rules.reach(&due.position), self.nodes[due.id].waste);
        let mut work = 2 * Rules::<N>::FLOOD_WORK;
        let candidates = match rules.play {
            Play::Push => corral::boxes_to_try(rules, boxes, reach, Bits::EMPTY, &mut work),
            Play::Pull => boxes,
        };
        budget.spend(work)?;
        for step in rules.steps(boxes, candidates, reach) {
            let (child, to) = (rules.after(boxes, step), rules.board.destination(rules.play, step));
            let waste = game.wastes[step.cell][step.side];
            if waste != u8::MAX && !freeze::is_fatal(rules, child.boxes, to) {
                self.add(
                    game,
                    child,
                    Node { waste: so_far + u32::from(waste), moved: to as u32, is_closed: false },
                    budget,
                )?;
            }
        }
        Ok(())
    }
}
