//! What users ask of the library: to solve, check and shorten.

mod single;

pub use single::{Options, solve};
