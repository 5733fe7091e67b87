//! Seeded round trips and mutations.

use fastrand::Rng;
use sokobee::{Grid, Place, Tile};

use super::writing::{updated, written};
use super::*;

/// A walled level with random walls, boxes and goals inside.
fn random_level(rng: &mut Rng, grid: Grid) -> Level {
    let step = if grid == Grid::Hex { 2 } else { 1 };
    let (rows, columns, colour) = (rng.usize(3..9), rng.usize(5..9) * step, rng.usize(..step));
    let inside = [Tile::Floor, Tile::Floor, Tile::Wall, Tile::Box, Tile::Goal, Tile::BoxOnGoal];
    loop {
        let mut tiles: Vec<Tile> =
            (0..rows * columns).map(|_| rng.choice(inside).unwrap()).collect();
        tiles[rng.usize(..rows * columns)] =
            rng.choice([Tile::Player, Tile::PlayerOnGoal]).unwrap();
        let tile = |Place { row, column }| match () {
            () if (row + column) % step != colour => Tile::Floor,
            () if row % (rows - 1) == 0 || column < step || column >= columns - step => Tile::Wall,
            () => tiles[row * columns + column],
        };
        if let Ok(level) = Level::from_fn(grid, rows, columns, tile) {
            return level;
        }
    }
}

fn random_entries(rng: &mut Rng, count: usize) -> Vec<Entry> {
    let entry = |number| {
        let grid = rng.choice([Grid::Square, Grid::Hex]).unwrap();
        let mut entry = Entry::new(number, Ok(random_level(rng, grid).into()));
        let mut words = || {
            (0..rng.usize(1..6))
                .map(|_| rng.choice("#$@*rdx3(|;:é".chars().collect::<Vec<_>>()).unwrap())
                .collect::<String>()
        };
        (entry.title, entry.author) = (Some(words()), Some(words()));
        entry.notes = vec![words(), words()];
        entry
    };
    (1..=count).map(entry).collect()
}

#[test]
fn levels_read_back_as_they_were_written() {
    let old = random_entries(&mut Rng::with_seed(1), 2000);
    let new = entries(written(&old, &[]));
    for (old, new) in old.iter().zip(&new) {
        assert_eq!(level(old).to_string().parse().as_ref(), Ok(level(old)));
        assert_eq!((level(old), &old.title, &old.author), (level(new), &new.title, &new.author));
        assert_eq!((old.number, &new.stored, &new.warnings), (new.number, &vec![], &vec![]));
    }
    assert_eq!(old.len(), new.len());
}

#[test]
fn one_wrong_character_in_a_board_leaves_the_other_levels_alone() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..5000 {
        let grid = rng.choice([Grid::Square, Grid::Hex]).unwrap();
        let mut bytes = format!("{}\n", random_level(&mut rng, grid)).into_bytes();
        let at = rng.usize(..bytes.len() - 1);
        bytes[at] = rng.choice(*b"x?#$@. 3(").unwrap();
        let text =
            format!("{CORRIDOR}\nMiddle\n{}\nLast\n{ROOM}", String::from_utf8(bytes).unwrap());
        let found = entries(&text);
        assert_eq!(found.len(), 3, "{text}");
        assert_eq!((board(&found[0]), board(&found[2])), (CORRIDOR.into(), ROOM.into()), "{text}");
    }
}

#[test]
fn mutated_files_never_panic() {
    let seeds = [
        format!("Game: Hexoban\n\n> A\n{HEX}Comment:\n{ROOM}Comment-End:\nSolution\n2(rs)*\n[]U\n"),
        format!("; 1\r\n{ROOM}{CORRIDOR}-\n\t5#|#@$.#|2(2#)#\n\nTitle: é\n\nXXX\nX@oX\nXXX\n"),
        "<?xml version='1.0'?><SokobanLevels><Title>&lt;</Title><Level Id='1'><L>#####</L><L/>\
         <L>#@$.#</L></Level></SokobanLevels>"
            .into(),
    ];
    let mut rng = Rng::with_seed(3);
    let mut read_back = Vec::new();
    for _ in 0..20_000 {
        let mut bytes = rng.choice(&seeds).unwrap().clone().into_bytes();
        for _ in 0..rng.usize(1..8) {
            let (at, from) = (rng.usize(..bytes.len()), rng.usize(..bytes.len()));
            let end = bytes.len().min(from + rng.usize(..12));
            match rng.u8(..4) {
                0 => bytes[at] = rng.u8(..),
                1 => bytes.insert(at, rng.choice(*b"#@$.*+-|()9 \t\r\n>;:<&").unwrap()),
                2 => drop(bytes.drain(from..end)),
                _ => drop(bytes.splice(at..at, bytes[from..end].to_vec())),
            }
        }
        let found = read(&bytes[..], &ReadOptions::default()).into_iter().flatten().flatten();
        for (number, entry) in (1..).zip(found) {
            assert_eq!(entry.number, number);
            entry.stored.iter().for_each(|list| drop(list.directions()));
            read_back.extend(matches!(entry.puzzle, Ok(Puzzle::Level(_))).then_some(entry));
        }
    }
    read_back.truncate(2000);
    assert_eq!(entries(written(&read_back, &[])).len(), read_back.len());
}

#[test]
fn updates_keep_every_title_whatever_lies_between_the_boards() {
    let gaps =
        ["", "\n", "Name\n", "\nName\n\n", "Title: T\n", "two\nlines\n", "\nR\n\n", "-----\n"];
    let mut rng = Rng::with_seed(4);
    let text: String = (0..300).flat_map(|_| [rng.choice(gaps).unwrap(), ROOM]).collect();
    let old = entries(&text);
    let solved: Vec<_> = old.iter().filter(|_| rng.bool()).map(|entry| (entry, "udRR")).collect();
    let new = entries(updated(text.as_bytes(), &solved));
    let lists = |entries: &[Entry]| entries.iter().map(|entry| entry.stored.len()).sum::<usize>();
    assert_eq!((titles(&new), lists(&new)), (titles(&old), lists(&old) + solved.len()));
}
