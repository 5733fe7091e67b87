//! Searches that prove a solution shortest.

mod bidirectional;
mod bounder;
mod conflicts;
mod relaxed;

pub(super) use bidirectional::Bidirectional;
pub(super) use bounder::{Bounder, Ledger, Zone};
