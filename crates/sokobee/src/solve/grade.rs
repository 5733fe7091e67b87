//! Grades someone's answer: where it broke the rules, where it lost, and what it wasted.

use super::label::{measure, proved_optimum};
use super::{Options, Verdict, hint, solve, verify};
use crate::format::InputError;
use crate::grid::Direction;
use crate::puzzle::{Ending, Move, Objective, Puzzle, Solution, Status};

/// What to make of a move into a wall or against a box that cannot give way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blocked {
    /// It is illegal, and the answer ends there.
    #[default]
    Illegal,
    /// It changes nothing, as in most learning environments, but it still counts as a move.
    NoOp,
}

/// How good an answer is. Steps are counted from 1 in the answer as it was given, and a value that
/// a limit left unproved is `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// How the answer ended.
    pub ending: Ending,
    /// The moves that took effect, with their pushes marked.
    pub played: Solution,
    /// How many moves were passed over under [`Blocked::NoOp`].
    pub no_ops: usize,
    /// The first illegal step.
    pub illegal_step: Option<usize>,
    /// Whether the position that the played moves reach is unsolvable.
    pub lost: Option<bool>,
    /// The step that made a solvable position unsolvable.
    pub losing_step: Option<usize>,
    /// For an answer that solves the puzzle, the objective's first part in an optimal solution.
    pub optimum: Option<usize>,
    /// How far such an answer is above that.
    pub excess: Option<usize>,
    /// What is wrong with the answer, and which limit was reached.
    pub message: Option<String>,
}

/// Grades `moves`. They are all played, so an answer that solves the puzzle and then spoils it is
/// not a solution. A hex maze has no move letters and [`Objective::Any`] has no optimum, so both
/// are errors.
///
/// ```
/// use sokobee::format::parse_moves;
/// use sokobee::{Blocked, Level, Objective, Options, grade};
///
/// let puzzle = "#######\n#@$ . #\n#######".parse::<Level>()?.into();
/// let options = Options { objective: Objective::Moves, ..Options::default() };
/// let graded = |moves, blocked| grade(&puzzle, &parse_moves(moves)?, blocked, &options);
/// assert_eq!(graded("rlrr", Blocked::Illegal)?.excess, Some(2));
/// assert_eq!(graded("rur", Blocked::Illegal)?.illegal_step, Some(2));
/// assert_eq!(graded("rur", Blocked::NoOp)?.excess, Some(1));
/// assert_eq!(graded("uurrrl", Blocked::NoOp)?.losing_step, Some(5));
/// # Ok::<(), sokobee::format::InputError>(())
/// ```
pub fn grade(
    puzzle: &Puzzle,
    moves: &[Direction],
    blocked: Blocked,
    options: &Options,
) -> Result<Grade, InputError> {
    let objective = measure(puzzle, options.objective)?;
    let (verdict, no_ops) = play(puzzle, moves, blocked)?;
    let mut grade = Grade {
        ending: verdict.ending,
        illegal_step: verdict.step(),
        played: verdict.played,
        no_ops: no_ops.len(),
        lost: Some(false),
        losing_step: None,
        optimum: None,
        excess: None,
        message: verdict.message,
    };
    let remark = if grade.ending == Ending::Solved {
        let outcome = solve(puzzle, options);
        let mut spent = grade.played.clone();
        spent.0.extend(no_ops.iter().map(|&at| Move { direction: moves[at - 1], pushes: false }));
        grade.optimum = proved_optimum(&outcome, objective);
        grade.excess = grade.optimum.map(|optimum| objective.cost(&spent).0 - optimum);
        outcome.message
    } else {
        let any = Options { objective: Objective::Any, ..options.clone() };
        let hint = hint(puzzle, &grade.played.directions().collect::<Vec<_>>(), &any)?;
        let status = hint.outcome.status;
        let is_decided = matches!(status, Status::Solved | Status::Unsolvable);
        grade.lost = is_decided.then_some(status == Status::Unsolvable);
        grade.losing_step = hint.step.map(|step| with_no_ops(step, &no_ops));
        let has_own_count = grade.lost == Some(true) && !no_ops.is_empty();
        let note = if has_own_count { "not counting blocked moves, " } else { "" };
        hint.outcome.message.map(|message| format!("{note}{message}"))
    };
    grade.message = grade.message.into_iter().chain(remark).reduce(|a, b| format!("{a}; {b}"));
    Ok(grade)
}

/// The verdict on the moves that count, and the steps that were passed over.
fn play(
    puzzle: &Puzzle,
    moves: &[Direction],
    blocked: Blocked,
) -> Result<(Verdict, Vec<usize>), InputError> {
    let mut verdict = verify(puzzle, moves)?;
    let mut no_ops = Vec::new();
    let mut played = Vec::new();
    while blocked == Blocked::NoOp && verdict.ending == Ending::Illegal {
        played.append(&mut verdict.played.0);
        let step = played.len() + no_ops.len() + 1;
        no_ops.push(step);
        verdict = verify(&verdict.position, &moves[step..])?;
    }
    verdict.played.0.splice(..0, played);
    Ok((verdict, no_ops))
}

/// Where the `step`-th move that took effect stands in the whole answer.
fn with_no_ops(step: usize, no_ops: &[usize]) -> usize {
    no_ops.iter().fold(step, |step, &no_op| step + usize::from(no_op <= step))
}
