//! A level as one byte a cell, row by row: the form that arrays and pickles share.

use sokobee::format::InputError;
use sokobee::{Grid, Level, Place, Tile};

/// A tile's byte is its index here. The tables of `python/sokobee/arrays.py` are in this order.
const TILES: [Tile; 7] = [
    Tile::Wall,
    Tile::Floor,
    Tile::Goal,
    Tile::Box,
    Tile::BoxOnGoal,
    Tile::Player,
    Tile::PlayerOnGoal,
];

pub fn tiles_of(level: &Level) -> Vec<u8> {
    let columns = level.columns();
    let places = (0..level.rows()).flat_map(|row| (0..columns).map(move |c| Place::new(row, c)));
    let tiles = places.map(|place| level.tile(place).unwrap_or(Tile::Floor));
    tiles.map(|tile| TILES.iter().take_while(|&&other| other != tile).count() as u8).collect()
}

pub fn level_from_tiles(
    grid: Grid,
    (rows, columns): (usize, usize),
    tiles: &[u8],
) -> Result<Level, InputError> {
    if rows.checked_mul(columns) != Some(tiles.len()) {
        return Err(InputError::new(format!(
            "{} cells do not make {rows} × {columns}",
            tiles.len()
        )));
    }
    if let Some(index) = tiles.iter().position(|&tile| usize::from(tile) >= TILES.len()) {
        let (row, column) = (index / columns, index % columns);
        return Err(InputError::new(format!(
            "the values at index ({row}, {column}) do not make a cell"
        )));
    }
    let tile = |at: Place| TILES[usize::from(tiles[at.row * columns + at.column])];
    Level::from_fn(grid, rows, columns, tile).map_err(InputError::new)
}
