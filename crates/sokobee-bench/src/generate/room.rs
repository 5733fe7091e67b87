//! Random rooms with one box, in the format of HDU 1254.

use std::collections::VecDeque;
use std::io::{self, Write};

use fastrand::Rng;

use super::{SQUARE_STEPS, step};

/// The share of cells that are walls.
const WALL_SHARE: f64 = 0.15;
/// The width of a lane in which the player can turn a box round a corner.
const LANE: usize = 3;

/// Cells numbered row by row.
pub struct Room {
    rows: usize,
    columns: usize,
    walls: Vec<bool>,
    the_box: usize,
    target: usize,
    player: usize,
}

impl Room {
    /// A room of three cells or more, with everything placed at random.
    pub fn random(rows: usize, columns: usize, rng: &mut Rng) -> Room {
        let mut cells: Vec<usize> = (0..rows * columns).collect();
        rng.shuffle(&mut cells);
        let mut walls = vec![false; cells.len()];
        for &cell in &cells[3..] {
            walls[cell] = rng.f64() < WALL_SHARE;
        }
        Room { rows, columns, walls, the_box: cells[0], target: cells[1], player: cells[2] }
    }

    /// A square room of any size, and its fewest pushes. The box must cross from corner to corner.
    /// A clear lane along two sides lets it do so without a detour, which gives the answer.
    pub fn crossing(side: usize, rng: &mut Rng) -> (Room, usize) {
        let in_lane = |cell| cell / side < LANE || cell % side >= side - LANE;
        let walls = (0..side * side).map(|cell| !in_lane(cell) && rng.f64() < WALL_SHARE).collect();
        let (the_box, target) = (side + 1, (side - 2) * (side + 1));
        (Room { rows: side, columns: side, walls, the_box, target, player: 0 }, 2 * (side - 3))
    }

    /// Searches every pair of places for the box and the player, so it suits small rooms only.
    pub fn fewest_pushes(&self) -> Option<usize> {
        let cells = self.walls.len();
        let floor = |cell, by| step(self.rows, self.columns, cell, by).filter(|&c| !self.walls[c]);
        let mut seen = vec![false; cells * cells];
        let mut queue = VecDeque::from([(self.the_box, self.player, 0)]);
        while let Some((the_box, player, pushes)) = queue.pop_front() {
            if the_box == self.target {
                return Some(pushes);
            }
            if std::mem::replace(&mut seen[the_box * cells + player], true) {
                continue;
            }
            for by in SQUARE_STEPS {
                let Some(next) = floor(player, by) else { continue };
                if next != the_box {
                    queue.push_front((the_box, next, pushes));
                } else if let Some(beyond) = floor(next, by) {
                    queue.push_back((beyond, next, pushes + 1));
                }
            }
        }
        None
    }

    /// Writes the room as one case.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let mut digits: Vec<u8> = self.walls.iter().map(|&wall| b'0' + u8::from(wall)).collect();
        (digits[self.the_box], digits[self.target], digits[self.player]) = (b'2', b'3', b'4');
        writeln!(out, "{} {}", self.rows, self.columns)?;
        for (cell, digit) in digits.into_iter().enumerate() {
            out.write_all(&[digit, if (cell + 1) % self.columns == 0 { b'\n' } else { b' ' }])?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crossing_takes_the_pushes_that_it_states() {
        for side in 4..14 {
            let (room, pushes) = Room::crossing(side, &mut Rng::with_seed(side as u64));
            assert_eq!(room.fewest_pushes(), Some(pushes));
        }
    }
}
