//! Reading and writing level files.

mod boards;
mod notes;
mod random;
mod shared_data;
mod writing;

use sokobee::format::{Entry, ReadError, ReadOptions, parse_moves, read};
use sokobee::{Level, Outcome, Puzzle};

const CORRIDOR: &str = "#####\n#@$.#\n#####\n";
const ROOM: &str = "######\n#    #\n#@$ .#\n#    #\n######\n";
const HEX: &str = "  # # # #\n # @ $ . #\n  #     #\n   # # #\n";

fn try_read(text: impl AsRef<[u8]>, options: &ReadOptions) -> Result<Vec<Entry>, ReadError> {
    read(text.as_ref(), options)?.collect()
}

fn entries(text: impl AsRef<[u8]>) -> Vec<Entry> {
    try_read(text, &ReadOptions::default()).unwrap()
}

#[track_caller]
fn only(text: impl AsRef<[u8]>) -> Entry {
    let [entry] = entries(text).try_into().expect("one entry");
    entry
}

fn with_legend(legend: &str) -> ReadOptions {
    ReadOptions { legend: Some(legend.parse().unwrap()), ..ReadOptions::default() }
}

#[track_caller]
fn level(entry: &Entry) -> &Level {
    match &entry.puzzle {
        Ok(Puzzle::Level(level)) => level,
        other => panic!("entry {} is {other:?}", entry.number),
    }
}

#[track_caller]
fn board(entry: &Entry) -> String {
    format!("{}\n", level(entry))
}

#[track_caller]
fn fault(entry: &Entry) -> String {
    entry.puzzle.as_ref().expect_err("an invalid level").to_string()
}

fn titles(entries: &[Entry]) -> Vec<&str> {
    entries.iter().map(|entry| entry.title.as_deref().unwrap_or("")).collect()
}

fn invalid_numbers(entries: &[Entry]) -> Vec<usize> {
    entries.iter().filter(|entry| entry.puzzle.is_err()).map(|entry| entry.number).collect()
}

/// An outcome whose solution is `moves`, or which has none if they are empty.
fn outcome(entry: &Entry, moves: &str) -> Outcome {
    let corridor: Level = CORRIDOR.parse().unwrap();
    let mut outcome = sokobee::solve(&corridor.into(), &Default::default());
    outcome.optimal = false;
    outcome.solution =
        (!moves.is_empty()).then(|| level(entry).replay(parse_moves(moves).unwrap()).played);
    outcome
}

#[track_caller]
fn assert_mentions(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    assert!(parts.iter().all(|part| text.contains(part)), "{text:?} lacks one of {parts:?}");
}
