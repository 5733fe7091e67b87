//! Square rooms between posts, dashes and bars, in ASCII or box-drawing characters.
//!
//! ```text
//!   +--+--+     o---o---o     ┌───┐     The third is compact: its rooms lie
//!   |     |     | S     |     ├─╴ │     between the lines, and two posts have a
//!   +--+  +     o---o   o     └───┘     wall between them where their arms meet.
//! ```

use super::frame::Frame;
use super::rooms::{self, Room, Rooms};
use super::sheet::{Sheet, first_fault};
use super::style::Census;
use super::symbols::*;
use crate::format::InputError;
use crate::format::maze::bitmap::{Bitmap, Plane, changes, ones, window};
use crate::format::maze::ends::Request;
use crate::format::maze::stride::Stride;
use crate::grid::{Lattice, Place};
use crate::puzzle::Maze;

struct Walls<'a> {
    sheet: &'a Sheet<'a>,
    frame: Frame,
    /// The walls that run across and down the sheet. Each is set half a pitch from its first post.
    across: Bitmap,
    down: Bitmap,
}

pub(super) fn read(
    sheet: &Sheet,
    census: &Census,
    request: Request,
) -> Result<(Maze, Frame), InputError> {
    let round = Symbols::of(if census.count(Symbols::of(b"O")) > 2 { b"O" } else { b"" });
    let marks = rooms::marks(sheet, census, DASHES.and(BARS).and(POSTS).and(round));
    let [across, down, posts, others] = sheet.planes([DASHES, BARS, POSTS, marks]);
    let markers = rooms::markers(sheet, &others)?;
    let frame = Frame::measure(sheet, census.has(BOX_LINES), [&across, &down, &posts])?;
    let mut walls = Walls { sheet, frame, across, down };
    match frame.columns.pitch {
        1 => walls.across = joints(sheet, [RIGHT, LEFT], &posts, Place::new(0, 1))?,
        _ => walls.check_across(&posts)?,
    }
    match frame.rows.pitch {
        1 => walls.down = joints(sheet, [DOWN, UP], &posts, Place::new(1, 0))?,
        _ => walls.check_down()?,
    }
    let is_pipes = frame.rows.pitch == 1 && sheet.legend.walls == Symbols::NONE;
    Ok((rooms::read(&walls, walls.passages(), sheet, &markers, request, is_pipes)?, frame))
}

/// The characters whose arm meets that of the next one, `step` further on. A plain line may end
/// in the open, but a post's arm that meets nothing means a damaged drawing.
fn joints(sheet: &Sheet, arms: [u8; 2], posts: &Bitmap, step: Place) -> Result<Bitmap, InputError> {
    let [mut joints, back] = sheet.planes(arms.map(Symbols::with_arm));
    for row in 0..joints.rows {
        let next =
            |plane: &Bitmap, index| window(plane.row(row + step.row), 64 * index + step.column);
        let (arms, here) = (joints.row_mut(row), posts.row(row));
        let loose = |index: usize| {
            let (arm, answer) = (arms[index], next(&back, index));
            arm & !answer & here[index] | answer & !arm & next(posts, index)
        };
        // Below the last line there is nothing to meet.
        if let Some(column) = first_fault(arms, loose).filter(|_| row + step.row < back.rows) {
            let cause = "the lines do not join up with those that follow";
            return Err(sheet.error(Place::new(row, column), cause));
        }
        arms.iter_mut().enumerate().for_each(|(index, arm)| *arm &= next(&back, index));
    }
    Ok(joints)
}

