//! Text that is no maze, or a faulty one.

use fastrand::Rng;
use sokobee::format::maze::{read_text, recognise};
use sokobee::format::{Format, ReadOptions, read};

use crate::generated::drawings;
use crate::{at, cells, route, text_cells};

#[test]
fn each_fault_is_named_with_its_place() {
    for (text, message) in [
        ("#####\n#   #\n#####", "no start or goal is marked and the border has no gap"),
        ("#####\n#S  #\n#####", "no goal is marked and the border has no other gap; give `to="),
        ("# # #\n#   #\n## ##", "has 3 gaps (row 1, column 2; row 1, column 4; row 3, column 3)"),
        ("#####\n#SSE#\n#####", "line 2, column 3: the start is marked more than once"),
        ("Title\n#####\n#S?E#\n#####", "line 3, column 3: '?' is unclear"),
        ("#####\n#S\tE#\n#####", "line 2, column 3: a tab"),
        ("######\n#S Ee#\n######", "line 2, column 5: both 'E' and 'e'"),
        ("S\n ####\n #E #\n ####", "line 1, column 1: the start is outside the maze"),
        ("###\n#S#\n\n#E#\n###", "line 3, column 1: the drawing breaks off"),
        ("+--+--+\n|S  |G|\n+--+--+", "line 2, column 5: '|' is out of line"),
        ("+--+--+\n|S   G|\n+- +--+", "line 3, column 2: this wall is drawn only in part"),
        (
            " -+---+---+\n  | S   G |\n  +---+---+",
            "line 1, column 1: this wall is drawn only in part",
        ),
        ("+--+--+\n|  S G|\n+--+--+", "line 2, column 4: the start stands between rooms"),
        ("┌─┬─┐\n│ ╷ │\n└─┴─┘", "line 1, column 3: the lines do not join up"),
        (" __\n/S \\__\n\\__\\ G\\\n   \\__/", "line 3, column 4: '\\\\' is out of line"),
        (" _ _ _\n|S|_  |\n|_ _ G|", "line 2, column 2: this mark hides"),
        ("1,0,1,1\n1,0,,1\n1,0,1,1", "line 2: each row needs 4 symbols"),
        ("1,0,1,1\n1,0,1\n1,0,1,1", "line 2: each row needs 4 symbols"),
        ("1,0,1,1\n1,0,0,1\n1,0,1,10", "line 3: each row needs 4 symbols"),
        ("..#.\n.#..\n..##\n#...", "the maze has no border"),
    ] {
        assert!(recognise(text), "{text}");
        let error = text_cells(text).unwrap_err();
        assert!(error.contains(message), "{text}\n{error}");
    }
    let with_start = |from| cells(read_text("####\n#SE#\n####".into(), from, None)).unwrap_err();
    assert_eq!(with_start(at(1, 2)), "the start at row 1, column 2 is inside a wall");
    assert!(with_start(at(4, 1)).ends_with("is outside the maze, which has 3 rows and 4 columns"));
}

#[test]
fn sokoban_is_never_taken_for_a_maze() {
    for text in [
        "#####\n#@$.#\n#####",
        "#####\n# $.#\n#####",
        "#####\n#@  #\n#####",
        "#####\n#+* #\n#####",
        "#####\n# * #\n#####",
        "#####\n#  .#\n#####",
        "#####\n#pb.#\n#####",
        "#####\n#PXO#\n#####",
        "#####\n#S_X#\n#####",
        "#####\n#SBT#\n#####",
        "XXXXX\nX@*.X\nXXXXX",
        "5#|#@$.#|5#",
        "+ + + + +\n+ * @ X +\n+ + + + +",
        "+---+\n|   |\n+---+\n\n#####\n#@$.#\n#####",
        "Only some words\n-----\nand a rule.",
        "",
    ] {
        assert!(!recognise(text), "{text}");
    }
}

#[test]
fn a_long_line_above_many_short_ones_is_refused() {
    let text = "#".repeat(100_000) + &"\n#".repeat(100_000);
    assert!(text_cells(&text).unwrap_err().contains("differ too much in length"));
}

#[test]
fn damage_never_causes_a_panic() {
    let alphabet: Vec<char> = "  \n\r\t#X+-|/\\_SEGg.*o:─│┼┌╴█é\u{1b}".chars().collect();
    let mut rng = Rng::with_seed(1);
    for (text, _) in (0..20).flat_map(|seed| drawings(&mut Rng::with_seed(seed))) {
        for _ in 0..60 {
            let (lines, width) = (rng.usize(1..20), rng.usize(1..60));
            let crop = |line| str::chars(line).take(width).chain(['\n']);
            let mut symbols: Vec<char> = match rng.bool() {
                true => text.lines().take(lines).flat_map(crop).collect(),
                false => text.chars().collect(),
            };
            for _ in 0..rng.usize(..4) {
                let start = rng.usize(..=symbols.len());
                let end = symbols.len().min(start + rng.usize(..3));
                symbols.splice(start..end, rng.choice(&alphabet).copied().filter(|_| rng.bool()));
            }
            let damaged: String = symbols.into_iter().collect();
            let mut end = || at(rng.usize(1..6), rng.usize(1..6)).filter(|_| rng.bool());
            recognise(&damaged);
            if let Ok((maze, drawing)) = read_text(damaged, end(), end()) {
                let lines = drawing.marked_text(route(maze).as_ref()).unwrap_or_default();
                assert!(lines.iter().flatten().all(|glyph| !glyph.symbol.is_control()));
            }
        }
    }
}

#[test]
fn an_endless_drawing_is_refused() {
    let error = text_cells(&"#\n".repeat(1 << 21)).unwrap_err();
    assert!(error.contains("over the limit of 1048576 lines"), "{error}");
    let options = ReadOptions { format: Some(Format::Maze), ..ReadOptions::default() };
    let error = read(std::io::repeat(b'#'), &options).err().unwrap().to_string();
    assert!(error.contains("over the limit of 1073741824 bytes"), "{error}");
}
