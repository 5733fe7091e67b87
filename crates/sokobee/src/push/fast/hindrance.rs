//! Which boxes stand in each other's way.

use crate::budget::{Budget, Stop};
use crate::push::board::{Bits, Play};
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
            let movable: [Bits<N>; 6] = std::array::from_fn(|side| {
                if side < board.sides() {
                    free & rules.movable(side, free, free)
                } else {
                    Bits::EMPTY
                }
            });
            let mut cells = rules.targets;
            loop {
                budget.spend(3 * N)?;
                let grown = (0..board.sides()).fold(cells, |cells, side| {
                    cells | rules.advanced(cells & free, side ^ 1) & movable[side]
                });
                if grown == std::mem::replace(&mut cells, grown) {
                    return Ok(cells);
                }
            }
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
    pub fn rivals(&self, cell: usize, boxes: Bits<N>) -> i32 {
        self.rivals.get(cell).map_or(0, |&rivals| (rivals & boxes).len() as i32)
    }
}
