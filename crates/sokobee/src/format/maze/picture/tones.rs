//! Sorting pixels into light and dark, and noting the red and green ones, as they are decoded.

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::decode::{Decoder, Strip};
use super::samples::{Rgb, Samples};
use crate::format::InputError;
use crate::format::maze::bitmap::Bitmap;
use crate::grid::Place;

const LIGHT: u8 = 1;
const GREEN: u8 = 2;
const RED: u8 = 4;

/// The lightest grey that is still a wall.
const MID_GREY: u16 = 128;
/// How far one channel must stand above both others for a pixel to have its colour.
const TINT: u8 = 96;

pub(super) struct Tones {
    pub light: Bitmap,
    /// The green pixels and the red ones, if there are any.
    pub tinted: [Option<Bitmap>; 2],
}

#[inline]
fn tone([red, green, blue]: Rgb) -> u8 {
    // The weights of ITU-R BT.601, in 256ths.
    let luma = (77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue)) >> 8;
    u8::from(luma > MID_GREY) * LIGHT
        + u8::from(green.saturating_sub(red.max(blue)) >= TINT) * GREEN
        + u8::from(red.saturating_sub(green.max(blue)) >= TINT) * RED
}

#[simd]
fn sort<S: Simd>(_: S, samples: &Samples, bytes: &[u8], tones: &mut [u8]) {
    samples.convert(bytes, tones, tone);
}

impl Tones {
    pub fn read(decoder: Decoder) -> Result<Self, InputError> {
        let (rows, columns) = (decoder.height, decoder.width);
        let mut tones = Self { light: Bitmap::new(rows, columns), tinted: [None, None] };
        let samples = decoder.samples.clone();
        // With two colours there is none to spare for markers, and the bits are used as they are.
        let two_colours = match &samples {
            Samples::Indexed { depth: 1, palette } => {
                Some([0, 1].map(|index| u64::from(tone(palette[index]) & LIGHT).wrapping_neg()))
            }
            _ => None,
        };
        let (level, mut buffer) = (Level::new(), vec![0; columns]);
        decoder.strips(|strip| match two_colours {
            Some([zero, one]) if strip.step == 1 => {
                let bits = words(strip.bytes).map(|word| word.swap_bytes().reverse_bits());
                tones.light.fill_row(strip.row, bits.map(|bits| bits & one | !bits & zero));
            }
            _ => {
                let row = &mut buffer[..strip.count];
                dispatch!(level, simd => sort(simd, &samples, strip.bytes, row));
                record(&mut tones.light, &strip, row, LIGHT);
                let present = row.iter().fold(0, |all, tone| all | tone);
                for (plane, tint) in tones.tinted.iter_mut().zip([GREEN, RED]) {
                    if present & tint != 0 && two_colours.is_none() {
                        let plane = plane.get_or_insert_with(|| Bitmap::new(rows, columns));
                        record(plane, &strip, row, tint);
                    }
                }
            }
        })?;
        Ok(tones)
    }
}

/// Bytes as little-endian words, the last one padded with zeros.
#[inline]
fn words(bytes: &[u8]) -> impl Iterator<Item = u64> + '_ {
    let (whole, rest) = bytes.as_chunks();
    let last = rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
    whole.iter().map(|&eight| u64::from_le_bytes(eight)).chain((!rest.is_empty()).then_some(last))
}

/// Sets the strip's pixels whose tone has `flag`.
fn record(plane: &mut Bitmap, strip: &Strip, tones: &[u8], flag: u8) {
    const LOWEST_BITS: u64 = 0x0101_0101_0101_0101;
    /// Multiplying by this gathers the lowest bit of each byte in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    if strip.step == 1 {
        let byte = |eight: u64| (eight >> flag.ilog2() & LOWEST_BITS).wrapping_mul(GATHER) >> 56;
        let word =
            |chunk| words(chunk).enumerate().map(|(at, eight)| byte(eight) << (8 * at)).sum();
        plane.fill_row(strip.row, tones.chunks(64).map(word));
    } else {
        for (index, _) in tones.iter().enumerate().filter(|(_, tone)| *tone & flag != 0) {
            plane.set(Place::new(strip.row, strip.first + index * strip.step));
        }
    }
}
