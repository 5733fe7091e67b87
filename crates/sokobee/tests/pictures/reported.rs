//! One small picture for each kind that users have had misread.

use std::path::Path;

use sokobee::format::ReadOptions;
use sokobee::{Options, Place};

use crate::{answer, cells, entry};

pub fn file(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pictures/reported").join(name))
        .unwrap()
}

#[test]
fn every_look_of_one_maze_has_the_same_rooms() {
    let route = |name: &str| {
        sokobee::solve(
            &entry(&file(name), &ReadOptions::default()).puzzle.unwrap(),
            &Options::default(),
        )
        .route
        .unwrap()
    };
    let plain = route("plain.png");
    assert_eq!(plain.cells(), 149);
    for name in
        "arrows.png arrows_gr.png dark.png dots_frame.png dust.jpg exif-turned.jpg frame.png \
                 odots_title.png pastel.png photo.jpg plain.gif plain.svg plain.webp redwalls.png \
                 scan7.jpg startend.png thin250.png thin400.png title.png"
            .split_whitespace()
    {
        assert_eq!(route(name), plain, "{name}");
    }
}

#[test]
fn blocks_under_a_plots_axes_count_as_in_text() {
    assert_eq!(cells(&file("mazelib_plt.png")), Ok(Some(299)));
}

#[test]
fn hex_and_round_mazes_are_solved_between_their_ends() {
    for (name, unit, ends) in [
        ("hex.png", "room", [(40, 42), (425, 476)]),
        ("circle_through.png", "pixel", [(32, 278), (468, 222)]),
        ("circle_centre.png", "pixel", [(32, 278), (250, 250)]),
    ] {
        let answer = answer(&file(name), &ReadOptions::default()).unwrap();
        assert_eq!(answer.unit, Some(unit), "{name}");
        for (at, (row, column)) in
            [answer.path[0], answer.path[answer.path.len() - 1]].into_iter().zip(ends)
        {
            assert!(at.row.abs_diff(row) + at.column.abs_diff(column) < 12, "{name}: {at}");
        }
    }
    assert_eq!(cells(&file("hex.png")), Ok(Some(127)));
    assert!(
        entry(&file("circle_centre.png"), &ReadOptions::default()).warnings[0].contains("centre")
    );
}

#[test]
fn the_path_keeps_to_the_middle_of_the_corridors() {
    for name in ["plain.png", "hex.png", "circle_through.png"] {
        let read = entry(&file(name), &ReadOptions::default());
        let picture = read.picture().unwrap();
        let (pixels, width) = (picture.rgb().unwrap(), picture.width());
        let is_ink = |row: usize, column: usize| pixels[3 * (row * width + column)] < 128;
        for &[from, to] in
            answer(&file(name), &ReadOptions::default()).unwrap().path.array_windows()
        {
            let at = Place::new(from.row.midpoint(to.row), from.column.midpoint(to.column));
            assert!(
                (at.row - 3..=at.row + 3)
                    .all(|row| (at.column - 3..=at.column + 3).all(|column| !is_ink(row, column))),
                "{name}: {at}"
            );
        }
    }
}

#[test]
fn named_pixels_are_those_that_a_viewer_shows() {
    let options = ReadOptions {
        from: Some(Place::new(60, 60)),
        to: Some(Place::new(60, 440)),
        ..ReadOptions::default()
    };
    let [upright, turned] =
        ["plain.png", "exif-turned.jpg"].map(|name| answer(&file(name), &options).unwrap());
    assert_eq!(upright.cells, turned.cells);
    assert!(turned.path[0].row.abs_diff(60) + turned.path[0].column.abs_diff(60) < 3);
}
