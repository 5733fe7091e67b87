//! Running one program and measuring its wall time and peak memory.
//!
//! Linux starts a child's peak memory at its parent's, and this program holds large inputs. So
//! each job goes through a launcher, a fresh copy of this program that does nothing else. The few
//! MiB of the launcher are the least that any job can show.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;
use wait4::Wait4;

/// The hidden subcommand that acts as the launcher.
pub const LAUNCH: &str = "launch";

/// What a program finds on its standard input.
#[derive(Clone, Serialize, Deserialize)]
pub enum Input {
    Empty,
    Redirected(PathBuf),
    Piped(PathBuf),
}

/// A program to run.
#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    program: PathBuf,
    args: Vec<String>,
    input: Input,
    directory: PathBuf,
    limit: Duration,
}

/// What a run cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cost {
    pub seconds: f64,
    pub peak_bytes: u64,
}

/// A run that has ended.
#[derive(Serialize, Deserialize)]
pub struct Run {
    pub cost: Cost,
    /// Whether it was killed at its time limit.
    pub killed: bool,
    pub succeeded: bool,
    /// The exit status and standard error, for messages.
    pub ending: String,
    #[serde(skip)]
    pub output: String,
}

impl Job {
    pub fn new(program: &Path) -> Result<Job> {
        fs::metadata(program)
            .with_context(|| format!("cannot find the program {}", program.display()))?;
        // Following a link would take Python out of its virtual environment.
        let program = std::path::absolute(program)?;
        let (directory, limit) = (".".into(), Duration::MAX);
        Ok(Job { program, args: Vec::new(), input: Input::Empty, directory, limit })
    }

    pub fn arg(mut self, arg: impl AsRef<OsStr>) -> Job {
        self.args.push(arg.as_ref().to_string_lossy().into_owned());
        self
    }

    /// Adds each word of `words` as an argument.
    pub fn words(self, words: &str) -> Job {
        words.split_whitespace().fold(self, Job::arg)
    }

    pub fn input(self, input: Input) -> Job {
        Job { input, ..self }
    }

    pub fn directory(self, directory: &Path) -> Job {
        Job { directory: directory.into(), ..self }
    }

    pub fn limit(self, limit: Duration) -> Job {
        Job { limit, ..self }
    }

    /// The program's file name.
    pub fn name(&self) -> String {
        file_name(&self.program)
    }

    pub fn run(&self) -> Result<Run> {
        let output = NamedTempFile::new()?;
        let launcher = Command::new(env::current_exe()?)
            .args([LAUNCH, &serde_json::to_string(&(self, output.path()))?])
            .stderr(Stdio::inherit())
            .output()?;
        ensure!(launcher.status.success(), "cannot run {}", self.program.display());
        let output = String::from_utf8_lossy(&fs::read(output.path())?).into_owned();
        Ok(Run { output, ..serde_json::from_slice(&launcher.stdout)? })
    }

    fn measure(&self, output: File) -> Result<Run> {
        let (stdin, to_pipe) = match &self.input {
            Input::Empty => (Stdio::null(), None),
            Input::Redirected(path) => (File::open(path)?.into(), None),
            Input::Piped(path) => (Stdio::piped(), Some(File::open(path)?)),
        };
        let mut command = Command::new(&self.program);
        command.args(&self.args).current_dir(&self.directory);
        command.stdin(stdin).stdout(output).stderr(Stdio::piped());

        let start = Instant::now();
        let mut child = command.spawn()?;
        if let (Some(mut file), Some(mut pipe)) = (to_pipe, child.stdin.take()) {
            // A program that stops reading shows up as a wrong answer.
            thread::spawn(move || io::copy(&mut file, &mut pipe));
        }
        // Standard error closes as the program exits, which lets us wait without polling.
        let mut stderr = child.stderr.take().context("standard error is not piped")?;
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            let mut bytes = Vec::new();
            sender.send(stderr.read_to_end(&mut bytes).map(|_| bytes))
        });
        let errors = receiver.recv_timeout(self.limit);
        let killed = errors.is_err();
        if killed {
            child.kill()?;
        }
        let exit = child.wait4()?;
        let cost = Cost { seconds: start.elapsed().as_secs_f64(), peak_bytes: exit.rusage.maxrss };

        let errors = errors.unwrap_or(Ok(Vec::new()))?;
        let ending = format!("{} {}", exit.status, String::from_utf8_lossy(&errors).trim());
        Ok(Run { cost, killed, succeeded: exit.status.success(), ending, output: String::new() })
    }
}

/// The launcher's side of [`Job::run`].
pub fn launch(request: &str) -> Result<()> {
    let (job, output): (Job, PathBuf) = serde_json::from_str(request)?;
    let run = job.measure(File::create(output)?)?;
    Ok(serde_json::to_writer(io::stdout().lock(), &run)?)
}

/// The last part of a path, as a label.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn shell(script: &str) -> Job {
        Job::new(Path::new("/bin/sh")).unwrap().arg("-c").arg(script)
    }

    #[test]
    fn input_arrives_from_a_file_or_a_pipe() {
        let [input, output] = [(); 2].map(|()| NamedTempFile::new().unwrap());
        fs::write(&input, "1 2\n").unwrap();
        for how in [Input::Redirected, Input::Piped] {
            let job = shell("cat").input(how(input.path().into()));
            let run = job.measure(File::create(&output).unwrap()).unwrap();
            assert!(run.succeeded && !run.killed && run.cost.peak_bytes > 0);
            assert_eq!(fs::read_to_string(&output).unwrap(), "1 2\n");
        }
    }

    #[test]
    fn a_program_is_killed_at_its_limit() {
        let job = shell("exec sleep 60").limit(Duration::from_millis(20));
        let run = job.measure(tempfile::tempfile().unwrap()).unwrap();
        assert!(run.killed && !run.succeeded);
    }
}
