//! Learns conflicts by short searches over the boxes near the last move.

use super::conflicts::HOPELESS;
use super::game::Game;
use super::tree::{Due, Tree, Vanishing};
use crate::budget::{Budget, Stop};
use crate::push::board::{Bits, Position, Rules};
use crate::push::table::Store;

const FIRST_CREDIT: i64 = 1 << 19;
/// The work of learning that each unit of searching earns.
const CREDIT_PER_WORK: i64 = 2;
/// The positions that one short search may store.
const MOST_POSITIONS: usize = 200;
/// How many of the nearest boxes are studied together.
const SUBSET_SIZES: [usize; 2] = [4, 8];

pub(super) struct Study<const N: usize> {
    tree: Tree<N>,
    tried: Store<N, ()>,
    /// The work that may go into learning now. Searching earns more of it.
    credit: i64,
    /// The budget's count of work at the end of the last visit.
    last_visit: Option<u64>,
}

impl<const N: usize> Study<N> {
    pub fn new(budget: &Budget) -> Self {
        Self {
            tree: Tree::new(budget),
            tried: Store::new(budget),
            credit: FIRST_CREDIT,
            last_visit: None,
        }
    }

    /// A turn may run on another thread, whose count of work is another.
    pub fn begin_turn(&mut self, budget: &Budget) {
        self.last_visit = Some(budget.work());
    }

    /// The next position of `tree` that studying does not put back.
    pub fn next(
        &mut self,
        tree: &mut Tree<N>,
        game: &mut Game<N>,
        budget: &mut Budget,
    ) -> Result<Option<Due<N>>, Stop> {
        while let Some(due) = tree.next(game, budget)? {
            if due.left == 0
                || !self.visit(game, &due, budget)?
                || !tree.postpone(game, &due, budget)?
            {
                return Ok(Some(due));
            }
        }
        Ok(None)
    }

    /// Studies a position if there is credit for it, and tells whether anything was learned.
    fn visit(
        &mut self,
        game: &mut Game<N>,
        due: &Due<N>,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let start = budget.work();
        self.credit += CREDIT_PER_WORK * (start - self.last_visit.unwrap_or(start)) as i64;
        let mut learned = false;
        for centre in due.moved.map_or(due.position.boxes, Bits::one) {
            if self.credit > (budget.work() - start) as i64 {
                learned |= self.look_around(game, &due.position, centre, budget)?;
            }
        }
        self.credit -= (budget.work() - start) as i64;
        self.last_visit = Some(budget.work());
        Ok(learned)
    }

    fn look_around(
        &mut self,
        game: &mut Game<N>,
        position: &Position<N>,
        centre: usize,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let (rules, boxes) = (game.rules, position.boxes);
        budget.spend(4 * Rules::<N>::FLOOD_WORK)?;
        let hidden = rules.floor - boxes - rules.reach(position);
        let fence =
            rules.fence(boxes, rules.flood(rules.around(Bits::one(centre)) & hidden, hidden));
        let open_floor = Position { boxes: Bits::EMPTY, player: centre };
        let mut by_distance = rules.walks(&open_floor, boxes - rules.targets);
        let mut near = Bits::EMPTY;
        let [few, many] = SUBSET_SIZES.map(|size| {
            while near.len() < size
                && let Some((_, next)) = by_distance.next()
            {
                near |= next;
            }
            near
        });
        for subset in [few, fence, many] {
            let mut core = game.strip(Position { boxes: subset, ..*position }, budget)?;
            if core.boxes.is_empty() || !self.tried.intern(&core, (), budget)?.1 {
                continue;
            }
            let waste = self.least_waste(game, core, HOPELESS, budget)?;
            if waste > game.known_waste(&core, budget)? {
                for cell in core.boxes {
                    let smaller = Position { boxes: core.boxes - Bits::one(cell), ..core };
                    if self.least_waste(game, smaller, waste, budget)? >= waste {
                        core = smaller;
                    }
                }
                game.learn(&core, waste);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A bound from a short search, which stops once it has shown `enough`.
    fn least_waste(
        &mut self,
        game: &mut Game<N>,
        root: Position<N>,
        enough: u32,
        budget: &mut Budget,
    ) -> Result<u32, Stop> {
        self.tree.ceiling = enough - 1;
        self.tree.restart(game, &mut Vanishing, [root], budget)?;
        while let Some(due) = self.tree.next(game, budget)?
            && due.left > 0
            && self.tree.stored() < MOST_POSITIONS
        {
            self.tree.expand(game, &mut Vanishing, &due, budget)?;
        }
        Ok(self.tree.bound)
    }
}
