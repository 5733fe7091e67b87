//! Boards as people save, paste and mistype them.

use std::io::{self, Read};

use sokobee::Grid;
use sokobee::format::{Format, Legend};

use super::*;

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

#[test]
fn every_way_of_saving_gives_the_same_levels() {
    let clean = format!("One\n{ROOM}\nSolution\nRR\n\nTwo\n\n{HEX}");
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', "\r\r\n"),
        format!("\u{feff}{clean}"),
        format!("\n\n{}\u{1a}", clean.trim_end()),
        each_line(&clean, |line| format!("{line} \t ")),
        each_line(&clean, |line| format!("\t{line}")),
        each_line(&clean, |line| format!("   {line}")),
        each_line(&clean, |line| format!("> > {line}")),
        clean.replace(' ', "\u{a0}"),
        format!("## One\n\n```text\n{ROOM}```\nSolution\n```\nRR\n```\n\n## Two\n```\n{HEX}```\n"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let (found, text) = (entries(&bytes), String::from_utf8_lossy(&bytes));
        assert_eq!(titles(&found), ["One", "Two"], "{text:?}");
        assert_eq!(level(&found[0]), &ROOM.parse().unwrap(), "{text:?}");
        assert_eq!(level(&found[1]), &HEX.parse().unwrap(), "{text:?}");
        assert_eq!(found[0].stored[0].directions(), parse_moves("rr"), "{text:?}");
        assert!(found.iter().all(|entry| entry.warnings.is_empty()), "{text:?}");
    }
}

#[test]
fn a_tab_reaches_the_next_stop() {
    assert_eq!(board(&only("#########\n#@$.\t#\n#########")), "#########\n#@$.    #\n#########\n");
}

#[test]
fn run_lengths_and_letters_spell_the_same_board() {
    for text in ["6#|#4-#|#@$-.#|#4_#|6#|", "2(3#)\n#2(2 )#|#pb .#\n#    #\nWWWWWW"] {
        assert_eq!(board(&only(text)), ROOM);
    }
}

#[test]
fn explosive_boards_are_invalid_and_keep_their_numbers() {
    let deep = format!("{}#{}", "(".repeat(99), ")".repeat(99));
    let ragged = format!("{}\n#@$.#\n{}", "#".repeat(20_000), "#\n".repeat(20_000));
    for (bomb, cause) in [
        ("99999999999999999999999#", "limit"),
        ("999(999(999(#)))|#@$.#", "limit"),
        (&deep, "nested"),
        (&ragged, "too large"),
    ] {
        let found = entries(format!("{bomb}\n\n{CORRIDOR}"));
        assert_mentions(fault(&found[0]), &["line 1", cause]);
        assert_eq!((found[1].number, board(&found[1]).as_str()), (2, CORRIDOR));
    }
}

#[test]
fn a_near_miss_is_one_invalid_level_between_its_neighbours() {
    for (bad, cause) in [
        ("######\n#  x #\n#@$ .#\n######\n", "line 6, column 4: 'x'"),
        ("##x###\n#@$ .#\n######\n", "line 5, column 3: 'x'"),
        ("######\n#@$ .#\n#####x\n", "line 7, column 6: 'x'"),
        ("######\n#@$ .#\nx    #\n######\n", "line 7"),
        ("######\n#@$ .#\noops\n#    #\n######\n", "line 7: this line cuts"),
        ("######\n#@$ .#\n\n#    #\n######\n", "line 7: a blank line"),
        ("######\n\n#    #\n\n#@$ .#\n\n#    #\n\n######\n", "line 6: a blank line"),
        ("5#|#@$.#|5\n", "line 5: a count"),
        ("5#|#@$?#|5#\n", "line 5, column 7: '?'"),
        ("######\n#@$$.#\n######\n", "2 and 1"),
        ("#####\n# $.#\n#####\n", "no player"),
        ("#####\n#   #\n#####\n", "no player"),
        ("######\n#@$.@#\n######\n", "line 6, column 5: the board has several players"),
        ("  # # # #\n # @ $  .#\n  # # # #\n", "line 6, column 9: a symbol lies between"),
        ("XXXXX\nX@o.X\nXXXXX\n", "'X', 'o' are not in the legend"),
        ("+ + + + +\n+ * @ X +\n+ + + + +\n", "legend"),
        ("#####\n#PXO#\n#####\n", "legend"),
        ("#####\n#@B.#\n#####\n", "`legend=box=B"),
        ("#####\n#@$.#\n#####\nGame: Trioban\n", "Trioban"),
    ] {
        let found = entries(format!("{CORRIDOR}\n{bad}\n{ROOM}"));
        assert_eq!((found.len(), invalid_numbers(&found)), (3, vec![2]), "{bad}");
        assert_mentions(fault(&found[1]), &[cause]);
        assert_eq!((board(&found[0]), board(&found[2])), (CORRIDOR.into(), ROOM.into()));
    }
}

