//! Matrices as CSV, JSON, source code or spaced numbers, rewritten with one character to a cell.

use super::sheet::{SAMPLE, lines_of};
use crate::format::InputError;

const FEWEST_COLUMNS: usize = 3;
const QUOTES: [char; 2] = ['"', '\''];

/// The drawing that `text` spells out, if it is a table or a list of quoted rows.
pub(super) fn pack(text: &str) -> Result<Option<String>, InputError> {
    let sample = &text[..text.floor_char_boundary(SAMPLE)];
    let Some(probe) = middle(&rows(sample)) else { return Ok(None) };
    let parts = |separator| {
        let is_cell = |field: &&str| cell(field).is_some() || field.parse::<f64>().is_ok();
        // Blanks are floor, unless they stand between noughts and other numbers.
        (separator != ' ' || probe.contains('0') || probe.contains("1 1") && !text.contains("11"))
            && fields(probe, separator).nth(FEWEST_COLUMNS - 1).is_some()
            && fields(probe, separator).take(64).all(|field| is_cell(&field))
    };
    let Some(separator) = [',', ';', '\t', ' '].into_iter().find(|&by| parts(by)) else {
        let strings = || text.split(QUOTES).skip(1).step_by(2).filter(|row| !row.contains('\n'));
        let is_list = probe.contains(QUOTES) && strings().count() >= FEWEST_COLUMNS;
        return Ok(is_list.then(|| strings().flat_map(|row| [row, "\n"]).collect()));
    };
    let rows = rows(text);
    let columns = fields(middle(&rows).unwrap_or(probe), separator).count();
    let mut packed = String::new();
    for (line, row) in (1..).zip(rows) {
        let cells: Vec<Option<char>> = fields(row, separator).map(cell).collect();
        // Titles, sizes and coordinates have few cells.
        if cells.iter().flatten().filter(|&&cell| cell != ' ' || separator == ',').count() > 2
            && 2 * cells.iter().flatten().count() > columns
        {
            if let Some(column) = cells.iter().position(Option::is_none) {
                let cause = "a cell of a maze is one symbol, or a whole number from -1 to 9";
                return Err(InputError::at(line, column + 1, cause));
            } else if cells.len() != columns {
                let cause = format!("this row has {} cells and others {columns}", cells.len());
                return Err(InputError::on_line(line, cause));
            }
            packed.extend(cells.into_iter().flatten());
        }
        packed.push('\n');
    }
    Ok(Some(packed))
}

/// The innermost bracketed lists, if they make up the text, or else its lines.
fn rows(text: &str) -> Vec<&str> {
    let pieces = text.split([']', '}']).take_while(|_| text.contains(['[', '{']));
    let lists: Vec<&str> = pieces.filter_map(|it| Some(it.rsplit_once(['[', '{'])?.1)).collect();
    let is_listed = 3 * lists.iter().map(|list| list.len()).sum::<usize>() > text.len();
    if is_listed { lists } else { lines_of(text).collect() }
}

/// The row of median length, which is neither a title nor a size.
fn middle<'a>(rows: &[&'a str]) -> Option<&'a str> {
    let mut rows: Vec<&str> = rows.iter().copied().filter(|row| row.trim().len() > 4).collect();
    rows.sort_by_key(|row| row.len());
    rows.get(rows.len() / 2).copied()
}

fn fields(row: &str, separator: char) -> impl Iterator<Item = &str> {
    let fields = row.trim().split_terminator(separator).map(str::trim);
    fields.filter(move |field| separator != ' ' || !field.is_empty())
}

fn cell(field: &str) -> Option<char> {
    let field = field.trim_matches(QUOTES);
    match field {
        "" => Some(' '),
        "true" | "True" | "TRUE" => Some('1'),
        "false" | "False" | "FALSE" => Some('0'),
        _ => field.parse().ok().or_else(|| {
            let number: f64 = field.parse().ok()?;
            (-1..).zip("−0123456789".chars()).find(|it| f64::from(it.0) == number).map(|it| it.1)
        }),
    }
}
