//! One result, flat. Its fields are those of the JSON output.

use std::borrow::Cow;
use std::path::Path;
use std::time::Duration;

use serde::ser::{Serialize, SerializeMap, Serializer};
use sokobee::format::maze::{Picture, Unit};
use sokobee::format::{Entry, InputError};
use sokobee::{Objective, Outcome, Puzzle, Route, Solution, Status, Verdict};

use super::json::Pairs;
use crate::exit::Exit;
use crate::wording::with_flags;

#[derive(Default)]
pub struct Record<'a> {
    pub file: Cow<'a, str>,
    pub level: Option<usize>,
    pub title: Option<&'a str>,
    /// Where the stored solution that was checked starts.
    pub line: Option<usize>,
    pub status: &'static str,
    pub solution: Option<&'a Solution>,
    pub moves: Option<usize>,
    pub pushes: Option<usize>,
    pub cells: Option<usize>,
    pub route: Option<&'a Route>,
    /// The picture that a maze came from, which gives its unit and its path.
    pub picture: Option<&'a Picture>,
    pub objective: Option<Objective>,
    pub optimal: Option<bool>,
    pub lower_bound: Option<usize>,
    pub step: Option<usize>,
    pub seconds: Option<f64>,
    pub message: Option<Cow<'a, str>>,
    /// The exit status that this result asks for.
    pub exit: Exit,
}

impl<'a> Record<'a> {
    pub fn of_outcome(file: &'a Path, entry: &'a Entry, outcome: &'a Outcome) -> Self {
        let route = outcome.route.as_ref();
        let was_searched = outcome.status != Status::Invalid;
        let is_open = matches!(outcome.status, Status::Solved | Status::Limit);
        let record = Self::of_moves(file, entry, outcome.solution.as_ref());
        Self {
            status: outcome.status.name(),
            moves: record.moves.or(route.map(|route| route.cells() - 1)),
            cells: route.map(Route::cells),
            route,
            objective: outcome.objective,
            optimal: is_open.then_some(outcome.optimal),
            lower_bound: outcome.lower_bound,
            seconds: was_searched.then_some(seconds(outcome.elapsed)),
            message: outcome.message.as_ref().map(|message| with_flags(message).into()),
            exit: outcome.status.into(),
            ..record
        }
    }

    pub fn of_verdict(
        file: &'a Path,
        entry: &'a Entry,
        verdict: &'a Verdict,
        time: Duration,
    ) -> Self {
        let is_maze = matches!(entry.puzzle, Ok(Puzzle::Maze(_)));
        Self {
            status: verdict.ending.name(),
            cells: is_maze.then_some(verdict.played.moves() + 1),
            step: verdict.step(),
            seconds: Some(seconds(time)),
            message: verdict.message.as_deref().map(Cow::from),
            exit: verdict.ending.into(),
            ..Self::of_moves(file, entry, Some(&verdict.played))
        }
    }

    /// A fault that ended a file.
    pub fn of_fault(file: &'a Path, error: &InputError) -> Self {
        Self { level: error.case, message: Some(with_flags(error).into()), ..Self::invalid(file) }
    }

    fn of_moves(file: &'a Path, entry: &'a Entry, solution: Option<&'a Solution>) -> Self {
        let has_boxes = matches!(entry.puzzle, Ok(Puzzle::Level(_)));
        Self {
            level: Some(entry.number),
            title: entry.title.as_deref(),
            picture: entry.picture(),
            solution,
            moves: solution.map(Solution::moves),
            pushes: solution.filter(|_| has_boxes).map(Solution::pushes),
            ..Self::invalid(file)
        }
    }

    fn invalid(file: &'a Path) -> Self {
        Self {
            file: file.to_string_lossy(),
            status: Status::Invalid.name(),
            exit: Exit::BadInput,
            ..Self::default()
        }
    }
}

/// Whole microseconds, which keep the number short.
fn seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

impl Serialize for Record<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        field(&mut object, "file", Some(&self.file))?;
        field(&mut object, "level", self.level)?;
        field(&mut object, "title", self.title)?;
        field(&mut object, "line", self.line)?;
        field(&mut object, "status", Some(self.status))?;
        field(&mut object, "solution", self.solution.map(Solution::to_string))?;
        field(&mut object, "moves", self.moves)?;
        field(&mut object, "pushes", self.pushes)?;
        field(&mut object, "cells", self.cells)?;
        field(&mut object, "route", self.route.map(|route| Pairs(|| route.places())))?;
        field(&mut object, "unit", self.picture.and_then(Picture::unit).map(Unit::name))?;
        let path = self.picture.zip(self.route).map(|(picture, route)| picture.path(route));
        field(&mut object, "path", path.as_ref().map(|path| Pairs(|| path.iter().copied())))?;
        field(&mut object, "objective", self.objective.map(Objective::name))?;
        field(&mut object, "optimal", self.optimal)?;
        field(&mut object, "lower_bound", self.lower_bound)?;
        field(&mut object, "step", self.step)?;
        field(&mut object, "seconds", self.seconds)?;
        field(&mut object, "message", self.message.as_ref())?;
        object.end()
    }
}

/// A field that does not apply is left out.
fn field<M: SerializeMap>(
    object: &mut M,
    name: &str,
    value: Option<impl Serialize>,
) -> Result<(), M::Error> {
    value.map_or(Ok(()), |value| object.serialize_entry(name, &value))
}
