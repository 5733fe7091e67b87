//! Published solutions and optima, which no rule may contradict.

use std::collections::HashMap;
use std::fs::{File, read_to_string};

use super::board_of;
use super::crowded::{as_one_number, prove};
use super::random::least_cost;
use crate::budget::{Budget, Limits};
use crate::format::{parse_moves, read};
use crate::push::board::{Bits, Board, Play, Position, Step};
use crate::push::deadlock::{Guard, Patterns, corral, freeze};
use crate::push::problem::Problem;
use crate::push::pushes_of;
use crate::push::waste::Ledger;
use crate::puzzle::{Level, Objective, Puzzle};
use crate::solve::{Options, solve};

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/data");

fn levels(path: &str) -> Vec<Level> {
    let entries = read(File::open(format!("{DATA}/{path}")).unwrap(), &Default::default()).unwrap();
    let level = |puzzle| {
        if let Puzzle::Level(level) = puzzle { level } else { panic!("{path} holds a maze") }
    };
    entries.map(|entry| level(entry.unwrap().puzzle.unwrap())).collect()
}

fn table(name: &str) -> Vec<Vec<String>> {
    let text = read_to_string(format!("{DATA}/answers/{name}")).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
}

/// Each row of a table that starts with a collection and a number, with that level.
fn suite_rows(name: &str) -> impl Iterator<Item = (Vec<String>, Level)> {
    let mut collections = HashMap::new();
    table(name).into_iter().map(move |row| {
        let collection = collections
            .entry(row[0].clone())
            .or_insert_with(|| levels(&format!("suite/{}", row[0])));
        let level = collection[row[1].parse::<usize>().unwrap() - 1].clone();
        (row, level)
    })
}

/// Plays a solution forward and backward, with every rule watching.
fn check_solution<const N: usize>(board: &Board, pushes: &[Step], name: &[String]) {
    let limits = Limits::default();
    let budget = &mut Budget::start(&limits);
    let problem = Problem::<N>::new(board, budget).unwrap();
    let pulls: Vec<Step> = pushes
        .iter()
        .rev()
        .map(|&push| Step { cell: board.destination(Play::Push, push), ..push })
        .collect();
    let (mut position, mut trail) = (problem.rules(Play::Push).start(), Vec::new());
    for (play, steps) in [(Play::Push, pushes), (Play::Pull, &pulls)] {
        let (rules, patterns) = (problem.rules(play), Patterns::new(board.len(), budget));
        let (mut guard, mut matching) =
            (Guard::new(rules, &patterns, budget), problem.matching(play));
        for (done, &step) in steps.iter().enumerate() {
            let cost = matching.cost(problem.stances_in(&position));
            assert!(
                cost.is_some_and(|cost| cost as usize <= steps.len() - done),
                "{name:?} {play:?} {done}"
            );
            let (boxes, reach) = (position.boxes, rules.reach(&position));
            assert!(
                rules.steps(boxes, Bits::one(step.cell), reach).any(|legal| legal == step),
                "{name:?} {play:?} {done}"
            );
            if play == Play::Push {
                let is_stuck =
                    corral::boxes_to_try(rules, boxes, reach, rules.targets, &mut 0).is_empty();
                assert!(!is_stuck || boxes == rules.targets, "{name:?} {done}");
                trail.push((position, problem.waste(step).unwrap()));
            }
            position = rules.after(boxes, step);
            assert_eq!(rules.settle_after(step, &reach, position), rules.settle(position).0);
            let (to, reach) = (board.destination(play, step), rules.reach(&position));
            let frozen = freeze::frozen(rules, position.boxes);
            let is_dead = !frozen.within(&rules.targets)
                || guard.is_deeply_dead(&position, reach, to, budget).unwrap()
                || guard.is_plainly_dead(&position, to, budget).unwrap();
            assert!(!is_dead, "{name:?} {play:?} {done}");
        }
    }
    check_conflicts(&problem, &trail, name);
    check_length(&problem, pushes, &trail, name);
}

/// A solution's length is its waste plus the fall in potential from its first position to its last.
/// That fall is the matching bound, and more only if a goal cuts the board in two.
fn check_length<const N: usize>(
    problem: &Problem<N>,
    pushes: &[Step],
    trail: &[(Position<N>, u32)],
    name: &[String],
) {
    let potential = |position: &Position<N>| -> i32 {
        problem.stances_in(position).map(|stance| problem.potentials[stance]).sum()
    };
    let last =
        problem.rules(Play::Push).after(trail[trail.len() - 1].0.boxes, pushes[pushes.len() - 1]);
    let fall = (potential(&trail[0].0) - potential(&last)) as u32;
    let waste: u32 = trail.iter().map(|&(_, waste)| waste).sum();
    assert_eq!(waste + fall, pushes.len() as u32, "{name:?}");
    let has_cut = problem.board.goals.iter().any(|&goal| problem.stances.at(goal).count() > 1);
    assert!(fall == problem.least_pushes || has_cut && fall > problem.least_pushes, "{name:?}");
}

