//! Results kept on disk as they come, one JSON object a line, so that a run can resume.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::collection::LevelId;
use super::reply::Reply;
use crate::process::Cost;

/// One solver's run on one level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub id: LevelId,
    pub reply: Reply,
    pub cost: Cost,
    /// The seconds that the solver takes on a trivial level, or 0 if that was not measured.
    pub startup: f64,
}

/// A series is one solver with one choice of settings.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line {
    Result { series: String, record: Record },
    SetAside { series: String },
}

/// The results so far. The default one is kept in memory only.
#[derive(Default)]
pub struct Journal {
    series: BTreeMap<String, BTreeMap<LevelId, Record>>,
    file: Option<File>,
}

/// How every line starts.
const LINE_START: &[u8] = b"{";

impl Journal {
    /// Opens or creates a journal, to add to it.
    pub fn open(path: &Path) -> Result<Journal> {
        let file = File::options().create(true).append(true).open(path);
        let file = file.with_context(|| format!("cannot open {}", path.display()))?;
        let (journal, whole_lines) = Journal::load(path)?;
        file.set_len(whole_lines)?;
        Ok(Journal { file: Some(file), ..journal })
    }

    /// Reads a journal and leaves its file alone.
    pub fn read(path: &Path) -> Result<Journal> {
        Ok(Journal::load(path)?.0)
    }

    /// Also returns the length of the file without a last line that an interruption cut short.
    fn load(path: &Path) -> Result<(Journal, u64)> {
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let (mut journal, mut length) = (Journal::default(), 0);
        for (index, line) in bytes.split_inclusive(|&byte| byte == b'\n').enumerate() {
            if line.starts_with(LINE_START) && !line.ends_with(b"\n") {
                break;
            }
            let damaged = || format!("line {} of {} is not a result", index + 1, path.display());
            journal.apply(serde_json::from_slice(line).with_context(damaged)?);
            length += line.len() as u64;
        }
        Ok((journal, length))
    }

    pub fn get(&self, series: &str, id: &LevelId) -> Option<&Record> {
        self.series.get(series)?.get(id)
    }

    /// A solution of the level, from the first series by name that has one.
    pub fn any_solution(&self, id: &LevelId) -> Option<String> {
        self.series.values().find_map(|records| match &records.get(id)?.reply {
            Reply::Solved { moves, .. } => Some(moves.clone()),
            _ => None,
        })
    }

    pub fn add(&mut self, series: &str, record: Record) -> Result<()> {
        self.append(Line::Result { series: series.into(), record })
    }

    /// Makes a series start afresh. Its earlier lines stay in the file, but no longer count.
    pub fn set_aside(&mut self, series: &str) -> Result<()> {
        self.append(Line::SetAside { series: series.into() })
    }

    fn append(&mut self, line: Line) -> Result<()> {
        if let Some(file) = &mut self.file {
            file.write_all((serde_json::to_string(&line)? + "\n").as_bytes())?;
        }
        self.apply(line);
        Ok(())
    }

    fn apply(&mut self, line: Line) {
        match line {
            Line::Result { series, record } => {
                self.series.entry(series).or_default().insert(record.id.clone(), record);
            }
            Line::SetAside { series } => {
                self.series.remove(&series);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use tempfile::NamedTempFile;

    use super::*;

    fn record(level: usize) -> Record {
        let id = LevelId { collection: "levels.xsb".into(), level };
        Record { id, reply: Reply::Killed, cost: Cost::default(), startup: 0.0 }
    }

    #[test]
    fn a_journal_resumes_after_a_torn_line_and_sets_one_series_aside() {
        let file = NamedTempFile::new().unwrap();
        let mut journal = Journal::open(file.path()).unwrap();
        for (series, level) in [("ours", 1), ("theirs", 1), ("theirs", 2)] {
            journal.add(series, record(level)).unwrap();
        }
        file.as_file().set_len(file.as_file().metadata().unwrap().len() - 9).unwrap();

        let mut journal = Journal::open(file.path()).unwrap();
        journal.set_aside("ours").unwrap();
        journal.add("ours", record(2)).unwrap();

        let journal = Journal::read(file.path()).unwrap();
        let held = |series| [1, 2].map(|level| journal.get(series, &record(level).id).cloned());
        assert_eq!(held("ours"), [None, Some(record(2))]);
        assert_eq!(held("theirs"), [Some(record(1)), None]);
    }

    #[test]
    fn another_kind_of_file_is_refused_and_kept() {
        let file = NamedTempFile::new().unwrap();
        fs::write(&file, "notes").unwrap();
        assert!(Journal::open(file.path()).is_err());
        assert_eq!(fs::read(&file).unwrap(), b"notes");
    }
}
