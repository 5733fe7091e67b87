//! Hexagonal rooms drawn with slashes and underscores.
//!
//! ```text
//!    __        A room takes three lines: its roof, its upper half and its lower half,
//!   /  \__     whose floor is the roof of the room below. Every second column of rooms
//!   \__/  \    stands one line lower, and either kind may come first.
//!      \__/
//! ```

use super::rooms::{self, Room, Rooms};
use super::ruling::Ruling;
use super::sheet::{Sheet, first_fault};
use super::style::Census;
use super::symbols::{SLASHES, Symbols, UNDERSCORE};
use crate::format::InputError;
use crate::format::maze::bitmap::{Bitmap, Plane, changes, ones};
use crate::format::maze::ends::Request;
use crate::format::maze::stride::Stride;
use crate::grid::{Lattice, Place};
use crate::puzzle::Maze;

/// Where the rooms of a hex drawing are on its sheet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Comb {
    /// The columns of slashes.
    pub columns: Ruling,
    /// The line of the highest roofs: before the sheet, if they are all gaps.
    top: isize,
    rows: usize,
    /// 1 when the first column of rooms is a low one, else 0.
    stagger: isize,
}

impl Comb {
    /// The line of a room's upper half.
    pub fn line(&self, (row, column): Room) -> usize {
        (self.top + 2 * row + self.lowness(column) + 1) as usize
    }

    fn lowness(&self, column: isize) -> isize {
        (column + self.stagger) & 1
    }
}

struct Walls {
    comb: Comb,
    slashes: Bitmap,
    flats: Bitmap,
}

/// For each side, in the order of the lattice's axes: the lines below the room's upper half where
/// the wall is drawn, and the step to the next room in lines and in columns of rooms.
const SIDES: [(isize, (isize, isize)); 6] =
    [(0, (-1, 1)), (1, (1, -1)), (0, (-1, -1)), (1, (1, 1)), (-1, (-2, 0)), (1, (2, 0))];
/// For each side, the two that it touches.
const ADJOINING: [[usize; 2]; 6] = [[4, 3], [5, 2], [4, 1], [5, 0], [2, 0], [3, 1]];

pub(super) fn read(
    sheet: &Sheet,
    census: &Census,
    request: Request,
) -> Result<(Maze, Comb), InputError> {
    let marks = rooms::marks(sheet, census, SLASHES.and(UNDERSCORE));
    let [slashes, rising, mut flats, others] =
        sheet.planes([SLASHES, Symbols::of(b"/"), UNDERSCORE, marks]);
    let markers = rooms::markers(sheet, &others)?;
    let comb = measure(sheet, &slashes, &flats)?;
    check(sheet, comb, &slashes, &rising, &mut flats)?;
    let walls = Walls { comb, slashes, flats };
    Ok((rooms::read(&walls, walls.passages(), sheet, &markers, request, false)?, comb))
}

fn measure(sheet: &Sheet, slashes: &Bitmap, flats: &Bitmap) -> Result<Comb, InputError> {
    let no_room = || InputError::new("the slashes and underscores of this drawing enclose no room");
    let (slash, flat) = slashes.places().next().zip(flats.places().next()).ok_or_else(no_room)?;
    // The widest of the first roofs gives the pitch; a marker may have cut into another.
    let roofs = sheet.lines().skip(flat.row).take(3).flat_map(|line| line.split(|&s| s != b'_'));
    let pitch = roofs.map(<[u8]>::len).max().unwrap_or(1) + 1;
    let in_step = ones(slashes.shadow()).filter(|column| column % pitch == slash.column % pitch);
    let columns =
        Ruling::through(in_step).filter(|found| found.pitch == pitch).ok_or_else(no_room)?;
    let top = slash.row as isize - 1;
    // A falling slash on the first line is the right-hand side of its room.
    let is_falling = sheet.get(slash.row, slash.column) == b'\\';
    let stagger = (*columns.rooms_at(slash.column).end() - isize::from(is_falling)) & 1;
    let bottom = (0..slashes.rows).rfind(|&row| !slashes.row_is_empty(row)).unwrap_or(0);
    let rows = (bottom - slash.row).div_ceil(2);
    if rows == 0 { Err(no_room()) } else { Ok(Comb { columns, top, rows, stagger }) }
}

