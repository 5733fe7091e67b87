//! A level as the many-box searches see it, and the rules for playing it forward and backward.

mod bits;
mod numbering;
mod rules;
mod spread;
mod stances;

pub(crate) use bits::Bits;
use numbering::Numbering;
pub(crate) use rules::{Position, Rules};
pub(crate) use stances::Stances;

use super::Push;
use super::clumps::Clumps;
use crate::budget::{Budget, Stop};
use crate::grid::{CellSet, Direction, Grid, Layout, Place, Ring};
use crate::puzzle::Level;

/// Searches run forward from the start, or backward from the solved board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Play {
    Push,
    Pull,
}

impl Play {
    pub const BOTH: [Play; 2] = [Play::Push, Play::Pull];

    pub fn reversed(self) -> Play {
        if self == Play::Push { Play::Pull } else { Play::Push }
    }
}

/// One push or pull: the box at `cell` moves, with the player on the same `side` of it before and
/// after. A side is a [`Direction`] as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub cell: usize,
    pub side: usize,
}

/// One box's move of any length, and the side of it on which the player ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Shift {
    pub from: u32,
    pub to: u32,
    pub side: u8,
}

impl Shift {
    /// The position that it leads to.
    #[inline]
    pub fn applied<const N: usize>(&self, board: &Board, boxes: Bits<N>) -> Position<N> {
        let to = self.to as usize;
        Position {
            boxes: boxes.moved(self.from as usize, to),
            player: board.beside(to, self.side.into()),
        }
    }
}

/// The cells that the player could ever stand on, renumbered.
pub(crate) struct Board {
    pub grid: Grid,
    pub stride: usize,
    /// The width of [`Bits`] that it needs.
    pub words: usize,
    offsets: [isize; 6],
    pub ring: Ring,
    pub cells: Vec<usize>,
    pub boxes: Vec<usize>,
    pub goals: Vec<usize>,
    pub player: usize,
    /// For each cell, the places of its ring that are walls.
    pub wall_rings: Vec<u8>,
    /// For each wall, its clump; see [`Board::padded`].
    pub wall_clumps: Vec<u32>,
    pub wall_clump_count: usize,
    layout: Layout,
    /// Each cell's number in the level, or 0 for a wall.
    origins: Vec<u32>,
}

impl Board {
    /// The board of the player's `area`, unless it needs more than `most_words`.
    pub fn new(
        level: &Level,
        area: &[u32],
        most_words: usize,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Stop> {
        let numbering = (area.len() <= 64 * most_words).then(|| Numbering::new(level.layout, area));
        let Some(numbering) = numbering.filter(|numbering| numbering.words() <= most_words) else {
            return Ok(None);
        };
        let Numbering { stride, len, .. } = numbering;
        let (ring, margin) = (Ring::new(level.grid(), stride), stride + 1);
        let mut origins = vec![0; len];
        let mut floor = CellSet::new(len + 2 * margin);
        for &origin in area {
            let cell = numbering.number(origin as usize);
            origins[cell] = origin;
            floor.insert(cell + margin);
        }
        let mut cells = Vec::with_capacity(area.len());
        cells.extend((0..len).filter(|&cell| origins[cell] != 0));
        let among = |set: &CellSet| {
            cells.iter().copied().filter(|&cell| set.contains(origins[cell] as usize)).collect()
        };
        let mut wall_rings = vec![u8::MAX; len];
        for &cell in &cells {
            wall_rings[cell] = ring.blocked(cell + margin, |other| !floor.contains(other));
        }
        let (wall_clumps, wall_clump_count) =
            Clumps::new(&floor, &ring, budget)?.numbered(&floor, len + 2 * margin);
        Ok(Some(Self {
            grid: level.grid(),
            stride,
            words: numbering.words(),
            offsets: Direction::ALL.map(|direction| direction.offset(stride)),
            ring,
            boxes: among(&level.boxes),
            goals: among(&level.goals),
            player: numbering.number(level.player),
            cells,
            wall_rings,
            wall_clumps,
            wall_clump_count,
            layout: level.layout,
            origins,
        }))
    }

    /// One more than the highest cell.
    #[inline]
    pub fn len(&self) -> usize {
        self.origins.len()
    }

    /// The number of sides that a cell has.
    #[inline]
    pub fn sides(&self) -> usize {
        self.grid.directions().len()
    }

    /// The neighbour on a side. It wraps round below cell 0.
    #[inline]
    pub fn beside(&self, cell: usize, side: usize) -> usize {
        cell.wrapping_add_signed(self.offsets[side])
    }

    #[inline]
    pub fn is_floor(&self, cell: usize) -> bool {
        self.origins.get(cell).is_some_and(|&origin| origin != 0)
    }

    /// The index of a cell, or of a wall beside one, in a table that has a margin at each end.
    #[inline]
    pub fn padded(&self, cell: usize) -> usize {
        cell.wrapping_add(self.stride + 1)
    }

    /// Where a step leaves the box.
    #[inline]
    pub fn destination(&self, play: Play, step: Step) -> usize {
        self.beside(step.cell, step.side ^ usize::from(play == Play::Push))
    }

    /// The step itself, or the push that undoes it.
    #[inline]
    pub fn as_push(&self, play: Play, step: Step) -> Step {
        if play == Play::Push { step } else { Step { cell: self.destination(play, step), ..step } }
    }

    /// The cell that a step needs free, besides the player's own.
    #[inline]
    pub fn clearance(&self, play: Play, step: Step) -> usize {
        let to = self.destination(play, step);
        if play == Play::Push { to } else { self.beside(to, step.side) }
    }

    /// The cells where boxes must end.
    pub fn targets(&self, play: Play) -> &[usize] {
        if play == Play::Push { &self.goals } else { &self.boxes }
    }

    /// A cell's number in the level.
    pub fn origin(&self, cell: usize) -> usize {
        self.origins[cell] as usize
    }

    pub fn place(&self, cell: usize) -> Place {
        self.layout.place(self.origin(cell))
    }

    /// A forward step in the level's own terms.
    pub fn push(&self, step: Step) -> Push {
        let (from, to) = (self.origin(step.cell), self.origin(self.destination(Play::Push, step)));
        let direction = self
            .grid
            .directions()
            .iter()
            .find(|&&direction| self.layout.step(from, direction) == to);
        Push { from: from as u32, direction: *direction.expect("neighbours stay neighbours") }
    }

    /// The step that a legal push of the level is.
    pub fn steps(&self, pushes: &[Push]) -> Vec<Step> {
        let numbers: std::collections::HashMap<_, _> =
            self.cells.iter().map(|&cell| (self.origin(cell), cell)).collect();
        let step = |push: &Push| {
            let cell = numbers[&(push.from as usize)];
            let behind = numbers[&self.layout.step(push.from as usize, push.direction.opposite())];
            let side = (0..self.sides()).find(|&side| self.beside(cell, side) == behind);
            Step { cell, side: side.expect("neighbours stay neighbours") }
        };
        pushes.iter().map(step).collect()
    }
}
