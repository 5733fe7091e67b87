use crate::format::contest::Contest::Honeycomb;
use crate::{Options, solve};
use fastrand::Rng;

use super::{answer_line, check_every_way, judge, judge_file};

/// A random case, and the cells on its shortest route by a search of the drawing itself.
pub fn random_case(random: &mut Rng, rows: usize, columns: usize) -> (String, Option<usize>) {
    let mut lines = vec![vec![b' '; 6 * columns + 3]; 4 * rows + 3];
    let centres: Vec<(usize, usize)> = (0..rows * columns)
        .map(|cell| (4 * (cell / columns) + 2 + 2 * (cell % columns % 2), 6 * (cell % columns) + 4))
        .collect();
    for &(y, x) in &centres {
        lines[y - 2][x - 2..=x + 2].copy_from_slice(b"+---+");
        lines[y + 2][x - 2..=x + 2].copy_from_slice(b"+---+");
        [lines[y][x - 4], lines[y][x + 4]] = *b"++";
        [lines[y - 1][x - 3], lines[y + 1][x + 3], lines[y - 1][x + 3], lines[y + 1][x - 3]] =
            *b"//\\\\";
    }
    let is_centre: std::collections::HashSet<_> = centres.iter().copied().collect();
    let openness = [0.3, 0.38, 0.5, 1.0][random.usize(..4)];
    for &(y, x) in &centres {
        if is_centre.contains(&(y + 4, x)) && random.f64() < openness {
            lines[y + 2][x - 1..=x + 1].fill(b' ');
        }
        for (wall, beyond) in [(x + 3, x + 6), (x - 3, x.wrapping_sub(6))] {
            if is_centre.contains(&(y + 2, beyond)) && random.f64() < openness {
                lines[y + 1][wall] = b' ';
            }
        }
    }
    let first = random.usize(..centres.len());
    let [start, goal] = [first, (first + random.usize(1..centres.len())) % centres.len()]
        .map(|index| centres[index]);
    (lines[start.0][start.1], lines[goal.0][goal.1]) = (b'S', b'T');
    let neighbours = |&(y, x): &(usize, usize)| {
        let at = move |dy: isize, dx: isize| (y.wrapping_add_signed(dy), x.wrapping_add_signed(dx));
        let steps = [(2, 0), (-2, 0), (1, 3), (1, -3), (-1, 3), (-1, -3)].into_iter();
        steps
            .filter(|&(dy, dx)| lines[at(dy, dx).0][at(dy, dx).1] == b' ')
            .map(|(dy, dx)| at(2 * dy, 2 * dx))
            .collect::<Vec<_>>()
    };
    let cells = pathfinding::prelude::bfs(&start, neighbours, |&cell| cell == goal)
        .map(|route| route.len());
    let drawing =
        lines.iter().map(|line| format!("{}\n", str::from_utf8(line).unwrap().trim_end()));
    (format!("{rows} {columns}\n{}", drawing.collect::<String>()), cells)
}

fn input(seed: u64, sizes: impl Iterator<Item = (usize, usize)>) -> (String, String) {
    let mut random = Rng::with_seed(seed);
    let (cases, answers): (Vec<_>, Vec<_>) =
        sizes.map(|(rows, columns)| random_case(&mut random, rows, columns)).unzip();
    (
        format!("{}\n{}", cases.len(), cases.join("\n")),
        answers.into_iter().map(answer_line).collect(),
    )
}

#[test]
fn every_width_matches_a_plain_search() {
    let narrow = (1..=40).flat_map(|columns| [(2, columns), (7, columns), (14, columns)]);
    let wide = (56..=66)
        .chain(117..=132)
        .chain([239, 240, 241, 242])
        .flat_map(|columns| [(1, columns), (5, columns)]);
    let (text, answers) = input(1, narrow.chain(wide));
    check_every_way(Honeycomb, &text, &answers);
    let routes = Honeycomb
        .cases(text.as_bytes())
        .map(|maze| solve(&maze.unwrap(), &Options::default()).route);
    assert_eq!(
        routes.map(|route| answer_line(route.map(|route| route.cells()))).collect::<String>(),
        answers
    );
}

#[test]
fn a_large_file_reads_in_pieces_as_it_does_whole() {
    let sizes =
        (0..600).map(|case| if case == 300 { (220, 220) } else { (9 + case % 9, 17 - case % 7) });
    let (text, answers) = input(2, sizes);
    assert_eq!(judge_file(Honeycomb, &text), (answers, None));
    let late = text.len() - 300_000 + text[text.len() - 300_000..].find('+').unwrap();
    let broken = format!("{}?{}", &text[..late], &text[late + 1..]);
    for faulty in [
        broken,
        text.replacen("600", "550", 1),
        text.replacen("600", "601", 1),
        text[..late].into(),
    ] {
        let whole = judge(Honeycomb, &faulty);
        assert!(whole.1.is_some() && whole.0.lines().count() > 500);
        assert_eq!(judge_file(Honeycomb, &faulty), whole);
    }
}

/// Any one changed byte is a fault, unless it opens or closes a slope between two cells.
#[test]
fn no_changed_byte_goes_unnoticed() {
    for columns in [2, 3, 11, 12] {
        let (case, _) = random_case(&mut Rng::with_seed(3), 2, columns);
        let text = format!("1\n{case}").into_bytes();
        let drawing = text.iter().position(|&byte| byte == b'+').unwrap() - 2;
        let mut accepted = 0;
        for at in (drawing..text.len()).filter(|&at| text[at] != b'\n') {
            for &byte in b" +-/\\STx".iter().filter(|&&byte| byte != text[at]) {
                let changed = [&text[..at], &[byte], &text[at + 1..]].concat();
                accepted += usize::from(judge(Honeycomb, changed).1.is_none());
            }
        }
        assert_eq!(accepted, 3 * (columns - 1), "inner slopes of {columns} columns");
    }
}
