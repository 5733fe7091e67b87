//! Seeded inputs of any size. Every puzzle in them is solvable.

use std::io::Write;

use anyhow::Result;
use fastrand::Rng;
use sokobee::{Grid, Level, Options, Place, Status, Tile};

use crate::generate::maze::{Maze, Walls};
use crate::generate::room::Room;
use crate::generate::style::BLOCK;

/// How many different levels a collection cycles through.
const DISTINCT_LEVELS: usize = 1000;
const ROOM_SIDE: usize = 7;

/// A level in which [`long_solution`] pushes a box to and fro.
pub const SHUTTLE: &str = "########\n#      #\n#. $@$.#\n########\n";

pub fn long_solution(moves: usize) -> String {
    const ROUND: &str = "LulldRurrd";
    ROUND.repeat(moves / ROUND.len()) + "LLrrR"
}

/// Small walled rooms with two boxes.
fn rooms(grid: Grid, count: usize) -> impl Iterator<Item = String> {
    let mut rng = Rng::with_seed(1);
    let inner = 1..ROOM_SIDE - 1;
    let mut floor: Vec<Place> =
        inner.clone().flat_map(|row| inner.clone().map(move |at| Place::new(row, at))).collect();
    let (columns, stride) = if grid == Grid::Hex { (2 * ROOM_SIDE, 2) } else { (ROOM_SIDE, 1) };
    let levels = std::iter::repeat_with(move || {
        rng.shuffle(&mut floor);
        let tile = |place: Place| {
            let cell = Place::new(place.row, place.column / stride);
            match floor.iter().position(|&other| other == cell) {
                _ if !(place.row + place.column).is_multiple_of(stride) => Tile::Floor,
                None => Tile::Wall,
                Some(0) => Tile::Player,
                Some(1 | 2) => Tile::Box,
                Some(3 | 4) => Tile::Goal,
                Some(_) => Tile::Floor,
            }
        };
        Level::from_fn(grid, ROOM_SIDE, columns, tile).expect("the pieces are balanced")
    });
    let is_solvable = |level: &Level| {
        sokobee::solve(&level.clone().into(), &Options::default()).status == Status::Solved
    };
    let boards = levels.filter(is_solvable).map(|level| level.to_string());
    Vec::from_iter(boards.take(DISTINCT_LEVELS)).into_iter().cycle().take(count)
}

fn titled(boards: impl Iterator<Item = String>) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    for (board, number) in boards.zip(1..) {
        writeln!(text, "Room {number}\n\n{board}\n")?;
    }
    Ok(text)
}

pub fn sok(count: usize) -> Result<Vec<u8>> {
    titled(rooms(Grid::Square, count))
}

pub fn hexoban(count: usize) -> Result<Vec<u8>> {
    titled(rooms(Grid::Hex, count))
}

pub fn run_lengths(count: usize) -> Result<Vec<u8>> {
    let pack = |board: String| {
        let runs = board.as_bytes().chunk_by(|a, b| a == b).map(|run| match (run.len(), run[0]) {
            (_, b'\n') => "|".into(),
            (length, b' ') => format!("{length}-"),
            (length, symbol) => format!("{length}{}", char::from(symbol)),
        });
        runs.collect()
    };
    titled(rooms(Grid::Square, count).map(pack))
}

pub fn slc(count: usize) -> Result<Vec<u8>> {
    let mut text = b"<SokobanLevels><LevelCollection>\n".to_vec();
    for (board, number) in rooms(Grid::Square, count).zip(1..) {
        writeln!(text, "<Level Id=\"{number}\"><L>{}</L></Level>", board.replace('\n', "</L><L>"))?;
    }
    text.extend(b"</LevelCollection></SokobanLevels>\n");
    Ok(text)
}

pub fn hdu1254(count: usize) -> Result<Vec<u8>> {
    let (mut text, mut rng) = (format!("{count}\n").into_bytes(), Rng::with_seed(1));
    for _ in 0..count {
        Room::crossing(ROOM_SIDE, &mut rng).0.write(&mut text)?;
    }
    Ok(text)
}

/// An open hall wider than a machine word. Along its diagonal, each box needs two pushes.
pub fn hall(cells: usize) -> Result<Vec<u8>> {
    const SPACING: usize = 8;
    let side = cells.isqrt();
    let tile = |Place { row, column }| match (row % SPACING, column.wrapping_sub(row)) {
        _ if row.min(column) == 0 || row.max(column) == side - 1 => Tile::Wall,
        _ if (row, column) == (1, 1) => Tile::Player,
        (2, 0) if row + SPACING < side => Tile::Box,
        (2, 2) if row + SPACING < side => Tile::Goal,
        _ => Tile::Floor,
    };
    Ok(Level::from_fn(Grid::Square, side, side, tile)?.to_string().into_bytes())
}

pub fn block_maze(cells: usize) -> Result<Vec<u8>> {
    let (side, mut text) = (cells.isqrt(), Vec::new());
    let maze = Maze::new(Grid::Square, side, side, Walls::Perfect, &mut Rng::with_seed(1));
    BLOCK.draw(&maze, &mut text)?;
    Ok(text)
}
