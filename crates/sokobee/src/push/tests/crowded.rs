//! Seeded levels of four to eight boxes against a plain backward search, with all searches racing.
//!
//! `SOKOBEE_CROWDED_LEVELS` sets how many levels each test tries, for a longer soak.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Condvar, Mutex};
use std::thread::{self, ThreadId};
use std::time::Duration;

use fastrand::Rng;

use super::random::Sketch;
use super::{backward, board_of};
use crate::budget::{Budget, Limits, Memory, Stop};
use crate::grid::Grid;
use crate::push::bidirectional::Bidirectional;
use crate::push::board::Board;
use crate::push::portfolio::{Shared, entrants};
use crate::push::problem::Problem;
use crate::push::race::{self, Entrant, Next, Search, Shares, TURNS_ALONE};
use crate::push::record::{Costs, Record, UNBOUNDED};
use crate::push::waste::{Ledger, Prover};
use crate::push::with_walks;
use crate::puzzle::{Ending, Level, Objective};

const BOXES: std::ops::RangeInclusive<usize> = 4..=8;
const MOST_POSITIONS: usize = 1 << 16;
const SEARCHES: [&str; 8] = [
    "Bidirectional",
    "Bounder",
    "Courier",
    "Explorer",
    "Improver",
    "Packer",
    "Prospector",
    "Prover",
];

/// A level that is not settled before the searches start, and its optimum as a [`Record`] counts.
struct Case {
    level: Level,
    board: Board,
    objective: Objective,
    truth: u64,
    random: Rng,
}

/// Levels with each number of [`BOXES`] that can move, on both grids, in turn.
fn cases(seed: u64, usual_count: usize, objectives: &[Objective]) -> impl Iterator<Item = Case> {
    let count =
        std::env::var("SOKOBEE_CROWDED_LEVELS").map_or(usual_count, |count| count.parse().unwrap());
    let (mut random, limits) = (Rng::with_seed(seed), Limits::default());
    let kinds = BOXES.flat_map(|boxes| [(Grid::Square, 6, boxes), (Grid::Hex, 5, boxes)]);
    kinds.cycle().take(count).map(move |(grid, side, boxes)| {
        let attempt = || {
            let level = Sketch::random(&mut random, grid, side, *BOXES.end()).level();
            let budget = &mut Budget::start(&limits);
            let board = board_of(&level, budget).filter(|board| board.boxes.len() == boxes)?;
            let least_pushes = Problem::<2>::new(&board, budget).ok()?.least_pushes;
            let objective = *random.choice(objectives)?;
            (least_pushes as usize >= boxes).then_some(())?;
            let cost = backward::least_cost(&level, objective, MOST_POSITIONS).ok()?;
            let truth = cost.map_or(UNBOUNDED, |cost| as_one_number(objective, cost));
            Some(Case { level, board, objective, truth, random: random.fork() })
        };
        std::iter::repeat_with(attempt).flatten().next().unwrap()
    })
}

pub fn as_one_number(objective: Objective, (first, second): (usize, usize)) -> u64 {
    first as u64 * Costs::of(objective).unit + second as u64
}

/// Who has had turns in one race.
#[derive(Default)]
struct Attendance {
    searches: Vec<&'static str>,
    threads: HashSet<ThreadId>,
}

/// Cuts a search's turns short, so that no one search settles a small level, and checks each bound.
struct Watched<'a> {
    search: Box<dyn Search + 'a>,
    case: &'a Case,
    turn: u64,
    is_parallel: bool,
    attendance: &'a (Mutex<Attendance>, Condvar),
}

impl Search for Watched<'_> {
    fn run(&mut self, record: &Record, budget: &mut Budget) -> Result<Next, Stop> {
        let name = SEARCHES.into_iter().find(|name| self.search.name().contains(name)).unwrap();
        let (attendance, arrival) = self.attendance;
        let mut present = attendance.lock().unwrap();
        present.searches.push(name);
        present.threads.insert(thread::current().id());
        arrival.notify_all();
        let awaits_company = |present: &mut Attendance| {
            self.is_parallel
                && present.searches.len() > TURNS_ALONE as usize
                && present.threads.len() < 2
        };
        // The wait ends unanswered only if this is the last search that is left.
        drop(arrival.wait_timeout_while(present, Duration::from_millis(200), awaits_company));
        budget.begin_turn(self.turn);
        let next = self.search.run(record, budget);
        assert!(record.lower() <= self.case.truth, "{name}\n{}", self.case.level);
        next
    }
}

