//! Writing a route into the user's own text.

use super::frame::Frame;
use super::sheet::{Sheet, is_wide};
use super::symbols::{DOWN, LEFT, LINES, RIGHT, ROUND_POSTS, Symbols, UP, narrow};
use super::{Plan, Text};
use crate::format::Legend;
use crate::grid::Place;
use crate::puzzle::Route;

/// What a character of a marked drawing stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A wall or a post.
    Wall,
    /// Open space off the route.
    Floor,
    /// A step of the route.
    Route,
    /// The start.
    Start,
    /// A goal.
    Goal,
}

/// One character of a marked drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    /// What to print: never a control character, and plain enough to read without colour.
    pub symbol: char,
    /// What it stands for.
    pub role: Role,
}

const SPACE: Glyph = Glyph { symbol: ' ', role: Role::Floor };

impl Text {
    pub(in crate::format::maze) fn size(&self) -> (usize, usize) {
        let [down, across] = self.plan.stretch();
        ((self.lines.len() - 1) * down + 1, (self.width - 1) * across + 1)
    }

    pub(in crate::format::maze) fn marked(&self, route: Option<&Route>) -> Vec<Vec<Glyph>> {
        let mut lines = self.cleaned();
        let mut write = |at: Place, symbol, role| {
            let Some(line) = lines.get_mut(at.row) else { return };
            line.resize(line.len().max(at.column + 1), SPACE);
            line[at.column] = Glyph { symbol, role };
        };
        let mark = if matches!(self.plan, Plan::Block(blocks) if blocks.walls.has(b'*') || blocks.floor == b'*')
        {
            'o'
        } else {
            '*'
        };
        let mut previous: Option<Place> = None;
        for at in route.into_iter().flat_map(Route::places).map(|cell| self.plan.spot(cell)) {
            write(at, mark, Role::Route);
            if let (Plan::Wall(_), Some(from)) = (self.plan, previous.replace(at)) {
                // Rounding up meets the wall's line when rooms have no middle character.
                let door = Place::new(
                    (from.row + at.row).div_ceil(2),
                    (from.column + at.column).div_ceil(2),
                );
                write(door, mark, Role::Route);
            }
        }
        self.goals
            .iter()
            .for_each(|&goal| write(self.plan.spot(goal), self.goal_letter, Role::Goal));
        write(self.plan.spot(self.start), 'S', Role::Start);
        lines
    }

    /// The drawing without its markers and earlier solutions, and with room for a route.
    fn cleaned(&self) -> Vec<Vec<Glyph>> {
        let mut sheet = Sheet::new(&self.text, &Legend::default());
        sheet.keep(self.lines.clone());
        let glyphs = |(row, line): (usize, &str)| {
            let symbols = line.trim_end().chars().enumerate();
            symbols
                .map(|(column, symbol)| self.plan.glyph(&sheet, Place::new(row, column), symbol))
                .collect()
        };
        let mut lines: Vec<Vec<Glyph>> = sheet.originals().enumerate().map(glyphs).collect();
        let [down, across] = self.plan.stretch();
        if across > 1 {
            let widen = |line: &[Glyph]| interleave(line, |&a, &b| joint(a, b, [RIGHT, LEFT], '─'));
            lines = lines.iter().map(|line| widen(line)).collect();
        }
        if down > 1 {
            lines = interleave(&lines, |above, below| {
                above.iter().zip(below).map(|(&a, &b)| joint(a, b, [DOWN, UP], '│')).collect()
            });
        }
        lines
    }
}

fn interleave<T: Clone>(items: &[T], between: impl Fn(&T, &T) -> T) -> Vec<T> {
    let rest = items.windows(2).flat_map(|pair| [between(&pair[0], &pair[1]), pair[1].clone()]);
    items.first().cloned().into_iter().chain(rest).collect()
}

/// What goes between two characters that are moved apart: a line, if their arms met.
fn joint(first: Glyph, second: Glyph, arms: [u8; 2], symbol: char) -> Glyph {
    let reaches = |glyph: Glyph, arm| Symbols::with_arm(arm).has(narrow(glyph.symbol, &[]));
    let is_joined = reaches(first, arms[0]) && reaches(second, arms[1]);
    if is_joined { Glyph { symbol, role: Role::Wall } } else { SPACE }
}

impl Plan {
    /// How many times taller and wider the drawing must be to have a character in each room.
    fn stretch(&self) -> [usize; 2] {
        match self {
            Plan::Wall(Frame { rows, columns }) => {
                [rows, columns].map(|ruling| if ruling.pitch == 1 { 2 } else { 1 })
            }
            _ => [1, 1],
        }
    }

    /// The character of the stretched drawing that stands for a cell.
    fn spot(&self, cell: Place) -> Place {
        let (row, column) = (cell.row as isize, cell.column as isize);
        let [down, across] = self.stretch();
        match self {
            Plan::Block(blocks) => {
                Place::new(blocks.top + cell.row, blocks.left + cell.column * blocks.width)
            }
            Plan::Wall(Frame { rows, columns }) => Place::new(
                rows.middle(row) * down + down / 2,
                columns.middle(column) * across + across / 2,
            ),
            Plan::Hex(comb) => Place::new(comb.line((row, column)), comb.columns.middle(column)),
        }
    }

    fn glyph(&self, sheet: &Sheet, at: Place, symbol: char) -> Glyph {
        let narrowed = sheet.get(at.row, at.column);
        let (walls, floor) = match self {
            Plan::Block(blocks) => (blocks.walls, sheet.widen(blocks.floor)),
            Plan::Wall(it) if it.rows.is_line(at.row) && it.columns.is_line(at.column) => {
                (LINES.and(ROUND_POSTS), ' ')
            }
            _ => (LINES, ' '),
        };
        // The route's marks would not line up with wide characters.
        match walls.has(narrowed) {
            true => {
                Glyph { symbol: if is_wide(symbol) { '█' } else { symbol }, role: Role::Wall }
            }
            false if narrowed == b' ' || is_wide(floor) => SPACE,
            false => Glyph { symbol: floor, role: Role::Floor },
        }
    }
}
