//! Mazes in pictures. Checksums would stop most mutated files at the decoder, which is not ours, so
//! the input is also taken as a width, a scale and pixels of 3 + 3 + 2 bits, and is encoded here.
#![no_main]

use sokobee::format::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if bytes.starts_with(b"<svg") {
        return sokobee_fuzz::exercise(bytes, Some(Format::Maze));
    }
    let [width, scale, pixels @ ..] = bytes else { return };
    let (width, scale) = (usize::from(width % 64) + 1, usize::from(scale % 8) + 1);
    let colour = |byte: u8| [(byte >> 5) * 36, (byte >> 2 & 7) * 36, (byte & 3) * 85];
    let widen =
        |row: &[u8]| Vec::from_iter(row.iter().flat_map(|&byte| colour(byte).repeat(scale)));
    let scaled: Vec<u8> =
        pixels.chunks_exact(width).flat_map(|row| widen(row).repeat(scale)).collect();
    let (mut file, width) = (Vec::new(), width * scale);
    let mut encoder = png::Encoder::new(&mut file, width as u32, (scaled.len() / width / 3) as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::NoCompression);
    if encoder.write_header().and_then(|mut writer| writer.write_image_data(&scaled)).is_ok() {
        sokobee_fuzz::exercise(&file, Some(Format::Maze));
    }
});
