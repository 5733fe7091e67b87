//! How a run ends.

use std::fmt::Display;
use std::io;
use std::path::Path;

use sokobee::{Ending, Status};

use crate::wording::with_flags;

/// The exit statuses, in rising precedence: a run ends with the greatest that it met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Solved,
    NotSolved,
    Limit,
    BadInput,
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Exit::Solved => 0,
            Exit::NotSolved => 1,
            Exit::BadInput => 2,
            Exit::Limit => 3,
        }
    }
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Solved => Exit::Solved,
            Status::Unsolvable => Exit::NotSolved,
            Status::Limit => Exit::Limit,
            Status::Invalid => Exit::BadInput,
        }
    }
}

impl From<Ending> for Exit {
    fn from(ending: Ending) -> Self {
        if ending == Ending::Solved { Exit::Solved } else { Exit::NotSolved }
    }
}

/// What ends a command early.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    Message(String),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Failure {
    pub fn with_file(path: &Path, cause: impl Display) -> Self {
        Failure::Message(format!("{}: {}", path.display(), with_flags(cause)))
    }
}
