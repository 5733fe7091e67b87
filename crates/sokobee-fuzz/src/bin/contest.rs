//! The three contest formats, both as the judge reads them and as `solve` does.
#![no_main]

use sokobee::format::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Telling the format parses the first case too.
    let _ = sokobee::format::read(bytes, &Default::default());
    for (_, format) in Format::NAMED {
        if let Format::Contest(contest) = format {
            let _ = sokobee::judge(contest, bytes, &mut std::io::sink());
            sokobee_fuzz::exercise(bytes, Some(format));
        }
    }
});
