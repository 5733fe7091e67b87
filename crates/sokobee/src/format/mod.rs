//! Reading and writing puzzles, one file for each format.

mod error;

pub use error::{InputError, ReadError};
