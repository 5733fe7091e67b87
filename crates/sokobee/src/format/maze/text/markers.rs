//! The symbols that mark a drawing's ends: known letters, or else whatever odd ones there are.

use super::symbols::{ARROWS, Symbols, UNKNOWN};
use super::{Bitmap, Census, End, InputError, Kind, Place, Request, Sheet};

pub(super) struct Markers {
    pub ends: Vec<(Kind, Place)>,
    /// The symbols that mark no end.
    pub odd: Symbols,
}

impl Markers {
    /// Reads a plane of all that is neither wall nor floor, where a cell is `width` characters.
    pub fn find(
        sheet: &Sheet,
        census: &Census,
        plane: &Bitmap,
        width: usize,
    ) -> Result<Self, InputError> {
        let symbol = |at: &Place| sheet.at(*at);
        let (mut ends, mut odd, mut spare) = (Vec::new(), Symbols::NONE, Vec::new());
        let mut firsts = [None; 2];
        for at in plane.places() {
            let is_kind = |&kind: &Kind| sheet.legend.ends[kind as usize].has(symbol(&at));
            if let Some(kind) = [Kind::Start, Kind::Goal].into_iter().find(is_kind) {
                let first = symbol(firsts[kind as usize].get_or_insert(at));
                if symbol(&at) != first && !sheet.legend.named.has(first) {
                    let [this, that] = [symbol(&at), first].map(|it| sheet.widen(it));
                    let option = format!("legend={}={this}", ["start", "goal"][kind as usize]);
                    let cause = format!("both {that:?} and {this:?} could mark an end");
                    return Err(sheet.error(at, format!("{cause}; choose one, as in `{option}`")));
                }
                ends.push((kind, at));
                continue;
            }
            odd = odd.and(Symbols::of(&[symbol(&at)]));
            let is_twin = |it: &Place| it.row == at.row && it.column + width > at.column;
            let is_rare = census.counts[usize::from(symbol(&at))] <= 2 || symbol(&at) == b'.';
            if spare.len() < 3
                && is_rare
                && !ARROWS.has(symbol(&at))
                && !spare.last().is_some_and(is_twin)
            {
                spare.push(at);
            }
        }
        // Odd symbols are the missing ends only if that leaves none over. Dots alone are crumbs.
        let missing = [Kind::Start, Kind::Goal].into_iter();
        let missing: Vec<Kind> = missing.filter(|&kind| firsts[kind as usize].is_none()).collect();
        let is_crumbs = missing.len() == 2 && spare.iter().all(|at| symbol(at) == b'.');
        if spare.len() <= missing.len()
            && !is_crumbs
            && spare.iter().all(|at| symbol(at) != UNKNOWN)
        {
            spare.sort_by_key(|at| {
                (!b"P@MRI".contains(&symbol(at)), char::from(symbol(at)).to_digit(10).unwrap_or(10))
            });
            odd = odd.without(spare.iter().map(symbol).collect());
            ends.extend(missing.into_iter().zip(spare));
        }
        Ok(Self { ends, odd })
    }

    /// The ends, given a way from a place on the sheet to a cell or to what is wrong with it.
    pub fn ends(
        &self,
        sheet: &Sheet,
        request: Request,
        cell: impl Fn(Place) -> Result<Place, &'static str>,
    ) -> Result<Vec<End>, InputError> {
        let counted = self.ends.iter().filter(|(kind, _)| request.leaves_open(*kind));
        let marked = counted.map(|&(kind, at)| {
            let marker = Some(Place::new(sheet.skipped + at.row, at.column));
            let end = End { kind, place: at, marker };
            cell(at).map(|place| End { place, ..end }).map_err(|fault| end.error(fault))
        });
        Ok(request.with(marked.collect::<Result<_, _>>()?))
    }
}

/// The error for a symbol whose meaning the drawing does not settle.
pub(super) fn stray(sheet: &Sheet, at: Place) -> InputError {
    let cause = match sheet.original(at) {
        '\t' => "a tab inside a drawing has no fixed width; use spaces".into(),
        it if it == ',' || sheet.at(at) == UNKNOWN => {
            format!("{it:?} has no meaning in a maze")
        }
        it => {
            format!("{it:?} could be wall or floor; give `legend=wall={it}` or `legend=floor={it}`")
        }
    };
    sheet.error(at, cause)
}
