//! Runs several resumable searches in short turns, on one thread or side by side.
//!
//! Turns are measured in counted work, so a run on one thread repeats exactly. The search that is
//! furthest behind its share goes next.

use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::Duration;

use super::record::Record;
use super::stack;
use crate::budget::{Budget, Lease, Progress, Stop, Watcher};

/// The work in one turn: about a fifth of a millisecond.
const TURN: u64 = 1 << 16;
/// An easy level is over before more threads would have started.
pub(super) const TURNS_ALONE: u64 = 8;
/// How many times its share [`Next::Sooner`] gives a search.
const FAVOUR: u64 = 12;
const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// What a search asks for after a turn.
#[derive(PartialEq, Eq)]
pub(crate) enum Next {
    Again,
    /// It is on to something, and deserves more than its share.
    Sooner,
    Retire,
}

pub(crate) trait Search: Send {
    /// Works until [`Budget::turn_is_over`]. After an error the search is dropped.
    fn run(&mut self, record: &Record, budget: &mut Budget) -> Result<Next, Stop>;

    #[cfg(test)]
    fn name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }
}

/// When a search runs.
#[derive(Clone, Copy)]
pub(crate) struct Shares {
    /// Its share of the work while no solution is known.
    pub finding: u64,
    /// Its share from then on. With none, it is dropped to free its memory.
    pub proving: u64,
}

pub(crate) struct Entrant<'a> {
    search: Box<dyn Search + 'a>,
    shares: Shares,
    /// Work done, divided by the share.
    clock: u64,
    _working_memory: Lease,
}

impl<'a> Entrant<'a> {
    pub fn new(search: Box<dyn Search + 'a>, shares: Shares, working_memory: Lease) -> Self {
        Self { search, shares, clock: 0, _working_memory: working_memory }
    }

    #[cfg(test)]
    pub fn wrapped<S: Search + 'a>(self, wrap: impl FnOnce(Box<dyn Search + 'a>) -> S) -> Self {
        Self { search: Box::new(wrap(self.search)), ..self }
    }

    fn share(&self, record: &Record) -> u64 {
        if record.has_solution() { self.shares.proving } else { self.shares.finding }
    }
}

struct Track<'a> {
    waiting: Vec<Entrant<'a>>,
    running: usize,
    /// The clock of the search that last began a turn. One that sat out resumes from here.
    clock: u64,
    stop: Option<Stop>,
    next_report: Duration,
    solved_at: Option<Duration>,
}

struct Race<'a, 'b> {
    record: &'b Record,
    watcher: Option<&'b Watcher>,
    track: Mutex<Track<'a>>,
    turn_ended: Condvar,
}

/// Runs until the record is settled, or tells which limit came first.
pub(crate) fn run(
    entrants: Vec<Entrant>,
    record: &Record,
    threads: impl Fn() -> usize,
    watcher: Option<&Watcher>,
    budget: &mut Budget,
) -> Option<Stop> {
    let count = entrants.len();
    let track = Track {
        waiting: entrants,
        running: 0,
        clock: 0,
        stop: None,
        next_report: REPORT_INTERVAL,
        solved_at: None,
    };
    let race = Race { record, watcher, track: Mutex::new(track), turn_ended: Condvar::new() };
    if (0..TURNS_ALONE).all(|_| race.take_turn(budget)) {
        std::thread::scope(|scope| {
            let mut running = 1;
            loop {
                while running < threads().min(count) {
                    running += 1;
                    let (race, mut budget) = (&race, budget.clone());
                    // The race goes on with fewer threads if the system has none to give.
                    let _ = stack::roomy_thread()
                        .spawn_scoped(scope, move || while race.take_turn(&mut budget) {});
                }
                if !race.take_turn(budget) {
                    break;
                }
            }
        });
    }
    if let Some(solved_at) = race.lock().solved_at {
        budget.use_patience(solved_at);
    }
    // Only a lack of memory retires every search.
    (!record.is_settled()).then(|| race.lock().stop.unwrap_or(Stop::Memory))
}

impl<'a> Race<'a, '_> {
    fn lock(&self) -> MutexGuard<'_, Track<'a>> {
        self.track.lock().expect("no holder panics")
    }

    /// Gives one search one turn, and tells whether the race goes on.
    fn take_turn(&self, budget: &mut Budget) -> bool {
        let Some(mut entrant) = self.next_entrant() else { return false };
        let _running = Running(self);
        let (share, before) = (entrant.share(self.record), budget.work());
        budget.begin_turn(TURN);
        let next =
            if share == 0 { Ok(Next::Retire) } else { entrant.search.run(self.record, budget) };
        let share = if next == Ok(Next::Sooner) { FAVOUR * share } else { share };
        entrant.clock += (budget.work() - before).max(TURN) / share.max(1);
        let elapsed = budget.elapsed();
        let mut track = self.lock();
        match next {
            Ok(Next::Again | Next::Sooner) => track.waiting.push(entrant),
            Ok(Next::Retire) | Err(Stop::Memory) => {}
            Err(stop) => track.stop = Some(stop),
        }
        if self.record.has_solution()
            && budget.is_content(*track.solved_at.get_or_insert(elapsed), elapsed)
        {
            track.stop = Some(Stop::Time);
        }
        if let Some(watcher) = self.watcher.filter(|_| elapsed >= track.next_report) {
            track.next_report = elapsed + REPORT_INTERVAL;
            watcher(&self.progress(elapsed));
        }
        drop(track);
        true
    }

    fn next_entrant(&self) -> Option<Entrant<'a>> {
        let mut track = self.lock();
        while track.stop.is_none() && !self.record.is_settled() {
            let is_due =
                |entrant: &Entrant| self.record.has_solution() || entrant.shares.finding != 0;
            let due = track.waiting.iter().enumerate().filter(|(_, entrant)| is_due(entrant));
            if let Some((index, _)) = due.min_by_key(|(_, entrant)| entrant.clock) {
                let mut entrant = track.waiting.remove(index);
                // A search that another thread outran, or that sat out, gets no long catch-up.
                entrant.clock = entrant.clock.max(track.clock.saturating_sub(TURN));
                track.clock = track.clock.max(entrant.clock);
                track.running += 1;
                return Some(entrant);
            }
            if track.running == 0 {
                break;
            }
            track = self.turn_ended.wait(track).expect("no holder panics");
        }
        None
    }

    fn progress(&self, elapsed: Duration) -> Progress {
        let first_part = |cost: u64| (cost / self.record.costs.unit) as usize;
        Progress {
            elapsed,
            positions: self.record.positions.load(std::sync::atomic::Ordering::Relaxed),
            lower_bound: Some(first_part(self.record.lower())).filter(|_| !self.record.is_proved()),
            best: self.record.has_solution().then(|| first_part(self.record.upper())),
        }
    }
}

/// Ends a turn even if the search panics, so that no other thread waits for it for ever.
struct Running<'r, 'a, 'b>(&'r Race<'a, 'b>);

impl Drop for Running<'_, '_, '_> {
    fn drop(&mut self) {
        if let Ok(mut track) = self.0.track.lock() {
            track.running -= 1;
        }
        self.0.turn_ended.notify_all();
    }
}
