//! The evenly spaced lines and columns on which a drawing has its walls.

use crate::format::maze::bitmap::Bitmap;

/// Evenly spaced lines of wall along one direction of the sheet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ruling {
    pub first: usize,
    pub pitch: usize,
    /// The number of rooms between the first line and the last.
    pub rooms: usize,
}

impl Ruling {
    /// The widest spacing that meets all of the rising `positions`, if there are two.
    pub fn through(positions: impl IntoIterator<Item = usize>) -> Option<Self> {
        let mut positions = positions.into_iter();
        let first = positions.next()?;
        let (pitch, last) =
            positions.fold((0, first), |(pitch, _), at| (gcd(at - first, pitch), at));
        Some(Self { first, pitch, rooms: (last - first).checked_div(pitch)? })
    }

    /// The position of a line; out of range before the sheet starts.
    #[inline]
    pub fn line(&self, index: isize) -> usize {
        self.first.wrapping_add_signed(index * self.pitch as isize)
    }

    pub fn last(&self) -> usize {
        self.first + self.rooms * self.pitch
    }

    pub fn middle(&self, index: isize) -> usize {
        self.line(index).wrapping_add(self.pitch / 2)
    }

    pub fn is_line(&self, position: usize) -> bool {
        position.abs_diff(self.first).is_multiple_of(self.pitch)
    }

    /// The room that holds a position, or the two on either side of it.
    pub fn rooms_at(&self, position: usize) -> std::ops::RangeInclusive<isize> {
        let room = (position as isize - self.first as isize).div_euclid(self.pitch as isize);
        room - isize::from(self.is_line(position))..=room
    }

    /// The columns of the lines, and those between lines whose right-hand neighbour is too.
    pub fn stencils(&self, columns: usize) -> [Vec<u64>; 2] {
        [
            Bitmap::stencil(columns, |at| self.is_line(at)),
            Bitmap::stencil(columns, |at| !self.is_line(at) && !self.is_line(at + 1)),
        ]
    }
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
