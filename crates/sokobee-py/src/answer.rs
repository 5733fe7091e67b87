//! `sokobee.Result`. It keeps the library's outcome, and makes an attribute when it is asked for.

use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};
use sokobee::format::InputError;
use sokobee::{
    Direction, Ending, Objective, Outcome, Place, Route, Solution, Status, Stop, Verdict,
};

use crate::convert::{bad_pickle, call_text, with_keywords};
use crate::options::objective_named;
use crate::puzzle::Puzzle;

/// The fields of the command line's JSON, in its order.
#[rustfmt::skip]
const FIELDS: [&str; 17] = [
    "file", "level", "title", "status", "solution", "moves", "pushes", "cells", "route",
    "unit", "path", "objective", "optimal", "lower_bound", "step", "seconds", "message",
];

/// The answer to one puzzle. Its attributes are the fields of the command line's JSON, and one that
/// does not apply is None.
#[pyclass(module = "sokobee", name = "Result", frozen)]
pub struct Answer {
    puzzle: Puzzle,
    outcome: Outcome,
    /// For moves that were only checked, this stands in for the outcome's status.
    ending: Option<Ending>,
    /// From a pickle, whose puzzle no longer has the picture that gave it.
    path: Option<Vec<[usize; 2]>>,
}

#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
struct Pickle {
    status: String,
    ending: Option<String>,
    solution: Option<String>,
    route: Option<Vec<(usize, usize)>>,
    #[pyo3(default)]
    path: Option<Vec<[usize; 2]>>,
    objective: Option<String>,
    optimal: bool,
    lower_bound: Option<usize>,
    #[pyo3(default)]
    stop: Option<String>,
    nanoseconds: u64,
    message: Option<String>,
}

#[pymethods]
impl Answer {
    /// The puzzle that was asked about.
    #[getter]
    fn puzzle(&self) -> Puzzle {
        self.puzzle.clone()
    }

    /// The path that the puzzle was loaded from.
    #[getter]
    fn file(&self) -> Option<&str> {
        self.puzzle.file()
    }

    /// The puzzle's place in its file, counted from 1.
    #[getter]
    fn level(&self) -> Option<usize> {
        self.puzzle.level()
    }

    /// The puzzle's name in its file.
    #[getter]
    fn title(&self) -> Option<&str> {
        self.puzzle.title()
    }

