//! Rewriting a text so that each cell takes one character: matrices as CSV, JSON, source code or
//! spaced numbers, drawings in emoji, and indenting tabs.

use super::InputError;
use super::sheet::{SAMPLE, is_wide, lines_of};

const FEWEST_COLUMNS: usize = 3;
const QUOTES: [char; 2] = ['"', '\''];

/// None if `text` needs no change.
pub(super) fn tidy(text: &str) -> Result<Option<String>, InputError> {
    let sample = &text[..text.floor_char_boundary(SAMPLE / 16)];
    let mended = match text.strip_prefix('\u{feff}') {
        Some(rest) => return Ok(tidy(rest.trim_start_matches('\u{feff}'))?.or(Some(rest.into()))),
        // Two blanks are as wide as an emoji, and the selector only asks for colour.
        _ if 8 * sample.matches(is_wide).count() > sample.chars().count() => {
            Some(text.replace('\u{fe0f}', "").replace("  ", " "))
        }
        _ => (sample.contains("][") && !sample.contains(',')).then(|| text.replace("][", ",")),
    };
    let text = mended.as_deref().unwrap_or(text);
    let untab = |line: &str| {
        let body = line.trim_start_matches([' ', '\t']);
        let stop = |at: usize, blank| if blank == b' ' { at + 1 } else { at / 8 * 8 + 8 };
        " ".repeat(line[..line.len() - body.len()].bytes().fold(0, stop)) + body.trim_end() + "\n"
    };
    let untabbed = || text.contains('\t').then(|| lines_of(text).map(untab).collect());
    Ok(pack(text)?.or_else(untabbed).or(mended))
}

/// The drawing that `text` spells out, if it is a table or a list of quoted rows.
fn pack(text: &str) -> Result<Option<String>, InputError> {
    let sample = &text[..text.floor_char_boundary(SAMPLE)];
    let Some(probe) = middle(&rows(sample)) else { return Ok(None) };
    let parts = |separator| {
        let is_cell = |field: &str| cell(field).is_some() || field.parse::<f64>().is_ok();
        // Blanks are floor, unless they stand between noughts and other numbers.
        (separator != ' ' || probe.contains('0') || probe.contains("1 1") && !text.contains("11"))
            && fields(probe, separator).nth(FEWEST_COLUMNS - 1).is_some()
            && fields(probe, separator).take(64).all(is_cell)
    };
    let Some(separator) = [',', ';', '\t', ' '].into_iter().find(|&by| parts(by)) else {
        let strings = || text.split(QUOTES).skip(1).step_by(2).filter(|row| !row.contains('\n'));
        let is_list = probe.contains(QUOTES) && strings().count() >= FEWEST_COLUMNS;
        return Ok(is_list.then(|| strings().flat_map(|row| [row, "\n"]).collect()));
    };
    let rows = rows(text);
    // A row may end in a separator, or in an empty cell.
    let widths = |row| {
        [row, str::trim(row).trim_end_matches(separator)].map(|it| fields(it, separator).count())
    };
    let [most, columns] = widths(middle(&rows).unwrap_or(probe));
    let has_holes = |row: &&str| {
        fields(row.trim().trim_end_matches(separator), separator).skip(1).any(str::is_empty)
    };
    let empty = if rows.iter().any(has_holes) { '.' } else { ' ' };
    let mut packed = String::new();
    for (line, row) in (1..).zip(rows) {
        let cells: Vec<Option<char>> = fields(row, separator).map(cell).collect();
        let words = cells.iter().filter(|cell| cell.is_none()).count();
        let is_title = words > cells.iter().flatten().filter(|&&it| it != ' ').count();
        if cells.len() > 2.max(most / 2) && !is_title {
            if let Some(column) = cells.iter().position(Option::is_none) {
                let cause = "a cell of a maze is one symbol, or a whole number from -1 to 9";
                return Err(InputError::at(line, column + 1, cause));
            } else if cells.len() != most && widths(row)[1] != columns {
                let cause = format!("this row has {} cells and others {most}", cells.len());
                return Err(InputError::on_line(line, cause));
            }
            packed.extend(cells.into_iter().flatten().map(|it| if it == ' ' { empty } else { it }));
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
    let fields = row.trim().split(separator).map(str::trim);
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
