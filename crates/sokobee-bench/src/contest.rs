//! Honeycombs and one-box rooms, through `sokobee judge`.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::Result;
use fastrand::Rng;
use sokobee::Grid;

use crate::generate::maze::{Maze, Walls};
use crate::generate::room::Room;
use crate::generate::style::HONEYCOMB;
use crate::process::{Input, Job};
use crate::race::race;
use crate::table;

#[derive(clap::Args)]
pub struct Args {
    /// A program that solves Gym 102028F from standard input
    #[arg(long, value_name = "PATH")]
    honeycomb_peer: Option<PathBuf>,
    /// A program that solves HDU 1254 from standard input
    #[arg(long, value_name = "PATH")]
    hdu1254_peer: Option<PathBuf>,
    /// Run the 5,000 × 5,000 inputs instead, which are past the peers' limits
    #[arg(long, conflicts_with_all = ["honeycomb_peer", "hdu1254_peer"])]
    large: bool,
    /// Run only the inputs whose names contain this
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Timed runs, of which the median counts
    #[arg(long, default_value = "9")]
    runs: NonZeroUsize,
    /// The seed of the inputs
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Leave the inputs and their answers here, as NAME.in and NAME.out
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// Make the inputs and run nothing
    #[arg(long, requires = "keep")]
    no_run: bool,
}

/// The cases of an input.
#[derive(Clone, Copy)]
enum Case {
    /// A square honeycomb of this side, with its ends in opposite corners.
    Honeycomb(usize, Walls),
    /// A small honeycomb of any shape, with its ends anywhere.
    SmallHoneycomb(Walls),
    /// A room with sides up to this.
    Room(usize),
    /// A square room of this side, which the box must cross.
    Crossing(usize),
}

/// Ten thousand honeycombs of these sizes come just under the judge's 2,000,000 cells.
const SMALL_ROWS: RangeInclusive<usize> = 8..=20;
const SMALL_COLUMNS: RangeInclusive<usize> = 8..=19;

