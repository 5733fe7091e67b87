//! Timing several programs on one question.

use std::num::NonZeroUsize;

use anyhow::{Result, ensure};
use serde::Deserialize;

use crate::process::{Cost, Job};

/// Runs the jobs in turn, so that a change in the machine's load falls on all of them, after one
/// round that warms the caches. `is_right` judges every output, given the index of its job.
///
/// Returns each job's median time and highest peak memory.
pub fn race(
    jobs: &[Job],
    runs: NonZeroUsize,
    is_right: impl Fn(usize, &str) -> bool,
) -> Result<Vec<Cost>> {
    let mut costs = vec![Vec::new(); jobs.len()];
    for round in 0..=runs.get() {
        for (index, job) in jobs.iter().enumerate() {
            let run = job.run()?;
            ensure!(run.succeeded, "{} failed with {}", job.name(), run.ending);
            ensure!(is_right(index, &run.output), "{} gave a wrong answer", job.name());
            if round > 0 {
                costs[index].push(run.cost);
            }
        }
    }
    let summarise = |costs: Vec<Cost>| {
        let peak_bytes = costs.iter().map(|cost| cost.peak_bytes).max().unwrap_or_default();
        Cost { peak_bytes, ..median(costs, |cost| cost.seconds) }
    };
    Ok(costs.into_iter().map(summarise).collect())
}

/// The middle one of some items, or the slower of the two in the middle.
pub fn median<T>(mut items: Vec<T>, seconds: impl Fn(&T) -> f64) -> T {
    items.sort_by(|a, b| seconds(a).total_cmp(&seconds(b)));
    items.swap_remove(items.len() / 2)
}

/// The fields that we use from a line of `sokobee --json`.
#[derive(Deserialize)]
pub struct JsonResult {
    pub level: Option<usize>,
    pub status: String,
    pub solution: Option<String>,
    pub cells: Option<usize>,
    #[serde(default)]
    pub optimal: bool,
    pub lower_bound: Option<usize>,
    #[serde(default)]
    pub seconds: f64,
    pub message: Option<String>,
}

impl JsonResult {
    pub fn parse(line: &str) -> Option<JsonResult> {
        serde_json::from_str(line).ok()
    }
}
