//! Reading and writing puzzles, one file for each format.

pub mod contest;
mod error;

pub use error::{InputError, ReadError};
