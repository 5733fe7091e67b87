//! Telling what an input is.

use std::io::Read;

use super::{Entry, Format, InputError, ReadError, ReadOptions};

/// The puzzles of an input, read one at a time. An error is the last item.
pub struct Entries<'a> {
    format: Format,
    entries: Box<dyn Iterator<Item = Result<Entry, ReadError>> + Send + 'a>,
}

impl Entries<'_> {
    /// What the input was taken for.
    pub fn format(&self) -> Format {
        self.format
    }
}

impl Iterator for Entries<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.entries.next()
    }
}

/// Reads the puzzles of any input. One that holds none yields an error.
pub fn read<'a>(
    _source: impl Read + Send + 'a,
    _options: &ReadOptions,
) -> Result<Entries<'a>, ReadError> {
    Err(InputError::new("not supported yet").into())
}
