//! What a solver says of a level, read from each program's own output.

use serde::{Deserialize, Serialize};

use crate::race::JsonResult;

/// A solver's claim, not yet checked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Solved {
        moves: String,
        optimal: bool,
        lower_bound: Option<usize>,
    },
    Unsolvable,
    /// It stopped by itself without a solution.
    GaveUp {
        lower_bound: Option<usize>,
    },
    /// It ran past its limit.
    Killed,
    /// It crashed or refused the level.
    Failed(String),
}

impl Reply {
    const GAVE_UP: Reply = Reply::GaveUp { lower_bound: None };

    fn solved(moves: String, optimal: bool) -> Reply {
        Reply::Solved { moves, optimal, lower_bound: None }
    }

    pub fn from_sokobee(result: JsonResult) -> Reply {
        let JsonResult { optimal, lower_bound, .. } = result;
        match (result.status.as_str(), result.solution) {
            ("solved", Some(moves)) => Reply::Solved { moves, optimal, lower_bound },
            ("unsolvable", _) => Reply::Unsolvable,
            ("limit", _) => Reply::GaveUp { lower_bound },
            (status, _) => Reply::Failed(result.message.unwrap_or(status.into())),
        }
    }

    /// Reads the `.sok` file that Festival or YASS writes for one level. The last solution counts.
    pub fn from_sok(text: &str) -> Reply {
        let Some((_, rest)) = text.rsplit_once("\nSolution") else { return Reply::GAVE_UP };
        let mut lines = rest.lines().map(str::trim);
        let optimal = lines.next().is_some_and(|title| title.contains("push-optimal"));
        let is_moves =
            |line: &&str| !line.is_empty() && line.chars().all(|c| "lurdLURD".contains(c));
        let moves: String = lines.take_while(is_moves).collect();
        if moves.is_empty() { Reply::GAVE_UP } else { Reply::solved(moves, optimal) }
    }

    /// Reads martin-t's output, which ends with the moves and their two counts. All its searches
    /// are optimal.
    pub fn from_martin_t(output: &str) -> Reply {
        match output.rsplit_once("\nMoves: ").and_then(|(before, _)| before.rsplit('\n').next()) {
            Some(moves) => Reply::solved(moves.trim().into(), true),
            None if output.lines().any(|line| line == "No solution") => Reply::Unsolvable,
            None => Reply::GAVE_UP,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOARD: &str = "Level 1\n\n######\n#@ $.#\n######\n";

    #[test]
    fn sok_solutions_are_optimal_only_when_tagged() {
        let read = |rest| Reply::from_sok(&format!("{BOARD}\n{rest}"));
        assert_eq!(read("Solution\nrR\n\nSolver: Festival\n"), Reply::solved("rR".into(), false));
        assert_eq!(read("Solution (push-optimal)\r\nr\r\nR\r\n"), Reply::solved("rR".into(), true));
        assert_eq!(read(""), Reply::GAVE_UP);
    }

    #[test]
    fn martin_t_prints_its_moves_before_their_counts() {
        let output = format!("Found solution:\n{BOARD}\nrR\nMoves: 2\nPushes: 1\n");
        assert_eq!(Reply::from_martin_t(&output), Reply::solved("rR".into(), true));
        assert_eq!(Reply::from_martin_t("Solving a...\nNo solution\n"), Reply::Unsolvable);
    }

    #[test]
    fn sokobee_keeps_its_bound_at_a_limit() {
        let read = |line| Reply::from_sokobee(JsonResult::parse(line).unwrap());
        let limit = read(r#"{"level":1,"status":"limit","lower_bound":7}"#);
        assert_eq!(limit, Reply::GaveUp { lower_bound: Some(7) });
        assert_eq!(read(r#"{"status":"invalid","message":"why"}"#), Reply::Failed("why".into()));
    }
}
