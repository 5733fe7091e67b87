//! Pictures of puzzles and their solutions: terminal text, SVG, PNG and HTML.
