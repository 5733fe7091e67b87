//! Ctrl-C. Python acts on a signal only when its main thread asks, so that thread must not be the
//! one that runs a long search.

use std::panic::resume_unwind;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use sokobee::{Cancel, Objective, Options, Outcome, Puzzle, Status};

/// How long Ctrl-C may go unnoticed.
pub const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// The work that a search may do on the caller's thread: a few milliseconds, which settle nearly
/// every small level.
const BRIEF_WORK: u64 = 1 << 21;

/// A puzzle with more cells takes long enough to make up for starting a thread.
const BRIEF_AREA: usize = 1 << 16;

/// Runs `work` on a new thread without the interpreter lock. If a signal handler raises, `cancel`
/// must end the work.
pub fn run<T: Send>(
    py: Python<'_>,
    cancel: &Cancel,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    py.detach(|| {
        thread::scope(|scope| {
            let (running, ended) = channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _until_it_ends = running;
                work()
            })?;
            while ended.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals()).inspect_err(|_| cancel.cancel())?;
            }
            Ok(worker.join().unwrap_or_else(|panic| resume_unwind(panic)))
        })
    })
}

/// Solves a puzzle. A thread costs more than a tiny level does, so a brief try comes first.
pub fn solve(py: Python<'_>, puzzle: &Puzzle, mut options: Options) -> PyResult<Outcome> {
    if options.limits.time.is_some_and(|time| time <= SIGNAL_INTERVAL) {
        return Ok(py.detach(|| sokobee::solve(puzzle, &options)));
    }
    let started = Instant::now();
    let (rows, columns) = crate::puzzle::shape(puzzle);
    if rows * columns <= BRIEF_AREA {
        let mut brief = Options { threads: 1, ..options.clone() };
        brief.limits.work = Some(BRIEF_WORK);
        let outcome = py.detach(|| sokobee::solve(puzzle, &brief));
        let any_will_do = options.objective == Objective::Any && outcome.status == Status::Solved;
        if outcome.optimal || outcome.status == Status::Unsolvable || any_will_do {
            return Ok(outcome);
        }
    }
    options.limits.time = options.limits.time.map(|time| time.saturating_sub(started.elapsed()));
    let mut outcome = run(py, &options.limits.cancel, || sokobee::solve(puzzle, &options))?;
    outcome.elapsed = started.elapsed();
    Ok(outcome)
}
