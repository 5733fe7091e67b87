//! Seeded inputs. Their answers come from plain searches that share nothing with the library.

pub mod maze;
pub mod room;
pub mod style;

/// The steps on a square grid. Step `i ^ 1` undoes step `i`.
const SQUARE_STEPS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// The cell at a step from `cell`, in a rectangle numbered row by row.
fn step(rows: usize, columns: usize, cell: usize, (down, right): (isize, isize)) -> Option<usize> {
    let row = (cell / columns).checked_add_signed(down).filter(|&row| row < rows)?;
    let column = (cell % columns).checked_add_signed(right).filter(|&column| column < columns)?;
    Some(row * columns + column)
}
