//! Plain pictures of blocks, in every kind of PNG and JPEG.

use std::io::Write;

use fastrand::Rng;
use pathfinding::prelude::bfs;
use png::{BitDepth, ColorType};
use sokobee::format::maze::{PictureOptions, Unit, is_picture, read_picture};
use sokobee::format::{InputError, ReadOptions, read};
use sokobee::{Maze, Place, Puzzle};

use crate::generated::Generated;
use crate::{at, cells, route};

/// Whether each pixel is open, row by row.
type Pixels = Vec<Vec<bool>>;

fn paint(maze: &Generated, scale: usize, margin: usize) -> Pixels {
    let blocks = maze.blocks();
    let size = |last: isize| (last as usize + 1) * scale + 2 * margin;
    let block = |pixel: usize| (pixel as isize - margin as isize).div_euclid(scale as isize);
    let &(bottom, right) = blocks.last().unwrap();
    let row = |y| (0..size(right)).map(|x| !blocks.contains(&(block(y), block(x)))).collect();
    (0..size(bottom)).map(row).collect()
}

fn with_gaps(rng: &mut Rng) -> Generated {
    std::iter::repeat_with(|| Generated::square(rng)).find(|maze| maze.has_gaps).unwrap()
}

/// The encoder cannot interlace, so the rows are packed here. Where a picture can be transparent,
/// its open pixels are transparent black.
fn png(pixels: &Pixels, colour: ColorType, depth: BitDepth, interlaced: bool) -> Vec<u8> {
    let mut info = png::Info::with_size(pixels[0].len() as u32, pixels.len() as u32);
    (info.color_type, info.bit_depth, info.interlaced) = (colour, depth, interlaced);
    if colour == ColorType::Indexed {
        (info.palette, info.trns) = (Some(vec![0; 6].into()), Some(vec![255, 0].into()));
    }
    let bits = |open: bool| {
        let length = depth as usize * colour.samples();
        (0..length).map(move |bit| match colour {
            ColorType::Indexed => open && bit + 1 == length,
            ColorType::Grayscale | ColorType::Rgb => open,
            _ => !open && bit + depth as usize >= length,
        })
    };
    let pattern = [
        "16462646", "77777777", "56565656", "77777777", "36463646", "77777777", "56565656",
        "77777777",
    ];
    let pass_of =
        |y: usize, x: usize| if interlaced { pattern[y % 8].as_bytes()[x % 8] } else { b'1' };
    let mut data = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    for pass in b'1'..=b'7' {
        for (y, row) in pixels.iter().enumerate() {
            let chosen = (0..row.len()).filter(|&x| pass_of(y, x) == pass);
            let bits: Vec<bool> = chosen.flat_map(|x| bits(row[x])).collect();
            let byte =
                |bits: &[bool]| (0..).zip(bits).map(|(n, &bit)| u8::from(bit) << (7 - n)).sum();
            let unfiltered = (!bits.is_empty()).then_some(0);
            data.write_all(
                &unfiltered.into_iter().chain(bits.chunks(8).map(byte)).collect::<Vec<u8>>(),
            )
            .unwrap();
        }
    }
    let mut file = Vec::new();
    let mut writer = png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &data.finish().unwrap()).unwrap();
    drop(writer);
    file
}

fn plain_png(pixels: &Pixels) -> Vec<u8> {
    png(pixels, ColorType::Grayscale, BitDepth::One, false)
}

fn rgb(pixels: &Pixels) -> Vec<[u8; 3]> {
    pixels.iter().flatten().map(|&open| [255 * u8::from(open); 3]).collect()
}

fn jpeg(
    colours: &[[u8; 3]],
    width: usize,
    kind: jpeg_encoder::ColorType,
    progressive: bool,
) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut file, 80);
    encoder.set_progressive(progressive);
    let step = if kind == jpeg_encoder::ColorType::Luma { 3 } else { 1 };
    let bytes: Vec<u8> = colours.as_flattened().iter().step_by(step).copied().collect();
    encoder.encode(&bytes, width as u16, (colours.len() / width) as u16, kind).unwrap();
    file
}

fn in_pixels(
    file: &[u8],
    from: Option<Place>,
    to: Option<Place>,
) -> Result<(Maze, ()), InputError> {
    let picture = PictureOptions { unit: Some(Unit::Pixel), ..PictureOptions::default() };
    let options = ReadOptions { from, to, picture, ..ReadOptions::default() };
    match read(file, &options).unwrap().next().unwrap().unwrap().puzzle? {
        Puzzle::Maze(maze) => Ok((maze, ())),
        level => panic!("not a maze: {level:?}"),
    }
}

#[test]
fn every_kind_of_png_gives_the_same_pixels_and_route() {
    use {BitDepth::*, ColorType::*};
    let mut rng = Rng::with_seed(1);
    for (colour, depths) in [
        (Grayscale, &[One, Two, Four, Eight, Sixteen][..]),
        (Indexed, &[One, Two, Four, Eight]),
        (GrayscaleAlpha, &[Eight, Sixteen]),
        (Rgb, &[Eight, Sixteen]),
        (Rgba, &[Eight, Sixteen]),
    ] {
        for (&depth, round) in
            depths.iter().flat_map(|depth| (0..6).map(move |round| (depth, round)))
        {
            let maze = with_gaps(&mut rng);
            let pixels = paint(&maze, 1, round / 2);
            let file = png(&pixels, colour, depth, round % 2 == 1);
            assert!(is_picture(&file));
            let read = read_picture(file, None, None);
            let picture = read.as_ref().unwrap().1.picture().unwrap();
            assert!(picture.rgb().unwrap() == rgb(&pixels).as_flattened(), "{colour:?} {depth:?}");
            assert_eq!(cells(read), Ok(Some(maze.shortest_in_blocks())), "{colour:?} {depth:?}");
        }
    }
}

