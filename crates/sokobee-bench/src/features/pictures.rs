//! Seeded pictures of mazes, of any size.

use std::io::Write;

use anyhow::Result;
use fastrand::Rng;

use super::inputs::block_maze;

/// The pixels along one wall or passage of a JPEG.
const JPEG_SCALE: usize = 4;
const JPEG_QUALITY: u8 = 90;

/// The side and the grey pixels of a maze with a gap at the top and one at the bottom.
fn maze_pixels(cells: usize, scale: usize) -> Result<(usize, Vec<u8>)> {
    let text = String::from_utf8(block_maze(cells)?)?;
    let side = text.lines().count();
    let mut pixels = Vec::new();
    for (row, line) in text.lines().enumerate() {
        let is_gap = |column| [(0, 1), (side - 1, side - 2)].contains(&(row, column));
        let grey = |(column, symbol)| if symbol == b'#' && !is_gap(column) { 0 } else { u8::MAX };
        let greys = line.bytes().enumerate().map(grey);
        pixels.extend(Vec::from_iter(greys.flat_map(|grey| vec![grey; scale])).repeat(scale));
    }
    Ok((side * scale, pixels))
}

pub fn png_maze(cells: usize) -> Result<Vec<u8>> {
    let ((side, pixels), mut file) = (maze_pixels(cells, 1)?, Vec::new());
    let encoder = png::Encoder::new(&mut file, side as u32, side as u32);
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(file)
}

pub fn jpeg_maze(cells: usize) -> Result<Vec<u8>> {
    let ((side, pixels), mut file) = (maze_pixels(cells, JPEG_SCALE)?, Vec::new());
    let (encoder, side) = (jpeg_encoder::Encoder::new(&mut file, JPEG_QUALITY), side as u16);
    encoder.encode(&pixels, side, side, jpeg_encoder::ColorType::Luma)?;
    Ok(file)
}

/// A square of wall for each block, as many generators write it.
pub fn svg_maze(cells: usize) -> Result<Vec<u8>> {
    let ((side, pixels), mut file) = (maze_pixels(cells, 1)?, Vec::new());
    let size = 4 * side;
    writeln!(file, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}">"#)?;
    for index in (0..pixels.len()).filter(|&index| pixels[index] == 0) {
        let (x, y) = (4 * (index % side), 4 * (index / side));
        writeln!(file, r#"<rect x="{x}" y="{y}" width="4" height="4"/>"#)?;
    }
    writeln!(file, "</svg>")?;
    Ok(file)
}

/// A printed maze of 30 × 30 rooms as a phone sees it: at a slant, in warm and uneven light, with grain.
pub fn photo(pixels: usize) -> Result<Vec<u8>> {
    const ROOMS: usize = 30;
    /// The share of a room's pitch that its wall takes.
    const WALL: f64 = 0.14;
    let (side, blocks) = maze_pixels(ROOMS * ROOMS, 1)?;
    let block = |at: f64| {
        let index = 2 * at as usize + usize::from(at.fract() >= WALL);
        (at >= 0.0 && index < side).then_some(index)
    };
    let height = (pixels * 3 / 4).isqrt();
    let (width, mut rng, mut colours) = (height * 4 / 3, Rng::with_seed(1), Vec::new());
    for index in 0..width * height {
        let x = ((index % width) as f64 - width as f64 / 2.0) / height as f64;
        let y = (index / width) as f64 / height as f64 - 0.5;
        let scale = 1.3 * ROOMS as f64 / (1.0 + 0.15 * y);
        let [column, row] =
            [x + 0.06 * y, y - 0.06 * x].map(|at| block(at * scale + ROOMS as f64 / 2.0));
        let is_ink = row.zip(column).is_some_and(|(row, column)| blocks[row * side + column] == 0);
        let tone = if is_ink { 50.0 } else { 225.0 } * (0.8 + 0.25 * x) + 8.0 * rng.f64();
        colours.extend([1.0, 0.95, 0.86].map(|warmth| (tone * warmth) as u8));
    }
    let mut file = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut file, JPEG_QUALITY);
    encoder.set_sampling_factor(jpeg_encoder::SamplingFactor::R_4_2_0);
    encoder.encode(&colours, width as u16, height as u16, jpeg_encoder::ColorType::Rgb)?;
    Ok(file)
}
