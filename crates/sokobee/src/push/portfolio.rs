//! Which searches run on a level, and how they share the time.

use super::bidirectional::Bidirectional;
use super::board::{Board, Play};
use super::courier::Courier;
use super::deadlock::Patterns;
use super::fast::{Commons, Explorer, ROSTER};
use super::improve::{Improver, Prospector, gathered};
use super::problem::Problem;
use super::race::{self, Entrant, Next, Search, Shares};
use super::record::{Costs, Record};
use super::waste::{Bounder, Ledger, Packer, Prover, Zone};
use super::{Failure, Findings, Push};
use crate::budget::{Budget, Lease, Stop, Watcher};
use crate::puzzle::Objective;

/// What to search for, and with what.
pub(crate) struct Request<'a> {
    pub objective: Objective,
    /// Asked only once a level turns out to need more than a moment, and then before each turn.
    pub threads: &'a (dyn Fn() -> usize + Sync),
    pub watcher: Option<&'a Watcher>,
    /// A legal solution to improve on.
    pub known: Option<&'a [Push]>,
}

/// On a board of up to this many words, the exact search is the quickest to try first.
const SMALL_WORDS: usize = 2;

/// The work that the exact search has to itself at first. It settles most small levels, such as all
/// of Boxoban. On a large board it needs more for even the easiest, as each position costs more.
fn head_start(words: usize, any: bool) -> u64 {
    const WHEN_SMALL: u64 = 1 << 22;
    const PER_WORD: u64 = 1 << 17;
    const PER_WORD_FOR_ANY: u64 = 1 << 13;
    const FEWEST_WORDS: usize = 8;
    match (any, words) {
        (false, ..=SMALL_WORDS) => WHEN_SMALL,
        (false, _) => words.max(FEWEST_WORDS) as u64 * PER_WORD,
        (true, _) => words.max(FEWEST_WORDS) as u64 * PER_WORD_FOR_ANY,
    }
}

/// The more ways there are to lay out the boxes, the less likely the exact search is to finish.
fn exact_shares(layout_bits: f64, any: bool) -> Shares {
    const MOST: Shares = Shares { finding: 250, proving: 700 };
    const MOST_FOR_ANY: Shares = Shares { finding: 30, proving: 0 };
    const LEAST: Shares = Shares { finding: 6, proving: 10 };
    /// Past two to this power of layouts, the shares halve with every few more bits.
    const EASY_BITS: f64 = 36.0;
    const BITS_PER_HALVING: f64 = 2.0;
    let part = ((EASY_BITS - layout_bits) / BITS_PER_HALVING).exp2().min(1.0);
    let most = if any { MOST_FOR_ANY } else { MOST };
    let share = |most: u64, least: u64| least.max((most as f64 * part) as u64);
    Shares {
        finding: share(most.finding, LEAST.finding),
        proving: share(most.proving, LEAST.proving),
    }
}

const FINDER: Shares = Shares { finding: 10, proving: 0 };
const COURIER: Shares = Shares { finding: 10, proving: 20 };
const PACKER: Shares = Shares { finding: 10, proving: 30 };
const PROVER: Shares = Shares { finding: 6, proving: 40 };
const BOUNDER: Shares = Shares { finding: 2, proving: 10 };
const IMPROVER: Shares = Shares { finding: 0, proving: 10 };
const PROSPECTOR: Shares = Shares { finding: 0, proving: 60 };
/// One for each of two threads, since shortening may be all that is left to do.
const IMPROVERS: u64 = 2;

/// After this much search, putting the pushes in a good order adds little to the time.
const WORTH_GATHERING: u64 = 1 << 20;

/// The working arrays of the level as a whole, and of each search.
const LEVEL_BYTES_PER_CELL: usize = 320;
const SEARCH_BYTES_PER_CELL: usize = 256;

/// What the searches of a level learn from each other.
pub(super) struct Shared<const N: usize> {
    commons: Commons<N>,
    prospects: Commons<N>,
    ledger: Ledger<N>,
}

impl<const N: usize> Shared<N> {
    pub fn new(problem: &Problem<N>, budget: &Budget) -> Self {
        let commons = Commons::new(problem, budget);
        Self { prospects: commons.apart(), commons, ledger: Ledger::default() }
    }

    /// The deadlocks of forward play, which the exact search learns too.
    pub fn patterns(&self) -> &Patterns<N> {
        self.commons.patterns(Play::Push)
    }
}

