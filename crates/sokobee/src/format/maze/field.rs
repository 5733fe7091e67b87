//! Mazes whose walls fill whole cells: block drawings, pictures and arrays.

use super::bays;
use super::bitmap::{Bitmap, Plane, STEPS, pack, step, window};
use super::ends::{self, End, Kind};
use super::outline::{Outline, Rim};
use crate::format::InputError;
use crate::grid::{CellSet, Lattice, Place};
use crate::puzzle::Maze;

/// A border with more gaps than this is taken for the cut edge of a cropped maze.
const MOST_GAPS: usize = 8;

impl Maze {
    /// A square maze from `open`, which tells row by row whether each cell can be entered.
    /// Every open cell may be used, and the route ends at the nearest of `goals`.
    ///
    /// ```
    /// use sokobee::{Maze, Place};
    ///
    /// let open = [true, false, true, true, true, true];
    /// let maze = Maze::from_cells(&open, 3, Place::new(0, 0), &[Place::new(0, 2)])?;
    /// assert_eq!((maze.rows(), maze.columns()), (2, 3));
    /// # Ok::<(), sokobee::format::InputError>(())
    /// ```
    pub fn from_cells(
        open: &[bool],
        columns: usize,
        start: Place,
        goals: &[Place],
    ) -> Result<Maze, InputError> {
        let count = open.len();
        if count == 0 || !count.is_multiple_of(columns) {
            return Err(InputError::new(format!("{count} cells do not make rows of {columns}")));
        }
        if count > Maze::MAX_AREA {
            return Err(InputError::new(format!("a maze may have {} cells", Maze::MAX_AREA)));
        }
        if goals.is_empty() {
            return Err(InputError::new("a maze needs at least one goal"));
        }
        let mut cells = Bitmap::new(count / columns, columns);
        for (index, row) in open.chunks(columns).enumerate() {
            cells.fill_row(index, pack(columns, |column| row[column]));
        }
        let mut ends = vec![End::unmarked(Kind::Start, start)];
        ends.extend(goals.iter().map(|&goal| End::unmarked(Kind::Goal, goal)));
        check_ends(&cells, &ends)?;
        join(&cells, &ends, &[])
    }
}

/// The maze within the outline of the walls. Where the floor is drawn with a symbol of its own,
/// `floor` holds those cells, and they tell how far the maze reaches.
pub(super) fn read(
    mut open: Bitmap,
    floor: Option<Bitmap>,
    ends: &[End],
) -> Result<Maze, InputError> {
    check_ends(&open, ends)?;
    let outline = Outline::of(&open);
    if outline.is_empty() && floor.is_none() {
        return Err(InputError::new("there are no walls: only what is dark counts as one"));
    }
    let Rim { mut gaps, is_border } = outline.rim(&open);
    let holds_ends = |outline: &Outline| ends.iter().all(|end| outline.contains(end.place));
    let has_margin = outline.has_margin(open.columns);
    let is_enclosed = is_border && gaps.len() <= MOST_GAPS;
    let mut entries: Vec<Place> = ends.iter().map(|end| end.place).collect();
    match floor {
        Some(floor) if !(is_enclosed && has_margin && holds_ends(&outline)) => open = floor,
        _ if is_enclosed => {
            let strays = ends.iter().filter(|end| !outline.contains(end.place));
            let paths: Result<Vec<_>, _> =
                strays.map(|end| approach(&open, &outline, end)).collect();
            outline.clip(&mut open);
            bays::close(&mut open, &mut gaps, ends);
            for path in paths? {
                entries.extend(path.last());
                path.into_iter().for_each(|place| open.set(place));
            }
        }
        _ => {
            // Scattered obstacles have no outside, unless a margin shows where they stop.
            let rectangle = outline.squared();
            if (is_border || has_margin) && holds_ends(&rectangle) {
                rectangle.clip(&mut open);
            }
        }
    }
    entries.sort_unstable();
    gaps.retain(|gap| !gap.iter().any(|&cell| is_beside(cell, &entries)));
    let middles: Vec<Place> = gaps.iter().map(|gap| gap[gap.len() / 2]).collect();
    join(&open, ends, &middles)
}

fn check_ends(open: &Bitmap, ends: &[End]) -> Result<(), InputError> {
    ends.iter().try_for_each(|end| {
        end.check_within(open.rows, open.columns)?;
        if open.get(end.place) { Ok(()) } else { Err(end.error("is inside a wall")) }
    })
}

/// Whether `cell` or one of its neighbours is among the sorted `places`.
fn is_beside(cell: Place, places: &[Place]) -> bool {
    let mut near = STEPS.into_iter().map(|by| step(cell, by)).chain([cell]);
    near.any(|place| places.binary_search(&place).is_ok())
}

/// The straight way from an end in the margin to the gap that it faces.
fn approach(open: &Bitmap, outline: &Outline, end: &End) -> Result<Vec<Place>, InputError> {
    let walk = |by| {
        let next = |&place: &Place| (!outline.contains(place)).then(|| step(place, by));
        let path: Vec<Place> =
            std::iter::successors(Some(end.place), next).take_while(|&at| open.get(at)).collect();
        outline.contains(*path.last()?).then_some(path)
    };
    let shortest = STEPS.into_iter().filter_map(walk).min_by_key(Vec::len);
    shortest.ok_or_else(|| end.error("is outside the maze and faces no gap in its border"))
}

/// Puts a passage between every two open neighbours.
fn join(open: &Bitmap, ends: &[End], gaps: &[Place]) -> Result<Maze, InputError> {
    let lattice = Lattice::square(open.rows, open.columns);
    let [mut right, mut down] = [(); 2].map(|()| Plane::new(lattice.len()));
    for row in 0..open.rows {
        let (here, first) = (open.row(row), row * open.columns);
        let beside = here.iter().enumerate().map(|(at, word)| word & window(here, 64 * at + 1));
        right.put(first, open.columns, beside);
        down.put(first, open.columns, here.iter().zip(open.row(row + 1)).map(|(a, b)| a & b));
    }
    ends::assemble(lattice, [right.finish(), down.finish(), CellSet::default()], ends, gaps)
}
