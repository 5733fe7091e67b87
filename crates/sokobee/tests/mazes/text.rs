//! Drawings that can be read.

use fastrand::Rng;
use sokobee::format::maze::{read_text, recognise};
use sokobee::{Maze, Place};

use crate::generated::drawings;
use crate::{at, cells, route, solved, text_cells};

#[test]
fn every_style_gives_the_shortest_route() {
    for seed in 0..150 {
        for (text, length) in drawings(&mut Rng::with_seed(seed)) {
            assert!(recognise(&text), "seed {seed}\n{text}");
            assert_eq!(text_cells(&text), Ok(Some(length)), "seed {seed}\n{text}");
        }
    }
}

#[test]
fn what_surrounds_a_drawing_changes_nothing() {
    let each_line = |text: &str, before, after| -> String {
        text.lines().map(|line| format!("{before}{line}{after}")).collect()
    };
    for (text, _) in (0..10).flat_map(|seed| drawings(&mut Rng::with_seed(seed))) {
        let expected = read_text(text.clone(), None, None).unwrap().0;
        for variant in [
            format!("\u{feff}{}", each_line(&text, "", "\r\n")),
            each_line(&text, "   ", "  \r"),
            each_line(&text, "\t", "\t\n"),
            text.replace(' ', "\u{a0}").trim_end().into(),
            format!("# Maze № 7\n======\n\n```text\n{text}```\n\n---\nFind the way - if you can!"),
            format!("21 9\n{text}Level 2\n"),
        ] {
            assert!(recognise(&variant), "{variant}");
            assert_eq!(read_text(variant.clone(), None, None).unwrap().0, expected, "{variant}");
        }
    }
}

#[test]
fn a_solved_drawing_reads_as_before() {
    for (text, length) in (0..20).flat_map(|seed| drawings(&mut Rng::with_seed(seed))) {
        let marked = solved(&text);
        assert!(recognise(&marked), "{marked}");
        assert_eq!(text_cells(&marked), Ok(Some(length)), "{marked}");
    }
}

#[test]
fn the_route_is_written_into_the_drawing() {
    assert_eq!(solved("# ###\n#.  #\n### #\n"), "#S###\n#***#\n###G#\n");
    assert_eq!(solved("╷ ╶─┐\n├─╴ │\n╵ ╶─┘\n"), "╷ ╶─┐\n│S**│\n├─╴*│\n│G**│\n╵ ╶─┘\n");
}

#[test]
fn ends_come_from_letters_gaps_and_the_caller() {
    for (text, length) in [
        ("#####\n#s e#\n#####", 3),
        ("#####\n#A B#\n#####", 3),
        ("#######\n#G S G#\n#G#####\n#######", 3),
        ("#####\n#S   \n#####", 4),
        (" S\n# ###\n#   #\n### #\n   E", 7),
        (" v\n# ###\n#   #\n### #", 5),
        ("###   ###\n# S   E #\n# #   # #\n# ##### #\n#       #\n#########", 15),
        ("S.#.\n..#E\n....", 7),
        ("S . #\n# . #\n# . E", 5),
        ("+-S-+---+\n|       |\n+---+-T-+", 2),
        ("  +--+--+\nS       |\n  +--+  +\n      G", 2),
        ("+ - +   +\n|       |\n+   + - +", 2),
        (" __\n/S \\__\n\\__   \\\n   \\G_/", 2),
    ] {
        assert!(recognise(text), "{text}");
        assert_eq!(text_cells(text), Ok(Some(length)), "{text}");
    }
    let text = "+--+--+--+\n|S  S  G |\n+--+--+--+";
    assert_eq!(cells(read_text(text.into(), at(1, 2), None)), Ok(Some(2)));
    assert_eq!(cells(read_text(text.into(), at(1, 3), at(1, 1))), Ok(Some(3)));
}

#[test]
fn a_route_never_goes_round_the_outside() {
    for text in [
        "   S E\n  # # #\n  # # #\n  #####",
        "#S#\n# #\n#######\n#  E  #\n##### #",
        "###   ###\n# S   E #\n# #   # #\n# ##### #\n#   #   #\n#########",
        "###   ###\n#       #\n# #   # #\n# ##### #\n#   #   #\n#########",
        "+  +  +\n|  |  |\n+--+--+",
        " __    __\n/S    / G\\\n\\__/  \\__/",
    ] {
        assert_eq!(text_cells(text), Ok(None), "{text}");
    }
}

#[test]
fn a_bare_honeycomb_may_be_indented() {
    let text = "Two rooms\n    +---+\n   /     \\\n  +   S   +---+\n   \\           \\\n    +---+   T   +\n\
                \x20        \\     /\n          +---+\n";
    assert!(recognise(text));
    assert_eq!(text_cells(text), Ok(Some(2)));
}

#[test]
fn the_start_of_a_large_maze_is_recognised() {
    let line = |pair: &str| pair.repeat(20_000) + "\n";
    assert!(recognise(&[line("##"), line("# "), line("# ")].concat()));
    assert!(recognise(&[line("+-"), line("| "), line("+ ")].concat()));
    assert!(recognise(&line("┬─")));
}

#[test]
fn an_array_of_cells_has_no_outside() {
    let open = [true, true, true, true, false, true, true, true, true];
    let maze = Maze::from_cells(&open, 3, Place::new(1, 0), &[Place::new(1, 2)]).unwrap();
    assert_eq!(route(maze).unwrap().cells(), 5);
    let in_wall = Maze::from_cells(&open, 3, Place::new(1, 1), &[Place::new(0, 0)]);
    assert_eq!(in_wall.unwrap_err().cause, "the start at row 2, column 2 is inside a wall");
    assert!(Maze::from_cells(&open, 0, Place::new(0, 0), &[Place::new(0, 0)]).is_err());
}

#[test]
fn the_examples_have_routes() {
    for text in [
        include_str!("../../../../examples/maze-block.txt"),
        include_str!("../../../../examples/maze-walls.txt"),
        include_str!("../../../../examples/maze-hex.txt"),
    ] {
        assert!(text_cells(text).unwrap().is_some());
    }
}
