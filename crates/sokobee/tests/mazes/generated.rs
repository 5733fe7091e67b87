//! Random mazes, drawn in each style. A room is named by its place in a block drawing, or by its
//! line and its column of rooms in a hex one, so that a wall lies half-way between two rooms.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use pathfinding::prelude::bfs;

pub type Spot = (isize, isize);

const SQUARE_STEPS: &[Spot] = &[(0, 2), (0, -2), (2, 0), (-2, 0)];
const HEX_STEPS: &[Spot] = &[(2, 0), (-2, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];

pub struct Generated {
    steps: &'static [Spot],
    pub rooms: BTreeSet<Spot>,
    open: BTreeSet<(Spot, Spot)>,
    /// The room at each end, and the place beyond it where the border has a gap.
    pub ends: [(Spot, Spot); 2],
    pub has_gaps: bool,
}

fn plus(a: Spot, b: Spot) -> Spot {
    (a.0 + b.0, a.1 + b.1)
}

fn between((a, b): (Spot, Spot)) -> Spot {
    (a.0.midpoint(b.0), a.1.midpoint(b.1))
}

impl Generated {
    /// A rectangle of square rooms, or an L.
    pub fn square(rng: &mut Rng) -> Self {
        let (rows, columns, is_bent) = (rng.isize(4..10), rng.isize(4..40), rng.bool());
        let all = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        let kept = all.filter(|&(row, column)| !is_bent || row > 1 || column < columns - 2);
        Self::carve(rng, SQUARE_STEPS, kept.map(|(r, c)| (2 * r + 1, 2 * c + 1)).collect())
    }

    /// A rectangle of hex rooms, or a hexagon.
    pub fn hex(rng: &mut Rng) -> Self {
        let (rows, columns) = (rng.isize(2..8), rng.isize(3..30));
        let (stagger, slope) = (rng.isize(0..2), rng.isize(0..2));
        let column = |column: isize| {
            let inset = slope * (column - columns / 2).abs();
            let lines = inset..2 * rows + slope * columns - inset;
            lines.filter(move |line| (line + column + stagger) % 2 == 0).map(move |l| (l, column))
        };
        Self::carve(rng, HEX_STEPS, (0..columns).flat_map(column).collect())
    }

    /// A spanning tree with a few more passages, which make loops.
    fn carve(rng: &mut Rng, steps: &'static [Spot], rooms: BTreeSet<Spot>) -> Self {
        let sides =
            rooms.iter().flat_map(|&room| steps.iter().map(move |&by| (room, plus(room, by))));
        let (mut inner, mut border): (Vec<_>, Vec<_>) =
            sides.partition(|side| rooms.contains(&side.1));
        rng.shuffle(&mut inner);
        rng.shuffle(&mut border);
        let mut parts: BTreeMap<Spot, Spot> = rooms.iter().map(|&room| (room, room)).collect();
        let mut open = BTreeSet::new();
        for (a, b) in inner {
            let [first, second] = [a, b].map(|room| {
                std::iter::successors(Some(room), |room| Some(parts[room]).filter(|up| up != room))
                    .last()
                    .unwrap()
            });
            if first != second || rng.usize(..30) == 0 {
                parts.insert(first, second);
                open.extend([(a, b), (b, a)]);
            }
        }
        let apart = |side: &&(Spot, Spot)| {
            let (a, b) = (side.0, border[0].0);
            (a.0 - b.0).abs() + (a.1 - b.1).abs() > 2
        };
        let ends = [border[0], *border.iter().find(apart).unwrap()];
        let has_gaps = rng.bool();
        if has_gaps {
            open.extend(ends);
        }
        Self { steps, rooms, open, ends, has_gaps }
    }

    pub fn is_rectangle(&self) -> bool {
        self.rooms.last().is_some_and(|last| self.rooms.contains(&(1, last.1)))
    }

    /// The rooms on a shortest route.
    pub fn shortest(&self) -> usize {
        let next = |&room: &Spot| {
            let near = self.steps.iter().map(move |&by| plus(room, by));
            near.filter(move |&next| self.open.contains(&(room, next)))
        };
        bfs(&self.ends[0].0, next, |&room| room == self.ends[1].0).unwrap().len()
    }

    /// The cells on a shortest route through the block drawing.
    pub fn shortest_in_blocks(&self) -> usize {
        2 * self.shortest() - 1 + 2 * usize::from(self.has_gaps)
    }

    fn walls(&self) -> impl Iterator<Item = (Spot, Spot)> + '_ {
        let sides = |&room: &Spot| self.steps.iter().map(move |&by| (room, plus(room, by)));
        self.rooms.iter().flat_map(sides).filter(|side| !self.open.contains(side))
    }

    fn letters(&self) -> impl Iterator<Item = (Spot, char)> + '_ {
        self.ends.iter().map(|end| end.0).zip(['S', 'E']).filter(|_| !self.has_gaps)
    }

    /// The walls and posts of a square maze.
    pub fn blocks(&self) -> BTreeSet<Spot> {
        let corners = |&room: &Spot| [(-1, -1), (-1, 1), (1, -1), (1, 1)].map(|by| plus(room, by));
        self.walls().map(between).chain(self.rooms.iter().flat_map(corners)).collect()
    }

    pub fn block_text(&self, wall: char, width: isize, drawn: isize) -> String {
        let walls = self.blocks().into_iter();
        let walls = walls.flat_map(|(r, c)| (0..drawn).map(move |at| ((r, c * width + at), wall)));
        print(walls.chain(self.letters().map(|((r, c), letter)| ((r, c * width), letter))))
    }

    /// `post` is given the arms left, right, up and down as bits.
    pub fn wall_text(
        &self,
        pitch: Spot,
        [dash, bar]: [char; 2],
        post: impl Fn(usize) -> char,
    ) -> String {
        let blocks = self.blocks();
        let span = |at: isize, pitch: isize| match at % 2 {
            0 => at / 2 * pitch..at / 2 * pitch + 1,
            _ => at / 2 * pitch + 1..(at / 2 + 1) * pitch,
        };
        let mut symbols = Vec::new();
        for &(row, column) in &blocks {
            let arms = [(0, -1), (0, 1), (-1, 0), (1, 0)].into_iter().zip([1, 2, 4, 8]);
            let arms = arms.filter(|&(by, _)| blocks.contains(&plus((row, column), by)));
            let symbol = match (row % 2, column % 2) {
                (0, 0) => post(arms.map(|(_, bit)| bit).sum()),
                (0, _) => dash,
                _ => bar,
            };
            for line in span(row, pitch.0) {
                symbols.extend(span(column, pitch.1).map(|at| ((line, at), symbol)));
            }
        }
        let middle = |(r, c): Spot| (r * pitch.0 / 2, c * pitch.1 / 2);
        print(
            symbols.into_iter().chain(self.letters().map(|(room, letter)| (middle(room), letter))),
        )
    }

    pub fn hex_text(&self, width: isize) -> String {
        let mut symbols = Vec::new();
        for ((line, column), next) in self.walls() {
            let (down, right) = (next.0 - line, next.1 - column);
            let left = column * (width + 1);
            if right == 0 {
                symbols.extend((1..=width).map(|at| ((line + 1 + down / 2, left + at), '_')));
            } else {
                let spot = (line + 1 + down.max(0), left + right.max(0) * (width + 1));
                symbols.push((spot, if down == right { '/' } else { '\\' }));
            }
        }
        let inside = |(line, column): Spot| (line + 1, column * (width + 1) + 1);
        print(
            symbols.into_iter().chain(self.letters().map(|(room, letter)| (inside(room), letter))),
        )
    }
}

