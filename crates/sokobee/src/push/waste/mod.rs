//! Searches that count wasted pushes.
//!
//! A push wastes one plus its rise in potential, which is nothing if it takes a box straight
//! towards a goal that the matching could give it. A solution's length is the matching bound plus
//! all its waste. Most of that waste comes from a few boxes that are in each other's way, so these
//! searches branch only on such boxes and send the free ones home at once.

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
