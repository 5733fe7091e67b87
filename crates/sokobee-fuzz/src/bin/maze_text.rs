//! Mazes drawn in text, with and without a legend.
#![no_main]

use sokobee::format::{Format, maze};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    sokobee_fuzz::exercise(bytes, Some(Format::Maze));
    // The first line doubles as a legend.
    let text = String::from_utf8_lossy(bytes);
    maze::recognise(&text);
    if let Some((first, rest)) = text.split_once('\n')
        && let Ok(legend) = first.parse()
    {
        let _ = maze::read_text_with(rest.into(), None, None, &legend);
    }
});
