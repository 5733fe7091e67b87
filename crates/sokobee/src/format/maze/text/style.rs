//! Telling a drawing's style, and a maze from a Sokoban level, by the symbols that it uses.

use super::alphabet::Alphabet;
use super::symbols::*;
use super::{InputError, Legend, Request, Sheet, locate, sheet::SAMPLE, table::tidy};

/// The fewest lines that a drawing needs to be known by its walls alone.
const FEWEST_LINES: usize = 3;
/// A smaller drawing with Sokoban's pieces is a faulty level, even if it can be read as a maze.
const FEWEST_CELLS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    Block,
    Wall,
    Underscores,
    Hex,
    Honeycomb,
}

/// How often each symbol occurs in the first lines, leaving out indentation.
pub(super) struct Census {
    pub counts: [usize; 128],
    /// Whether blanks do more than part the symbols.
    pub has_blank_cells: bool,
}

impl Census {
    pub fn of<'a>(lines: impl Iterator<Item = &'a [u8]>) -> Self {
        let (mut counts, mut counted, mut pairs) = ([0; 128], 0, [false; 3]);
        for (row, line) in lines.map(<[u8]>::trim_ascii_start).enumerate() {
            if counted >= SAMPLE / 2 && row >= FEWEST_LINES {
                break;
            }
            let line = &line[..line.len().min(SAMPLE)];
            line.iter().for_each(|&symbol| counts[usize::from(symbol)] += 1);
            let blanks = |pair: &[u8]| usize::from(pair[0] == b' ') + usize::from(pair[1] == b' ');
            line.windows(2).take(256).for_each(|pair| pairs[blanks(pair)] = true);
            counted += line.len();
        }
        Self { counts, has_blank_cells: pairs[2] || pairs[0] && counts[usize::from(b' ')] > 0 }
    }

    pub fn count(&self, symbols: Symbols) -> usize {
        symbols.iter().map(|symbol| self.counts[usize::from(symbol)]).sum()
    }

    pub fn has(&self, symbols: Symbols) -> bool {
        self.count(symbols) > 0
    }

    /// The style of most of the strokes, so that a stray one is reported in its place.
    pub fn style(&self) -> Result<Style, InputError> {
        let [dashes, bars, posts, slashes, underscores] =
            [DASHES, BARS, POSTS, SLASHES, UNDERSCORE].map(|symbols| self.count(symbols));
        let blocks = LINES.and(BLANK).and(TRACES).and(MARKERS).and(ROUND_POSTS).complement();
        Ok(match () {
            _ if self.count(blocks) > dashes + bars + slashes + underscores => Style::Block,
            _ if slashes > bars && underscores > dashes + bars => Style::Hex,
            _ if slashes > bars && dashes > bars && posts > 0 => Style::Honeycomb,
            _ if slashes > dashes + underscores + self.count(blocks) => {
                return Err(InputError::new("a maze of slanted or pointed cells is not read"));
            }
            _ if underscores > dashes && bars > 0 => Style::Underscores,
            _ if dashes > 0 && bars > 0 || self.has(BOX_LINES) => Style::Wall,
            _ => Style::Block,
        })
    }
}

/// Whether `text`, a whole file or its first 64 KiB, looks like a maze and not a Sokoban level.
/// A maze that is faulty, or in a style that cannot be read, counts: reading it names the cause.
pub fn recognise(text: &str) -> bool {
    let text = &text[..text.floor_char_boundary(SAMPLE)];
    let is_vast = text.len() > SAMPLE / 2;
    // A row that the sample cuts short is no fault of a table.
    let rows = text.rfind(['\n', ']']).filter(|&end| is_vast && end > SAMPLE / 2);
    let Ok(tidied) = tidy(&text[..rows.map_or(text.len(), |end| end + 1)]) else { return true };
    let sheet = Sheet::new(tidied.as_deref().unwrap_or(text), &Legend::default());
    let runs = locate::runs(&sheet);
    // No level of Sokoban is so large that a sample of it shows no box.
    let is_vast = is_vast && runs.len() == 1 && runs[0].end + 1 >= sheet.height();
    let drawn = runs.iter().filter(|run| is_vast || run.len() > 1).flat_map(Clone::clone);
    let census = Census::of(drawn.map(|row| sheet.line(row)));
    let is_tall = is_vast || runs.iter().any(|run| run.len() >= FEWEST_LINES);
    let Alphabet { wall, floor, .. } = Alphabet::of(&sheet, &census);
    let bulk = Symbols::of(&[wall, floor, b' ']);
    let has = |symbols: &[u8]| census.has(Symbols::of(symbols).without(bulk));
    // A board with its rows joined by bars takes a single line.
    let has_boxes =
        wall != b'$' && sheet.lines().any(|it| it.contains(&b'$') && it.contains(&b'#'));
    let is_marked = has(b"Ss") && has(b"TEGteg") && !has(b"B") || has(b"A") && has(b"B");
    let has_pieces = b"#X+".contains(&wall) && (has(b"@$&+*.pPbBOX") || floor == b'.' && has(b"_"));
    let reads = || super::read(text.into(), Request { from: None, to: None }, &Legend::default());
    match census.style() {
        Ok(Style::Block) if has_boxes || has_pieces && !is_marked && !is_vast => {
            reads().is_ok_and(|(it, _)| {
                it.rows() * it.columns() >= FEWEST_CELLS || !has_boxes && !has(b"@$&+pPbB")
            })
        }
        Ok(Style::Block) => {
            let (walls, all) =
                (census.counts[usize::from(wall)], census.counts.iter().sum::<usize>());
            is_marked
                || is_tall
                    && walls > 4
                    && (walls < all || wall == b'#')
                    && 4 * census.count(bulk) >= 3 * all
        }
        _ => !has_boxes && (is_tall || census.has(BOX_LINES)),
    }
}