/// Learns conflicts for a while. None may promise more waste than the rest of the solution has.
fn check_conflicts<const N: usize>(
    problem: &Problem<N>,
    trail: &[(Position<N>, u32)],
    name: &[String],
) {
    let known = Ledger::known_wastes(problem, trail.iter().map(|(position, _)| position), 1 << 19);
    let mut waste_to_come = 0;
    for (known, (_, waste)) in known.into_iter().zip(trail).rev() {
        waste_to_come += waste;
        assert!(known <= waste_to_come, "{name:?}");
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn no_rule_contradicts_a_known_solution() {
    let (limits, mut checked) = (Limits::default(), 0);
    for (row, level) in suite_rows("suite-solutions.tsv") {
        checked += 1;
        if level.is_solved() {
            continue;
        }
        let board = board_of(&level, &mut Budget::start(&limits)).unwrap();
        let steps =
            board.steps(&pushes_of(&level, &level.replay(parse_moves(&row[4]).unwrap()).played));
        let check = if board.words <= 4 { check_solution::<4> } else { check_solution::<64> };
        check(&board, &steps, &row[..2]);
    }
    assert_eq!(checked, 2600);
}

/// Random levels almost never have a surplus, and these do.
#[test]
#[ignore = "needs ../shared/data"]
fn the_prover_goes_on_past_a_solution_with_a_surplus() {
    let (limits, collection) = (Limits::default(), levels("suite/Microban_II_135.xsb"));
    for level in &collection[11..13] {
        let board = board_of(level, &mut Budget::start(&limits)).unwrap();
        let truth = |objective| as_one_number(objective, least_cost(level, objective).unwrap());
        let pushes = truth(Objective::Pushes);
        assert_eq!(prove(&board, Objective::Pushes), (pushes, pushes, true));
        let (lower, ..) = prove(&board, Objective::PushesMoves);
        assert!(lower <= truth(Objective::PushesMoves) && lower >> 32 == pushes);
    }
}

/// Whether the level was proved within the work. Its bound and solution must enclose the optimum.
fn agrees(level: &Level, objective: Objective, listed: usize, work: u64) -> bool {
    let limits = Limits { work: Some(work), ..Limits::default() };
    let outcome =
        solve(&level.clone().into(), &Options { objective, limits, threads: 1, progress: None });
    let cost = outcome.solution.map_or(usize::MAX, |solution| objective.cost(&solution).0);
    // A few of the published optima are too high. Plain search decides those.
    let optimum = if cost < listed { least_cost(level, objective).unwrap().0 } else { listed };
    assert!(
        outcome.lower_bound.unwrap() <= optimum && optimum <= cost,
        "{objective:?} {optimum} {cost}\n{level}"
    );
    outcome.optimal
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_suite_optima_are_matched() {
    let mut proved = 0;
    for (row, level) in suite_rows("suite-optima.tsv") {
        for (objective, optimum) in [Objective::Pushes, Objective::Moves].into_iter().zip(&row[2..])
        {
            proved += usize::from(
                optimum.parse().is_ok_and(|optimum| agrees(&level, objective, optimum, 1 << 23)),
            );
        }
    }
    assert!(proved > 400, "{proved}");
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_boxoban_optima_are_matched() {
    for (row, level) in table("boxoban-hard-000.tsv").iter().zip(levels("boxoban/hard-000.txt")) {
        assert!(agrees(&level, Objective::Pushes, row[1].parse().unwrap(), u64::MAX));
        assert!(agrees(&level, Objective::Moves, row[2].parse().unwrap(), u64::MAX));
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn no_bound_exceeds_the_best_known_for_xsokoban() {
    for (row, level) in table("xsokoban-best-known.tsv").iter().zip(levels("suite/XSokoban_90.xsb"))
    {
        let limits = Limits { work: Some(1 << 23), ..Limits::default() };
        let outcome = solve(&level.into(), &Options { limits, threads: 1, ..Options::default() });
        assert!(outcome.lower_bound.unwrap() <= row[1].parse().unwrap(), "{row:?}");
    }
}
