//! Running each solver in the way that is fair to it.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use sokobee::{Grid, Objective};

use super::collection::Task;
use super::journal::Record;
use super::reply::Reply;
use crate::process::{Cost, Job, Run, file_name};
use crate::race::{JsonResult, race};

/// The one level that a process gets, in a directory of its own. YASS takes only relative paths.
const LEVEL_FILE: &str = "level.xsb";
/// Festival splits its limit among its strategies, and may quit at once if it has fewer seconds
/// than this over all its cores.
const FESTIVAL_LEAST_SECONDS: u64 = 25;
const ONE_PUSH: &str = "#####\n#@$.#\n#####\n";
const STARTUP_RUNS: NonZeroUsize = NonZeroUsize::new(51).unwrap();

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Kind {
    Sokobee,
    Festival,
    /// Version 2.148 is the last that proves optima. Later ones are better at shortening.
    Yass,
    MartinT,
}

#[derive(Clone, Copy)]
pub struct Settings {
    pub objective: Objective,
    pub time: Duration,
    pub grace: Duration,
    pub threads: NonZeroUsize,
    pub whole_file: bool,
    pub improve: bool,
}

pub struct Solver {
    pub name: String,
    kind: Kind,
    program: PathBuf,
    settings: Settings,
    startup: OnceCell<f64>,
}

impl Solver {
    pub fn ours(program: &Path, settings: Settings) -> Solver {
        let (name, startup) = ("Sokobee".into(), OnceCell::new());
        Solver { name, kind: Kind::Sokobee, program: program.into(), settings, startup }
    }

    /// A peer, without the settings that mean nothing to it, so that its results serve more runs.
    pub fn peer(kind: Kind, program: &Path, mut settings: Settings) -> Result<Solver> {
        let name = format!("{} (peer)", file_name(program));
        let shortens = matches!(kind, Kind::Sokobee | Kind::Yass);
        ensure!(shortens || !settings.improve, "{name} cannot shorten solutions");
        let for_pushes = matches!(settings.objective, Objective::Pushes | Objective::Any);
        let is_able = kind != Kind::Yass || for_pushes || settings.improve;
        ensure!(is_able, "{name} solves only for pushes or any solution");
        match kind {
            Kind::Sokobee => {}
            Kind::Festival => settings.objective = Objective::Any,
            Kind::Yass | Kind::MartinT => settings.threads = NonZeroUsize::MIN,
        }
        settings.whole_file &= kind == Kind::Sokobee;
        Ok(Solver { name, kind, ..Solver::ours(program, settings) })
    }

    /// The solver's name with every setting that affects its results.
    pub fn series(&self) -> String {
        let Settings { objective, time, grace, threads, whole_file, improve } = self.settings;
        let cut_short = self.kind == Kind::Festival && self.festival_time() > time;
        let notes = [
            (whole_file, ", one process a file"),
            (improve, ", shortening"),
            (cut_short, ", cut short from outside, which understates it"),
        ];
        let notes: String = notes.iter().filter(|note| note.0).map(|note| note.1).collect();
        let (name, objective) = (&self.name, objective.name());
        format!("{name}: {objective}, {time:?} + {grace:?}, threads {threads}{notes}")
    }

    /// Runs `tasks`, which come from one file.
    pub fn solve(&self, tasks: &[&Task]) -> Result<Vec<Record>> {
        if self.settings.whole_file && !tasks.is_empty() {
            return self.solve_together(tasks);
        }
        tasks.iter().map(|task| self.solve_alone(task)).collect()
    }

    fn festival_time(&self) -> Duration {
        Duration::from_secs(FESTIVAL_LEAST_SECONDS.div_ceil(self.settings.threads.get() as u64))
    }

    /// The command for the `levels` levels that it is to solve in `file`.
    fn job(&self, file: &Path, levels: usize) -> Result<Job> {
        let Settings { objective, time, grace, threads, improve, .. } = self.settings;
        let (objective, seconds) = (objective.name(), time.as_secs_f64());
        let whole_seconds = seconds.ceil();
        let mut job = Job::new(&self.program)?.limit((time + grace).mul_f64(levels as f64));
        let options = match self.kind {
            Kind::Sokobee => {
                job = job.arg(if improve { "improve" } else { "solve" });
                format!("--json --objective {objective} --time {seconds} --threads {threads}")
            }
            // Without `-extra_mem` it spends seconds on clearing tables.
            Kind::Festival => {
                let seconds = whole_seconds.max(self.festival_time().as_secs_f64());
                format!("-level 1 -time {seconds} -cores {threads} -extra_mem -2 -out_dir .")
            }
            Kind::Yass => {
                let search = match self.settings.objective {
                    Objective::Moves | Objective::MovesPushes if improve => {
                        "-search optimize -optimize moves -memory 2048"
                    }
                    _ if improve => "-search optimize -optimize pushes -order v -memory 2048",
                    Objective::Any => "-memory 1500",
                    // Its packing-order search gives up optimality, so the threshold is out of reach.
                    _ => "-memory 1500 -packingorder 999",
                };
                format!("{search} -maxtime {whole_seconds} -prompt no")
            }
            Kind::MartinT => format!("--{objective}"),
        };
        Ok(job.arg(file).words(&options))
    }

