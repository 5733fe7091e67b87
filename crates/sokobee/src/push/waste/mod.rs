//! Searches that count wasted pushes.
//!
//! A push wastes one plus its rise in potential, which is nothing if it takes a box straight
//! towards a goal that the matching could give it. Most waste comes from a few boxes that are in each
//! other's way, so these searches branch only on such boxes and send the free ones home at once.
//!
//! A solution's length is the matching bound, plus all its waste, plus a surplus that depends only
//! on its last position. The surplus is nothing unless a box ends on a goal that cuts the board in
//! two, with the player on a side from which a lower-priced goal is near. So bound and waste make a
//! lower bound, and among solutions that end alike, the least waste is the fewest pushes.

mod bounder;
mod conflicts;
mod game;
mod packer;
mod prover;
mod study;
mod tree;

pub(super) use bounder::{Bounder, Ledger};
pub(super) use game::Zone;
pub(super) use packer::Packer;
pub(super) use prover::Prover;
