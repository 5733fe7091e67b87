//! Labels and grades, as the fields of the classes in `python/sokobee/_training.py`.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use sokobee::format::InputError;
use sokobee::{Blocked, Label, Objective, Status};

use crate::calls::arguments;
use crate::convert::{directions, value_error, with_keywords};
use crate::interrupt;
use crate::options::Options;
use crate::puzzle::Puzzle;

/// An environment charges for every step.
pub const DEFAULT_OBJECTIVE: Objective = Objective::Moves;

#[derive(Default, IntoPyObject)]
pub struct LabelFields {
    status: &'static str,
    objective: Option<&'static str>,
    pub distance: Option<usize>,
    best_moves: Option<String>,
    solution: Option<String>,
    lower_bound: Option<usize>,
    message: Option<String>,
}

impl From<Label> for LabelFields {
    fn from(Label { status, distance, best_moves, outcome, message, .. }: Label) -> Self {
        Self {
            status: status.name(),
            objective: outcome.objective.map(Objective::name),
            distance,
            best_moves: best_moves.map(|moves| moves.iter().map(|step| step.letter()).collect()),
            solution: outcome.solution.filter(|_| outcome.optimal).map(|moves| moves.to_string()),
            lower_bound: outcome.lower_bound,
            message,
        }
    }
}

impl From<&InputError> for LabelFields {
    fn from(error: &InputError) -> Self {
        Self {
            status: Status::Invalid.name(),
            message: Some(with_keywords(error)),
            ..Self::default()
        }
    }
}

#[derive(IntoPyObject)]
pub struct GradeFields {
    status: &'static str,
    moves: usize,
    pushes: usize,
    no_ops: usize,
    illegal_step: Option<usize>,
    lost: Option<bool>,
    losing_step: Option<usize>,
    optimum: Option<usize>,
    excess: Option<usize>,
    message: Option<String>,
}

/// The puzzle, and the other fields of its Label.
#[pyfunction]
#[pyo3(signature = (puzzle, options, **keywords))]
pub fn label(
    puzzle: &Bound<'_, PyAny>,
    options: Option<&Options>,
    keywords: Option<&Bound<'_, PyDict>>,
) -> PyResult<(Puzzle, LabelFields)> {
    let py = puzzle.py();
    let (puzzle, options) = arguments(puzzle, options, keywords)?;
    let (board, options) = (puzzle.valid()?, options.for_search(DEFAULT_OBJECTIVE));
    let label = interrupt::run(py, &options.limits.cancel, || sokobee::label(board, &options))?;
    Ok((puzzle, label.map_err(value_error)?.into()))
}

/// The fields of a Grade.
#[pyfunction]
#[pyo3(signature = (puzzle, answer, blocked_is_no_op, options, **keywords))]
pub fn grade(
    puzzle: &Bound<'_, PyAny>,
    answer: &str,
    blocked_is_no_op: bool,
    options: Option<&Options>,
    keywords: Option<&Bound<'_, PyDict>>,
) -> PyResult<GradeFields> {
    let py = puzzle.py();
    let (puzzle, options) = arguments(puzzle, options, keywords)?;
    let (board, moves) = (puzzle.valid()?, directions(answer)?);
    let options = options.for_search(DEFAULT_OBJECTIVE);
    let blocked = if blocked_is_no_op { Blocked::NoOp } else { Blocked::Illegal };
    let work = || sokobee::grade(board, &moves, blocked, &options);
    let grade = interrupt::run(py, &options.limits.cancel, work)?.map_err(value_error)?;
    Ok(GradeFields {
        status: grade.ending.name(),
        moves: grade.played.moves() + grade.no_ops,
        pushes: grade.played.pushes(),
        no_ops: grade.no_ops,
        illegal_step: grade.illegal_step,
        lost: grade.lost,
        losing_step: grade.losing_step,
        optimum: grade.optimum,
        excess: grade.excess,
        message: grade.message,
    })
}
