//! JSON lines, with a fast way for routes, which may have millions of places.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;
use sokobee::Place;

/// How many places are spelled out at a time, which keeps the text in the cache.
const BATCH: usize = 512;

pub fn write_line(out: &mut impl Write, record: &impl Serialize) -> io::Result<()> {
    record.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, Verbatim))?;
    out.write_all(b"\n")
}

/// Compact JSON, in which bytes stand for JSON that is already spelled out.
struct Verbatim;

impl Formatter for Verbatim {
    fn write_byte_array<W: ?Sized + Write>(&mut self, out: &mut W, json: &[u8]) -> io::Result<()> {
        out.write_all(json)
    }
}

/// Streams places as `[row, column]` pairs counted from 1, for [`write_line`] only.
pub struct Pairs<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item = Place>> Serialize for Pairs<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut places, mut digits) = (self.0(), itoa::Buffer::new());
        serializer.collect_seq(std::iter::from_fn(|| {
            let mut text = Vec::with_capacity(16 * BATCH);
            for place in places.by_ref().take(BATCH) {
                text.push(b'[');
                text.extend_from_slice(digits.format(place.row + 1).as_bytes());
                text.push(b',');
                text.extend_from_slice(digits.format(place.column + 1).as_bytes());
                text.extend_from_slice(b"],");
            }
            text.pop().map(|_| Spelled(text))
        }))
    }
}

struct Spelled(Vec<u8>);

impl Serialize for Spelled {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}
