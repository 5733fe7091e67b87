//! Collecting results for a .sok file.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use super::compose;
use super::update::{Addition, Original};
use crate::format::{Entry, InputError, ReadError, ReadOptions, replace_file};
use crate::puzzle::{Ending, Outcome, Puzzle};

/// Collects levels and solutions for a .sok file. Nothing is written until [`SokWriter::save`].
///
/// ```
/// use sokobee::format::{ReadOptions, SokWriter, read};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("solved.sok");
/// let mut writer = SokWriter::create(&path);
/// for entry in read("#####\n#@$.#\n#####".as_bytes(), &ReadOptions::default())? {
///     let entry = entry?;
///     let outcome = sokobee::solve(entry.puzzle.as_ref().unwrap(), &Default::default());
///     writer.add(&entry, &outcome)?;
/// }
/// writer.save()?;
/// assert!(std::fs::read_to_string(&path)?.ends_with("\nR\n"));
/// # Ok::<(), sokobee::format::ReadError>(())
/// ```
#[derive(Debug)]
pub struct SokWriter {
    path: PathBuf,
    content: Content,
}

#[derive(Debug)]
enum Content {
    /// The whole file, and the last preface that went into it.
    New { text: String, preface: Option<Arc<[String]>> },
    /// What to merge into the file as it is when it is saved.
    Update { options: Box<ReadOptions>, additions: Vec<Addition> },
}

impl SokWriter {
    /// For a file that will hold just the entries that are added.
    pub fn create(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), content: Content::New { text: String::new(), preface: None } }
    }

    /// For a file that is also an input, read with `options`. Solutions are inserted after their
    /// levels, levels from elsewhere are appended, and every other byte stays.
    /// A file that cannot be updated in this way is refused here, before any solving.
    pub fn update(path: impl Into<PathBuf>, options: &ReadOptions) -> Result<Self, ReadError> {
        let path = path.into();
        Original::load(&path, options)?;
        let options = Box::new(options.clone());
        Ok(Self { path, content: Content::Update { options, additions: Vec::new() } })
    }

    /// Adds a level, valid or not, with its solution if `outcome` has one that is not yet stored.
    /// A maze is refused, and so are moves that do not solve the level from its start.
    pub fn add(&mut self, entry: &Entry, outcome: &Outcome) -> Result<(), InputError> {
        let solution = outcome.solution.as_ref().filter(|solution| solution.moves() > 0);
        match (&entry.puzzle, solution) {
            (Ok(Puzzle::Maze(_)), _) => {
                return Err(InputError::new("a .sok file cannot hold a maze"));
            }
            (Ok(Puzzle::Level(level)), Some(solution))
                if level.replay(solution.directions()).ending != Ending::Solved =>
            {
                return Err(InputError::new("the moves do not solve the level from its start"));
            }
            // Without a board, its title and notes would pass for another level's.
            (Err(_), _) if entry.rejected.is_empty() => return Ok(()),
            _ => {}
        }
        let solution = solution.filter(|solution| !entry.stores(solution));
        let moves =
            solution.map(|solution| compose::solution(solution, outcome)).unwrap_or_default();
        let board = compose::board(entry);
        match &mut self.content {
            Content::New { text, preface } => {
                if let Some(lines) = entry.preface.as_ref().filter(|_| entry.preface != *preface) {
                    compose::preface(text, lines);
                    preface.clone_from(&entry.preface);
                }
                compose::entry(text, entry, &board);
                text.push_str(&moves);
            }
            Content::Update { additions, .. } => {
                let mut text = String::new();
                compose::entry(&mut text, entry, &board);
                let solution = solution.cloned();
                additions.push(Addition { number: entry.number, board, text, solution, moves });
            }
        }
        Ok(())
    }

    /// Replaces the file atomically. It may be called again after more has been added.
    pub fn save(&self) -> io::Result<()> {
        match &self.content {
            Content::New { text, .. } => {
                replace_file(&self.path, |out| out.write_all(text.as_bytes()))
            }
            Content::Update { options, additions } => {
                let merged =
                    Original::load(&self.path, options).and_then(|old| old.merge(additions));
                match merged {
                    Ok(Some(bytes)) => replace_file(&self.path, |out| out.write_all(&bytes)),
                    Ok(None) => Ok(()),
                    Err(ReadError::Io(error)) => Err(error),
                    Err(refusal) => Err(io::Error::new(io::ErrorKind::InvalidData, refusal)),
                }
            }
        }
    }
}