pub(super) fn run<const N: usize>(
    board: &Board,
    request: &Request,
    budget: &mut Budget,
) -> Result<Findings, Failure> {
    let _tables = rent(board, LEVEL_BYTES_PER_CELL, budget)?;
    let problem = Problem::<N>::new(board, budget)?;
    let record = Record::new(&problem, request.objective);
    record.raise(u64::from(problem.least_pushes) * record.costs.push);
    if let Some(known) = request.known {
        record.offer(&problem, &board.steps(known));
    }
    let stop = settle(&problem, &record, request, budget).err();
    if record.is_proved() && !record.has_solution() {
        return Err(Failure::Exhausted);
    }
    let mut best = record.best();
    if request.objective == Objective::Pushes && budget.work() > WORTH_GATHERING {
        best = best.map(|steps| gathered(&problem, &steps).into());
    }
    Ok(Findings {
        pushes: best.map(|steps| steps.iter().map(|&step| board.push(step)).collect()),
        lower_bound: (record.lower() / record.costs.unit) as usize,
        is_optimal: record.is_proved(),
        stop,
    })
}

/// Gives the searches that need least set-up a try, and then lets all of them race.
fn settle<const N: usize>(
    problem: &Problem<N>,
    record: &Record,
    request: &Request,
    budget: &mut Budget,
) -> Result<(), Stop> {
    for play in Play::BOTH {
        if N > SMALL_WORDS && !record.is_settled() {
            let _arrays = rent(problem.board, SEARCH_BYTES_PER_CELL, budget)?;
            Courier::new(problem, play).finish_round(record, budget)?;
        }
    }
    if record.is_settled() {
        return Ok(());
    }
    let any = request.objective == Objective::Any;
    let mut exact = Bidirectional::new(problem, record, budget)?;
    budget.begin_turn(head_start(N, any));
    let mut exact = match exact.run(record, budget) {
        _ if record.is_settled() => return Ok(()),
        Ok(Next::Again | Next::Sooner) => Some(exact),
        Ok(Next::Retire) | Err(Stop::Memory) => {
            drop(exact);
            None
        }
        Err(stop) => return Err(stop),
    };
    let shared = Shared::new(problem, budget);
    if let Some(exact) = &mut exact {
        exact.learn_into(shared.patterns(), budget);
    }
    let shares = exact_shares(problem.layout_bits(), any);
    let mut field =
        Vec::from_iter(exact.map(|exact| Entrant::new(Box::new(exact), shares, budget.lease())));
    field.extend(entrants(problem, &shared, request.objective, budget));
    race::run(field, record, request.threads, request.watcher, budget).map_or(Ok(()), Err)
}

/// Pays for arrays that have an entry for each cell. Those of a small board pass unnoticed.
fn rent(board: &Board, bytes_per_cell: usize, budget: &Budget) -> Result<Lease, Stop> {
    const FREE_CELLS: usize = 512;
    let mut lease = budget.lease();
    lease.grow(board.len().saturating_sub(FREE_CELLS) * bytes_per_cell).map(|()| lease)
}

/// A search, unless there was no memory or time to set it up.
type Made<'a> = Result<Box<dyn Search + 'a>, Stop>;

/// Every search but the exact one, as far as memory allows.
pub(super) fn entrants<'a, const N: usize>(
    problem: &'a Problem<'a, N>,
    shared: &'a Shared<N>,
    objective: Objective,
    budget: &mut Budget,
) -> Vec<Entrant<'a>> {
    let Shared { commons, prospects, ledger } = shared;
    let mut entrants = Vec::new();
    let mut enter = |shares, make: &dyn Fn(&mut Budget) -> Made<'a>| {
        let lease = rent(problem.board, SEARCH_BYTES_PER_CELL, budget);
        entrants.extend(lease.and_then(|lease| Ok(Entrant::new(make(budget)?, shares, lease))));
    };
    for play in Play::BOTH {
        enter(COURIER, &|_| Ok(Box::new(Courier::new(problem, play))));
    }
    for (style, seed) in ROSTER.into_iter().zip(0..) {
        enter(FINDER, &|_| Ok(Box::new(Explorer::new(problem, commons, style, seed))));
    }
    if objective == Objective::Any {
        return entrants;
    }
    for seed in 0..IMPROVERS {
        enter(IMPROVER, &|budget| Ok(Box::new(Improver::new(problem, seed, budget))));
    }
    enter(PROSPECTOR, &|_| Ok(Box::new(Prospector::new(problem, prospects))));
    if Costs::of(objective).pushes_first() {
        enter(PACKER, &|budget| Ok(Box::new(Packer::new(problem, ledger, budget))));
        enter(PROVER, &|budget| Ok(Box::new(Prover::new(problem, ledger, budget)?)));
        for zone in Zone::ALL {
            enter(BOUNDER, &|budget| Ok(Box::new(Bounder::new(problem, ledger, zone, budget)?)));
        }
    }
    entrants
}
