//! Which boxes stand in each other's way.

use crate::budget::{Budget, Stop};
use crate::push::board::{Bits, Play, Rules};
use crate::push::problem::Problem;

/// The table takes time in the square of the cells, so a huge board goes without.
const MOST_CELLS: usize = 1024;

pub(super) struct Hindrance<const N: usize> {
    /// For each cell, the cells where a box would keep one here from every target, or be kept by it.
    rivals: Vec<Bits<N>>,
}

impl<const N: usize> Hindrance<N> {
    pub fn new(problem: &Problem<N>, play: Play, budget: &mut Budget) -> Result<Self, Stop> {
        let (rules, board) = (problem.rules(play), problem.board);
        if board.len() > MOST_CELLS {
            return Ok(Self { rivals: Vec::new() });
        }
        let mut sources = |free: Bits<N>| {
            budget.spend(3 * Rules::<N>::FLOOD_WORK)?;
            Ok(rules.box_range(play.reversed(), rules.targets, free))
        };
        let unhindered = sources(rules.floor)?;
        let mut rivals = vec![Bits::EMPTY; board.len()];
        for cell in rules.live - rules.targets {
            let cut_off = unhindered - sources(rules.floor - Bits::one(cell))? - Bits::one(cell);
            rivals[cell] |= cut_off;
            cut_off.into_iter().for_each(|other| rivals[other] |= Bits::one(cell));
        }
        Ok(Self { rivals })
    }

    /// How many of `boxes` are rivals of a box at `cell`.
    #[inline]
    pub fn rivals(&self, cell: usize, boxes: &Bits<N>) -> i32 {
        self.rivals.get(cell).map_or(0, |&rivals| (rivals & *boxes).len() as i32)
    }
}
