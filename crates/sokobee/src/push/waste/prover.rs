//! The bounder's search with every box kept on the board. It is complete for pushes.
//!
//! It closes the gap that the easier game leaves, on levels where the free boxes have few orders
//! in which to go home.
//!
//! The solution with the least waste may end with a surplus, and then need not be the shortest. So
//! the search goes on to the other last positions until its bound meets the best solution.

use std::sync::atomic::Ordering::Relaxed;

use super::bounder::{Ledger, least_cost};
use super::game::{Game, Zone};
use super::study::Study;
use super::tree::{Clearing, Tree};
use crate::budget::{Budget, Stop};
use crate::push::board::{Position, Rules, Shift, Step};
use crate::push::problem::Problem;
use crate::push::race::{Next, Search};
use crate::push::record::{Record, UNBOUNDED};

struct Staying;

impl<const N: usize> Clearing<N> for Staying {
    fn clear(
        &mut self,
        game: &mut Game<N>,
        position: Position<N>,
        budget: &mut Budget,
    ) -> Result<(Position<N>, u32), Stop> {
        budget.spend(Rules::<N>::FLOOD_WORK)?;
        Ok((game.rules.settle(position).0, (position.boxes - game.rules.targets).len() as u32))
    }
}

pub(crate) struct Prover<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    game: Game<'a, N>,
    tree: Tree<N>,
    study: Study<N>,
}

impl<'a, const N: usize> Prover<'a, N> {
    pub fn new(
        problem: &'a Problem<'a, N>,
        ledger: &'a Ledger<N>,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let mut game = ledger.game(problem, Zone::AllForward, budget);
        let tree = Tree::planted(&mut game, &mut Staying, budget)?;
        Ok(Self { problem, game, tree, study: Study::new(budget) })
    }
}

/// What the best solution's pushes cost. This search knows nothing of walks, so it proves no more.
fn best_pushes(record: &Record) -> u64 {
    let upper = record.upper();
    if upper == UNBOUNDED { upper } else { upper / record.costs.unit * record.costs.push }
}

impl<const N: usize> Search for Prover<'_, N> {
    fn run(&mut self, record: &Record, budget: &mut Budget) -> Result<Next, Stop> {
        let Self { problem, game, tree, study } = self;
        let stored = tree.stored();
        tree.aim_below(problem, record);
        study.begin_turn(budget);
        let mut next = Next::Again;
        while next == Next::Again && !budget.turn_is_over() {
            match study.next(tree, game, budget)? {
                None => next = Next::Retire,
                Some(due) if due.left == 0 => {
                    let step =
                        |shift: &Shift| Step { cell: shift.from as usize, side: shift.side.into() };
                    record.offer(problem, &Vec::from_iter(tree.history(&due).1.iter().map(step)));
                    tree.aim_below(problem, record);
                    if least_cost(problem, record.costs, tree.bound) >= best_pushes(record) {
                        next = Next::Retire;
                    }
                }
                Some(due) => tree.expand(game, &mut Staying, &due, budget)?,
            }
        }
        record.positions.fetch_add((tree.stored() - stored) as u64, Relaxed);
        record.raise(least_cost(problem, record.costs, tree.bound).min(best_pushes(record)));
        Ok(next)
    }
}
