//! A* over single steps for the least waste, with the learned conflicts as its estimate.
//!
//! Estimates rise as more is learned, so a position is weighed when its turn comes, and put back
//! if it has grown heavier.

use super::conflicts::{MOST_WASTE, sum};
use super::game::Game;
use crate::budget::{Budget, Stop};
use crate::push::board::{Bits, Position, Rules, Shift};
use crate::push::deadlock::{corral, freeze};
use crate::push::problem::Problem;
use crate::push::record::Record;
use crate::push::table::{Heap, Store};

const NO_PARENT: u32 = u32::MAX;

/// What happens to the free boxes after each step.
pub(super) trait Clearing<const N: usize> {
    /// The settled position afterwards, and how much is left to do there.
    fn clear(
        &mut self,
        game: &mut Game<N>,
        position: Position<N>,
        budget: &mut Budget,
    ) -> Result<(Position<N>, u32), Stop>;
}

/// They vanish, which makes the least waste a lower bound for the real game.
pub(super) struct Vanishing;

impl<const N: usize> Clearing<N> for Vanishing {
    fn clear(
        &mut self,
        game: &mut Game<N>,
        position: Position<N>,
        budget: &mut Budget,
    ) -> Result<(Position<N>, u32), Stop> {
        game.strip(position, budget).map(|core| (core, core.boxes.len() as u32))
    }
}

#[derive(Clone, Copy)]
struct Node {
    waste: u32,
    parent: u32,
    shift: Shift,
    is_closed: bool,
}

/// A position whose turn has come.
#[derive(Clone, Copy)]
pub(super) struct Due<const N: usize> {
    id: u32,
    key: u32,
    pub left: u32,
    pub position: Position<N>,
    /// Where the step to it left a box.
    pub moved: Option<usize>,
}

pub(super) struct Tree<const N: usize> {
    nodes: Store<N, Node>,
    /// The key, what is left to do, and the node with its bits flipped so that the newest is first.
    open: Heap<(u32, u32, u32)>,
    /// The highest key taken so far.
    pub bound: u32,
    /// A position with more waste than this is of no use. At [`MOST_WASTE`] only hopeless ones are
    /// dropped, and only then does running out prove the roots hopeless.
    pub ceiling: u32,
}

impl<const N: usize> Tree<N> {
    pub fn new(budget: &Budget) -> Self {
        Self {
            nodes: Store::new(budget),
            open: Heap::new(budget.lease()),
            bound: 0,
            ceiling: MOST_WASTE,
        }
    }

    /// A tree that begins from the level's own roots.
    pub fn planted(
        game: &mut Game<N>,
        clearing: &mut impl Clearing<N>,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let (mut tree, rules) = (Self::new(budget), game.rules);
        tree.restart(game, clearing, rules.roots(), budget).map(|()| tree)
    }

    pub fn stored(&self) -> usize {
        self.nodes.len()
    }

    /// Lowers the ceiling to the most waste that a better solution could have.
    pub fn aim_below(&mut self, problem: &Problem<N>, record: &Record) {
        if record.has_solution() {
            let pushes = (record.wanted() / record.costs.unit) as u32;
            self.ceiling = pushes.saturating_sub(problem.least_pushes);
        }
    }

    pub fn restart(
        &mut self,
        game: &mut Game<N>,
        clearing: &mut impl Clearing<N>,
        roots: impl IntoIterator<Item = Position<N>>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        self.nodes.clear();
        self.open.clear();
        self.bound = 0;
        for (index, root) in roots.into_iter().enumerate() {
            let node = Node {
                waste: 0,
                parent: NO_PARENT,
                shift: Shift { from: index as u32, to: 0, side: 0 },
                is_closed: false,
            };
            self.add(clearing.clear(game, root, budget)?, node, 0, budget)?;
        }
        Ok(())
    }

    fn add(
        &mut self,
        (position, left): (Position<N>, u32),
        node: Node,
        least_waste: u32,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        budget.spend(30)?;
        let (id, is_new) = self.nodes.intern(&position, node, budget)?;
        if is_new || node.waste < self.nodes[id].waste {
            self.nodes[id] = node;
            self.open.push((node.waste.max(least_waste), left, !id))?;
        }
        Ok(())
    }

    /// The next position to expand, or one with nothing left to do; none once the tree is exhausted.
    pub fn next(
        &mut self,
        game: &mut Game<N>,
        budget: &mut Budget,
    ) -> Result<Option<Due<N>>, Stop> {
        while let Some((key, left, flipped)) = self.open.pop() {
            self.bound = self.bound.max(key);
            let (id, node) = (!flipped, self.nodes[!flipped]);
            let moved = (node.parent != NO_PARENT).then_some(node.shift.to as usize);
            let due = Due { id, key, left, position: self.nodes.position(id), moved };
            if !node.is_closed && !self.postpone(game, &due, budget)? {
                return Ok(Some(due));
            }
        }
        self.bound = self.ceiling + 1;
        Ok(None)
    }

    /// Puts a position back if the known conflicts make it heavier than it was.
    pub fn postpone(
        &mut self,
        game: &mut Game<N>,
        due: &Due<N>,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let waste = sum(self.nodes[due.id].waste, game.known_waste(&due.position, budget)?);
        if waste > due.key && waste <= self.ceiling {
            self.open.push((waste, due.left, !due.id))?;
        }
        Ok(waste > due.key.min(self.ceiling))
    }

    pub fn expand(
        &mut self,
        game: &mut Game<N>,
        clearing: &mut impl Clearing<N>,
        due: &Due<N>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (rules, boxes) = (game.rules, due.position.boxes);
        self.nodes[due.id].is_closed = true;
        let reach = rules.reach(&due.position);
        let mut work = 2 * Rules::<N>::FLOOD_WORK;
        let movers = corral::boxes_to_try(rules, boxes, reach, Bits::EMPTY, &mut work);
        budget.spend(work)?;
        for step in rules.steps(boxes, movers, reach) {
            let to = rules.board.destination(rules.play, step);
            if let Some(waste) = game.waste(step) {
                self.branch(
                    game,
                    clearing,
                    due,
                    Shift { from: step.cell as u32, to: to as u32, side: step.side as u8 },
                    waste,
                    budget,
                )?;
            }
        }
        Ok(())
    }

    /// Adds the child that a legal shift leads to.
    pub fn branch(
        &mut self,
        game: &mut Game<N>,
        clearing: &mut impl Clearing<N>,
        due: &Due<N>,
        shift: Shift,
        waste: u32,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (rules, to) = (game.rules, shift.to as usize);
        let waste = sum(self.nodes[due.id].waste, waste);
        let child = shift.applied(rules.board, due.position.boxes);
        if waste > self.ceiling || freeze::is_fatal(rules, child.boxes, to) {
            return Ok(());
        }
        let node = Node { waste, parent: due.id, shift, is_closed: false };
        self.add(clearing.clear(game, child, budget)?, node, due.key, budget)
    }

    /// The index of the root that leads to a position, and the shifts from there.
    pub fn history(&self, due: &Due<N>) -> (usize, Vec<Shift>) {
        let parent = |node: &Node| (node.parent != NO_PARENT).then(|| self.nodes[node.parent]);
        let mut shifts: Vec<Shift> = std::iter::successors(Some(self.nodes[due.id]), parent)
            .map(|node| node.shift)
            .collect();
        let root = shifts.pop().map_or(0, |root| root.from as usize);
        shifts.reverse();
        (root, shifts)
    }
}
