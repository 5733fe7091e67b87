//! Rows of pixels from a PNG or JPEG file, one at a time and as the file stores them.

use std::fmt::Display;
use std::io::Cursor;

use png::{BitDepth, ColorType, Transformations};
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_jpeg::{JpegDecoder, ScanlineReadStatus};

use super::Picture;
use super::samples::{Samples, on_white};
use crate::format::InputError;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Codec {
    Png,
    Jpeg,
    Unread(&'static str),
}

impl Codec {
    pub fn of(head: &[u8]) -> Option<Codec> {
        Some(match head {
            [0x89, b'P', b'N', b'G', ..] => Codec::Png,
            [0xff, 0xd8, 0xff, ..] => Codec::Jpeg,
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Codec::Unread("GIF"),
            [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => Codec::Unread("BMP"),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => {
                Codec::Unread("WebP")
            }
            [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => Codec::Unread("TIFF"),
            _ => return None,
        })
    }
}

/// The pixels of a row from column `first` on, `step` apart.
pub(super) struct Strip<'a> {
    pub row: usize,
    pub first: usize,
    pub step: usize,
    pub count: usize,
    pub bytes: &'a [u8],
}

/// A picture whose header has been read and whose size is within the limits.
pub(super) struct Decoder<'a> {
    pub width: usize,
    pub height: usize,
    pub samples: Samples,
    source: Source<'a>,
}

enum Source<'a> {
    Png(Box<png::Reader<Cursor<&'a [u8]>>>),
    Jpeg(Box<JpegDecoder<ZCursor<&'a [u8]>>>),
}

/// Each block of 8 × 8 samples takes at least a bit, and a sample may stand for two pixels.
const MOST_JPEG_PIXELS_PER_BYTE: usize = 8 * 64 * 2;

/// The first row, row step, first column and column step of each pass over a PNG.
const ONE_PASS: [[usize; 4]; 1] = [[0, 1, 0, 1]];
const INTERLACED_PASSES: [[usize; 4]; 7] = [
    [0, 8, 0, 8],
    [0, 8, 4, 8],
    [4, 8, 0, 4],
    [0, 4, 2, 4],
    [2, 4, 0, 2],
    [0, 2, 1, 2],
    [1, 2, 0, 1],
];

impl<'a> Decoder<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, InputError> {
        match Codec::of(bytes) {
            Some(Codec::Png) => Self::open_png(bytes),
            Some(Codec::Jpeg) => Self::open_jpeg(bytes),
            Some(Codec::Unread(name)) => {
                Err(InputError::new(format!("{name} pictures are not read; save it as a PNG")))
            }
            None => Err(InputError::new("this is neither a PNG nor a JPEG picture")),
        }
    }

    fn open_png(bytes: &'a [u8]) -> Result<Self, InputError> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let header = decoder.read_header_info().map_err(damaged)?;
        let (width, height) = (header.width as usize, header.height as usize);
        check_size(width, height)?;
        let is_indexed = header.color_type.samples() == 1 && header.bit_depth != BitDepth::Sixteen;
        if !is_indexed {
            decoder.set_transformations(Transformations::normalize_to_color8());
        }
        let reader = decoder.read_info().map_err(damaged)?;
        let samples = match is_indexed {
            true => indexed(reader.info())?,
            false => Samples::Direct { channels: reader.output_color_type().0.samples() },
        };
        Ok(Self { width, height, samples, source: Source::Png(Box::new(reader)) })
    }

    fn open_jpeg(bytes: &'a [u8]) -> Result<Self, InputError> {
        // A lenient decoder paints over damage, which would make or break walls.
        let options = DecoderOptions::default().set_strict_mode(true);
        let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
        let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
        decoder.decode_headers().map_err(damaged)?;
        let ((width, height), colours) =
            decoder.dimensions().zip(decoder.output_colorspace()).ok_or_else(cut_short)?;
        check_size(width, height)?;
        // The decoder may take memory for the whole picture before it finds the data missing.
        if width * height / MOST_JPEG_PIXELS_PER_BYTE > bytes.len() {
            return Err(cut_short());
        }
        let samples = Samples::Direct { channels: colours.num_components() };
        Ok(Self { width, height, samples, source: Source::Jpeg(Box::new(decoder)) })
    }

    /// Shows `visit` every pixel once.
    pub fn strips(self, mut visit: impl FnMut(Strip)) -> Result<(), InputError> {
        let Self { width, height, .. } = self;
        match self.source {
            Source::Png(mut reader) => {
                let passes =
                    if reader.info().interlaced { &INTERLACED_PASSES[..] } else { &ONE_PASS };
                for &[top, down, first, step] in passes.iter().filter(|pass| pass[2] < width) {
                    let count = (width - first).div_ceil(step);
                    for row in (top..height).step_by(down) {
                        let bytes =
                            reader.next_row().map_err(damaged)?.ok_or_else(cut_short)?.data();
                        visit(Strip { row, first, step, count, bytes });
                    }
                }
                // Asking for one row more checks the last checksum.
                reader.next_row().map_err(damaged)?;
            }
            Source::Jpeg(mut decoder) => {
                let mut lines = decoder.scanline_output();
                lines.start().map_err(damaged)?;
                let length = lines.output_row_bytes().ok_or_else(cut_short)?;
                let mut bytes = vec![0; length];
                for row in 0..height {
                    let status = lines.read_scanlines(&mut bytes, length).map_err(damaged)?;
                    if status != (ScanlineReadStatus::RowsProcessed { rows: 1 }) {
                        return Err(cut_short());
                    }
                    visit(Strip { row, first: 0, step: 1, count: width, bytes: &bytes });
                }
            }
        }
        Ok(())
    }
}

fn indexed(info: &png::Info) -> Result<Samples, InputError> {
    let depth = info.bit_depth as usize;
    let transparency = info.trns.as_deref().unwrap_or_default();
    let mut palette = Box::new([[0; 3]; 256]);
    if info.color_type == ColorType::Indexed {
        let colours = info.palette.as_deref().ok_or_else(|| damaged("it has no palette"))?;
        for (index, (entry, &colour)) in palette.iter_mut().zip(colours.as_chunks().0).enumerate() {
            *entry = on_white(colour, transparency.get(index).copied().unwrap_or(u8::MAX));
        }
    } else {
        let white = (1 << depth) - 1;
        for level in 0..=white {
            let is_clear = transparency.last() == Some(&(level as u8));
            palette[level] = [if is_clear { u8::MAX } else { (level * 255 / white) as u8 }; 3];
        }
    }
    Ok(Samples::Indexed { depth, palette })
}

fn check_size(width: usize, height: usize) -> Result<(), InputError> {
    let (side, pixels) = (Picture::MAX_SIDE, Picture::MAX_PIXELS);
    if width.max(height) <= side && width.saturating_mul(height) <= pixels {
        return Ok(());
    }
    let square = pixels.isqrt();
    Err(InputError::new(format!(
        "the picture is too large at {width} × {height} pixels: \
         the limit is an area of {square} × {square}, and {side} along a side"
    )))
}

fn damaged(cause: impl Display) -> InputError {
    let cause: String = cause.to_string().chars().filter(|symbol| !symbol.is_control()).collect();
    InputError::new(format!("the picture is damaged: {cause}"))
}

fn cut_short() -> InputError {
    damaged("it ends too early")
}
