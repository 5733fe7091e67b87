//! Standard error as a terminal that is a little narrower than it really is.
//!
//! `indicatif` pads its line to the full width. The `^C` that a terminal echoes would then start a
//! new line, and the old one would never be erased.

use std::io;

use console::Term;
use indicatif::TermLike;

/// Room for two echoes of `^C`, and for the cursor.
const MARGIN: u16 = 5;

#[derive(Debug)]
pub struct WithMargin(pub Term);

impl TermLike for WithMargin {
    fn width(&self) -> u16 {
        self.0.width().saturating_sub(MARGIN).max(1)
    }

    fn move_cursor_up(&self, lines: usize) -> io::Result<()> {
        self.0.move_cursor_up(lines)
    }

    fn move_cursor_down(&self, lines: usize) -> io::Result<()> {
        self.0.move_cursor_down(lines)
    }

    fn move_cursor_right(&self, columns: usize) -> io::Result<()> {
        self.0.move_cursor_right(columns)
    }

    fn move_cursor_left(&self, columns: usize) -> io::Result<()> {
        self.0.move_cursor_left(columns)
    }

    fn write_line(&self, text: &str) -> io::Result<()> {
        self.0.write_line(text)
    }

    fn write_str(&self, text: &str) -> io::Result<()> {
        self.0.write_str(text)
    }

    fn clear_line(&self) -> io::Result<()> {
        self.0.clear_line()
    }

    fn flush(&self) -> io::Result<()> {
        self.0.flush()
    }
}
