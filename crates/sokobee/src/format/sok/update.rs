//! Adding solutions to the file that the levels came from. Bytes are inserted and never changed.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::{compose, lines};
use crate::format::{Entry, Format, InputError, ReadError, ReadOptions, read};
use crate::puzzle::Solution;

/// A level to merge into the file.
#[derive(Debug)]
pub(super) struct Addition {
    /// Together, these find the level in the file.
    pub number: usize,
    pub board: String,
    /// The whole entry, in case the file does not have it.
    pub text: String,
    pub solution: Option<Solution>,
    /// The solution as text.
    pub moves: String,
}

/// The file as it is now.
pub(super) struct Original<'a> {
    bytes: Vec<u8>,
    encoding: &'static encoding_rs::Encoding,
    options: &'a ReadOptions,
}

fn refusal(cause: &str) -> ReadError {
    InputError::new(format!("the input cannot be updated in place: {cause}; write to another file"))
        .into()
}

impl<'a> Original<'a> {
    pub fn load(path: &Path, options: &'a ReadOptions) -> Result<Self, ReadError> {
        let bytes = std::fs::read(path)?;
        let marked = encoding_rs::Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
        let encoding =
            marked.or(options.encoding.map(|given| given.0)).unwrap_or(encoding_rs::UTF_8);
        if !encoding.is_ascii_compatible() {
            return Err(refusal(&format!("it is in {}", encoding.name())));
        }
        if !matches!(read(&bytes[..], options)?.format(), Format::Sokoban | Format::Hexoban) {
            return Err(refusal("it is not in the .sok format"));
        }
        Ok(Self { bytes, encoding, options })
    }

    /// The new content of the file, or none if there is nothing to add.
    pub fn merge(&self, additions: &[Addition]) -> Result<Option<Vec<u8>>, ReadError> {
        let entries: Vec<Entry> = read(&self.bytes[..], self.options)?.collect::<Result<_, _>>()?;
        let boards: Vec<String> = entries.iter().map(compose::board).collect();
        let first_with: HashMap<&String, usize> =
            boards.iter().enumerate().rev().map(|(index, board)| (board, index)).collect();
        // The text to insert, by the line that it follows.
        let mut insertions: BTreeMap<usize, String> = BTreeMap::new();
        let mut appended = Vec::new();
        for addition in additions {
            let in_place =
                addition.number.checked_sub(1).filter(|&i| boards.get(i) == Some(&addition.board));
            let Some(index) = in_place.or_else(|| first_with.get(&addition.board).copied()) else {
                appended.push(addition);
                continue;
            };
            if addition.solution.as_ref().is_some_and(|solution| !entries[index].stores(solution)) {
                let inserted = insertions.entry(entries[index].last_line).or_default();
                if !inserted.contains(&addition.moves) {
                    inserted.push_str(&addition.moves);
                }
            }
        }
        if insertions.is_empty() && appended.is_empty() {
            return Ok(None);
        }
        let tail: String = appended.iter().flat_map(|new| ["\n", &new.text, &new.moves]).collect();
        let merged = self.spliced(insertions, &tail)?;
        self.check(&merged, &entries, &appended)?;
        Ok(Some(merged))
    }

    fn spliced(
        &self,
        mut insertions: BTreeMap<usize, String>,
        tail: &str,
    ) -> Result<Vec<u8>, ReadError> {
        let mut out = Vec::with_capacity(self.bytes.len());
        let mut newline: &[u8] = b"\n";
        let mut lines = (1..).zip(lines::split(&self.bytes)).peekable();
        while let Some((number, (line, ending))) = lines.next() {
            out.extend_from_slice(line);
            out.extend_from_slice(ending);
            let mut text = insertions.remove(&number).unwrap_or_default();
            match lines.peek() {
                None => text.push_str(tail),
                Some((_, (next, _))) if !text.is_empty() && !next.trim_ascii().is_empty() => {
                    text.push('\n')
                }
                Some(_) => {}
            }
            if !ending.is_empty() {
                newline = ending;
            } else if !text.is_empty() {
                out.extend_from_slice(newline);
            }
            for line in text.lines() {
                let (bytes, _, unmappable) = self.encoding.encode(line);
                if unmappable {
                    return Err(refusal(&format!(
                        "{} lacks some characters",
                        self.encoding.name()
                    )));
                }
                out.extend_from_slice(&bytes);
                out.extend_from_slice(newline);
            }
        }
        Ok(out)
    }

    /// Reads the new content back, to be sure that no level has changed its meaning.
    fn check(&self, merged: &[u8], old: &[Entry], appended: &[&Addition]) -> Result<(), ReadError> {
        let mut new = read(merged, self.options)?.map_while(Result::ok);
        let kept = old.iter().all(|old| {
            new.next().is_some_and(|new| {
                old.puzzle.as_ref().ok() == new.puzzle.as_ref().ok()
                    && (&old.title, &old.author) == (&new.title, &new.author)
                    && old.stored.len() <= new.stored.len()
            })
        });
        let boards = new.map(|entry| compose::board(&entry));
        if kept && boards.eq(appended.iter().map(|addition| addition.board.as_str())) {
            Ok(())
        } else {
            Err(refusal("its levels would not read back as they were"))
        }
    }
}
