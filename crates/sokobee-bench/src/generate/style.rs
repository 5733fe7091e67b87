//! Drawing a maze as text.

use std::io::{self, Write};

use sokobee::Grid;

use super::maze::Maze;

/// Some text, at so many lines below and columns right of a cell's top left corner.
type Stroke = (usize, usize, &'static str);

/// A way to draw mazes, given as the strokes of one cell.
pub struct Style {
    pub name: &'static str,
    pub grid: Grid,
    /// The lines and columns from one cell to the next.
    pitch: (usize, usize),
    posts: &'static [Stroke],
    /// One for each side, in the maze's order.
    walls: &'static [Stroke],
    /// Where `S` or `T` goes.
    centre: (usize, usize),
    /// Whether the gap between two rooms counts as a cell too.
    blocks: bool,
    /// Characters that replace the ASCII of the strokes.
    glyphs: &'static [(char, &'static str)],
}

pub const BLOCK: Style = Style {
    name: "block",
    grid: Grid::Square,
    pitch: (2, 2),
    posts: &[(0, 0, "#"), (0, 2, "#"), (2, 0, "#"), (2, 2, "#")],
    walls: &[(0, 1, "#"), (2, 1, "#"), (1, 0, "#"), (1, 2, "#")],
    centre: (1, 1),
    blocks: true,
    glyphs: &[],
};

const WIDE_BLOCK: Style = Style {
    name: "wide block",
    pitch: (2, 4),
    posts: &[(0, 0, "##"), (0, 4, "##"), (2, 0, "##"), (2, 4, "##")],
    walls: &[(0, 2, "##"), (2, 2, "##"), (1, 0, "##"), (1, 4, "##")],
    centre: (1, 2),
    ..BLOCK
};

const WALL: Style = Style {
    name: "wall",
    posts: &[(0, 0, "+"), (0, 4, "+"), (2, 0, "+"), (2, 4, "+")],
    walls: &[(0, 1, "---"), (2, 1, "---"), (1, 0, "|"), (1, 4, "|")],
    blocks: false,
    ..WIDE_BLOCK
};

const BOX_DRAWING: Style =
    Style { name: "box drawing", glyphs: &[('+', "┼"), ('-', "─"), ('|', "│")], ..WALL };

const HEX: Style = Style {
    name: "hex",
    grid: Grid::Hex,
    pitch: (2, 3),
    posts: &[],
    walls: &[(0, 1, "__"), (2, 1, "__"), (1, 0, "/"), (2, 3, "/"), (1, 3, "\\"), (2, 0, "\\")],
    centre: (1, 1),
    blocks: false,
    glyphs: &[],
};

pub const HONEYCOMB: Style = Style {
    name: "honeycomb",
    pitch: (4, 6),
    posts: &[(0, 2, "+"), (0, 6, "+"), (2, 0, "+"), (2, 8, "+"), (4, 2, "+"), (4, 6, "+")],
    walls: &[(0, 3, "---"), (4, 3, "---"), (1, 1, "/"), (3, 7, "/"), (1, 7, "\\"), (3, 1, "\\")],
    centre: (2, 4),
    ..HEX
};

pub const STYLES: [Style; 6] = [BLOCK, WIDE_BLOCK, WALL, BOX_DRAWING, HEX, HONEYCOMB];

impl Style {
    /// The cells of the drawing on a shortest route, both ends included.
    pub fn shortest_route(&self, maze: &Maze) -> Option<usize> {
        maze.shortest_route().map(|rooms| if self.blocks { 2 * rooms - 1 } else { rooms })
    }

    /// Writes `maze`, which needs two columns or more, without trailing spaces.
    pub fn draw(&self, maze: &Maze, out: &mut impl Write) -> io::Result<()> {
        let (down, across) = self.pitch;
        let stagger = if self.grid == Grid::Hex { down / 2 } else { 0 };
        // A cell's strokes reach less than one pitch into the next cell.
        let width = (maze.columns + 1) * across;
        let mut canvas = vec![b' '; (maze.rows * down + stagger + 1) * width];
        let mut paint = |cell: usize, (line, column, text): Stroke| {
            let (row, place) = (cell / maze.columns, cell % maze.columns);
            let at = (row * down + place % 2 * stagger + line) * width + place * across + column;
            canvas[at..at + text.len()].copy_from_slice(text.as_bytes());
        };
        for cell in 0..maze.rows * maze.columns {
            let walls =
                self.walls.iter().enumerate().filter(|&(side, _)| !maze.is_open(cell, side));
            for &stroke in walls.map(|(_, wall)| wall).chain(self.posts) {
                paint(cell, stroke);
            }
        }
        paint(maze.start, (self.centre.0, self.centre.1, "S"));
        paint(maze.goal, (self.centre.0, self.centre.1, "T"));

        for line in canvas.chunks(width) {
            let ascii = String::from_utf8_lossy(line.trim_ascii_end()).into_owned();
            let text = self.glyphs.iter().fold(ascii, |text, &(from, to)| text.replace(from, to));
            writeln!(out, "{text}")?;
        }
        Ok(())
    }
}
