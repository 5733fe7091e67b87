//! A green dot for the start and red dots for the goals.

use super::tones::Tones;
use crate::format::maze::bitmap::{Bitmap, clusters};
use crate::format::maze::ends::{End, Kind};
use crate::grid::Place;

/// A colour that covers more pixels than this, or more than one in `LARGEST_SHARE`, is paint.
const MOST_PIXELS: usize = 1 << 18;
const LARGEST_SHARE: usize = 8;
/// A patch this many times smaller than the largest is compression noise.
const SPECK: usize = 8;
/// A dot fills at least one part in this many of the square round it; a line does not.
const LEAST_FILL: usize = 4;

/// Opens the dots, since pure red is dark. They mark the ends only if both colours are there.
pub(super) fn find(tones: &mut Tones) -> Vec<End> {
    let mut ends = Vec::new();
    let mut colours_found = 0;
    for (plane, kind) in tones.tinted.iter_mut().zip([Kind::Start, Kind::Goal]) {
        let Some(plane) = plane.take() else { continue };
        if let Some(centres) = dots(&plane) {
            plane.places().for_each(|place| tones.light.set(place));
            ends.extend(centres.into_iter().map(|place| End::unmarked(kind, place)));
            colours_found += 1;
        }
    }
    if colours_found == tones.tinted.len() { ends } else { Vec::new() }
}

/// The centres of a colour's patches, if all of them are dots.
fn dots(plane: &Bitmap) -> Option<Vec<Place>> {
    let most = MOST_PIXELS.min(plane.rows * plane.columns / LARGEST_SHARE);
    if plane.places().nth(most).is_some() {
        return None;
    }
    let patches = clusters(plane.places().collect());
    let largest = patches.iter().map(Vec::len).max()?;
    patches
        .iter()
        .filter(|patch| patch.len() * SPECK >= largest)
        .map(|patch| centre(patch))
        .collect()
}

/// The pixel in the middle of a patch, if the patch is compact.
fn centre(patch: &[Place]) -> Option<Place> {
    let (top, bottom) = (patch.first()?.row, patch.last()?.row);
    let columns = patch.iter().map(|place| place.column);
    let (left, right) = (columns.clone().min()?, columns.max()?);
    let side = (bottom - top).max(right - left) + 1;
    let off_centre = |place: &Place| {
        place.row.abs_diff(top.midpoint(bottom)) + place.column.abs_diff(left.midpoint(right))
    };
    patch.iter().copied().min_by_key(off_centre).filter(|_| side * side <= patch.len() * LEAST_FILL)
}
