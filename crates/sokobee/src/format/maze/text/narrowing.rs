//! [`narrow`] for a whole text at once. It has no branch on a character's length, since walls of
//! three bytes and spaces of one follow each other at random.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};
use fearless_simd_macros::simd;

use super::symbols::{UNKNOWN, narrow};
use crate::format::maze::bitmap::low_bits;

/// The first bytes in UTF-8 of the characters outside ASCII that `narrow` knows: U+0080 to U+00BF,
/// and U+2000 to U+2FFF.
const LATIN: u8 = 0xc2;
const SYMBOL: u8 = 0xe2;
/// The bits that tell a byte after the first, and the value that they then have.
const KIND: u8 = 0xc0;
const CONTINUATION: u8 = 0x80;

/// `narrow` by page and last byte. A `SYMBOL` has the page of its second byte, without its `KIND`.
static NARROWED: [[u8; 256]; PAGES] = {
    let mut table = [[UNKNOWN; 256]; PAGES];
    let mut code = 0;
    while code < 0x3000 {
        let symbol = narrow(char::from_u32(code as u32).unwrap());
        match code {
            ..0xc0 => table[SHORT_PAGE as usize][code] = symbol,
            0x2000.. => table[code / 64 % 64][CONTINUATION as usize + code % 64] = symbol,
            _ => {}
        }
        code += 1;
    }
    table
};
const PAGES: usize = 128;
/// The page of ASCII and `LATIN`, whose last byte is their code point.
const SHORT_PAGE: u8 = 64;

/// One symbol for each character.
pub(super) fn narrow_all(text: &str) -> Vec<u8> {
    dispatch!(Level::new(), simd => narrow_blocks(simd, text.as_bytes()))
}

#[simd]
fn narrow_blocks<S: Simd>(simd: S, bytes: &[u8]) -> Vec<u8> {
    let mut symbols = vec![0; bytes.len()];
    let mut done = 0;
    for start in (0..bytes.len()).step_by(64) {
        // A character that starts in this block may end in the next.
        let block: [u8; 66] = padded(bytes, start);
        let first = u8x64::from_slice(simd, &block[..64]);
        let second = u8x64::from_slice(simd, &block[1..65]);
        let third = u8x64::from_slice(simd, &block[2..]);
        let is_symbol = first.simd_eq(SYMBOL);
        let pages: [u8; 64] =
            is_symbol.select(second & !KIND, u8x64::splat(simd, SHORT_PAGE)).into();
        // Any other first byte stays, and finds nothing on its page.
        let lasts: [u8; 64] =
            is_symbol.select(third, first.simd_eq(LATIN).select(second, first)).into();
        let continues = (first & KIND).simd_eq(CONTINUATION).to_bitmask();
        let mut firsts = !continues & low_bits(bytes.len() - start);
        let count = firsts.count_ones() as usize;
        for symbol in &mut symbols[done..done + count] {
            let at = firsts.trailing_zeros() as usize % 64;
            firsts &= firsts - 1;
            *symbol = NARROWED[usize::from(pages[at]) % PAGES][usize::from(lasts[at])];
        }
        done += count;
    }
    symbols.truncate(done);
    symbols
}

/// The `N` bytes from `start` on, with zeros past the end.
#[inline(always)]
pub(super) fn padded<const N: usize>(bytes: &[u8], start: usize) -> [u8; N] {
    let rest = &bytes[start..];
    rest.first_chunk().copied().unwrap_or_else(|| {
        let mut chunk = [0; N];
        chunk[..rest.len()].copy_from_slice(rest);
        chunk
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_agrees_with_the_plain_function() {
        let text: String = ('\0'..='\u{10fff}').collect();
        assert!(narrow_all(&text).into_iter().eq(text.chars().map(narrow)));
    }
}
