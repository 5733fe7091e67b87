//! Searches for box puzzles.
