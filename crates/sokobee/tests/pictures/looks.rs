//! Paints a design in a random mixture of the looks that sites, books and cameras give.

use fastrand::Rng;
use tiny_skia::{Color, FillRule, LineCap, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use crate::designs::{Design, Ends, Line, Shape, Xy, distance, mix};

type Rgb = [u8; 3];

/// The margin round a design, in corridors.
const MARGIN: f32 = 4.5;
/// Paper and ink.
const SCHEMES: [[Rgb; 2]; 8] = [
    [[255; 3], [0; 3]],
    [[255; 3], [0; 3]],
    [[255; 3], [150; 3]],
    [[250, 244, 220], [90, 50, 20]],
    [[255; 3], [90, 170, 235]],
    [[255; 3], [140, 40, 170]],
    [[15, 30, 80], [255; 3]],
    [[20; 3], [250, 210, 60]],
];

pub struct Painted {
    pub file: Vec<u8>,
    /// The names of the looks that it has.
    pub looks: Vec<&'static str>,
    pub camera: Camera,
}

/// From a design's units to pixels.
#[derive(Clone, Copy)]
pub struct Camera {
    pub scale: f32,
    centre: Xy,
    size: Xy,
    angle: f32,
    /// How much nearer one side of the page is than the middle, for each unit.
    slant: Xy,
}

impl Camera {
    pub fn pixel(&self, (x, y): Xy) -> Xy {
        let (x, y) = (x - self.centre.0, y - self.centre.1);
        let zoom = self.scale / (1.0 + self.slant.0 * x + self.slant.1 * y);
        let (sine, cosine) = self.angle.sin_cos();
        (
            self.size.0 / 2.0 + zoom * (x * cosine - y * sine),
            self.size.1 / 2.0 + zoom * (x * sine + y * cosine),
        )
    }
}

struct Canvas {
    pixels: Pixmap,
    camera: Camera,
}

impl Canvas {
    fn shape(&self, line: &[Xy], [r, g, b]: Rgb) -> (Path, Paint<'static>) {
        let (mut path, mut paint) = (PathBuilder::new(), Paint::default());
        for (index, (x, y)) in line.iter().map(|&at| self.camera.pixel(at)).enumerate() {
            if index == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        paint.set_color_rgba8(r, g, b, 255);
        (path.finish().unwrap(), paint)
    }

    fn page(&mut self, corners: [Xy; 5], colour: Rgb) {
        let (path, paint) = self.shape(&corners, colour);
        self.pixels.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
    }

    fn stroke(&mut self, line: &[Xy], width: f32, colour: Rgb, line_cap: LineCap) {
        let (path, paint) = self.shape(line, colour);
        let stroke = Stroke { width: width * self.camera.scale, line_cap, ..Stroke::default() };
        self.pixels.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
    }

    fn line(&mut self, line: &[Xy], width: f32, colour: Rgb) {
        self.stroke(line, width, colour, LineCap::Round);
    }

    /// A row of scribbles the size of letters.
    fn words(&mut self, (x, y): Xy, count: usize, colour: Rgb, rng: &mut Rng) {
        for letter in 0..count {
            let stroke = |_| (x + 0.7 * letter as f32 + 0.5 * rng.f32(), y + 0.7 * rng.f32());
            self.line(&Line::from_iter((0..5).map(stroke)), 0.08, colour);
        }
    }

    fn arrow(&mut self, tail: Xy, head: Xy, colour: Rgb) {
        let (back, aside) =
            (mix(head, tail, 0.4), ((head.1 - tail.1) * 0.2, (tail.0 - head.0) * 0.2));
        self.line(&[tail, head], 0.1, colour);
        let barbs = [(back.0 + aside.0, back.1 + aside.1), (back.0 - aside.0, back.1 - aside.1)];
        self.line(&[barbs[0], head, barbs[1], barbs[0]], 0.15, colour);
    }
}

/// `zoom` multiplies the size in pixels.
pub fn paint(design: &Design, shape: Shape, ends: Ends, zoom: f32, rng: &mut Rng) -> Painted {
    let (mut looks, mut dice) = (Vec::new(), rng.fork());
    let mut has = |name, one_in: u8, is_possible: bool| {
        let has = dice.u8(..one_in) == 0 && is_possible;
        looks.extend(has.then_some(name));
        has
    };
    let is_photo = has("photo", 4, true);
    let is_hairline = has("hairline", 6, !is_photo && shape != Shape::Blocks);
    let [paper, ink] = SCHEMES[if is_photo { 0 } else { rng.usize(..SCHEMES.len()) }];
    let scale = zoom * if is_photo { 24.0 + 16.0 * rng.f32() } else { 13.0 + 17.0 * rng.f32() };
    let wall = match shape {
        Shape::Blocks => 0.5,
        _ if is_hairline => (0.7 + 0.5 * rng.f32()) / scale,
        _ => (0.07 + 0.2 * rng.f32()).max(1.5 / scale),
    };
    let (width, height) = design.size;
    let is_tilted = is_photo || has("tilt", 6, true);
    let mut spread = |most: f32, is_used: bool| f32::from(is_used) * most * (2.0 * rng.f32() - 1.0);
    let (angle, slant) =
        (spread(0.2, is_tilted), (spread(0.15 / width, is_photo), spread(0.15 / height, is_photo)));
    let room = if is_tilted { 0.3 * width.max(height) } else { 0.0 } + 2.0 * MARGIN;
    let size = (((width + room) * scale).ceil(), ((height + room) * scale).ceil());
    let camera = Camera { scale, centre: (width / 2.0, height / 2.0), size, angle, slant };
    let mut canvas = Canvas { pixels: Pixmap::new(size.0 as u32, size.1 as u32).unwrap(), camera };
    let around = |by: f32| {
        [(-by, -by), (width + by, -by), (width + by, height + by), (-by, height + by), (-by, -by)]
    };

    canvas.pixels.fill(Color::from_rgba8(paper[0], paper[1], paper[2], 255));
    if has("table", 2, is_photo) {
        let table = [[120, 80, 45], [45, 45, 50]][rng.usize(..2)];
        canvas.pixels.fill(Color::from_rgba8(table[0], table[1], table[2], 255));
        canvas.page(around(MARGIN), paper);
    }
    if has("guide lines", 8, matches!(shape, Shape::Square | Shape::FlatHex) && !is_hairline) {
        let pale = [0, 1, 2].map(|at| ((u16::from(paper[at]) * 4 + u16::from(ink[at])) / 5) as u8);
        design.openings.iter().for_each(|side| canvas.line(side, 1.0 / scale, pale));
    }
    if has("earlier route", 5, true) {
        canvas.line(
            &design.route,
            0.16,
            if ends == Ends::Inside { [255, 130, 200] } else { [235, 40, 30] },
        );
    }
    let cap = if matches!(shape, Shape::Square | Shape::Blocks) {
        LineCap::Square
    } else {
        LineCap::Round
    };
    design.walls.iter().for_each(|side| canvas.stroke(side, wall, ink, cap));
    if has("frame", 5, true) {
        canvas.line(&around(3.5), 0.12, ink);
    }
    if has("captions", 3, true) {
        canvas.words((0.0, -3.0), 7, ink, rng);
        canvas.words((1.0, height + 2.2), 8, ink, rng);
    }
    if has("axes", 8, true) {
        canvas.line(&[(-2.8, -1.0), (-2.8, height + 2.0), (width, height + 2.0)], 0.07, ink);
        (0..height as usize)
            .step_by(3)
            .for_each(|tick| canvas.words((-3.8, tick as f32), 1, ink, rng));
    }
    let colours = [[20, 170, 40], [225, 25, 25]];
    if ends == Ends::Inside || has("dots", 6, ends == Ends::TwoGaps && shape != Shape::Blocks) {
        for (at, colour) in design.ends.into_iter().zip(colours) {
            canvas.line(&[at, at], 0.75 * (1.0 - wall), colour);
        }
    } else if has("arrows", 3, true) {
        let colours = if rng.bool() { colours } else { [ink; 2] };
        for (index, &[gap, beyond]) in design.gaps.iter().enumerate() {
            let [near, far] = [0.5, 1.7].map(|away| mix(gap, beyond, away / distance(gap, beyond)));
            if index == 0 {
                canvas.arrow(far, near, colours[0])
            } else {
                canvas.arrow(near, far, colours[1])
            }
        }
    }
    if has("dust", 4, scale > 20.0) {
        for _ in 0..150 {
            let at = ((width + 6.0) * rng.f32() - 3.0, (height + 6.0) * rng.f32() - 3.0);
            canvas.line(&[at, at], 0.04 + 0.06 * rng.f32(), ink);
        }
    }

    let mut pixels: Vec<Rgb> =
        canvas.pixels.pixels().iter().map(|it| [it.red(), it.green(), it.blue()]).collect();
    let columns = size.0 as usize;
    if is_photo {
        light(&mut pixels, columns, rng);
    }
    let file = match is_photo || has("jpeg", 3, true) {
        true => jpeg(&pixels, columns, rng.u8(60..92), has("rotation tag", 3, true)),
        false => png(&pixels, columns),
    };
    Painted { file, looks, camera }
}

/// Warm light that falls off to one side, a soft shadow, and a sensor's noise.
fn light(pixels: &mut [Rgb], columns: usize, rng: &mut Rng) {
    let (rows, (sine, cosine), edge) =
        (pixels.len() / columns, (7.0 * rng.f32()).sin_cos(), rng.f32());
    for (index, pixel) in pixels.iter_mut().enumerate() {
        let (x, y) =
            ((index % columns) as f32 / columns as f32, (index / columns) as f32 / rows as f32);
        let shadow = 1.0 - 0.3 * ((x + 0.3 * y - edge) * 12.0).clamp(0.0, 1.0);
        let level = shadow * (0.7 + 0.3 * ((x - 0.5) * cosine + (y - 0.5) * sine));
        let noise = 6.0 * (rng.f32() - rng.f32());
        for (value, tint) in pixel.iter_mut().zip([1.0, 0.96, 0.88]) {
            *value = ((30.0 + 0.85 * f32::from(*value)) * level * tint + noise) as u8;
        }
    }
}

pub fn png(pixels: &[Rgb], columns: usize) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, columns as u32, (pixels.len() / columns) as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
    file
}

/// A phone that is held upright stores its picture on its side, and says so in a tag.
pub fn jpeg(pixels: &[Rgb], columns: usize, quality: u8, is_turned: bool) -> Vec<u8> {
    const TURNED_RIGHT: &[u8] =
        b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let (mut file, rows) = (Vec::new(), pixels.len() / columns);
    let mut encoder = jpeg_encoder::Encoder::new(&mut file, quality);
    let (mut stored, mut size) = (pixels.to_vec(), (columns, rows));
    if is_turned {
        encoder.add_app_segment(1, TURNED_RIGHT.into()).unwrap();
        stored = (0..pixels.len())
            .map(|at| pixels[at % rows * columns + columns - 1 - at / rows])
            .collect();
        size = (rows, columns);
    }
    encoder
        .encode(stored.as_flattened(), size.0 as u16, size.1 as u16, jpeg_encoder::ColorType::Rgb)
        .unwrap();
    file
}
