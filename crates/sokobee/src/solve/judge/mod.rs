//! Answers a contest's input with exactly that contest's output.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::single::{Options, solve};
use super::threads::thread_count;
use crate::budget::{Budget, Limits, Memory};
use crate::format::ReadError;
use crate::format::contest::{Case, Contest, Extent, Reader, Slice, split};
use crate::maze;
use crate::push::one_box;
use crate::puzzle::{Objective, Puzzle, Room, Status};

/// Writes the answer to each case of `source` before waiting for the next. When the input turns
/// out to be malformed, the answers to the cases before the fault have been written.
///
/// ```
/// use sokobee::format::contest::Contest;
///
/// let mut answers = Vec::new();
/// sokobee::judge(Contest::Hdu1254, "1\n1 4\n4 2 0 3\n".as_bytes(), &mut answers)?;
/// assert_eq!(answers, b"2\n");
/// # Ok::<(), sokobee::format::ReadError>(())
/// ```
pub fn judge(
    contest: Contest,
    source: impl Read + Send,
    out: &mut (impl Write + Send),
) -> Result<(), ReadError> {
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    stream(contest, text, Extent::Whole, out)
}

/// Like [`judge`], but `threads` (0 for every core) read a large regular file side by side.
pub fn judge_file(
    contest: Contest,
    file: &File,
    threads: usize,
    out: &mut (impl Write + Send),
) -> Result<(), ReadError> {
    let Some((count, pieces)) = split(contest, file)? else { return judge(contest, file, out) };
    let end = pieces.last().map_or(0, |piece| piece.end);
    let sequence = Sequence { out, count, waiting: BTreeMap::new(), next: 0, line: 2, done: 0 };
    let (sequence, taken) = (Mutex::new(sequence), AtomicUsize::new(0));
    let work = || -> io::Result<()> {
        loop {
            let index = taken.fetch_add(1, Relaxed);
            let Some(range) = pieces.get(index) else { return Ok(()) };
            match Piece::answer(contest, file, range.clone()) {
                Ok(piece) => sequence.lock().expect("no holder panics").deliver(index, piece)?,
                // Reading on in one stream from this piece will name the fault, if it is one.
                Err(_) => taken.store(pieces.len(), Relaxed),
            }
        }
    };
    std::thread::scope(|scope| {
        // The work goes on with fewer threads if the system has no more to give.
        let start = |_| std::thread::Builder::new().spawn_scoped(scope, work).ok();
        let others: Vec<_> =
            (1..thread_count(threads).min(pieces.len())).map_while(start).collect();
        work().and(others.into_iter().try_for_each(|other| other.join().expect("no worker panics")))
    })?;
    let Sequence { out, next, line, done, .. } = sequence.into_inner().expect("no holder panics");
    let rest = Slice(file, pieces.get(next).map_or(end, |piece| piece.start)..end);
    stream(contest, rest, Extent::Rest { line, done, count }, out)
}

/// The answers to a run of cases.
struct Piece {
    text: Vec<u8>,
    cases: usize,
    lines: usize,
}

impl Piece {
    fn answer(contest: Contest, file: &File, range: Range<u64>) -> Result<Piece, ReadError> {
        let mut reader = Reader::new(contest, Slice(file, range), Extent::Uncounted);
        let mut text = Vec::new();
        answer_all(contest, &mut reader, |answer| text.extend_from_slice(answer))?;
        Ok(Piece { text, cases: reader.done(), lines: reader.line() - 1 })
    }
}

/// Writes pieces in their order, up to the first that is missing or goes past the count.
struct Sequence<'a, W> {
    out: &'a mut W,
    count: usize,
    waiting: BTreeMap<usize, Piece>,
    next: usize,
    line: usize,
    done: usize,
}

impl<W: Write> Sequence<'_, W> {
    fn deliver(&mut self, index: usize, piece: Piece) -> io::Result<()> {
        self.waiting.insert(index, piece);
        while let Some(piece) =
            self.waiting.remove(&self.next).filter(|piece| self.done + piece.cases <= self.count)
        {
            self.out.write_all(&piece.text)?;
            self.next += 1;
            self.line += piece.lines;
            self.done += piece.cases;
        }
        self.out.flush()
    }
}

/// A source that sends the answers so far on their way before it waits for more input.
struct Prompt<'a, R, W> {
    source: R,
    pending: &'a Mutex<Vec<u8>>,
    out: &'a mut W,
}

impl<R, W: Write> Prompt<'_, R, W> {
    fn send(&mut self) -> io::Result<()> {
        let mut pending = self.pending.lock().expect("no holder panics");
        self.out.write_all(pending.drain(..).as_slice())?;
        self.out.flush()
    }
}

impl<R: Read, W: Write> Read for Prompt<'_, R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.send()?;
        self.source.read(buffer)
    }
}

fn stream(
    contest: Contest,
    source: impl Read + Send,
    extent: Extent,
    out: &mut (impl Write + Send),
) -> Result<(), ReadError> {
    let pending = Mutex::new(Vec::new());
    let mut prompt = Prompt { source, pending: &pending, out };
    let result = answer_all(contest, &mut Reader::new(contest, &mut prompt, extent), |answer| {
        pending.lock().expect("no holder panics").extend_from_slice(answer);
    });
    prompt.send()?;
    result
}

fn answer_all(
    contest: Contest,
    reader: &mut Reader,
    mut write: impl FnMut(&[u8]),
) -> Result<(), ReadError> {
    // A judge's output has no way to say that a limit came first.
    let limits =
        Limits { time: Some(Duration::MAX), memory: Memory::new(usize::MAX), ..Limits::default() };
    let mut budget = Budget::start(&limits);
    let (mut case, mut line) = (None, Vec::new());
    loop {
        case = reader.next(case)?;
        let length = match &case {
            None => return Ok(()),
            Some(Case::Room(room)) if contest == Contest::Poj1475 => {
                write(
                    format!("Maze #{}\n{}\n\n", reader.done(), compass_moves(room, &limits)?)
                        .as_bytes(),
                );
                continue;
            }
            Some(Case::Room(room)) => one_box::fewest_pushes(room, &mut budget),
            Some(Case::Maze(maze)) => maze::fewest_cells(maze, reader.simd, &mut budget),
        };
        let length = length.map_err(io::Error::other)?.map_or(-1, |length| length as i64);
        line.clear();
        line.extend_from_slice(itoa::Buffer::new().format(length).as_bytes());
        line.push(b'\n');
        write(&line);
    }
}

fn compass_moves(room: &Room, limits: &Limits) -> io::Result<String> {
    let options = Options {
        objective: Objective::PushesMoves,
        limits: limits.clone(),
        threads: 1,
        progress: None,
    };
    let outcome = solve(&Puzzle::Level(room.clone().into()), &options);
    match outcome.solution {
        Some(solution) if outcome.optimal => {
            let letter = |step: &crate::Move| {
                char::from(if step.pushes { b"WENS" } else { b"wens" }[step.direction as usize])
            };
            Ok(solution.steps().iter().map(letter).collect())
        }
        _ if outcome.status == Status::Unsolvable => Ok("Impossible.".into()),
        _ => Err(io::Error::other(outcome.message.unwrap_or_default())),
    }
}
