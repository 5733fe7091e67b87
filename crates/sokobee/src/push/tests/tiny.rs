//! Seeded tiny levels against a search that prunes nothing.
//!
//! `SOKOBEE_TINY_LEVELS` sets how many levels each test tries, for a longer soak.

use fastrand::Rng;

use super::board_of;
use super::random::{Sketch, least_cost};
use crate::budget::{Budget, Limits, Memory};
use crate::grid::Grid;
use crate::push::bidirectional::Bidirectional;
use crate::push::deadlock::Patterns;
use crate::push::portfolio::{Shared, entrants};
use crate::push::problem::Problem;
use crate::push::race::Search;
use crate::push::record::{Record, UNBOUNDED};
use crate::push::{race, with_walks};
use crate::puzzle::{Ending, Objective, Status};
use crate::solve::{Options, improve, solve};

fn sketches(seed: u64, usual_count: usize) -> impl Iterator<Item = (Sketch, Rng)> {
    let count =
        std::env::var("SOKOBEE_TINY_LEVELS").map_or(usual_count, |count| count.parse().unwrap());
    let mut random = Rng::with_seed(seed);
    [Grid::Square, Grid::Hex].into_iter().cycle().take(count).map(move |grid| {
        let (side, boxes) = if grid == Grid::Square { (5, 3) } else { (4, 3) };
        (Sketch::random(&mut random, grid, side, boxes), random.fork())
    })
}

#[test]
fn every_objective_is_met_however_the_level_is_turned() {
    let mut solvable = [0; 2];
    for (sketch, mut random) in sketches(1, 400) {
        for objective in Objective::ALL {
            let (truth, level) =
                (least_cost(&sketch.level(), objective), sketch.turned(&mut random).level());
            let outcome =
                solve(&level.clone().into(), &Options { objective, ..Options::default() });
            assert_eq!(
                outcome.status,
                if truth.is_some() { Status::Solved } else { Status::Unsolvable },
                "\n{level}"
            );
            if objective != Objective::Any {
                assert_eq!(
                    outcome.solution.map(|solution| objective.cost(&solution)),
                    truth,
                    "{objective:?}\n{level}"
                );
                assert_eq!(
                    (outcome.optimal, outcome.lower_bound),
                    (truth.is_some(), truth.map(|cost| cost.0))
                );
            }
            solvable[usize::from(truth.is_some())] += 1;
        }
    }
    assert!(solvable[0] > 100 && solvable[1] > 1000, "{solvable:?}");
}

/// Limits this low strike during the set-up and the exact search. `crowded` has the other searches.
#[test]
fn no_limit_or_thread_count_leads_to_a_false_claim() {
    for (sketch, mut random) in sketches(2, 300) {
        let (level, objective) = (sketch.level(), Objective::ALL[random.usize(..5)]);
        let limits = Limits {
            work: Some(1 << random.u32(8..20)),
            memory: Memory::new(1 << random.u32(10..20)),
            ..Limits::default()
        };
        let options = Options { objective, limits, threads: random.usize(1..4), progress: None };
        let (truth, outcome) =
            (least_cost(&level, objective), solve(&level.clone().into(), &options));
        assert!(outcome.status != Status::Unsolvable || truth.is_none(), "\n{level}");
        assert!(truth.is_none_or(|truth| outcome.lower_bound <= Some(truth.0)), "\n{level}");
        assert!(
            !outcome.optimal || outcome.solution.map(|solution| objective.cost(&solution)) == truth,
            "\n{level}"
        );
        assert_eq!(options.limits.memory.used(), 0);
    }
}

/// The exact search settles a tiny level before any other starts, so here they run without it.
#[test]
fn each_other_search_is_sound_alone() {
    let limits = Limits { work: Some(1 << 18), ..Limits::default() };
    let (mut solved, mut proved) = (0, 0);
    for (sketch, mut random) in sketches(3, 300) {
        let (level, objective) = (sketch.level(), Objective::ALL[random.usize(..5)]);
        let truth = least_cost(&level, objective);
        let Some(board) = board_of(&level, &mut Budget::start(&limits)) else { continue };
        let Ok(problem) = Problem::<1>::new(&board, &mut Budget::start(&limits)) else {
            assert_eq!(truth, None, "\n{level}");
            continue;
        };
        // One record throughout gives the later searches a solution to shorten or prove.
        let mut record = Record::new(&problem, objective);
        for index in 0.. {
            let (shared, budget) =
                (Shared::new(&problem, &Budget::start(&limits)), &mut Budget::start(&limits));
            let Some(entrant) =
                entrants(&problem, &shared, objective, budget).into_iter().nth(index)
            else {
                break;
            };
            if record.is_settled() || random.u8(..4) == 0 {
                record = Record::new(&problem, objective);
            }
            race::run(vec![entrant], &record, || 1, None, budget);
            let unit = record.costs.unit;
            assert!(
                truth.is_none_or(|truth| record.lower() <= truth.0 as u64 * unit + truth.1 as u64),
                "search {index}\n{level}"
            );
            if let Some(steps) = record.best() {
                let pushes: Vec<_> = steps.iter().map(|&step| board.push(step)).collect();
                let replay = level.replay(with_walks(&level, &pushes, true));
                let cost = objective.cost(&replay.played);
                assert_eq!(
                    (replay.ending, cost.0 as u64 * unit + cost.1 as u64),
                    (Ending::Solved, record.upper())
                );
                solved += 1;
            }
            proved += usize::from(record.is_proved());
        }
    }
    assert!(solved > 500 && proved > 20, "{solved} solved, {proved} proved");
}

/// A tiny level is settled before the exact search would begin to learn.
#[test]
fn the_exact_search_stays_exact_as_it_learns_deadlocks() {
    let limits = Limits::default();
    for (sketch, mut random) in sketches(5, 600) {
        let (level, objective) = (sketch.level(), Objective::ALL[random.usize(..4)]);
        let budget = &mut Budget::start(&limits);
        let Some(board) = board_of(&level, budget) else { continue };
        let Ok(problem) = Problem::<1>::new(&board, budget) else { continue };
        let (record, patterns) =
            (Record::new(&problem, objective), Patterns::new(board.len(), budget));
        let mut exact = Bidirectional::new(&problem, &record, budget).unwrap();
        exact.learn_into(&patterns, budget);
        budget.begin_turn(1 << 40);
        exact.run(&record, budget).unwrap();
        let cost = |(first, second)| first as u64 * record.costs.unit + second as u64;
        let truth = least_cost(&level, objective).map_or(UNBOUNDED, cost);
        assert_eq!((record.lower(), record.upper()), (truth, truth), "{objective:?}\n{level}");
    }
}

#[test]
fn improving_reaches_the_optimum_and_never_loses_the_given_moves() {
    for (sketch, mut random) in sketches(4, 200) {
        let (level, objective) = (sketch.level(), Objective::ALL[random.usize(..4)]);
        let Some(given) = solve(
            &level.clone().into(),
            &Options { objective: Objective::Any, ..Options::default() },
        )
        .solution
        else {
            continue;
        };
        let moves: Vec<_> = given.directions().collect();
        let best = improve(&level, &moves, &Options { objective, ..Options::default() });
        assert_eq!(
            best.solution.map(|solution| objective.cost(&solution)),
            least_cost(&level, objective)
        );
        let limits = Limits { memory: Memory::new(0), ..Limits::default() };
        let starved = improve(&level, &moves, &Options { objective, limits, ..Options::default() });
        assert!(objective.cost(&starved.solution.unwrap()) <= objective.cost(&given));
    }
}
