//! One line of a journal: what one run found out about one level. This is a stored format.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::budget::{Limits, Stop};
use crate::format::parse_moves;
use crate::grid::Grid;
use crate::puzzle::{Ending, Level, Objective, Outcome, Status};

/// The default limit varies from run to run, so only this many times the memory counts as more.
const MORE_MEMORY: usize = 2;

#[derive(Serialize, Deserialize, Hash, PartialEq)]
pub struct Question {
    /// The rows, with `-` for an empty one.
    board: String,
    is_hex: bool,
    objective: String,
}

impl Question {
    pub fn new(level: &Level, objective: Objective) -> Self {
        let board = level.to_string();
        let rows = board.lines().map(|row| if row.starts_with('-') { "-" } else { row });
        Self {
            board: rows.collect::<Vec<_>>().join("\n"),
            is_hex: level.grid() == Grid::Hex,
            objective: objective.name().into(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Line {
    pub question: Question,
    solution: Option<String>,
    optimal: bool,
    lower_bound: Option<usize>,
    /// Whether any limit ended the search. If none did, no solution means that there is none.
    #[serde(rename = "is_out_of_time")]
    is_stopped: bool,
    /// Which limit. In a line without this field, it is time.
    stop: Option<String>,
    time_limit: Option<Duration>,
    memory_limit: Option<usize>,
    elapsed: Duration,
    message: Option<String>,
    /// The version of this library that found the result, and so made its proofs.
    version: Option<String>,
}

impl Line {
    pub fn new(question: Question, outcome: &Outcome, limits: &Limits) -> Self {
        Self {
            question,
            solution: outcome.solution.as_ref().map(ToString::to_string),
            optimal: outcome.optimal,
            lower_bound: outcome.lower_bound,
            is_stopped: outcome.stop.is_some(),
            stop: outcome.stop.map(|stop| stop.name().into()),
            time_limit: limits.time,
            memory_limit: Some(limits.memory.limit()),
            elapsed: outcome.elapsed,
            message: outcome.message.clone(),
            version: Some(env!("CARGO_PKG_VERSION").into()),
        }
    }

    fn stop(&self) -> Option<Stop> {
        let named = Stop::ALL.into_iter().find(|stop| Some(stop.name()) == self.stop.as_deref());
        self.is_stopped.then(|| named.unwrap_or(Stop::Time))
    }

    /// Whether a search within `limits` would get no further than this one did.
    pub fn had_as_much_as(&self, limits: &Limits) -> bool {
        let had_as_long = limits.longest_time().is_some_and(|now| {
            self.time_limit == limits.time || self.time_limit.unwrap_or(self.elapsed) >= now
        });
        let had_as_much_memory =
            self.memory_limit.is_none_or(|then| then > limits.memory.limit() / MORE_MEMORY);
        self.stop() == Some(Stop::Time) && had_as_long && had_as_much_memory
    }

    /// None if its moves do not solve the level.
    pub fn outcome(&self, level: &Level, objective: Objective) -> Option<Outcome> {
        let replay = match &self.solution {
            Some(moves) => Some(level.replay(parse_moves(moves).ok()?)),
            None => None,
        };
        let status = match &replay {
            Some(replay) if replay.ending != Ending::Solved => return None,
            Some(_) => Status::Solved,
            None if self.is_stopped => Status::Limit,
            None => Status::Unsolvable,
        };
        Some(Outcome {
            solution: replay.map(|replay| replay.played),
            objective: Some(objective),
            optimal: self.optimal,
            lower_bound: self.lower_bound,
            stop: self.stop(),
            elapsed: self.elapsed,
            message: self.message.clone(),
            ..Outcome::new(status)
        })
    }
}
