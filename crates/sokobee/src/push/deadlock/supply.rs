//! Targets that frozen boxes leave short of boxes. Pruning by this keeps every solution.
//!
//! Frozen boxes are walls for good. Each other target needs a box of its own from the cells that
//! can still supply it, which is a bipartite matching. The supplies depend only on what is frozen,
//! so they are worked out once for many positions.

use super::freeze;
use crate::budget::{Budget, Stop};
use crate::push::board::{Bits, Position, Rules};
use crate::push::table::{Pages, Store};

/// Past this many words in one set of supplies, working them out costs more than it saves.
const MOST_WORDS: usize = 1 << 12;
/// The supplies are forgotten once they fill this many words, to bound their memory.
const MOST_KEPT_WORDS: usize = 1 << 16;

pub(super) struct Supplies<'a, const N: usize> {
    rules: &'a Rules<'a, N>,
    /// For the frozen boxes and the player's side of them, where their `sources` begin.
    known: Store<N, usize>,
    /// For each target that is not frozen, the cells that can supply it.
    sources: Pages<Bits<N>>,
    /// For each cell with a matched box, its entry of `sources`.
    takers: Vec<usize>,
}

impl<'a, const N: usize> Supplies<'a, N> {
    pub fn new(rules: &'a Rules<'a, N>, budget: &Budget) -> Self {
        let (known, sources) = (Store::new(budget), Pages::new(budget.lease()));
        Self { rules, known, sources, takers: vec![0; rules.board.len()] }
    }

    pub fn fall_short(
        &mut self,
        position: &Position<N>,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let rules = self.rules;
        if N * rules.board.boxes.len() > MOST_WORDS {
            return Ok(false);
        }
        let frozen = freeze::frozen(rules, position.boxes);
        if frozen.is_empty() || !frozen.within(&rules.targets) {
            return Ok(!frozen.is_empty());
        }
        let first = self.look_up(Position { boxes: frozen, ..*position }, budget)?;
        let boxes = position.boxes - frozen;
        budget.spend(2 * Rules::<N>::FLOOD_WORK + N * boxes.len())?;
        let mut spare = boxes;
        Ok(!(first..first + boxes.len()).all(|taker| self.serve(taker, &mut spare, &mut { boxes })))
    }

    fn look_up(&mut self, frozen: Position<N>, budget: &mut Budget) -> Result<usize, Stop> {
        let rules = self.rules;
        let (frozen, free) = rules.settle(frozen);
        if let Some(id) = self.known.find(&frozen) {
            return Ok(self.known[id]);
        }
        if N * self.sources.len() >= MOST_KEPT_WORDS {
            self.known.clear();
            self.sources.clear();
        }
        let first = self.sources.len();
        for target in rules.targets - frozen.boxes {
            budget.spend(2 * Rules::<N>::FLOOD_WORK)?;
            self.sources.push(rules.box_range(rules.play.reversed(), Bits::one(target), free))?;
        }
        self.known.intern(&frozen, first, budget)?;
        Ok(first)
    }

    /// Gives a target a spare box, or one of the `untried` whose own target can take another.
    fn serve(&mut self, taker: usize, spare: &mut Bits<N>, untried: &mut Bits<N>) -> bool {
        let sources = self.sources[taker];
        let mut found = (sources & *spare).first().inspect(|&cell| spare.toggle(cell));
        if found.is_none() {
            let candidates = sources & *untried;
            *untried -= candidates;
            found =
                candidates.into_iter().find(|&cell| self.serve(self.takers[cell], spare, untried));
        }
        found.inspect(|&cell| self.takers[cell] = taker).is_some()
    }
}