#[test]
fn all_searches_together_prove_only_what_is_true() {
    let (mut races_of, mut parallel, mut settled) = (BTreeMap::new(), 0, [0; 2]);
    for case in cases(1, 120, &Objective::ALL) {
        let Case { level, board, objective, truth, .. } = &case;
        let mut random = case.random.clone();
        let memory = Memory::new(1 << random.u32(17..26));
        let limits = Limits { work: Some(1 << random.u32(18..24)), memory, ..Limits::default() };
        let (budget, threads) = (&mut Budget::start(&limits), random.usize(1..5));
        let problem = Problem::<2>::new(board, budget).unwrap();
        let (record, shared) = (Record::new(&problem, *objective), Shared::new(&problem, budget));
        let attendance = Default::default();
        let mut field = entrants(&problem, &shared, *objective, budget);
        let mut exact = Bidirectional::new(&problem, &record, budget).unwrap();
        exact.learn_into(shared.patterns(), budget);
        field.push(Entrant::new(
            Box::new(exact),
            Shares { finding: 6, proving: 10 },
            budget.lease(),
        ));
        random.shuffle(&mut field);
        let watched = field.into_iter().map(|entrant| {
            let (turn, is_parallel) = (1 << random.u32(6..12), threads > 1);
            entrant.wrapped(|search| Watched {
                search,
                case: &case,
                turn,
                is_parallel,
                attendance: &attendance,
            })
        });
        race::run(watched.collect(), &record, || threads, None, budget);

        if let Some(steps) = record.best() {
            let pushes: Vec<_> = steps.iter().map(|&step| board.push(step)).collect();
            let replay = level.replay(with_walks(level, &pushes, true));
            let cost = as_one_number(*objective, objective.cost(&replay.played));
            assert_eq!((replay.ending, cost), (Ending::Solved, record.upper()), "\n{level}");
        }
        if record.is_proved() {
            assert_eq!(record.upper(), *truth, "{objective:?}\n{level}");
            settled[usize::from(record.has_solution())] += 1;
        }
        let present = attendance.0.lock().unwrap();
        parallel += usize::from(present.threads.len() > 1);
        for name in present.searches.iter().copied().collect::<HashSet<_>>() {
            *races_of.entry(name).or_insert(0) += 1;
        }
    }
    let summary = format!("{races_of:?}, {parallel} parallel, {settled:?} unsolvable and optimal");
    println!("{summary}");
    assert!(
        races_of.keys().eq(&SEARCHES) && races_of.values().all(|&races| races >= 10),
        "{summary}"
    );
    assert!(parallel >= 40 && settled[0] >= 2 && settled[1] >= 40, "{summary}");
}

/// In a race, a bound that is too high goes unseen once another search has found the optimum.
#[test]
fn no_search_alone_overstates_a_bound() {
    let limits = Limits { work: Some(1 << 17), ..Limits::default() };
    let mut raised = 0;
    for Case { level, board, objective, truth, .. } in cases(2, 40, &Objective::ALL) {
        let problem = Problem::<2>::new(&board, &mut Budget::start(&limits)).unwrap();
        let shared = Shared::new(&problem, &Budget::start(&limits));
        for entrant in entrants(&problem, &shared, objective, &mut Budget::start(&limits)) {
            let record = Record::new(&problem, objective);
            race::run(vec![entrant], &record, || 1, None, &mut Budget::start(&limits));
            assert!(record.lower() <= truth && truth <= record.upper(), "{objective:?}\n{level}");
            raised += usize::from(record.lower() > 0);
        }
    }
    assert!(raised > 50, "{raised}");
}

/// The bounds that the prover ends with by itself, and whether its solution ends with a surplus.
pub fn prove(board: &Board, objective: Objective) -> (u64, u64, bool) {
    let limits = Limits::default();
    let budget = &mut Budget::start(&limits);
    let problem = Problem::<2>::new(board, budget).unwrap();
    let (record, ledger) = (Record::new(&problem, objective), Ledger::default());
    let mut prover = Prover::new(&problem, &ledger, budget).unwrap();
    budget.begin_turn(1 << 40);
    assert!(prover.run(&record, budget) == Ok(Next::Retire));
    let has_surplus = record.best().is_some_and(|steps| {
        let waste: u32 = steps.iter().map(|&step| problem.waste(step).unwrap()).sum();
        ((problem.least_pushes + waste) as usize) < steps.len()
    });
    (record.lower(), record.upper(), has_surplus)
}

#[test]
fn the_prover_is_complete() {
    for Case { level, board, objective, truth, .. } in cases(3, 60, &[Objective::Pushes]) {
        let (lower, upper, _) = prove(&board, objective);
        assert_eq!((lower, upper), (truth, truth), "\n{level}");
    }
}
