//! The inputs of three contest problems.

use std::io::Read;

use super::{InputError, ReadError};
use crate::puzzle::Puzzle;

/// A contest problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contest {
    /// HDU 1254: the fewest pushes for one box.
    Hdu1254,
    /// Codeforces Gym 102028F: the shortest route through a honeycomb.
    Honeycomb,
    /// POJ 1475, also UVa 589: the fewest pushes and then moves for one box.
    Poj1475,
}

impl Contest {
    /// The contest whose input begins with `head`, which holds the start of three lines.
    pub fn recognise(_head: &[u8]) -> Option<Contest> {
        None
    }

    /// The cases of an input, read one at a time. An error is the last item.
    pub fn cases<'a>(
        self,
        _source: impl Read + Send + 'a,
    ) -> Box<dyn Iterator<Item = Result<Puzzle, ReadError>> + Send + 'a> {
        Box::new(std::iter::once(Err(InputError::new("not supported yet").into())))
    }
}
