//! Drawings of underscores and bars, where one line holds both a row of rooms and its floor.

use super::ruling::Ruling;
use super::sheet::Sheet;
use super::symbols::{BARS, BLANK, DOT, UNDERSCORE};
use crate::format::InputError;
use crate::format::maze::bitmap::ones;
use crate::grid::Place;

/// The same maze as a wall drawing, with two lines for each line of the sheet.
pub(super) fn unfold(sheet: &Sheet) -> Result<String, InputError> {
    let [bars] = sheet.planes([BARS]);
    let columns = Ruling::through(ones(bars.shadow())).filter(|columns| columns.pitch > 1);
    let columns = columns.ok_or_else(|| InputError::new("the bars do not line up in columns"))?;
    let is_mark = |symbol| !BARS.and(BLANK).and(DOT).and(UNDERSCORE).has(symbol);
    let first = (0..sheet.height()).find(|&row| sheet.line(row).contains(&b'_')).unwrap_or(0);
    let mut text = String::new();
    for row in 0..sheet.height() {
        let has_floor = row == first || row > first && !bars.row_is_empty(row);
        let mut floors = String::new();
        for column in 0..bars.columns {
            let symbol = sheet.get(row, column);
            text.push(if b"_.".contains(&symbol) { ' ' } else { sheet.widen(symbol) });
            let inner = columns.line(*columns.rooms_at(column).end()).wrapping_add(1);
            let room = (0..columns.pitch - 1).map(|at| sheet.get(row, inner.wrapping_add(at)));
            floors.push(match room.filter(|&it| !is_mark(it)).min() {
                _ if !has_floor || !(columns.first..=columns.last()).contains(&column) => ' ',
                _ if columns.is_line(column) => '+',
                None if row > first && !bars.row_is_empty(row + 1) => {
                    let cause =
                        "this mark hides the floor of its room, which may be open or closed";
                    return Err(sheet.error(Place::new(row, column), cause));
                }
                Some(shown) if symbol == b'_' || is_mark(symbol) && shown == b'_' => '-',
                _ => ' ',
            });
        }
        text.extend(["\n", floors.trim_end(), "\n"]);
    }
    Ok(text)
}
