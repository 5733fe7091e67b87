//! Format detection, Sokoban and Hexoban text, run lengths, move lists and legends.
#![no_main]

use sokobee::format::{Legend, parse_moves};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    sokobee_fuzz::exercise(bytes, None);
    let text = String::from_utf8_lossy(bytes);
    let _ = (parse_moves(&text), text.parse::<Legend>());
});