#[test]
fn a_missing_wall_is_a_warning() {
    for (text, place) in [
        ("#####\n#@$.\n#####", "line 2, column 4"),
        ("## ##\n#@$.#\n#####", "line 1, column 3"),
        ("#####\n#@$.#", "line 2, column 2"),
    ] {
        let entry = only(text);
        assert_eq!(board(&entry).trim_end(), text);
        assert_mentions(&entry.warnings[0], &[place, "gap"]);
    }
}

#[test]
fn boards_without_blank_lines_stay_apart() {
    for rule in ["", "-----\n", "=====\n", "; next\n", "#2\n", "# Level two\n", "2.\n", "B\n"] {
        let found = entries([CORRIDOR, ROOM, HEX, CORRIDOR].join(rule));
        assert_eq!(
            found.iter().map(level).map(Level::rows).collect::<Vec<_>>(),
            [3, 5, 4, 3],
            "{rule}"
        );
        assert_eq!(found[0].warnings.len(), usize::from(rule.is_empty()), "{rule}");
    }
}

#[test]
fn text_that_looks_like_rows_is_no_level() {
    for text in [
        "##########\n# My set #\n##########\n\n",
        "##########\n#        #\n# MY SET #\n#        #\n##########\n\n",
        "*********\n* 1.2.3 *\n*********\n\n",
        "##########\n\n",
        "# 1\n",
        "#7 (3)\n",
        "# Bob\n",
        "# ...\n",
        "+-----+\n| 1 2 |\n+-----+\n\n",
        ":: #####\n:: #@$.#\n:: #####\n",
        "; #####\n; #@$.#\n; #####\n",
        "Comment:\n#####\n#@$.#\n#####\nComment-End:\n\n",
        "Comment: no end\n\n",
    ] {
        let found = entries(format!("{text}{ROOM}\n{text}{CORRIDOR}"));
        assert_eq!(found.iter().map(board).collect::<Vec<_>>(), [ROOM, CORRIDOR], "{text}");
    }
}

#[test]
fn the_grid_comes_from_the_option_the_notes_or_the_content() {
    let shifted = format!("   # #\n{HEX}");
    assert_eq!([HEX, &shifted].map(|text| level(&only(text)).grid()), [Grid::Hex; 2]);
    assert_eq!(level(&only(format!("{HEX}Game: Sokoban"))).grid(), Grid::Square);
    assert_mentions(fault(&only(format!("Game: Hexoban\n\n{ROOM}"))), &["between two cells"]);
    let square = ReadOptions { format: Some(Format::Sokoban), ..ReadOptions::default() };
    assert_eq!(level(&try_read(HEX, &square).unwrap()[0]).grid(), Grid::Square);
}

#[test]
fn legends_are_named_or_spelled_out() {
    for (legend, text) in [
        ("ragen", "######\n#S_X√#\n######"),
        ("ragen", "# # # # # #\n# S _ X √ #\n#\t#\t#\t#\t#\t#"),
        ("reasoning-gym", "+ + + + + +\n+ % - @ $ +\n+ + + + + +\n"),
        ("wall=X, box=*, box-on-goal=&", "XXXXXX\nX+ *&X\nXXXXXX"),
        ("wall=0,floor=1,box-on-goal=3,box=4,player-on-goal=6", "000000\n061430\n000000"),
    ] {
        let found = try_read(format!("Level 1\n{text}"), &with_legend(legend)).unwrap();
        assert_eq!(board(&found[0]), "######\n#+ $*#\n######\n", "{legend}");
    }
    for bad in ["", "nonesuch", "wall=", "crate=o", "wall=x,box=x"] {
        assert!(bad.parse::<Legend>().is_err(), "{bad}");
    }
}

