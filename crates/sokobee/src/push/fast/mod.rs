//! Searches for any solution, on levels too large to exhaust.

mod advice;
mod atlas;
mod commons;
mod episode;
mod explorer;
mod features;
mod hindrance;
mod roster;
mod style;
mod terrain;

pub(super) use commons::Commons;
pub(super) use explorer::Explorer;
pub(super) use roster::{ROSTER, thrifty_style};