impl Walls<'_> {
    /// Checks that posts and bars keep to their columns, and settles walls that are drawn in part.
    fn check_across(&mut self, posts: &Bitmap) -> Result<(), InputError> {
        let columns = self.frame.columns;
        let [lines, fillers] = columns.stencils(posts.columns);
        for row in 0..posts.rows {
            let (bars, posts, dashes) = (self.down.row(row), posts.row(row), self.across.row(row));
            if let Some(column) = first_fault(posts, |at| (bars[at] | posts[at]) & !lines[at]) {
                return Err(rooms::misaligned(self.sheet, Place::new(row, column)));
            }
            let broken =
                ones(fillers.iter().enumerate().map(|(at, mask)| changes(dashes, at) & mask));
            let mut rooms: Vec<_> = broken.map(|column| *columns.rooms_at(column).end()).collect();
            rooms.dedup();
            for room in rooms {
                let first = columns.line(room).wrapping_add(1);
                let wall: Vec<u8> = (0..columns.pitch - 1)
                    .map(|at| self.sheet.get(row, first.wrapping_add(at)))
                    .collect();
                if wall.iter().any(|&symbol| MARKERS.has(symbol)) {
                    self.across.clear(Place::new(row, columns.middle(room)));
                } else if !wall.iter().eq(wall.iter().rev()) {
                    // The middle decides between a padded wall, "+ - +", and a door, "+- -+".
                    let first_on_sheet = first.cast_signed().max(0).cast_unsigned();
                    return Err(rooms::half_drawn(self.sheet, Place::new(row, first_on_sheet)));
                }
            }
        }
        Ok(())
    }

    /// Checks that rooms of several lines have the same bars in each. A marker opens its wall.
    fn check_down(&mut self) -> Result<(), InputError> {
        let rows = self.frame.rows;
        for room in 0..rows.rooms as isize {
            let middle = rows.middle(room);
            for row in (rows.line(room) + 1..rows.line(room + 1)).filter(|&row| row != middle) {
                let pairs = self.down.row(row).iter().zip(self.down.row(middle));
                for column in ones(pairs.map(|(a, b)| a ^ b)).collect::<Vec<_>>() {
                    let mut wall = rows.line(room) + 1..rows.line(room + 1);
                    if !wall.any(|row| MARKERS.has(self.sheet.get(row, column))) {
                        return Err(rooms::half_drawn(self.sheet, Place::new(row, column)));
                    }
                    self.down.clear(Place::new(middle, column));
                }
            }
        }
        Ok(())
    }

    fn passages(&self) -> [Plane; 3] {
        let Frame { rows, columns } = self.frame;
        let (cells, count) = (self.lattice().len(), columns.rooms);
        let stride = Stride::new(columns.pitch);
        let [mut right, mut below] = [(); 2].map(|()| Plane::new(cells));
        for row in 0..rows.rooms as isize {
            let bars = stride.sample(self.down.row(rows.middle(row)), columns.line(1), count);
            let dashes =
                stride.sample(self.across.row(rows.line(row + 1)), columns.middle(0), count);
            right.put(row as usize * count, count, bars.map(|walls| !walls));
            below.put(row as usize * count, count, dashes.map(|walls| !walls));
        }
        [right, below, Plane::new(0)]
    }
}

/// The post at the top or left end of a side, named by the room whose top left corner it is.
fn first_post((row, column): Room, side: usize) -> Room {
    (row + isize::from(side == 3), column + isize::from(side == 1))
}

impl Rooms for Walls<'_> {
    fn lattice(&self) -> Lattice {
        Lattice::square(self.frame.rows.rooms, self.frame.columns.rooms)
    }

    fn beside(&self, (row, column): Room, side: usize) -> Room {
        (row + [0, 0, -1, 1][side], column + [-1, 1, 0, 0][side])
    }

    fn has_wall(&self, room: Room, side: usize) -> bool {
        let (Frame { rows, columns }, (row, column)) = (self.frame, first_post(room, side));
        match side / 2 {
            0 => self.down.get(Place::new(rows.middle(row), columns.line(column))),
            _ => self.across.get(Place::new(rows.line(row), columns.middle(column))),
        }
    }

    fn is_framed(&self, room: Room, side: usize) -> bool {
        let Frame { rows, columns } = self.frame;
        let first = first_post(room, side);
        let second = self.beside(first, if side / 2 == 0 { 3 } else { 1 });
        [first, second].into_iter().all(|(row, column)| {
            self.sheet.get(rows.line(row), columns.line(column)) != b' '
                || [0, 2].into_iter().any(|side| self.has_wall((row, column), side))
                || [1, 3].into_iter().any(|side| self.has_wall((row - 1, column - 1), side))
        })
    }

    fn rooms_at(&self, at: Place) -> Vec<Room> {
        let columns = self.frame.columns.rooms_at(at.column);
        let rows = self.frame.rows.rooms_at(at.row);
        rows.flat_map(|row| columns.clone().map(move |column| (row, column))).collect()
    }
}