/// An input's name, and how many of which case it holds.
type Recipe = (&'static str, usize, Case);

const JUDGE_SIZED: &[Recipe] = &[
    ("honeycomb-perfect", 2, Case::Honeycomb(1000, Walls::Perfect)),
    ("honeycomb-open", 2, Case::Honeycomb(1000, Walls::Missing(1.0))),
    ("honeycomb-60", 2, Case::Honeycomb(1000, Walls::Missing(0.6))),
    ("honeycomb-small", 10_000, Case::SmallHoneycomb(Walls::Missing(0.5))),
    ("hdu1254-small", 100_000, Case::Room(7)),
];

const LARGE: &[Recipe] = &[
    ("honeycomb-perfect-5000", 1, Case::Honeycomb(5000, Walls::Perfect)),
    ("honeycomb-open-5000", 1, Case::Honeycomb(5000, Walls::Missing(1.0))),
    ("hdu1254-5000", 1, Case::Crossing(5000)),
];

impl Case {
    /// Writes one such case and returns its answer.
    fn write(self, rng: &mut Rng, out: &mut impl Write) -> io::Result<Option<usize>> {
        match self {
            Case::Honeycomb(side, walls) => {
                write_honeycomb(&Maze::new(Grid::Hex, side, side, walls, rng), out)
            }
            Case::SmallHoneycomb(walls) => {
                let (rows, columns) = (rng.usize(SMALL_ROWS), rng.usize(SMALL_COLUMNS));
                let mut maze = Maze::new(Grid::Hex, rows, columns, walls, rng);
                maze.scatter_ends(rng);
                write_honeycomb(&maze, out)
            }
            Case::Room(side) => {
                let room = Room::random(rng.usize(2..=side), rng.usize(2..=side), rng);
                room.write(out).map(|()| room.fewest_pushes())
            }
            Case::Crossing(side) => {
                let (room, pushes) = Room::crossing(side, rng);
                room.write(out).map(|()| Some(pushes))
            }
        }
    }

    /// Writes an input of `count` such cases and returns what the judge expects.
    fn write_input(self, count: usize, seed: u64, out: &mut impl Write) -> io::Result<String> {
        let mut rng = Rng::with_seed(seed);
        let mut answers = String::new();
        writeln!(out, "{count}")?;
        for _ in 0..count {
            answers += &self.write(&mut rng, out)?.map_or("-1\n".into(), |n| format!("{n}\n"));
        }
        out.flush().map(|()| answers)
    }
}

fn write_honeycomb(maze: &Maze, out: &mut impl Write) -> io::Result<Option<usize>> {
    writeln!(out, "{} {}", maze.rows, maze.columns)?;
    HONEYCOMB.draw(maze, out).map(|()| maze.shortest_route())
}

pub fn run(sokobee: &Path, args: &Args) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let directory = args.keep.as_deref().unwrap_or(scratch.path());
    fs::create_dir_all(directory)?;
    if !args.no_run {
        table::header(
            "Input | Size | Sokobee | Peer | Speed-up | Sokobee's peak | Peer's peak \
             | Sokobee, piped | Peak, piped",
        );
    }
    let recipes = if args.large { LARGE } else { JUDGE_SIZED };
    let filter = args.filter.as_deref().unwrap_or_default();
    for &(name, count, case) in recipes.iter().filter(|(name, ..)| name.contains(filter)) {
        let path = directory.join(name).with_extension("in");
        let mut file = BufWriter::new(File::create(&path)?);
        let answers = case.write_input(count, args.seed, &mut file)?;
        // Otherwise the system would be writing the file to disk during the runs.
        file.get_ref().sync_all()?;
        fs::write(path.with_extension("out"), &answers)?;
        if args.no_run {
            continue;
        }

        let (contest, peer) = match case {
            Case::Honeycomb(..) | Case::SmallHoneycomb(..) => ("honeycomb", &args.honeycomb_peer),
            Case::Room(_) | Case::Crossing(_) => ("hdu1254", &args.hdu1254_peer),
        };
        let redirected = Input::Redirected(path.clone());
        let ours = Job::new(sokobee)?.arg("judge").arg(contest);
        let mut jobs = vec![ours.clone().input(redirected.clone()), ours.input(Input::Piped(path))];
        if let Some(peer) = peer {
            jobs.push(Job::new(peer)?.input(redirected));
        }
        let costs = race(&jobs, args.runs, |_, output| output.lines().eq(answers.lines()))?;

        let (ours, piped, peer) = (costs[0], costs[1], costs.get(2));
        table::row(&[
            name.into(),
            table::size(file.get_ref().metadata()?.len()),
            table::time(ours.seconds),
            table::or_blank(peer.map(|peer| table::time(peer.seconds))),
            table::or_blank(peer.map(|peer| table::ratio(peer.seconds, ours.seconds))),
            table::memory(ours.peak_bytes),
            table::or_blank(peer.map(|peer| table::memory(peer.peak_bytes))),
            table::time(piped.seconds),
            table::memory(piped.peak_bytes),
        ]);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use sokobee::format::contest::Contest;

    use super::*;

    #[test]
    fn the_library_reads_the_inputs_and_agrees_with_their_answers() {
        for (contest, case) in [
            (Contest::Honeycomb, Case::Honeycomb(9, Walls::Perfect)),
            (Contest::Honeycomb, Case::Honeycomb(2, Walls::Missing(1.0))),
            (Contest::Honeycomb, Case::SmallHoneycomb(Walls::Missing(0.4))),
            (Contest::Hdu1254, Case::Room(7)),
            (Contest::Hdu1254, Case::Crossing(20)),
        ] {
            let (mut input, mut output) = (Vec::new(), Vec::new());
            let answers = case.write_input(100, 1, &mut input).unwrap();
            sokobee::judge(contest, input.as_slice(), &mut output).unwrap();
            assert_eq!(String::from_utf8(output).unwrap(), answers);
        }
    }
}
