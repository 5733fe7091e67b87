//! Sokoban and Hexoban boards as text.

use std::path::PathBuf;
use std::{fmt, io};

use super::{Entry, InputError, ReadError, ReadOptions};
use crate::puzzle::{Level, Outcome};

/// Collects results for a .sok file. Nothing is written until [`SokWriter::save`].
pub struct SokWriter;

impl SokWriter {
    /// For a file that will hold just the entries that are added.
    pub fn create(_path: impl Into<PathBuf>) -> Self {
        Self
    }

    /// For a file that is also an input, read with `options`. Solutions are inserted after their
    /// levels, levels from elsewhere are appended, and every other byte stays.
    /// A file that cannot be updated in this way is refused here, before any solving.
    pub fn update(_path: impl Into<PathBuf>, _options: &ReadOptions) -> Result<Self, ReadError> {
        Err(InputError::new("not supported yet").into())
    }

    /// Adds a level, valid or not, with its solution if `outcome` has one. A maze is refused.
    pub fn add(&mut self, _entry: &Entry, _outcome: &Outcome) -> Result<(), InputError> {
        Err(InputError::new("not supported yet"))
    }

    /// Replaces the file atomically. It may be called again after more has been added.
    pub fn save(&self) -> io::Result<()> {
        Err(io::Error::other("not supported yet"))
    }
}

impl std::str::FromStr for Level {
    type Err = InputError;

    fn from_str(_: &str) -> Result<Self, InputError> {
        Err(InputError::new("not supported yet"))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Err(fmt::Error)
    }
}
