//! Telling wall from floor in a block drawing, whatever their symbols.
//!
//! They are the two commonest symbols. Blanks and dots are always floor, and `#` is always wall.
//! For any other pair, such as 0 and 1, custom goes both ways, so the drawing has to settle it.

use super::symbols::*;
use super::{Bitmap, Census, End, InputError, Maze, Place, Sheet, ends, field};

#[derive(Clone, Copy, Debug)]
pub(super) struct Alphabet {
    pub wall: u8,
    pub floor: u8,
    /// Whether the two could not be the other way round.
    pub is_certain: bool,
}

impl Alphabet {
    /// The two commonest symbols, the way round that custom prefers.
    pub fn of(sheet: &Sheet, census: &Census) -> Self {
        let weight = |symbol: u8| match sheet.widen(symbol) {
            _ if sheet.legend.walls.has(symbol) => 5,
            _ if sheet.legend.floors.has(symbol) => 0,
            ' ' | '.' => 0,
            '0' | '-' | '_' | 'o' | 'O' | '░' | '□' | '⬜' => 1,
            '1' | 'X' | 'x' | '%' | '*' | 'W' | '■' | '⬛' => 3,
            '#' | '█' => 4,
            _ => 2,
        };
        let (count, all) =
            (|it: u8| census.counts[usize::from(it)], census.count(BLANK.complement()));
        let is_marker =
            |it| sheet.legend.ends.iter().any(|end| end.has(it)) && count(it) <= 2.max(all / 5);
        let is_rare = |it| count(it) < 1 + usize::from((1..4).contains(&weight(it)));
        // A trail may outnumber the walls, but it does not make the border.
        let rank =
            |&it: &u8| (weight(it) > 4, weight(it) == 4 && sheet.line(0).contains(&it), count(it));
        let common = (0..UNKNOWN).filter(|&it| it != b' ' && !is_marker(it) && !is_rare(it));
        let dots = if census.has_blank_cells && census.has(DOT) { b'.' } else { b'#' };
        let first = common.clone().filter(|&it| weight(it) > 0).max_by_key(rank).unwrap_or(dots);
        let others = common.filter(|&it| it != first && weight(it).min(weight(first)) < 4);
        let second = match others.max_by_key(rank) {
            Some(second) if !census.has_blank_cells => second,
            _ if census.has_blank_cells || weight(first) > 2 => b' ',
            _ => b'#',
        };
        let [floor, wall] =
            if weight(second) > weight(first) { [first, second] } else { [second, first] };
        Self { wall, floor, is_certain: weight(wall) >= 4 || weight(floor) == 0 }
    }

    /// Whether wall and floor are the other way round, given the `cells` of each and a way to
    /// `read` the maze so. The wall is what closes the border, is not under a named end, or alone
    /// leaves a route.
    pub fn is_reversed(
        &self,
        sheet: &Sheet,
        cells: [&Bitmap; 2],
        ends: &[End],
        read: impl Fn(bool) -> Result<Maze, InputError>,
    ) -> Result<bool, InputError> {
        let (rows, columns) = (cells[0].rows, cells[0].columns);
        let sides = (0..rows).flat_map(|row| [0, columns - 1].map(|at| Place::new(row, at)));
        let rim =
            sides.chain((0..columns).flat_map(|at| [0, rows - 1].map(|it| Place::new(it, at))));
        let gaps = |floor: &Bitmap| rim.clone().filter(|&at| floor.get(at)).count();
        let closes = [1, 0].map(|other| gaps(cells[other]) <= 2.max((rows + columns) / 4));
        // An open field has a rim of one symbol too, but little of the other.
        let is_walled =
            |by: usize| closes[by] && 3 * cells[1 - by].places().count() >= rows * columns;
        let holds_end =
            cells.map(|it| ends.iter().any(|end| end.marker.is_none() && it.get(end.place)));
        let length = |is_reversed| read(is_reversed).map(|it| field::route(&it).map(|it| it.len()));
        if !ends::are_complete(ends) && !closes[0] && !is_walled(1) {
            return Err(ends::missing(ends, None));
        } else if is_walled(0) || holds_end[1] && !is_walled(1) {
            return Ok(false);
        } else if holds_end[0] || is_walled(1) && length(true) != Ok(None) {
            return Ok(true);
        }
        match (length(false)?, length(true).ok().flatten()) {
            _ if is_walled(1) => {}
            (usual, other)
                if usual == other || usual.is_some() && (closes[0] || other.is_none()) =>
            {
                return Ok(false);
            }
            (None, _) if !closes[0] && 3 * cells[0].places().count() >= rows * columns => {
                return Ok(true);
            }
            _ => {}
        }
        let [a, b] = [self.wall, self.floor].map(|it| sheet.widen(it));
        let options = format!("`legend=wall={a},floor={b}` or `legend=wall={b},floor={a}`");
        Err(InputError::new(format!("either {a:?} or {b:?} could be the wall; give {options}")))
    }
}
