//! Which searches run on a level, and how they share the time.

use super::board::{Board, Play};
use super::fast::{Commons, Explorer, Style};
use super::improve::Improver;
use super::bidirectional::Bidirectional;
use super::waste::{Bounder, Ledger, Packer, Zone};
use super::problem::Problem;
use super::race::{self, Entrant, Next, Search, Shares};
use super::record::Record;
use super::{Failure, Findings, Push};
use crate::budget::{Budget, Stop, Watcher};
use crate::puzzle::Objective;

/// What to search for, and with what.
pub(crate) struct Request<'a> {
    pub objective: Objective,
    /// Asked only once a level turns out to need more than a moment.
    pub threads: &'a dyn Fn() -> usize,
    pub watcher: Option<&'a Watcher>,
    /// A legal solution to improve on.
    pub known: Option<&'a [Push]>,
}

/// The work that the exact search has to itself at first. It settles most small levels.
const HEAD_START: u64 = 1 << 20;
const HEAD_START_FOR_ANY: u64 = 1 << 16;

pub(crate) fn knob(name: &str, default: i64) -> i64 {
    std::env::var(name).ok().map_or(default, |value| value.parse().unwrap())
}

pub(super) fn run<const N: usize>(
    board: &Board,
    request: &Request,
    budget: &mut Budget,
) -> Result<Findings, Failure> {
    let problem = Problem::<N>::new(board, budget)?;
    let record = Record::new(&problem, request.objective);
    record.raise(u64::from(problem.least_pushes) * record.costs.push);
    if let Some(known) = request.known {
        record.offer(&problem, &board.steps(known));
    }
    let stop = match Bidirectional::new(&problem, &record, budget) {
        Ok(exact) => race_with(exact, &problem, &record, request, budget),
        Err(stop) => Some(stop),
    };
    if record.is_proved() && !record.has_solution() {
        return Err(Failure::Exhausted);
    }
    Ok(Findings {
        pushes: record.best().map(|steps| steps.iter().map(|&step| board.push(step)).collect()),
        lower_bound: (record.lower() / record.costs.unit) as usize,
        is_optimal: record.is_proved(),
        stop,
    })
}

fn race_with<const N: usize>(
    mut exact: Bidirectional<N>,
    problem: &Problem<N>,
    record: &Record,
    request: &Request,
    budget: &mut Budget,
) -> Option<Stop> {
    let any = request.objective == Objective::Any;
    budget.begin_turn(if any { HEAD_START_FOR_ANY } else { HEAD_START });
    let exact = match exact.run(record, budget) {
        _ if record.is_settled() => return None,
        Ok(Next::Again) => Some(exact),
        Ok(Next::Retire) | Err(Stop::Memory) => {
            drop(exact);
            None
        }
        Err(stop) => return Some(stop),
    };
    let commons = Commons::new(problem, budget);
    let ledger = Ledger::default();
    let mut entrants = Vec::new();
    entrants.extend(exact.map(|exact| {
        Entrant::new(
            exact,
            Shares {
                finding: if any { knob("EXACT", 4) as u64 } else { 40 },
                proving: knob("BI", 40) as u64,
            },
        )
    }));
    for (index, style) in Style::all().into_iter().enumerate() {
        let shares = Shares { finding: style.share, proving: style.get('Z') as u64 };
        entrants.push(if style.packer { Entrant::new(Packer::new(problem, &ledger, style, index as u64, budget), shares) } else { Entrant::new(Explorer::new(problem, &commons, style, index as u64), shares) });
    }
    if !any {
        for seed in 0..2 {
            entrants.push(Entrant::new(
                Improver::new(problem, seed, budget),
                Shares { finding: 0, proving: knob("IMP", 20) as u64 },
            ));
        }
        if record.costs.pushes_first() {
            for (zone, share) in Zone::ALL.into_iter().zip([knob("ZF", 20), knob("ZB", 10), knob("ZO", 10), knob("ZI", 10)]) {
                entrants.extend(Bounder::new(problem, &ledger, zone, budget).map(|b| Entrant::new(b, Shares { finding: share as u64 / 4, proving: share as u64 })));
            }
        }
    }
    race::run(entrants, record, request.threads, request.watcher, budget)
}
