//! Writes a figure as PNG, a band of rows at a time, so that the whole is never in memory.

use std::io::Write;

use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, PixmapPaint, Stroke, Transform,
};

use super::figure::{CELL, Figure, Ink, Layer, Pen, Point};
use super::scene::{DrawError, Scene};

const BAND_PIXELS: u32 = 1 << 22;
/// A long line is painted in stretches of this many steps, because the cost of painting one shape
/// grows faster than its length.
const STRETCH: usize = 32;
/// Past this many pixels, quick compression matters more than a small file.
const COMPRESS_WELL_PIXELS: u64 = 1 << 22;

impl Scene<'_> {
    /// The bytes of a PNG file with the same picture as [`Scene::svg`].
    pub fn png(&self) -> Result<Vec<u8>, DrawError> {
        let figure = Figure::new(self)?;
        let (width, height) = figure.pixels();
        let canvas = Canvas {
            width,
            height,
            origin: figure.origin,
            cell_pixels: figure.cell_pixels as usize,
            picture: figure.picture.map(|picture| picture.rgb()).transpose()?,
            layers: figure.into_layers(),
        };
        Ok(canvas.encode().expect("the rows match the header, and memory takes every write"))
    }
}

struct Canvas {
    width: u32,
    height: u32,
    origin: Point,
    cell_pixels: usize,
    /// Three bytes for each cell.
    picture: Option<Vec<u8>>,
    layers: Vec<Layer>,
}

impl Canvas {
    fn encode(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(png::ColorType::Rgb);
        if u64::from(self.width) * u64::from(self.height) > COMPRESS_WELL_PIXELS {
            encoder.set_deflate_compression(png::DeflateCompression::Level(1));
        }
        let mut writer = encoder.write_header()?;
        let mut rows = writer.stream_writer()?;
        let band_height = BAND_PIXELS.div_ceil(self.width);
        for top in (0..self.height).step_by(band_height as usize) {
            let mut band = self.backdrop(top, band_height.min(self.height - top));
            self.layers.iter().for_each(|layer| self.paint(layer, &mut band, top));
            let pixels = band.data().as_chunks().0.iter();
            let rgb: Vec<[u8; 3]> = pixels.map(|&[r, g, b, _]| [r, g, b]).collect();
            rows.write_all(rgb.as_flattened())?;
        }
        rows.finish()?;
        writer.finish()?;
        Ok(file)
    }

    fn clear_band(&self, height: u32) -> Pixmap {
        Pixmap::new(self.width, height).expect("a band is small and not empty")
    }

    /// The band that starts at row `top`, holding blank paper or the user's picture.
    fn backdrop(&self, top: u32, height: u32) -> Pixmap {
        let mut band = self.clear_band(height);
        let pixels = band.data_mut().as_chunks_mut::<4>().0;
        let Some(picture) = &self.picture else {
            let [r, g, b] = rgb(Ink::PAPER);
            pixels.fill([r, g, b, u8::MAX]);
            return band;
        };
        let columns = self.width as usize / self.cell_pixels;
        for (y, row) in (top as usize..).zip(pixels.chunks_mut(self.width as usize)) {
            let source = &picture.as_chunks().0[y / self.cell_pixels * columns..];
            for (cell, &[r, g, b]) in row.chunks_mut(self.cell_pixels).zip(source) {
                cell.fill([r, g, b, u8::MAX]);
            }
        }
        band
    }

    fn paint(&self, layer: &Layer, band: &mut Pixmap, top: u32) {
        if layer.pen != Pen::Highlighter {
            return self.paint_opaque(layer, band, top);
        }
        // Translucent stretches would deepen where they overlap, so they are laid on all at once.
        let mut film = self.clear_band(band.height());
        self.paint_opaque(layer, &mut film, top);
        let paint = PixmapPaint { opacity: Pen::HIGHLIGHTER_OPACITY, ..PixmapPaint::default() };
        band.draw_pixmap(0, 0, film.as_ref(), &paint, Transform::identity(), None);
    }

    fn paint_opaque(&self, layer: &Layer, band: &mut Pixmap, top: u32) {
        let scale = self.cell_pixels as f64 / f64::from(CELL);
        let x = |point: &Point| (f64::from(point.x - self.origin.x) * scale) as f32;
        let y =
            |point: &Point| (f64::from(point.y - self.origin.y) * scale - f64::from(top)) as f32;
        let [r, g, b] = rgb(layer.ink);
        let mut paint = Paint { anti_alias: layer.pen != Pen::Highlighter, ..Paint::default() };
        paint.set_color_rgba8(r, g, b, u8::MAX);
        let stroke = Stroke {
            width: (f64::from(layer.width) * scale) as f32,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        let (above, below) = (-stroke.width - 1.0, band.height() as f32 + stroke.width + 1.0);
        for line in layer.lines().flat_map(stretches) {
            if line.iter().all(|p| y(p) < above) || line.iter().all(|p| y(p) > below) {
                continue;
            }
            let mut path = PathBuilder::with_capacity(line.len() + 1, line.len() + 1);
            path.move_to(x(&line[0]), y(&line[0]));
            // A lone point is joined to itself, which its round ends make a disc.
            line.iter().skip(usize::from(line.len() > 1)).for_each(|p| path.line_to(x(p), y(p)));
            if layer.pen == Pen::Solid {
                path.close();
            }
            let path = path.finish().expect("the path has a line");
            if layer.pen == Pen::Solid {
                band.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
            }
            band.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
        }
    }
}

/// `line` in pieces that share their ends. A solid shape is short enough to stay whole.
fn stretches(line: &[Point]) -> impl Iterator<Item = &[Point]> {
    let starts = (0..(line.len() - 1).max(1)).step_by(STRETCH);
    starts.map(|start| &line[start..line.len().min(start + STRETCH + 1)])
}

fn rgb(ink: Ink) -> [u8; 3] {
    let [_, r, g, b] = ink.light.to_be_bytes();
    [r, g, b]
}
