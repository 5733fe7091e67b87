//! Searches for any solution, on levels too large to exhaust.

mod atlas;
mod explorer;
mod frontier;
mod plan;
mod planner;
mod style;

pub(super) use explorer::{Commons, Explorer};
pub(super) use style::Style;
