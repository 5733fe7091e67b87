//! Titles, notes and moves.

use super::*;

fn letters(moves: &str) -> String {
    parse_moves(moves).unwrap().iter().map(|step| step.letter()).collect()
}

#[test]
fn titles_go_to_the_right_boards() {
    for (text, expected) in [
        ("A1\nBOARD\nA2\n\nBOARD", ["A1", "A2"]),
        ("BOARDonly line\nBOARD", ["", "only line"]),
        ("two\nlines\nBOARDtwo\nlines\nBOARD", ["", ""]),
        ("; 1\n\nBOARD\n; 2\n'Nickname'\n\nBOARD", ["1", "2"]),
        ("Level 1\nBOARDTitle: Own\n\nBOARD", ["Own", ""]),
        ("BOARD\nTitle: First\n\nBOARD\nTITLE: Second", ["First", "Second"]),
        ("Title: First\nAuthor: X\nBOARD\nTitle: Second\nAuthor: Y\nBOARD", ["First", "Second"]),
        ("Lulu\nBOARD\nDull\nBOARD", ["Lulu", "Dull"]),
        ("BOARD\nR\n\nBOARD", ["", ""]),
        ("BOARD\nSolution\nD\nBOARD", ["", ""]),
        ("a\u{1b}[2Jb\nBOARD\n:: comment\nBOARD", ["a [2Jb", ""]),
    ] {
        assert_eq!(titles(&entries(text.replace("BOARD", CORRIDOR))), expected, "{text}");
    }
}

#[test]
fn notes_and_lists_follow_their_board() {
    let found = entries(format!(
        "Author: All\n\nOne\n{ROOM}Author: Own\nA note\n\nSolution 2/2\n2R\n\nBy hand\n\n\
         Pulled\n[]LL\n\nSolution: udRR\n\nTwo\n{HEX}\nrs\nn*r\n"
    ));
    assert_eq!(
        found.iter().map(|e| e.author.as_deref()).collect::<Vec<_>>(),
        [Some("Own"), Some("All")]
    );
    assert_eq!(found[0].notes, ["A note"]);
    let [first, pulled, inline] = &found[0].stored[..] else { panic!("{:?}", found[0].stored) };
    assert_eq!((first.title.as_deref(), first.line), (Some("Solution 2/2"), 13));
    assert_eq!(first.notes, ["By hand"]);
    assert!(pulled.is_reverse() && !first.is_reverse());
    assert_mentions(pulled.directions().unwrap_err(), &["line 18", "reverse play"]);
    assert_eq!(inline.directions(), parse_moves("udrr"));
    assert_eq!(found[1].stored[0].directions(), parse_moves("rsnr"));
}

#[test]
fn a_slip_in_stored_moves_is_an_error_with_its_place() {
    for (moves, place) in [
        ("Solution\nRx", "line 7, column 2"),
        ("Solution\nudud\nudxd\nRR", "line 8, column 3"),
        ("\nududududud?dRR", "line 7, column 11"),
        ("Solution: udxRR", "line 6, column 13"),
    ] {
        let entry = only(format!("{ROOM}{moves}"));
        assert_eq!(entry.stored.len(), 1, "{moves}");
        assert_mentions(entry.stored[0].directions().unwrap_err(), &[place, "not a move"]);
    }
}

#[test]
fn moves_expand_across_lines() {
    assert_eq!(letters("2(u 2L)*nS"), "ullullns");
    assert_eq!(letters("u1\r\n2R\n"), format!("u{}", "r".repeat(12)));
    assert_eq!(letters("99999999999999999999()"), "");
}

#[test]
fn bad_moves_name_their_cause() {
    let deep = "(".repeat(99);
    for (moves, cause) in [
        ("ud\nr?", "line 2, column 2: '?'"),
        ("ud3", "column 3: a count has nothing"),
        ("0u", "zero"),
        ("(ud", "pair up"),
        ("ud)", "pair up"),
        ("{r}U", "Multiban"),
        ("9999(9999(9999u))", "limit"),
        (&deep, "nested"),
    ] {
        assert_mentions(parse_moves(moves).unwrap_err(), &[cause]);
    }
}

#[test]
fn text_that_does_not_decode_is_a_warning_until_its_encoding_is_named() {
    let bytes = [b"Caf\xe9\n", ROOM.as_bytes()].concat();
    assert_mentions(&only(&bytes).warnings[0], &["line 1", "`encoding`"]);
    let options = ReadOptions { encoding: Some("latin1".parse().unwrap()), ..Default::default() };
    let found = try_read(&bytes, &options).unwrap();
    assert_eq!((titles(&found), found[0].warnings.len()), (vec!["Café"], 0));
}

#[test]
fn a_title_and_an_author_below_a_list_are_that_lists() {
    let old = entries(format!(
        "Author: All\n\nOne\n{ROOM}\nSolution\nRR\nTitle: Quick\nAuthor: Solver\n"
    ));
    for entry in [&old[0], &only(writing::written(&old, &[]))] {
        assert_eq!((entry.title.as_deref(), entry.author.as_deref()), (Some("One"), Some("All")));
        assert_eq!(entry.stored[0].notes, ["Title: Quick", "Author: Solver"]);
    }
}

#[test]
fn a_comment_on_a_solution_is_never_moves() {
    for body in ["", " dull", "\nrrdd", " by hand\nlurd\n\nmore"] {
        let comment = format!("Solution comment:{body}\nSolution comment end:");
        let text =
            format!("{ROOM}\nSolution 2/2\nRR\n{comment}\nthanks\n\nSavegame:\nR\n\nTwo\n{ROOM}");
        let old = entries(text);
        for found in [entries(writing::written(&old, &[])), old] {
            let lists: Vec<_> = found[0].stored.iter().map(|list| list.text.as_str()).collect();
            assert_eq!((lists, titles(&found)[1]), (vec!["RR", "R"], "Two"), "{body:?}");
        }
    }
}

#[test]
fn a_line_of_marks_does_not_split_a_list() {
    for moves in
        ["ud\n*\nRR", "(ud\n)\nRR", "ud2(\nR\n)\n*", "*\nudRR", "ud\n2(\nR\n)*", "(\nudRR)"]
    {
        let old = entries(format!("{ROOM}\nSolution\n{moves}\n\nTwo\n{ROOM}"));
        for found in [entries(writing::written(&old, &[])), old] {
            let lists: Vec<_> = found[0].stored.iter().map(|list| list.directions()).collect();
            assert_eq!((lists, titles(&found)[1]), (vec![parse_moves("udrr")], "Two"), "{moves}");
        }
    }
    for note in ["*****", "(1998)", "12"] {
        let entry = only(format!("{ROOM}\nSolution\nRR\n{note}\n"));
        assert_eq!((&*entry.stored[0].text, &*entry.stored[0].notes[0]), ("RR", note));
    }
}