#[test]
fn thick_walls_give_a_shortest_route_of_blocks_or_pixels() {
    let mut rng = Rng::with_seed(2);
    for round in 0..24 {
        let (generated, scale, margin) = (with_gaps(&mut rng), rng.usize(2..6), rng.usize(..9));
        let pixels = paint(&generated, scale, margin);
        let kind = [jpeg_encoder::ColorType::Rgb, jpeg_encoder::ColorType::Luma][round / 2 % 2];
        let file = match round % 2 {
            0 => plain_png(&pixels),
            _ => jpeg(&rgb(&pixels), pixels[0].len(), kind, round % 3 == 0),
        };
        let in_blocks = cells(read_picture(file.clone(), None, None));
        assert_eq!(in_blocks, Ok(Some(generated.shortest_in_blocks())), "round {round}");
        let maze = in_pixels(&file, None, None).unwrap().0;
        let [start, goal] = [maze.start(), maze.goals().next().unwrap()].map(|p| (p.row, p.column));
        let is_open = |&(y, x): &(usize, usize)| {
            let block =
                |pixel: usize| (pixel as isize - margin as isize).div_euclid(scale as isize);
            let rooms = [-1, 0, 1]
                .into_iter()
                .flat_map(|dy| [-1, 0, 1].map(|dx| (block(y) + dy, block(x) + dx)));
            rooms.into_iter().any(|room| generated.rooms.contains(&room)) && pixels[y][x]
        };
        let next = |&(y, x): &(usize, usize)| {
            let near = [(y + 1, x), (y, x + 1), (y.max(1) - 1, x), (y, x.max(1) - 1)];
            near.into_iter().filter(is_open)
        };
        let expected = bfs(&start, next, |&pixel| pixel == goal).unwrap().len();
        assert_eq!(route(maze).unwrap().cells(), expected, "round {round}");
    }
}

fn from_text(text: &str) -> Pixels {
    text.lines().map(|line| line.chars().map(|symbol| symbol != '#').collect()).collect()
}

#[test]
fn the_margin_is_no_part_of_the_maze() {
    let file = plain_png(&from_text(".......\n.#.#.#.\n.#.#.#.\n.#####.\n......."));
    let between = |from, to| cells(in_pixels(&file, from, to));
    assert_eq!(between(None, None), Ok(None));
    assert_eq!(between(at(1, 3), at(3, 3)), Ok(Some(3)));
    assert!(between(at(5, 1), at(3, 3)).unwrap_err().contains("faces no gap"));
    assert!(between(at(4, 2), at(3, 3)).unwrap_err().contains("inside a wall"));
}

#[test]
fn coloured_dots_mark_the_ends() {
    let (width, side) = (96, 12);
    let colour = |pixel: usize| match (pixel / width / side, pixel % width / side) {
        (1, 1) => [0, 255, 0],
        (1, 6) => [255, 0, 0],
        (1, 2..6) => [255; 3],
        _ => [0; 3],
    };
    let colours: Vec<_> = (0..width * side * 3).map(colour).collect();
    let file = jpeg(&colours, width, jpeg_encoder::ColorType::Rgb, false);
    let maze = read_picture(file, None, None).unwrap().0;
    assert_eq!((maze.start().column / side, maze.goals().next().unwrap().column / side), (1, 6));
    assert!(route(maze).is_some());
}

#[test]
fn a_huge_picture_is_refused_by_its_header() {
    let mut file = Vec::new();
    drop(png::Encoder::new(&mut file, 30_000, 30_000).write_header().unwrap());
    assert!(cells(read_picture(file, None, None)).unwrap_err().contains("too large"));
}

#[test]
fn a_jpeg_too_short_for_its_size_is_refused_before_decoding() {
    const PROGRESSIVE_FRAME: [u8; 2] = [0xff, 0xc2];
    let mut file = jpeg(&[[0; 3]; 64], 8, jpeg_encoder::ColorType::Rgb, true);
    let frame = file.array_windows().position(|&marker| marker == PROGRESSIVE_FRAME).unwrap();
    file[frame + 5..][..4].copy_from_slice(&24_000_u16.to_be_bytes().repeat(2));
    assert!(cells(read_picture(file, None, None)).unwrap_err().contains("ends too early"));
}

#[test]
fn damage_is_reported() {
    let mut rng = Rng::with_seed(3);
    let pixels = paint(&with_gaps(&mut rng), 2, 1);
    let photo = jpeg(&rgb(&pixels), pixels[0].len(), jpeg_encoder::ColorType::Rgb, false);
    for file in [plain_png(&pixels), photo] {
        for _ in 0..200 {
            let cut = file[..rng.usize(..file.len() * 3 / 4)].to_vec();
            assert!(read_picture(cut, None, None).is_err());
            // A JPEG has no checksum, so a changed byte can only be asked not to cause a panic.
            let mut changed = file.clone();
            changed[rng.usize(..file.len())] ^= 1 << rng.usize(..8);
            drop(read_picture(changed, None, None));
        }
    }
}
