//! Lower bounds on the pushes that remain.

mod distances;
mod matching;

pub(crate) use distances::{Distances, NEVER};
pub(crate) use matching::Matching;
