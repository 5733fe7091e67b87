//! The sizes past which a level file is refused. All lie far above what real files need.

/// Bytes in one line.
pub const LINE_BYTES: usize = 1 << 26;
/// Bytes in one board, and in the text between two boards.
pub const SECTION_BYTES: usize = 1 << 29;
/// Lines in one board, and between two boards.
pub const SECTION_LINES: usize = 1 << 20;
/// Moves in one list; and cells of one board that run lengths or short rows only imply.
pub const EXPANSION: usize = 1 << 26;
/// Parentheses inside each other.
pub const NESTING: usize = 64;
