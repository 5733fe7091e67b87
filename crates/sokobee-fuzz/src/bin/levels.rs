//! Format detection, Sokoban and Hexoban text, run lengths, move lists and legends.
#![no_main]

use sokobee::format::{Legend, parse_moves};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Counts that are huge but within the limits only make the fuzzer slow.
    let mut numbers = bytes.split(|byte| !byte.is_ascii_digit());
    if numbers.any(|digits| (4..=8).contains(&digits.len())) {
        return;
    }
    sokobee_fuzz::exercise(bytes, None);
    let text = String::from_utf8_lossy(bytes);
    let _ = (parse_moves(&text), text.parse::<Legend>());
    let quoted = |name: &str, value: Option<&str>| match value {
        Some(value) => format!("`{name}={value}`"),
        None => format!("`{name}`"),
    };
    assert_eq!(sokobee::spell_options(&text, quoted), text);
});
