//! The alphabet of text mazes. Every character is narrowed to one byte below 128, so that a
//! column is an offset and a vector instruction can classify it.

/// Stands for a character that no maze uses.
pub(super) const UNKNOWN: u8 = 0x7f;

// A box-drawing character narrows to `LINE` plus its arms. These bytes are free, since control
// characters narrow to `UNKNOWN`.
const LINE: u8 = 0x10;
pub(super) const LEFT: u8 = 1;
pub(super) const RIGHT: u8 = 2;
pub(super) const UP: u8 = 4;
pub(super) const DOWN: u8 = 8;

/// A set of narrowed symbols.
#[derive(Clone, Copy, Debug)]
pub(super) struct Symbols(u128);

pub(super) const BLANK: Symbols = Symbols::of(b" ");
pub(super) const DOT: Symbols = Symbols::of(b".");
pub(super) const STARTS: Symbols = Symbols::of(b"SAs");
pub(super) const GOALS: Symbols = Symbols::of(b"TEGBteg");
pub(super) const MARKERS: Symbols = STARTS.and(GOALS);
/// Floor, or what is left of an earlier solution.
pub(super) const TRACES: Symbols = Symbols::of(b".*xo^v<>");
pub(super) const BOX_LINES: Symbols = Symbols::with_arm(LEFT | RIGHT | UP | DOWN);
pub(super) const DASHES: Symbols = Symbols::of(&[b'-', b'=', LINE | LEFT | RIGHT]);
pub(super) const BARS: Symbols = Symbols::of(&[b'|', LINE | UP | DOWN]);
/// Posts that are told from traces by their place.
pub(super) const ROUND_POSTS: Symbols = Symbols::of(b"oO*.");
/// Posts that can be nothing else.
pub(super) const POSTS: Symbols = Symbols::of(b"+:").and(BOX_LINES.without(DASHES.and(BARS)));
pub(super) const SLASHES: Symbols = Symbols::of(b"/\\");
pub(super) const UNDERSCORE: Symbols = Symbols::of(b"_");
/// What the walls of a block maze may be made of. The first one present is.
pub(super) const BLOCKS: [u8; 4] = *b"#X%*";

impl Symbols {
    pub const fn of(symbols: &[u8]) -> Self {
        match symbols {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first).and(Self::of(rest)),
        }
    }

    /// The box-drawing characters with one of these arms.
    pub const fn with_arm(arms: u8) -> Self {
        let (mut set, mut shape) = (0, 0);
        while shape < 16 {
            set |= ((shape & arms != 0) as u128) << (LINE | shape);
            shape += 1;
        }
        Self(set)
    }

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub const fn complement(self) -> Self {
        Self(!self.0)
    }

    pub fn has(self, symbol: u8) -> bool {
        self.0 >> symbol & 1 != 0
    }

    /// For each low nibble, a bit for every high nibble that makes a member with it.
    pub fn by_nibbles(self) -> [u8; 16] {
        let highs = |low| (0..8).map(|high| u8::from(self.has(high << 4 | low)) << high).sum();
        std::array::from_fn(|low| highs(low as u8))
    }
}

/// The arms of U+2500 to U+257F as hexadecimal digits; 0 for the diagonals.
const ARMS: &[u8; 128] = b"33cc33cc33ccaaaa999966665555eeee\
                           eeeeddddddddbbbbbbbb77777777ffff\
                           ffffffffffff33cc3caaa999666555ee\
                           edddbbb777fffa956000142814283c3c";

pub(super) const fn narrow(symbol: char) -> u8 {
    match symbol {
        ' '..='~' | '\n' | '\r' => symbol as u8,
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '□' | '⬜' => b' ',
        '█' | '▉' | '▊' | '▓' | '▒' | '■' | '◼' | '⬛' => b'#',
        '·' | '∙' | '⋅' | '░' => b'.',
        '•' | '●' | '○' | '◦' | '←'..='↓' => b'o',
        '¦' => b'|',
        '–' | '—' => b'-',
        '╱' => b'/',
        '╲' => b'\\',
        '─'..='╿' => match (ARMS[symbol as usize - '─' as usize] as char).to_digit(16) {
            Some(arms @ 1..) => LINE | arms as u8,
            _ => UNKNOWN,
        },
        _ => UNKNOWN,
    }
}

/// The low six bits of each of the two bytes after a character's first.
const TAILS: usize = 1 << 12;
/// The first bytes in UTF-8 of the characters outside ASCII that `narrow` knows.
const LATIN: u8 = 0xc2;
const SYMBOL: u8 = 0xe2;

/// `narrow` for each first byte alone, then for each tail after `LATIN` and after `SYMBOL`.
static NARROWED: [u8; 3 * TAILS] = {
    let mut table = [UNKNOWN; 3 * TAILS];
    let mut tail = 0;
    while tail < TAILS {
        let codes = [tail, 0x80 | tail >> 6, 0x2000 | tail];
        let mut part = if tail < 0x80 { 0 } else { 1 };
        while part < codes.len() {
            table[part * TAILS + tail] = narrow(char::from_u32(codes[part] as u32).unwrap());
            part += 1;
        }
        tail += 1;
    }
    table
};

/// For each first byte, where its part of `NARROWED` starts and which bits of the tail count.
static PARTS: [(u16, u16); 256] = {
    let mut parts = [(0, 0); 256];
    let mut first = 0;
    while first < parts.len() {
        parts[first].0 = first as u16;
        first += 1;
    }
    parts[LATIN as usize] = (TAILS as u16, TAILS as u16 - 1);
    parts[SYMBOL as usize] = (2 * TAILS as u16, TAILS as u16 - 1);
    parts
};

/// `narrow` for the character that these bytes start. It has no branch, since walls of three
/// bytes and spaces of one follow each other at random.
#[inline(always)]
pub(super) fn narrow_utf8([first, second, third]: [u8; 3]) -> u8 {
    let (start, mask) = PARTS[usize::from(first)];
    let tail = u16::from(second & 0x3f) << 6 | u16::from(third & 0x3f);
    NARROWED[usize::from(start + (tail & mask))]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_agree_with_the_plain_function() {
        for symbol in '\0'..='\u{10fff}' {
            let mut bytes = [b'#'; 4];
            symbol.encode_utf8(&mut bytes);
            assert_eq!(narrow_utf8([bytes[0], bytes[1], bytes[2]]), narrow(symbol), "{symbol:?}");
        }
    }

    #[test]
    fn every_weight_of_line_has_the_same_arms() {
        for other in ["━┃┏┓┗┛┣┫┳┻╋╸╹╺╻", "═║╔╗╚╝╠╣╦╩╬", "╌╎╭╮╰╯╞╢╤╨╪"]
        {
            for (light, other) in "─│┌┐└┘├┤┬┴┼╴╵╶╷".chars().zip(other.chars())
            {
                assert_eq!(narrow(light), narrow(other), "{other}");
            }
        }
        assert_eq!(narrow('├'), LINE | UP | DOWN | RIGHT);
    }
}
