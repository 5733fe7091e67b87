//! Answers a contest's input with exactly that contest's output.

use std::fs::File;
use std::io::{Read, Write};

use crate::format::contest::Contest;
use crate::format::{InputError, ReadError};

/// Answers each case of `source` as it is read.
pub fn judge(
    _contest: Contest,
    _source: impl Read + Send,
    _threads: usize,
    _out: &mut (impl Write + Send),
) -> Result<(), ReadError> {
    Err(InputError::new("not supported yet").into())
}

/// Like [`judge`], but reads several parts of a regular file at once.
pub fn judge_file(
    contest: Contest,
    file: &File,
    threads: usize,
    out: &mut (impl Write + Send),
) -> Result<(), ReadError> {
    judge(contest, file, threads, out)
}
