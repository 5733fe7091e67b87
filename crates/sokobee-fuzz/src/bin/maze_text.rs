//! Mazes drawn in text.
#![no_main]

use sokobee::format::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sokobee_fuzz::exercise(bytes, Some(Format::Maze)));
