//! The fixed cost of solving: a tiny level against a process that does nothing.

use std::fs;
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::Result;
use tempfile::NamedTempFile;

use crate::process::Job;
use crate::race::{JsonResult, race};
use crate::table;

/// It has two boxes, so that the general search runs.
const TINY_LEVEL: &str = "#######\n#     #\n# $$@ #\n# ..  #\n#######\n";

#[derive(clap::Args)]
pub struct Args {
    /// Timed runs, of which the median counts
    #[arg(long, default_value = "101")]
    runs: NonZeroUsize,
}

pub fn run(sokobee: &Path, args: &Args) -> Result<()> {
    let level = NamedTempFile::new()?;
    fs::write(&level, TINY_LEVEL)?;
    let ours = Job::new(sokobee)?;
    let jobs = [ours.clone().arg("--version"), ours.words("solve --json").arg(level.path())];
    let costs = race(&jobs, args.runs, |job, output| {
        job == 0 || JsonResult::parse(output).is_some_and(|result| result.optimal)
    })?;
    table::header("Work | Time | Peak memory");
    for (work, cost) in ["`--version`", "A tiny level"].into_iter().zip(costs) {
        table::row(&[work.into(), table::time(cost.seconds), table::memory(cost.peak_bytes)]);
    }
    Ok(())
}
