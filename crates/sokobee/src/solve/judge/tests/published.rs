use crate::format::contest::Contest::{Hdu1254, Honeycomb, Poj1475};

use super::rooms::Room;
use super::{check_every_way, judge};

fn read(name: &str) -> String {
    std::fs::read_to_string(format!(
        "{}/../../../shared/data/contest/{name}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

#[test]
#[ignore = "needs ../shared/data"]
fn published_answers_are_matched() {
    for (contest, name) in [
        (Hdu1254, "hdu1254-sample"),
        (Hdu1254, "hdu1254-community"),
        (Honeycomb, "honeycomb-sample"),
    ] {
        check_every_way(contest, &read(&format!("{name}.in")), &read(&format!("{name}.out")));
    }
    let (input, counts) = (read("poj1475.in"), read("poj1475-counts.tsv"));
    let (out, fault) = judge(Poj1475, &input);
    assert_eq!((out.lines().count(), fault), (3 * (counts.lines().count() - 1), None));
    let mut words = input.split_whitespace();
    for (row, answer) in counts.lines().skip(1).zip(out.lines().skip(1).step_by(3)) {
        let fields: Vec<Option<usize>> = row.split('\t').map(|field| field.parse().ok()).collect();
        let rows: Vec<&str> = words.by_ref().skip(2).take(fields[1].unwrap()).collect();
        assert_eq!(Room::from_symbols(&rows).score(answer), fields[3].zip(fields[4]), "{row}");
    }
}
