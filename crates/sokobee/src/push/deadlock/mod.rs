//! Rules that prove a position dead, or spare the search some of its moves.

pub(crate) mod corral;
pub(crate) mod freeze;
mod guard;
mod patterns;
mod supply;
mod trial;

pub(crate) use guard::Guard;
pub(crate) use patterns::Patterns;
