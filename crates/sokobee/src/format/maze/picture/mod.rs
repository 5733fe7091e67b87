//! PNG and JPEG pictures: each pixel is a cell, and the light ones are open.

mod decode;
mod dots;
mod samples;
mod tones;

use super::ends::Request;
use super::field;
use crate::format::InputError;
use crate::puzzle::Maze;
use decode::{Codec, Decoder};
use tones::Tones;

/// A picture as it was read. Each cell of its maze is one pixel, so a route's places are pixels.
#[derive(Clone, Debug)]
pub struct Picture {
    encoded: Vec<u8>,
    width: usize,
    height: usize,
}

/// Whether a file that starts with `head` is a picture, even of a kind that cannot be read.
pub fn is_picture(head: &[u8]) -> bool {
    Codec::of(head).is_some()
}

pub(super) fn read(encoded: Vec<u8>, request: Request) -> Result<(Maze, Picture), InputError> {
    let mut tones = Tones::read(Decoder::open(&encoded)?)?;
    let marked = dots::find(&mut tones);
    let open = tones.light;
    let picture = Picture { encoded, width: open.columns, height: open.rows };
    Ok((field::read(open, None, &request.with(marked))?, picture))
}

impl Picture {
    /// The most pixels that a picture may have.
    pub const MAX_PIXELS: usize = 25_000 * 25_000;
    /// The most pixels along either side.
    pub const MAX_SIDE: usize = 100_000;

    /// The width in pixels.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The file's bytes.
    pub fn encoded(&self) -> &[u8] {
        &self.encoded
    }

    /// `image/png` or `image/jpeg`.
    pub fn media_type(&self) -> &'static str {
        if Codec::of(&self.encoded) == Some(Codec::Png) { "image/png" } else { "image/jpeg" }
    }

    /// Decodes the picture again, laid on white: three bytes a pixel, row by row.
    pub fn rgb(&self) -> Result<Vec<u8>, InputError> {
        let decoder = Decoder::open(&self.encoded)?;
        let samples = decoder.samples.clone();
        let mut pixels = vec![[0; 3]; self.width * self.height];
        let mut colours = vec![[0; 3]; self.width];
        decoder.strips(|strip| {
            samples.convert(strip.bytes, &mut colours[..strip.count], |colour| colour);
            let row = &mut pixels[strip.row * self.width..][strip.first..self.width];
            row.iter_mut().step_by(strip.step).zip(&colours).for_each(|(to, from)| *to = *from);
        })?;
        Ok(pixels.into_flattened())
    }
}
