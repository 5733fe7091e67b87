//! Inputs that were once refused or misread, one for each kind. The answers are model-labelled.

use std::path::Path;

use sokobee::format::ReadOptions;

use crate::{at, moves_with};

#[test]
fn each_reported_text_has_its_result() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/mazes/reported");
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert_eq!(table.lines().count(), std::fs::read_dir(&folder).unwrap().count());
    for row in table.lines().skip(1) {
        let [file, flags, moves, _, refusal] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let place = |flag| {
            let value = flags.split(' ').skip_while(|&word| word != flag).nth(1)?;
            let (row, column) = value.split_once(',')?;
            at(row.parse().unwrap(), column.parse().unwrap())
        };
        let options =
            ReadOptions { from: place("--from"), to: place("--to"), ..Default::default() };
        match moves_with(&std::fs::read(folder.join(file)).unwrap(), &options) {
            Ok(found) => assert_eq!(found, Some(moves.parse().unwrap()), "{file}"),
            Err(error) => assert!(refusal != "-" && error.contains(refusal), "{file}: {error}"),
        }
    }
}
