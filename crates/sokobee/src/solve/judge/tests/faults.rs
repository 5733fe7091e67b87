use crate::format::contest::Contest::{self, Hdu1254, Honeycomb, Poj1475};

use super::judge;

const COMB: &str = r"1 2
  +---+
 /     \
+   S   +---+
 \           \
  +---+   T   +
       \     /
        +---+
";

/// The message for a second case that is `good` with one replacement.
fn fault(contest: Contest, good: &str, from: &str, to: &str) -> String {
    assert!(good.contains(from));
    let (out, message) = judge(contest, format!("2\n{good}{}", good.replacen(from, to, 1)));
    assert_eq!(out, "2\n", "the first answer stays");
    message.unwrap()
}

#[test]
fn honeycomb_faults_name_their_place() {
    for (from, to, message) in [
        ("S", "x", "line 13, column 5: unknown symbol 'x'"),
        ("S", "é", "line 13, column 5: unknown symbol 'é'"),
        ("S", "\u{1b}", r"line 13, column 5: unknown symbol '\u{1b}'"),
        ("S", " ", "line 10, column 1: the grid that starts here has no S"),
        ("S", "T", "line 15, column 11: a second T"),
        (" S", "S ", "line 13, column 4: S is not at the centre of a cell"),
        ("\\    ", "\\  / ", "line 14, column 5: a misplaced wall '/'"),
        (" /  ", "    ", "line 12, column 2: a hole in the outer wall"),
        ("+---+   T", "+   +   T", "line 15, column 4: a hole in the outer wall"),
        (
            "        +---+\n",
            "",
            "line 17, column 1: expected the rest of the honeycomb, found the end of the input",
        ),
        (
            "1 2",
            "9999999999 9999999999",
            "line 10, column 1: a size of 9999999999 × 9999999999 is over the limit of 1073741824 cells",
        ),
        ("1 2", "30000 30000", "line 11, column 8: the line ends early"),
    ] {
        assert_eq!(fault(Honeycomb, COMB, from, to), format!("case 2, {message}"));
    }
}

#[test]
fn room_faults_name_their_place() {
    for (from, to, message) in [
        ("0 3", "7 3", "line 5, column 5: expected a cell from 0 to 4, found '7'"),
        ("0 3", "03", "line 5, column 6: expected a space after the cell, found '3'"),
        ("0 3", "2 3", "line 5, column 5: a second box"),
        ("4 2", "0 2", "line 4, column 1: the grid that starts here has no player"),
        (" 3\n", "", "line 5, column 6: expected a cell from 0 to 4, found the end of the input"),
        ("1 4", "1 -4", "line 4, column 3: expected the number of columns, found '-'"),
        ("1 4", "0 4", "line 4, column 1: a size of 0 × 4 has no cells"),
    ] {
        assert_eq!(fault(Hdu1254, "1 4\n4 2 0 3\n", from, to), format!("case 2, {message}"));
    }
}

#[test]
fn a_wrong_count_is_a_fault() {
    let extra = judge(Hdu1254, "1\n1 3\n4 2 3\n1 3\n4 2 3\n");
    assert_eq!(
        extra.1.unwrap(),
        "line 4, column 1: expected no more cases than the 1 announced, found '1'"
    );
    let (out, unclosed) = judge(Poj1475, "1 3\nSBT\n");
    assert_eq!(out, "Maze #1\nE\n\n");
    assert!(unclosed.unwrap().starts_with("case 2, line 3, column 1: expected the number of rows"));
}
