//! What every search of one level shares, worked out once.

use std::sync::Arc;

use super::Failure;
use super::board::{Bits, Board, Play, Position, Rules, Shift, Stances, Step};
use super::bound::{Distances, Matching, NEVER};
use super::deadlock::freeze;
use super::hauls::Haul;
use crate::budget::Budget;

/// The potential of a stance that lies on no solution.
pub(crate) const DEAD: i32 = i32::MIN;

pub(crate) struct Problem<'a, const N: usize> {
    pub board: &'a Board,
    pub stances: Stances,
    rules: [Rules<'a, N>; 2],
    distances: [Arc<Distances>; 2],
    /// The matching bound on the pushes from the start.
    pub least_pushes: u32,
    /// For each stance, its [`Matching::potential`] at the start, or [`DEAD`].
    pub potentials: Vec<i32>,
}

impl<'a, const N: usize> Problem<'a, N> {
    /// Fails at once where the level has a simple reason to be unsolvable.
    pub fn new(board: &'a Board, budget: &mut Budget) -> Result<Self, Failure> {
        let stances = Stances::new(board);
        let to_goals = Arc::new(Distances::new(board, &stances, Play::Push, &board.goals, budget)?);
        let to_starts =
            Arc::new(Distances::new(board, &stances, Play::Pull, &board.boxes, budget)?);
        let is_dead =
            |&&cell: &&usize| to_goals.nearest(stances.facing(board, cell, board.player)) == NEVER;
        if let Some(&cell) = board.boxes.iter().find(is_dead) {
            return Err(Failure::DeadBox(board.place(cell)));
        }
        let is_live = |&stance: &usize| {
            to_goals.nearest(stance) != NEVER && to_starts.nearest(stance) != NEVER
        };
        let live: Bits<N> =
            (0..stances.len()).filter(is_live).map(|stance| stances.cell(stance)).collect();
        if let Some(&cell) = board.goals.iter().find(|&&cell| !live.has(cell)) {
            return Err(Failure::GoalOutOfReach(board.place(cell)));
        }
        let rules = Play::BOTH.map(|play| Rules::new(board, play, live));
        if let Some(cell) =
            (freeze::frozen(&rules[0], rules[0].start().boxes) - rules[0].targets).first()
        {
            return Err(Failure::FrozenBox(board.place(cell)));
        }
        let mut matching = Matching::new(to_goals.clone(), stances.len());
        let at_start = board.boxes.iter().map(|&cell| stances.facing(board, cell, board.player));
        let least_pushes = matching.cost(at_start).ok_or(Failure::NoMatching)?;
        let potential =
            |stance| matching.potential(stance).filter(|_| is_live(&stance)).unwrap_or(DEAD);
        let potentials = (0..stances.len()).map(potential).collect();
        Ok(Self {
            board,
            stances,
            rules,
            distances: [to_goals, to_starts],
            least_pushes,
            potentials,
        })
    }

    #[inline]
    pub fn rules(&self, play: Play) -> &Rules<'a, N> {
        &self.rules[play as usize]
    }

    pub fn matching(&self, play: Play) -> Matching {
        Matching::new(self.distances[play as usize].clone(), self.stances.len())
    }

    /// The binary logarithm of the number of ways to lay the boxes on live cells.
    pub fn layout_bits(&self) -> f64 {
        let cells = self.rules(Play::Push).live.len();
        (0..self.board.boxes.len())
            .map(|laid| ((cells - laid) as f64 / (laid + 1) as f64).log2())
            .sum()
    }

    /// The stance of each box.
    #[inline]
    pub fn stances_in(&self, position: &Position<N>) -> impl Iterator<Item = usize> {
        position
            .boxes
            .into_iter()
            .map(|cell| self.stances.facing(self.board, cell, position.player))
    }

    /// What a step adds to the sum of `potentials`, unless it ends in a dead stance.
    #[inline]
    pub fn rise(&self, potentials: &[i32], play: Play, step: Step) -> Option<i32> {
        let before = potentials[self.stances.beside(step.cell, step.side)];
        let after = potentials[self.stances.beside(self.board.destination(play, step), step.side)];
        (before != DEAD && after != DEAD).then(|| after - before)
    }

    /// How much longer than the matching bound a push makes a solution.
    #[inline]
    pub fn waste(&self, push: Step) -> Option<u32> {
        Some(1u32.saturating_add_signed(self.rise(&self.potentials, Play::Push, push)?))
    }

    /// The same for all the steps of a haul that the player begins at `player`.
    pub fn waste_of(&self, play: Play, player: usize, haul: &Haul) -> Option<u32> {
        let Shift { from, to, side } = haul.shift;
        let before = self.potentials[self.stances.facing(self.board, from as usize, player)];
        let after = self.potentials[self.stances.beside(to as usize, side.into())];
        let rise = (before != DEAD && after != DEAD)
            .then(|| if play == Play::Push { after - before } else { before - after })?;
        Some(u32::from(haul.steps).saturating_add_signed(rise))
    }

    /// The push between two layouts that are one push apart.
    pub fn push_between(&self, before: Bits<N>, after: Bits<N>) -> Step {
        let (cell, to) = ((before - after).first(), (after - before).first());
        let mut steps = (0..self.board.sides()).filter_map(|side| Some(Step { cell: cell?, side }));
        steps
            .find(|&step| Some(self.board.destination(Play::Push, step)) == to)
            .expect("one push apart")
    }
}
