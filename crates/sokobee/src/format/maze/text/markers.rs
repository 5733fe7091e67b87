//! The letters that mark a drawing's ends.

use super::sheet::Sheet;
use super::symbols::{GOALS, MARKERS, STARTS, Symbols};
use crate::format::InputError;
use crate::format::maze::bitmap::Bitmap;
use crate::format::maze::ends::{End, Kind, Request};
use crate::grid::Place;

/// The places on the sheet of every start and goal letter.
pub(super) struct Markers(Vec<(Kind, Place)>);

impl Markers {
    /// The symbols to look at in a drawing that is made of `drawn`.
    pub fn and_strays(drawn: Symbols) -> Symbols {
        drawn.without(MARKERS).complement()
    }

    /// Reads the plane of [`Markers::and_strays`], and refuses the strays.
    pub fn find(sheet: &Sheet, plane: &Bitmap, style: &str) -> Result<Self, InputError> {
        let mut found = Vec::new();
        // The first letter of each kind; the others must be of its sort.
        let mut firsts = [None; 2];
        for at in plane.places() {
            let letter = sheet.get(at.row, at.column);
            let kind = match letter {
                _ if STARTS.has(letter) => Kind::Start,
                _ if GOALS.has(letter) => Kind::Goal,
                _ => return Err(stray(sheet, at, style)),
            };
            let first: Place = *firsts[kind as usize].get_or_insert(at);
            let first_letter = sheet.get(first.row, first.column);
            let sort = |letter: u8| (letter.is_ascii_uppercase(), b"AB".contains(&letter));
            if sort(letter) != sort(first_letter) {
                let (this, that) = (sheet.quote(at), sheet.quote(first));
                return Err(sheet.error(at, format!("both {that} and {this} could mark an end")));
            }
            found.push((kind, at));
        }
        Ok(Self(found))
    }

    pub fn places(&self) -> impl Iterator<Item = Place> + '_ {
        self.0.iter().map(|&(_, at)| at)
    }

    /// The ends, given a way from a place on the sheet to a cell or to what is wrong with it.
    pub fn ends(
        &self,
        sheet: &Sheet,
        request: Request,
        cell: impl Fn(Place) -> Result<Place, &'static str>,
    ) -> Result<Vec<End>, InputError> {
        let counted = self.0.iter().filter(|(kind, _)| request.leaves_open(*kind));
        let marked = counted.map(|&(kind, at)| {
            let marker = Some(Place::new(sheet.skipped + at.row, at.column));
            let end = End { kind, place: at, marker };
            cell(at).map(|place| End { place, ..end }).map_err(|fault| end.error(fault))
        });
        Ok(request.with(marked.collect::<Result<_, _>>()?))
    }
}

fn stray(sheet: &Sheet, at: Place, style: &str) -> InputError {
    match sheet.quote(at).as_str() {
        r"'\t'" => sheet.error(at, "a tab inside a drawing has no fixed width; use spaces"),
        symbol => sheet.error(at, format!("{symbol} has no meaning in a {style} maze")),
    }
}