#[test]
fn slc_levels_stand_alone() {
    let rows = |board: &str| each_line(board, |row| format!("<L>{row}</L>"));
    let text = format!(
        "<?xml version='1.0' encoding='ISO-8859-1'?>\n\
         <!DOCTYPE SokobanLevels [<!ENTITY big 'expanded'>]>\n\
         <SokobanLevels><LevelCollection Copyright='Zo\u{eb}'>\n\
         <Level Id='A &amp; B'>\n{}</Level>\n\
         <Level Id='&big;'>\n{}</Level>\n\
         <Level/><Level Id='Hex' Copyright='Other'>{}</Level>\n\
         </LevelCollection></SokobanLevels>",
        rows(&CORRIDOR.replace('@', "&#64;")),
        rows("5#\n#@$.#\n#####"),
        rows(HEX),
    );
    let latin1: Vec<u8> = text.chars().map(|c| c as u8).collect();
    let found = entries(&latin1);
    assert_eq!(titles(&found), ["A & B", "&big;", "", "Hex"]);
    assert_eq!(invalid_numbers(&found), [2, 3]);
    assert_eq!(
        (found[0].author.as_deref(), found[3].author.as_deref()),
        (Some("Zoë"), Some("Other"))
    );
    assert_eq!((board(&found[0]).as_str(), level(&found[3]).grid()), (CORRIDOR, Grid::Hex));
    assert_mentions(fault(&found[1]), &["line 10", "'5'"]);

    let cut: Vec<_> =
        read(&latin1[..latin1.len() - 60], &ReadOptions::default()).unwrap().collect();
    assert_eq!(cut.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, true, true, false]);
}

#[test]
fn a_huge_room_is_a_level_and_a_maze_is_not() {
    let side = 700;
    let (wall, floor) = ("#".repeat(side), format!("#{}#\n", " ".repeat(side - 2)));
    let text = format!("{wall}\n{}#@$.{}#\n{wall}", floor.repeat(side - 3), " ".repeat(side - 5));
    assert_eq!((level(&only(&text)).rows(), level(&only(&text)).columns()), (side, side));
    assert!(matches!(only("#####\n#S# #\n#  E#\n#####\n").puzzle, Ok(Puzzle::Maze(_))));
}

#[test]
fn input_without_a_level_says_so() {
    for text in ["", "\n\n", "Just words.\n", "<?xml version='1.0'?><SokobanLevels/>"] {
        assert_mentions(try_read(text, &ReadOptions::default()).unwrap_err(), &["no level"]);
    }
    assert!(format!("{ROOM}\n{ROOM}").parse::<Level>().is_err());
}

/// Repeats a text for ever, a byte at a time.
struct Trickle(std::iter::Cycle<std::vec::IntoIter<u8>>);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(buffer.iter_mut().take(1).zip(&mut self.0).map(|(slot, byte)| *slot = byte).count())
    }
}

#[test]
fn an_endless_stream_is_read_lazily() {
    let text = format!("; 0\n{ROOM}\n").replace('\n', "\r\n");
    let source = Trickle(text.into_bytes().into_iter().cycle());
    let entry = read(source, &ReadOptions::default()).unwrap().nth(999).unwrap().unwrap();
    assert_eq!((entry.number, board(&entry).as_str()), (1000, ROOM));
}

#[test]
fn endless_text_is_refused() {
    for (byte, cause) in [(b'x', "longer than"), (b'\n', "more than")] {
        let mut found = read(io::repeat(byte), &ReadOptions::default()).unwrap();
        assert_mentions(found.next().unwrap().unwrap_err(), &[cause]);
    }
}

#[test]
fn the_examples_are_valid() {
    let square = entries(include_bytes!("../../../../examples/levels.sok"));
    let hex = entries(include_bytes!("../../../../examples/hexoban.hsb"));
    for (found, grid) in [(square, Grid::Square), (hex, Grid::Hex)] {
        assert!(found.iter().all(|entry| level(entry).grid() == grid && entry.warnings.is_empty()));
    }
}
