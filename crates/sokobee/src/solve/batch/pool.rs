//! The threads of a batch. Each takes the next job from the source when it is free.

use std::cmp::Reverse;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError, RwLock};
use std::thread;

use super::job::{Job, footprint};
use super::queue::{Queue, Ticket};
use crate::budget::{Cancel, Stop};
use crate::puzzle::{Outcome, Status};
use crate::solve::Options;
use crate::solve::threads::Crew;

/// The most bytes of results that wait behind a hard puzzle: some ten seconds of easy ones.
const LOOK_AHEAD: usize = 64 << 20;

/// Waiting results are not counted against the memory limit, so they stay under this part of it.
const LOOK_AHEAD_DIVISOR: usize = 16;

pub type Source<J> = Box<dyn Iterator<Item = J> + Send>;

pub struct Pool<J> {
    /// A panic travels in place of the result, to be raised on the caller's thread.
    pub results: Queue<thread::Result<(J, Outcome)>>,
    source: Mutex<Source<J>>,
    /// Its cancel handle is the pool's own, so that dropping a batch leaves the caller's unused.
    options: Options,
    callers_cancel: Cancel,
    workers: usize,
    /// Shared by running jobs, and held alone by one that needs the whole memory allowance.
    memory_turn: RwLock<()>,
}

impl<J: Job> Pool<J> {
    /// Starts `workers` threads, which divide `options.threads` among their jobs.
    pub fn start(source: Source<J>, mut options: Options, workers: usize) -> Arc<Self> {
        let look_ahead = LOOK_AHEAD.min(options.limits.memory.limit() / LOOK_AHEAD_DIVISOR);
        let pool = Arc::new(Self {
            results: Queue::new(look_ahead),
            source: Mutex::new(source),
            callers_cancel: std::mem::take(&mut options.limits.cancel),
            options,
            workers,
            memory_turn: RwLock::new(()),
        });
        let crew = Crew::new(pool.options.threads, workers);
        for worker in 0..workers {
            let threads = (pool.options.threads + worker) / workers;
            let options = Options { threads, ..pool.options.clone() };
            let (pool, own_crew) = (Arc::clone(&pool), Arc::clone(&crew));
            // Never joined: a worker may be waiting for input that does not come.
            match thread::Builder::new().spawn(move || own_crew.serve(|| pool.work(&options))) {
                Ok(_) => {}
                // The batch goes on with fewer workers if the system has no more threads to give.
                Err(_) if worker > 0 => crew.leave(),
                Err(error) => panic!("cannot start a thread: {error}"),
            }
        }
        pool
    }

    /// Interrupts the running jobs and starts no others.
    pub fn stop(&self) {
        self.options.limits.cancel.cancel();
        self.results.close();
    }

    pub fn stop_if_cancelled(&self) {
        if self.callers_cancel.is_cancelled() {
            self.stop();
        }
    }

    fn work(&self, options: &Options) {
        while let Some((ticket, job)) = self.next_job() {
            let result =
                job.and_then(|job| catch_unwind(AssertUnwindSafe(|| self.run(job, options))));
            let bytes = result.as_ref().map_or(0, |(job, outcome)| footprint(job, outcome));
            self.results.fill(ticket, result, bytes);
        }
    }

    fn next_job(&self) -> Option<(Ticket, thread::Result<J>)> {
        let mut source = self.source.lock().unwrap_or_else(PoisonError::into_inner);
        if !self.results.wait_for_room() {
            return None;
        }
        let job = catch_unwind(AssertUnwindSafe(|| source.next())).transpose();
        self.stop_if_cancelled();
        let was_last = !matches!(job, Some(Ok(_)));
        let next = job.and_then(|job| Some((self.results.reserve()?, job)));
        if was_last {
            self.results.close();
        }
        next
    }

    fn run(&self, mut job: J, options: &Options) -> (J, Outcome) {
        let shared_turn = self.memory_turn.read();
        let mut outcome = job.run(options);
        drop(shared_turn);
        if self.workers > 1 && ran_out_of_memory(&outcome) {
            outcome = self.run_alone(&mut job, outcome);
        }
        (job, outcome)
    }

    /// Tries again with all memory and all threads, in the time that the `first` try has left.
    fn run_alone(&self, job: &mut J, first: Outcome) -> Outcome {
        let limits = self.options.limits.after(first.elapsed);
        if self.options.limits.longest_time().is_some_and(|time| time / 2 < first.elapsed) {
            // It would not even get as far as before.
            return first;
        }
        let _only_turn = self.memory_turn.write();
        let second = job.run(&Options { limits, ..self.options.clone() });
        let elapsed = first.elapsed + second.elapsed;
        Outcome { elapsed, ..std::cmp::max_by_key(first, second, merit) }
    }
}

fn ran_out_of_memory(outcome: &Outcome) -> bool {
    outcome.stop == Some(Stop::Memory)
}

/// Orders two outcomes of one puzzle: a final answer, then the shorter solution, then the bound.
fn merit(outcome: &Outcome) -> impl Ord + use<> {
    let is_final = outcome.optimal || outcome.status == Status::Unsolvable;
    let objective = outcome.objective.unwrap_or_default();
    let cost = outcome.solution.as_ref().map(|solution| Reverse(objective.cost(solution)));
    (is_final, cost, outcome.lower_bound)
}
