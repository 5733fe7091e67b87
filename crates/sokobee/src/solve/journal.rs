//! A file of finished results, from which a stopped batch goes on.

use std::collections::HashMap;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, ErrorKind, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::single::{Options, solve};
use crate::budget::Stop;
use crate::format::parse_moves;
use crate::grid::Grid;
use crate::puzzle::{Ending, Level, Outcome, Puzzle, Status};

const HEADER: &[u8] = b"{\"sokobee_journal\":1}\n";

/// Keeps each level's result the moment it is finished, and gives it back instead of solving again.
///
/// Levels are known by their boards, so files may be renamed, reordered or edited between runs.
///
/// ```
/// use sokobee::{Journal, Level, Options};
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("run.journal");
/// let puzzle = "######\n#@$ .#\n######".parse::<Level>()?.into();
/// let first = Journal::open(&path)?.solve(&puzzle, &Options::default());
/// let again = Journal::open(&path)?.solve(&puzzle, &Options::default());
/// assert_eq!(first.elapsed, again.elapsed);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Journal {
    /// The file, or the fault after which it is left alone.
    file: Mutex<io::Result<File>>,
    /// For the hash of each question that an earlier run answered, where its last line starts.
    offsets: HashMap<u64, u64>,
    hasher: RandomState,
}

#[derive(Serialize, Deserialize, Hash, PartialEq)]
struct Question {
    board: String,
    is_hex: bool,
    objective: String,
}

#[derive(Serialize, Deserialize)]
struct Line {
    question: Question,
    solution: Option<String>,
    optimal: bool,
    lower_bound: Option<usize>,
    is_out_of_time: bool,
    time_limit: Option<Duration>,
    elapsed: Duration,
    message: Option<String>,
}

impl Journal {
    /// Opens a journal, or starts one. Any other file is refused and left as it is.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let file = File::options().read(true).append(true).create(true).open(path)?;
        let (mut reader, mut text) = (BufReader::new(&file), Vec::new());
        if reader.fill_buf()?.is_empty() {
            (&file).write_all(HEADER)?;
        } else if !reader.fill_buf()?.starts_with(HEADER) {
            return Err(io::Error::new(ErrorKind::InvalidData, "this is not a Sokobee journal"));
        }
        let (mut offsets, hasher, mut offset) = (HashMap::new(), RandomState::new(), 0);
        while reader.read_until(b'\n', &mut text)? > 0 {
            // A line that a kill or a full disk cut short is closed, and its level solved again.
            if let Ok(line) = serde_json::from_slice::<Line>(&text) {
                offsets.insert(hasher.hash_one(&line.question), offset);
            }
            if !text.ends_with(b"\n") {
                (&file).write_all(b"\n")?;
                break;
            }
            offset += text.len() as u64;
            text.clear();
        }
        Ok(Self { file: Mutex::new(Ok(file)), offsets, hasher })
    }

    /// Like [`solve`], unless an earlier run kept a result for this board and objective that is
    /// final, or that had as much time. Mazes are always solved anew.
    pub fn solve(&self, puzzle: &Puzzle, options: &Options) -> Outcome {
        let Puzzle::Level(level) = puzzle else { return solve(puzzle, options) };
        let question = Question {
            board: level.to_string(),
            is_hex: level.grid() == Grid::Hex,
            objective: options.objective.name().into(),
        };
        if let Some(kept) = self.find(&question).and_then(|line| line.outcome(level, options)) {
            return kept;
        }
        let outcome = solve(puzzle, options);
        if outcome.status != Status::Invalid && outcome.stop.is_none_or(|stop| stop == Stop::Time) {
            self.keep(&Line {
                question,
                solution: outcome.solution.as_ref().map(ToString::to_string),
                optimal: outcome.optimal,
                lower_bound: outcome.lower_bound,
                is_out_of_time: outcome.stop.is_some(),
                time_limit: options.limits.time,
                elapsed: outcome.elapsed,
                message: outcome.message.clone(),
            });
        }
        outcome
    }

    /// Why results are no longer being kept, such as a full disk. Solving goes on regardless.
    pub fn fault(&self) -> Option<String> {
        self.file().as_ref().err().map(ToString::to_string)
    }

    fn file(&self) -> MutexGuard<'_, io::Result<File>> {
        self.file.lock().expect("no holder panics")
    }

    fn find(&self, question: &Question) -> Option<Line> {
        let (&offset, mut text) = (self.offsets.get(&self.hasher.hash_one(question))?, Vec::new());
        if let Ok(file) = &mut *self.file() {
            file.seek(SeekFrom::Start(offset)).ok()?;
            BufReader::new(file).read_until(b'\n', &mut text).ok()?;
        }
        serde_json::from_slice(&text).ok().filter(|line: &Line| line.question == *question)
    }

    fn keep(&self, line: &Line) {
        let mut text = serde_json::to_vec(line).expect("a line is plain data");
        text.push(b'\n');
        let mut file = self.file();
        if let Ok(Err(error)) = file.as_mut().map(|file| file.write_all(&text)) {
            *file = Err(error);
        }
    }
}

impl Line {
    /// None if more time could give a better one, or if its moves do not solve the level.
    fn outcome(self, level: &Level, options: &Options) -> Option<Outcome> {
        let had_as_long = match (self.time_limit, options.limits.time) {
            (Some(then), Some(now)) => then >= now,
            (then, now) => then == now,
        };
        let replay = match &self.solution {
            Some(moves) => Some(level.replay(parse_moves(moves).ok()?)),
            None => None,
        };
        let status = match &replay {
            _ if self.is_out_of_time && !had_as_long => return None,
            Some(replay) if replay.ending != Ending::Solved => return None,
            Some(_) => Status::Solved,
            None if self.is_out_of_time => Status::Limit,
            None => Status::Unsolvable,
        };
        Some(Outcome {
            solution: replay.map(|replay| replay.played),
            objective: Some(options.objective),
            optimal: self.optimal,
            lower_bound: self.lower_bound,
            stop: self.is_out_of_time.then_some(Stop::Time),
            elapsed: self.elapsed,
            message: self.message,
            ..Outcome::new(status)
        })
    }
}
