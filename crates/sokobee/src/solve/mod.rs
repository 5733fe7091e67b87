//! What users ask of the library: to solve, check and shorten.

mod judge;
mod single;

pub use judge::{judge, judge_file};
pub use single::{Options, solve};
