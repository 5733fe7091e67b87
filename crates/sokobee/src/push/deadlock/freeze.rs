//! Boxes that can never move again. Pruning by this keeps every solution.
//!
//! ```text
//!  # # # #
//!    $ $        Each box waits for the other to move first.
//! ```
//!
//! Start from all boxes, and strike off any that could move if those already struck off were gone.
//! Of the boxes that remain, none can be the first to move.

use crate::push::board::{Bits, Rules};

#[inline]
pub(crate) fn frozen<const N: usize>(rules: &Rules<N>, boxes: Bits<N>) -> Bits<N> {
    frozen_while(rules, boxes, |_| true)
}

/// The frozen boxes if the one at `moved` is among them, and otherwise none.
#[inline]
pub(crate) fn frozen_with<const N: usize>(
    rules: &Rules<N>,
    boxes: Bits<N>,
    moved: usize,
) -> Bits<N> {
    frozen_while(rules, boxes, |stuck| stuck.has(moved))
}

#[inline]
fn frozen_while<const N: usize>(
    rules: &Rules<N>,
    mut stuck: Bits<N>,
    matters: impl Fn(&Bits<N>) -> bool,
) -> Bits<N> {
    loop {
        let free = rules.floor - stuck;
        let loose = stuck & rules.any_movable(free, free);
        stuck -= loose;
        if !matters(&stuck) {
            return Bits::EMPTY;
        }
        if loose.is_empty() {
            return stuck;
        }
    }
}

/// Whether the box that has just come to `moved` freezes some box away from a target.
#[inline]
pub(crate) fn is_fatal<const N: usize>(rules: &Rules<N>, boxes: Bits<N>, moved: usize) -> bool {
    !frozen_with(rules, boxes, moved).within(&rules.targets)
}

/// Whether `frozen` boxes, as walls, cut a box off from every target or a target from every box.
pub(crate) fn walls_off<const N: usize>(
    rules: &Rules<N>,
    boxes: Bits<N>,
    frozen: Bits<N>,
    player: usize,
) -> bool {
    let free = rules.flood(Bits::one(player), rules.floor - frozen);
    let (boxes, targets) = (
        (boxes - frozen) & (free | (rules.floor - rules.targets)),
        (rules.targets - frozen) & (free | (rules.floor - boxes)),
    );
    let sides = 0..rules.board.sides();
    let mut movable = [Bits::EMPTY; 6];
    sides.clone().for_each(|side| movable[side] = rules.movable(side, free, free) & free);
    let covers = |mut cells: Bits<N>, wanted: Bits<N>, grow: &dyn Fn(Bits<N>, usize) -> Bits<N>| {
        while !wanted.within(&cells) {
            let grown = sides.clone().fold(cells, |cells, side| cells | grow(cells, side));
            if grown == std::mem::replace(&mut cells, grown) {
                return false;
            }
        }
        true
    };
    !covers(boxes, targets, &|cells, side| rules.advanced(cells & movable[side], side))
        || !covers(targets, boxes, &|cells, side| rules.advanced(cells, side ^ 1) & movable[side])
}
