//! Real collections, which are not part of the repository.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use sokobee::{Ending, Grid};

use super::writing::written;
use super::*;

fn data(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(path)
}

/// The name and content of each file in a folder.
fn files(folder: &str) -> impl Iterator<Item = (String, Vec<u8>)> {
    let paths = fs::read_dir(data(folder)).unwrap().map(|file| file.unwrap().path());
    let name = |path: &Path| path.file_name().unwrap().to_str().unwrap().to_owned();
    paths
        .filter(|path| path.extension().is_some())
        .map(move |path| (name(&path), fs::read(path).unwrap()))
}

fn sample(number: &str) -> Vec<u8> {
    let wanted = |name: &str| name.starts_with(number) && !name.ends_with(".sol");
    files("level-files").find(|(name, _)| wanted(name)).unwrap().1
}

fn ending(entry: &Entry, moves: &str) -> Ending {
    level(entry).replay(parse_moves(moves).unwrap()).ending
}

#[test]
#[ignore = "needs ../shared/data"]
fn collections_are_read_whole() {
    for (folder, total, grid) in
        [("suite", 3272, Grid::Square), ("hexoban", 55, Grid::Hex), ("boxoban", 3000, Grid::Square)]
    {
        let found: Vec<Vec<Entry>> = files(folder).map(|(_, bytes)| entries(bytes)).collect();
        assert_eq!(found.iter().map(Vec::len).sum::<usize>(), total);
        assert!(folder != "boxoban" || found.iter().all(|file| file.len() == 1000));
        for entry in found.iter().flatten() {
            assert_eq!(
                (level(entry).grid(), &entry.warnings, &entry.stored),
                (grid, &vec![], &vec![])
            );
        }
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_known_solution_replays() {
    let suite: HashMap<_, _> = files("suite").map(|(name, bytes)| (name, entries(bytes))).collect();
    let table = fs::read_to_string(data("answers/suite-solutions.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let fields: Vec<_> = row.split('\t').collect();
        let entry = &suite[fields[0]][fields[1].parse::<usize>().unwrap() - 1];
        assert_eq!(ending(entry, fields[4]), Ending::Solved, "{:?}", &fields[..2]);
    }
    assert_eq!(table.lines().skip(1).count(), 2600);
}

#[test]
#[ignore = "needs ../shared/data"]
fn each_sample_has_its_levels_and_survives_writing() {
    #[rustfmt::skip]
    let samples: [(&str, usize, &[usize]); 20] = [
        ("01", 3, &[]), ("02", 10, &[8, 9, 10]), ("03", 12, &[10]), ("04", 8, &[]), ("05", 1, &[]),
        ("06", 4, &[]), ("08", 11, &[]), ("09", 1, &[]), ("10", 50, &[]), ("11", 10, &[]),
        ("12", 15, &[]), ("13", 4, &[]), ("14", 10, &[8]), ("15", 45, &[]), ("17", 13, &[]),
        ("18", 26, &[]), ("21", 61, &[]), ("25", 1, &[]), ("29", 1, &[]), ("30", 1, &[]),
    ];
    let lists = |entries: &[Entry]| entries.iter().map(|e| e.stored.len()).collect::<Vec<_>>();
    for (number, count, invalid) in samples {
        let found = entries(sample(number));
        assert_eq!((found.len(), &invalid_numbers(&found)[..]), (count, invalid), "{number}");
        let again = entries(written(&found, &[]));
        assert_eq!(lists(&again), lists(&found), "{number}");
        for (old, new) in found.iter().zip(&again).filter(|(old, _)| old.puzzle.is_ok()) {
            assert!(old.title.is_none() || old.title == new.title, "{number}: {:?}", old.title);
            assert_eq!(old.author, new.author, "{number}");
            assert_eq!(level(old).boxes().count(), level(new).boxes().count(), "{number}");
        }
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn each_pitfall_has_its_result() {
    let found = |number| entries(sample(number));
    assert_mentions(fault(&found("02")[7]), &["Trioban"]);
    assert_mentions(fault(&found("02")[9]), &["Multiban"]);
    for entry in [&found("03")[6], &found("05")[0]] {
        assert_eq!(ending(entry, &entry.stored[0].text), Ending::Solved);
    }
    assert!(found("06").iter().all(|entry| entry.title.is_some()));
    assert_mentions(try_read(sample("07"), &Default::default()).unwrap_err(), &["no level"]);
    assert!(found("08")[9].stored[0].is_reverse());
    assert!(found("11")[0].author.as_ref().unwrap().contains('ç'));
    assert!(found("12").iter().any(|entry| level(entry).is_solved()));
    assert_mentions(&found("18")[0].warnings[0], &["`encoding`"]);
    let open = found("21").into_iter().filter(|entry| !entry.warnings.is_empty());
    assert!(open.map(|entry| entry.number).eq(7..=12));
    let moves = files("level-files").find(|(name, _)| name.ends_with(".sol")).unwrap().1;
    assert_eq!(ending(&found("29")[0], &String::from_utf8(moves).unwrap()), Ending::Solved);
    assert_eq!(level(&found("30")[0]).boxes().count(), 11_048);
}

#[test]
#[ignore = "needs ../shared/data"]
fn other_alphabets_ask_for_a_legend_and_read_with_one() {
    for (number, legend, count) in [
        ("22", "box=B", 1),
        ("27", "player=&,box=B,box-on-goal=X", 33),
        ("28", "wall=X,box=*,box-on-goal=&", 60),
    ] {
        let plain = entries(sample(number));
        plain.iter().for_each(|entry| assert_mentions(fault(entry), &["legend"]));
        let found = try_read(sample(number), &with_legend(legend)).unwrap();
        assert_eq!((plain.len(), found.len(), invalid_numbers(&found)), (count, count, vec![]));
    }
}