/// Checks that every stroke lies on the comb, and mends floors that a mark is written over.
fn check(
    sheet: &Sheet,
    comb: Comb,
    slashes: &Bitmap,
    rising: &Bitmap,
    flats: &mut Bitmap,
) -> Result<(), InputError> {
    let columns = comb.columns;
    let [lines, fillers] = columns.stencils(slashes.columns);
    // The characters of the high rooms, from their left-hand slash on.
    let high =
        Bitmap::stencil(slashes.columns, |at| comb.lowness(*columns.rooms_at(at).end()) == 0);
    for row in 0..slashes.rows {
        let swap = if (row as isize - comb.top) & 1 == 1 { 0 } else { u64::MAX };
        let (slashes, rising, floors) = (slashes.row(row), rising.row(row), flats.row(row));
        let astray = |at: usize| {
            let upper_halves = high[at] ^ swap;
            slashes[at] & (!lines[at] | rising[at] ^ upper_halves)
                | floors[at] & (lines[at] | upper_halves)
        };
        if let Some(column) = first_fault(slashes, astray) {
            return Err(rooms::misaligned(sheet, Place::new(row, column)));
        }
        let broken = fillers.iter().enumerate().map(|(at, mask)| changes(floors, at) & mask);
        for column in ones(broken).collect::<Vec<_>>() {
            if [column, column + 1].iter().any(|&column| sheet.get(row, column) == b' ') {
                return Err(rooms::half_drawn(sheet, Place::new(row, column)));
            }
            let first =
                Place::new(row, columns.line(*columns.rooms_at(column).end()).wrapping_add(1));
            if flats.contains(first) {
                flats.set(first);
            }
        }
    }
    Ok(())
}

impl Walls {
    /// The plane and the place of the wall on one side of a room.
    #[inline]
    fn wall(&self, room: Room, side: usize) -> (&Bitmap, Place) {
        let (below, (_, right)) = SIDES[side];
        let row = self.comb.line(room).wrapping_add_signed(below);
        let column = self.comb.columns.line(room.1 + right.max(0));
        match right {
            0 => (&self.flats, Place::new(row, column.wrapping_add(1))),
            _ => (&self.slashes, Place::new(row, column)),
        }
    }

    fn passages(&self) -> [Plane; 3] {
        let (lattice, columns) = (self.lattice(), self.comb.columns);
        let stride = Stride::new(2 * columns.pitch);
        [1, 3, 5].map(|side| {
            let mut plane = Plane::new(lattice.len());
            for row in 0..lattice.rows() {
                // The rooms of every second column have consecutive numbers.
                for column in 0..columns.rooms.min(2) {
                    let count = (columns.rooms - column).div_ceil(2);
                    let (walls, at) = self.wall((row as isize, column as isize), side);
                    let walls = stride.sample(walls.row(at.row), at.column, count);
                    plane.put(
                        lattice.cell(Place::new(row, column)),
                        count,
                        walls.map(|word| !word),
                    );
                }
            }
            plane
        })
    }
}

impl Rooms for Walls {
    fn lattice(&self) -> Lattice {
        Lattice::hex(self.comb.rows, self.comb.columns.rooms, self.comb.stagger == 1)
    }

    fn beside(&self, (row, column): Room, side: usize) -> Room {
        let (_, (down, right)) = SIDES[side];
        (row + ((self.comb.lowness(column) + down) >> 1), column + right)
    }

    fn has_wall(&self, room: Room, side: usize) -> bool {
        let (walls, at) = self.wall(room, side);
        walls.get(at)
    }

    fn is_framed(&self, room: Room, side: usize) -> bool {
        // Three walls can meet at each end: this one, and two that part it from a third room.
        let next = self.beside(room, side);
        let mut ends = ADJOINING[side].into_iter().zip(ADJOINING[side ^ 1].into_iter().rev());
        ends.all(|(near, far)| self.has_wall(room, near) || self.has_wall(next, far))
    }

    fn rooms_at(&self, at: Place) -> Vec<Room> {
        let row = |column| (at.row as isize - self.comb.line((0, column)) as isize) >> 1;
        self.comb.columns.rooms_at(at.column).map(|column| (row(column), column)).collect()
    }
}