    /// "solved", "unsolvable", "limit" or "invalid". From verify: "solved", "incomplete" or
    /// "illegal".
    #[getter]
    fn status(&self) -> &'static str {
        self.ending.map_or(self.outcome.status.name(), Ending::name)
    }

    /// The move letters, with capitals for pushes. A hex maze has none.
    #[getter]
    fn solution(&self) -> Option<String> {
        self.outcome.solution.as_ref().map(Solution::to_string)
    }

    /// The number of steps, pushes included.
    #[getter]
    fn moves(&self) -> Option<usize> {
        let along_route = self.outcome.route.as_ref().map(|route| route.cells() - 1);
        along_route.or(self.outcome.solution.as_ref().map(Solution::moves))
    }

    /// The number of steps that push a box.
    #[getter]
    fn pushes(&self) -> Option<usize> {
        self.outcome.solution.as_ref().filter(|_| !self.is_maze()).map(Solution::pushes)
    }

    /// The number of cells on a maze's route, both ends included.
    #[getter]
    fn cells(&self) -> Option<usize> {
        self.moves().filter(|_| self.is_maze()).map(|moves| moves + 1)
    }

    /// Those cells as [row, column], counted from 1.
    #[getter]
    fn route(&self) -> Option<Vec<[usize; 2]>> {
        Some(self.outcome.route.as_ref()?.places().map(counted_from_one).collect())
    }

    /// For a maze from a picture, what its cells and moves count: "room" or "pixel".
    #[getter]
    fn unit(&self) -> Option<&str> {
        self.puzzle.unit()
    }

    /// For a maze from a picture, the line to draw: pixels as [row, column], counted from 1.
    #[getter]
    fn path(&self) -> Option<Vec<[usize; 2]>> {
        self.path.clone().or_else(|| {
            let path = self.puzzle.picture()?.path(self.outcome.route.as_ref()?);
            Some(path.into_iter().map(counted_from_one).collect())
        })
    }

    /// What was minimised in a box puzzle.
    #[getter]
    fn objective(&self) -> Option<&'static str> {
        self.outcome.objective.map(Objective::name)
    }

    /// True only when the solution is proved best for the objective.
    #[getter]
    fn optimal(&self) -> Option<bool> {
        let is_open = matches!(self.outcome.status, Status::Solved | Status::Limit);
        (is_open && self.ending.is_none()).then_some(self.outcome.optimal)
    }

    /// The best proved bound on the objective's first part.
    #[getter]
    fn lower_bound(&self) -> Option<usize> {
        self.outcome.lower_bound
    }

    /// From verify, the first illegal move, counted from 1.
    #[getter]
    fn step(&self) -> Option<usize> {
        self.moves().filter(|_| self.ending == Some(Ending::Illegal)).map(|legal| legal + 1)
    }

    /// The wall time spent on this puzzle.
    #[getter]
    fn seconds(&self) -> Option<f64> {
        (self.outcome.status != Status::Invalid).then_some(self.outcome.elapsed.as_secs_f64())
    }

    /// The cause, for anything but a plain success.
    #[getter]
    fn message(&self) -> Option<String> {
        self.outcome.message.as_ref().map(with_keywords)
    }

    /// Every field of the command line's JSON, with None where one does not apply, so that all
    /// results make rows of one table.
    fn to_dict<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        let fields = PyDict::new(this.py());
        for name in FIELDS {
            fields.set_item(name, this.getattr(name)?)?;
        }
        Ok(fields)
    }

    /// Moves that were checked are shown by the position that they reach.
    fn _repr_svg_(&self) -> Option<String> {
        match self.ending {
            Some(_) => self.puzzle.after(&self.solution()?).ok()?._repr_svg_(),
            None if self.outcome.status == Status::Invalid => self.puzzle._repr_svg_(),
            None => self.puzzle.scene()?.with_outcome(&self.outcome).svg().ok(),
        }
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        call_text(this, &["status", "moves", "pushes", "optimal", "step", "message"])
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.puzzle.__eq__(&other.puzzle)
            && (&self.outcome, self.ending) == (&other.outcome, other.ending)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (Puzzle, Pickle))> {
        let answer = this.get();
        let outcome = &answer.outcome;
        let places = |route: &Route| route.places().map(|at| (at.row, at.column)).collect();
        let pickle = Pickle {
            status: outcome.status.name().into(),
            ending: answer.ending.map(|ending| ending.name().into()),
            solution: answer.solution(),
            route: outcome.route.as_ref().map(places),
            path: answer.path(),
            objective: answer.objective().map(String::from),
            optimal: outcome.optimal,
            lower_bound: outcome.lower_bound,
            stop: outcome.stop.map(|stop| stop.name().into()),
            nanoseconds: outcome.elapsed.as_nanos() as u64,
            message: outcome.message.clone(),
        };
        Ok((this.getattr("_restore")?, (answer.puzzle(), pickle)))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, puzzle: &Puzzle, pickle: Pickle) -> PyResult<Self> {
        let statuses = [Status::Solved, Status::Unsolvable, Status::Limit, Status::Invalid];
        let status = statuses.into_iter().find(|status| status.name() == pickle.status);
        let endings = [Ending::Solved, Ending::Incomplete, Ending::Illegal];
        let ending = endings.into_iter().find(|it| Some(it.name()) == pickle.ending.as_deref());
        let elapsed = Duration::from_nanos(pickle.nanoseconds);
        let mut outcome = bare_outcome(status.ok_or_else(bad_pickle)?, pickle.message, elapsed);
        outcome.objective = pickle.objective.as_deref().map(objective_named).transpose()?;
        (outcome.optimal, outcome.lower_bound) = (pickle.optimal, pickle.lower_bound);
        outcome.stop = Stop::ALL.into_iter().find(|it| Some(it.name()) == pickle.stop.as_deref());
        if let Some(moves) = pickle.solution {
            let moves = moves.chars().filter_map(Direction::from_letter).collect::<Vec<_>>();
            let verdict = sokobee::verify(puzzle.valid()?, &moves).map_err(|_| bad_pickle())?;
            outcome.solution = Some(verdict.played);
        }
        if let (Some(route), Ok(sokobee::Puzzle::Maze(maze))) = (pickle.route, puzzle.board()) {
            let places = route.into_iter().map(|(row, column)| Place::new(row, column));
            outcome.route = Some(maze.route_through(places).ok_or_else(bad_pickle)?);
        }
        Ok(Self { puzzle: puzzle.clone(), outcome, ending, path: pickle.path })
    }
}

impl Answer {
    pub fn new(puzzle: Puzzle, outcome: Outcome) -> Self {
        Self { puzzle, outcome, ending: None, path: None }
    }

    pub fn of_verdict(puzzle: Puzzle, verdict: Verdict, elapsed: Duration) -> Self {
        let mut outcome = bare_outcome(Status::Solved, verdict.message, elapsed);
        outcome.solution = Some(verdict.played);
        Self { puzzle, outcome, ending: Some(verdict.ending), path: None }
    }

    fn is_maze(&self) -> bool {
        matches!(self.puzzle.board(), Ok(sokobee::Puzzle::Maze(_)))
    }
}

fn counted_from_one(place: Place) -> [usize; 2] {
    [place.row + 1, place.column + 1]
}

fn bare_outcome(status: Status, message: Option<String>, elapsed: Duration) -> Outcome {
    let mut outcome = Outcome::from(&InputError::new(""));
    (outcome.status, outcome.message, outcome.elapsed) = (status, message, elapsed);
    outcome
}