fn print(symbols: impl Iterator<Item = (Spot, char)>) -> String {
    let mut lines: Vec<Vec<char>> = Vec::new();
    for ((row, column), symbol) in symbols {
        lines.resize(lines.len().max(row as usize + 1), Vec::new());
        let line = &mut lines[row as usize];
        line.resize(line.len().max(column as usize + 1), ' ');
        line[column as usize] = symbol;
    }
    lines.into_iter().flat_map(|line| line.into_iter().chain(['\n'])).collect()
}

pub fn box_post(arms: usize) -> char {
    " ╴╶─╵┘└┴╷┐┌┬│┤├┼".chars().nth(arms).unwrap()
}

/// A drawing in each style, with the number of cells on its shortest route.
pub fn drawings(rng: &mut Rng) -> Vec<(String, usize)> {
    let (square, hex) = (Generated::square(rng), Generated::hex(rng));
    let (rooms, blocks) = (square.shortest(), square.shortest_in_blocks());
    let pitch = (rng.isize(2..5), rng.isize(2..7));
    let mut drawings = vec![
        (square.block_text('#', 1, 1), blocks),
        (square.block_text('X', 1, 1), blocks),
        (square.block_text('█', 2, 2), blocks),
        (square.block_text('#', 2, 1), blocks),
        (square.wall_text(pitch, ['-', '|'], |_| '+'), rooms),
        (square.wall_text((2, 4), ['-', '|'], |_| 'o'), rooms),
        (square.wall_text(pitch, ['─', '│'], box_post), rooms),
        (hex.hex_text(2), hex.shortest()),
        (hex.hex_text(rng.isize(1..6)), hex.shortest()),
    ];
    if square.has_gaps {
        drawings.push((square.wall_text((1, rng.isize(1..4)), ['─', '│'], box_post), rooms));
    }
    drawings
}