    /// The command for a level given as text, and the directory that it works in.
    fn job_for_text(&self, text: &str) -> Result<(Job, tempfile::TempDir)> {
        let directory = tempfile::tempdir()?;
        fs::write(directory.path().join(LEVEL_FILE), text)?;
        Ok((self.job(Path::new(LEVEL_FILE), 1)?.directory(directory.path()), directory))
    }

    fn solve_alone(&self, task: &Task) -> Result<Record> {
        let is_square = task.level.grid() == Grid::Square;
        ensure!(is_square || self.kind == Kind::Sokobee, "{} cannot play Hexoban", self.name);
        let start = task.start.as_ref().map(|moves| format!("\nSolution\n{moves}\n"));
        let text = format!("{}\n{}", task.level.to_string().trim_end(), start.unwrap_or_default());
        let (job, directory) = self.job_for_text(&text)?;
        let run = job.run()?;
        let reply = match self.kind {
            Kind::Sokobee if !run.killed => JsonResult::parse(&run.output).map(Reply::from_sokobee),
            _ if !run.succeeded => None,
            Kind::MartinT => Some(Reply::from_martin_t(&run.output)),
            // YASS writes no solution when it cannot shorten the one that it was given.
            _ => Some(Reply::from_sok(&(text + &written_solutions(directory.path())?))),
        };
        let reply = reply.unwrap_or_else(|| no_reply(&run));
        Ok(Record { id: task.id.clone(), reply, cost: run.cost, startup: self.startup()? })
    }

    /// Each level gets a share of the wall time in proportion to the time that it reports.
    fn solve_together(&self, tasks: &[&Task]) -> Result<Vec<Record>> {
        let job = self.job(&tasks[0].path, tasks.len())?;
        let run = job.arg("--level").arg(level_list(tasks)).run()?;
        let results = run.output.lines().filter_map(JsonResult::parse);
        let mut results: HashMap<_, _> = results.map(|result| (result.level, result)).collect();
        let reported: f64 = results.values().map(|result| result.seconds).sum();
        let record = |task: &&Task| {
            let result = results.remove(&Some(task.id.level));
            let share = match &result {
                Some(result) if reported > 0.0 => result.seconds / reported,
                _ => 1.0 / tasks.len() as f64,
            };
            let reply = result.map_or_else(|| no_reply(&run), Reply::from_sokobee);
            let cost = Cost { seconds: run.cost.seconds * share, ..run.cost };
            Record { id: task.id.clone(), reply, cost, startup: 0.0 }
        };
        Ok(tasks.iter().map(record).collect())
    }

    /// What martin-t pays on every level for reading only one a file. It is measured once.
    fn startup(&self) -> Result<f64> {
        if self.kind == Kind::MartinT && self.startup.get().is_none() {
            let (job, _directory) = self.job_for_text(ONE_PUSH)?;
            let costs = race(&[job], STARTUP_RUNS, |_, output| {
                matches!(Reply::from_martin_t(output), Reply::Solved { .. })
            })?;
            self.startup.get_or_init(|| costs[0].seconds);
        }
        Ok(self.startup.get().copied().unwrap_or_default())
    }
}

fn no_reply(run: &Run) -> Reply {
    if run.killed { Reply::Killed } else { Reply::Failed(run.ending.clone()) }
}

/// The text of the `.sok` files in `directory`. Their names depend on the program's version, and
/// Festival writes a second one, without moves, on a hard level.
fn written_solutions(directory: &Path) -> Result<String> {
    let mut text = String::new();
    for entry in fs::read_dir(directory)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "sok") {
            text += &String::from_utf8_lossy(&fs::read(path)?);
        }
    }
    Ok(text)
}

/// The value of `--level`, such as `1-20,35-35`.
fn level_list(tasks: &[&Task]) -> String {
    let runs = tasks.chunk_by(|a, b| a.id.level + 1 == b.id.level);
    let ranges = runs.map(|run| format!("{}-{}", run[0].id.level, run[run.len() - 1].id.level));
    ranges.collect::<Vec<_>>().join(",")
}
