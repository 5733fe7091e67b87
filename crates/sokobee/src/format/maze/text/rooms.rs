//! What wall and hex drawings share: rooms with walls between them, an outside, and doors.
//!
//! The outside is flooded from beyond the drawing. It stops at walls and at *doors*: openings with
//! a post at both ends. So the maze may have any outline, and the doors are the gaps in its border.

use super::markers::{Markers, stray};
use super::sheet::Sheet;
use super::style::Census;
use super::symbols::{BLANK, Symbols, TRACES};
use crate::format::InputError;
use crate::format::maze::bitmap::{Bitmap, Plane};
use crate::format::maze::ends::{self, Request};
use crate::grid::{Lattice, Place};
use crate::puzzle::Maze;

/// The row and column of a room, which may lie beyond the drawing.
pub(super) type Room = (isize, isize);

/// A drawing of rooms. Sides `2a` and `2a + 1` of a room face back and forth along axis `a`.
pub(super) trait Rooms {
    fn lattice(&self) -> Lattice;
    fn beside(&self, room: Room, side: usize) -> Room;
    fn has_wall(&self, room: Room, side: usize) -> bool;
    /// Whether a post or another wall stands at each end of a side.
    fn is_framed(&self, room: Room, side: usize) -> bool;
    /// The room that holds a place on the sheet, or those that meet there.
    fn rooms_at(&self, at: Place) -> Vec<Room>;
}

/// The markers of a drawing that is made of `strokes`. Traces are floor, but one alone may be an end.
pub(super) fn markers(sheet: &Sheet, plane: &Bitmap) -> Result<Markers, InputError> {
    let markers = Markers::find(sheet, plane, 1)?;
    let strays = markers.odd.without(TRACES);
    let first = plane.places().find(|at| strays.has(sheet.get(at.row, at.column)));
    first.map_or(Ok(markers), |at| Err(stray(sheet, at)))
}

/// What to look at in a drawing of `strokes`.
pub(super) fn marks(sheet: &Sheet, census: &Census, strokes: Symbols) -> Symbols {
    let traces: Vec<u8> =
        TRACES.iter().filter(|&it| census.count(Symbols::of(&[it])) > 2).collect();
    strokes.and(BLANK).and(Symbols::of(&traces)).and(sheet.legend.floors).complement()
}

/// Makes the maze from `passages`, which hold every opening, even those that lead outside.
pub(super) fn read(
    rooms: &impl Rooms,
    passages: [Plane; 3],
    sheet: &Sheet,
    markers: &Markers,
    request: Request,
    may_be_passages: bool,
) -> Result<Maze, InputError> {
    let lattice = rooms.lattice();
    let outside = Outside::flood(rooms);
    // Walls leave few gaps in their border, but lines that are passages make no border at all.
    let lost = outside.doors.len() + outside.rooms.places().count();
    if may_be_passages && outside.doors.len() > 2 && 3 * lost > lattice.rows() + lattice.columns() {
        let cause = "these lines may be passages, which are not read; if they are walls, give";
        return Err(InputError::new(format!("{cause} `legend=wall=─`")));
    }
    let ends = markers.ends(sheet, request, |at| outside.room_marked(rooms, at))?;
    for end in &ends {
        end.check_within(lattice.rows(), lattice.columns())?;
        if outside.rooms.get(end.place) {
            return Err(end.error("is outside the maze's outline"));
        }
    }
    let mut passages = passages.map(Plane::finish);
    for place in outside.rooms.places() {
        passages[..lattice.axis_count()].iter_mut().for_each(|set| set.remove(lattice.cell(place)));
    }
    for door in outside.doors.iter().filter(|door| door.side % 2 == 1) {
        passages[door.side / 2].remove(lattice.cell(door.inner));
    }
    let mut taken: Vec<Place> = ends.iter().map(|end| end.place).collect();
    taken.sort_unstable();
    let gaps = outside.doors.iter().map(|door| door.inner);
    let gaps: Vec<Place> = gaps.filter(|gap| taken.binary_search(gap).is_err()).collect();
    ends::assemble(lattice, passages, &ends, &gaps)
}

pub(super) fn misaligned(sheet: &Sheet, at: Place) -> InputError {
    sheet.error(at, format!("{:?} is out of line with the other walls", sheet.original(at)))
}

pub(super) fn half_drawn(sheet: &Sheet, at: Place) -> InputError {
    sheet.error(at, "this wall is drawn only in part, so it may be open or closed")
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Door {
    inner: Place,
    /// The side of the inner room.
    side: usize,
}

struct Outside {
    rooms: Bitmap,
    /// In reading order.
    doors: Vec<Door>,
}

impl Outside {
    fn flood(rooms: &impl Rooms) -> Self {
        let lattice = rooms.lattice();
        let (rows, columns) = (lattice.rows() as isize, lattice.columns() as isize);
        let mut outside =
            Self { rooms: Bitmap::new(lattice.rows(), lattice.columns()), doors: Vec::new() };
        let mut pending: Vec<Room> =
            (0..rows).flat_map(|row| [(row, -1), (row, columns)]).collect();
        pending.extend((-1..=columns).flat_map(|column| [(-1, column), (rows, column)]));
        let mut doors = Vec::new();
        while let Some(room) = pending.pop() {
            for side in 0..2 * lattice.axis_count() {
                let next = rooms.beside(room, side);
                let Some(inner) = outside.inner(next) else { continue };
                if rooms.has_wall(room, side) {
                    continue;
                }
                if rooms.is_framed(room, side) {
                    doors.push(Door { inner, side: side ^ 1 });
                } else {
                    outside.rooms.set(inner);
                    pending.push(next);
                }
            }
        }
        doors.retain(|door| !outside.rooms.get(door.inner));
        doors.sort_unstable();
        Self { doors, ..outside }
    }

    /// The place of a room that is not outside.
    #[inline]
    fn inner(&self, (row, column): Room) -> Option<Place> {
        let place = Place::new(row as usize, column as usize);
        (self.rooms.contains(place) && !self.rooms.get(place)).then_some(place)
    }

    /// The room that a marker means: its own, or the one behind the door where it stands.
    fn room_marked(&self, rooms: &impl Rooms, at: Place) -> Result<Place, &'static str> {
        let lattice = rooms.lattice();
        let touched = rooms.rooms_at(at);
        let mut meant: Vec<Place> = touched.iter().filter_map(|&room| self.inner(room)).collect();
        if meant.is_empty() {
            for (row, column) in touched {
                let room = (
                    row.clamp(-1, lattice.rows() as isize),
                    column.clamp(-1, lattice.columns() as isize),
                );
                let open =
                    (0..2 * lattice.axis_count()).filter(|&side| !rooms.has_wall(room, side));
                meant.extend(open.filter_map(|side| self.inner(rooms.beside(room, side))));
            }
        }
        meant.dedup();
        match meant[..] {
            [room] => Ok(room),
            [] => Err("is outside the maze and faces no gap in its border"),
            _ => Err("stands between rooms; move it into one, or give `from` and `to`"),
        }
    }
}
