//! Finding the lines and columns of a wall drawing's posts.

use super::ruling::Ruling;
use super::sheet::Sheet;
use super::symbols::{BLANK, DASHES, MARKERS, ROUND_POSTS};
use crate::format::InputError;
use crate::format::maze::bitmap::{Bitmap, ones};
use crate::grid::Place;

/// Where the walls of a drawing are on its sheet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub rows: Ruling,
    pub columns: Ruling,
}

impl Frame {
    /// Only posts with arms can stand side by side, with no room for a wall between them.
    pub fn measure(
        sheet: &Sheet,
        has_arms: bool,
        [dashes, bars, posts]: [&Bitmap; 3],
    ) -> Result<Self, InputError> {
        let no_room = || InputError::new("the walls of this drawing enclose no room");
        let upright =
            bars.shadow().into_iter().zip(posts.shadow()).map(|(bars, posts)| bars | posts);
        let columns = Ruling::through(ones(upright)).ok_or_else(no_room)?;
        let has_posts = |&row: &usize| {
            let ends = [columns.first, columns.last()].map(|column| sheet.get(row, column));
            !dashes.row_is_empty(row)
                || !posts.row_is_empty(row)
                || bars.row_is_empty(row) && ends.into_iter().all(|end| ROUND_POSTS.has(end))
        };
        let ruled: Vec<usize> = (0..sheet.height()).filter(has_posts).collect();
        let rows = Ruling::through(ruled.iter().copied()).ok_or_else(no_room)?;
        if has_arms {
            return Ok(Self { rows, columns });
        }
        if rows.pitch == 1 {
            let odd = ruled.iter().find(|&row| (row - rows.first) % 2 == 1);
            let at = Place::new(*odd.unwrap_or(&rows.first), columns.first);
            return Err(sheet.error(at, "lines of posts and lines of rooms do not alternate here"));
        }
        let columns = by_top_border(sheet.line(rows.first), columns).unwrap_or(columns);
        if columns.pitch == 1 {
            let cause = "the posts and bars do not line up in evenly spaced columns";
            return Err(sheet.error(Place::new(rows.first, columns.first), cause));
        }
        Ok(Self { rows, columns })
    }
}

/// The spacing of the top border's posts, if it is even, across the width of `bars`. It is the
/// better guide, since there may be few bars, or one astray.
fn by_top_border(line: &[u8], bars: Ruling) -> Option<Ruling> {
    let is_post = |&column: &usize| !DASHES.and(BLANK).and(MARKERS).has(line[column]);
    let posts = || (0..line.len()).filter(is_post);
    let top =
        Ruling::through(posts()).filter(|top| top.rooms > 1 && top.rooms + 1 == posts().count())?;
    let first = top.first - top.first.saturating_sub(bars.first) / top.pitch * top.pitch;
    Some(Ruling { first, rooms: (bars.last().max(top.last()) - first) / top.pitch, ..top })
}
