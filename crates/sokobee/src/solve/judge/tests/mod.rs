//! The three contests, against plain searches that share nothing with the library.

mod faults;
mod honeycombs;
mod published;
mod rooms;

use std::io::{Read, Seek, Write};

use fearless_simd::Level as SimdLevel;

use crate::format::contest::{Contest, Extent, Reader};

/// The output, and the message if the input is malformed.
fn judge(contest: Contest, input: impl AsRef<[u8]>) -> (String, Option<String>) {
    let mut out = Vec::new();
    let error = crate::judge(contest, input.as_ref(), &mut out).err();
    (String::from_utf8(out).unwrap(), error.map(|error| error.to_string()))
}

/// The same from a file, which is read in pieces if it is large.
fn judge_file(contest: Contest, input: &str) -> (String, Option<String>) {
    let (mut file, mut out) = (tempfile::tempfile().unwrap(), Vec::new());
    file.write_all(input.as_bytes()).unwrap();
    file.rewind().unwrap();
    let error = crate::judge_file(contest, &file, 3, &mut out).err();
    (String::from_utf8(out).unwrap(), error.map(|error| error.to_string()))
}

/// Gives a few bytes at a time, as a slow pipe does.
struct Trickle<'a>(&'a [u8], fastrand::Rng);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let most = self.1.usize(1..90).min(buffer.len());
        self.0.read(&mut buffer[..most])
    }
}

/// Every set of vector instructions that this processor has.
fn vector_paths() -> Vec<SimdLevel> {
    let best = SimdLevel::new();
    #[cfg(target_arch = "x86_64")]
    let lower = [
        best.as_sse2().map(fearless_simd::Simd::level),
        best.as_sse4_2().map(fearless_simd::Simd::level),
        best.as_avx2().map(fearless_simd::Simd::level),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let lower = [Some(SimdLevel::baseline())];
    lower.into_iter().flatten().chain([best, SimdLevel::fallback()]).collect()
}

/// Checks `input` as people save it, as a slow pipe delivers it, and on every vector path.
fn check_every_way(contest: Contest, input: &str, expected: &str) {
    let utf16 = format!("\u{feff}{input}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        input.to_owned(),
        input.replace('\n', "\r\n"),
        input.replace('\n', "\r"),
        input.replace('\n', "  \t\n"),
        format!("\u{feff}\n{}", input.trim_end()),
    ];
    for (variant, bytes) in texts.map(String::into_bytes).into_iter().chain([utf16]).enumerate() {
        assert_eq!(judge(contest, bytes), (expected.to_owned(), None), "variant {variant}");
    }
    let mut out = Vec::new();
    crate::judge(contest, Trickle(input.as_bytes(), fastrand::Rng::with_seed(1)), &mut out)
        .unwrap();
    assert_eq!(out, expected.as_bytes());
    for simd in vector_paths() {
        let (mut reader, mut out) =
            (Reader::new(contest, input.as_bytes(), Extent::Whole), Vec::new());
        reader.simd = simd;
        super::answer_all(contest, &mut reader, |answer| out.extend_from_slice(answer)).unwrap();
        assert_eq!(out, expected.as_bytes(), "{simd:?}");
    }
    assert_eq!(Contest::recognise(input.as_bytes()), Some(contest));
}

fn answer_line(answer: Option<usize>) -> String {
    answer.map_or("-1\n".into(), |answer| format!("{answer}\n"))
}
