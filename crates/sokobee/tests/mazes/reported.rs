//! Inputs that were once refused or misread, one for each kind. The answers are model-labelled.

use std::path::Path;

use sokobee::format::ReadOptions;
use sokobee::format::maze::{PictureOptions, Unit};

use crate::{at, moves_with};

#[test]
fn each_reported_input_has_its_result() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/mazes/reported");
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert_eq!(table.lines().count(), std::fs::read_dir(&folder).unwrap().count());
    for row in table.lines().skip(1) {
        let [file, flags, moves, within, refusal] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let place = |flag| {
            let value = flags.split(' ').skip_while(|&word| word != flag).nth(1)?;
            let (row, column) = value.split_once(',')?;
            at(row.parse().unwrap(), column.parse().unwrap())
        };
        let unit = flags.contains("--unit pixel").then_some(Unit::Pixel);
        let picture = PictureOptions { unit, ..Default::default() };
        let options =
            ReadOptions { from: place("--from"), to: place("--to"), picture, ..Default::default() };
        match moves_with(&std::fs::read(folder.join(file)).unwrap(), &options) {
            Ok(found) => {
                let miss = found.expect(file).abs_diff(moves.parse().unwrap());
                assert!(miss <= within.parse().unwrap(), "{file}: {found:?}");
            }
            Err(error) => assert!(refusal != "-" && error.contains(refusal), "{file}: {error}"),
        }
    }
}
