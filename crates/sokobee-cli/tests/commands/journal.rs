//! `--journal`: a stopped batch goes on where it was.

use serde_json::json;

use super::*;

const RUN: &str = "solve a.sok --json --journal run.journal --objective moves";

#[test]
fn finished_levels_are_not_solved_again() {
    let folder = Folder::with(&[("a.sok", &collection(&[CORRIDOR, STUCK, &hard_level()]))]);
    let first = folder.run(&format!("{RUN} --time 0.05"));
    let kept = folder.read("run.journal");
    assert_eq!(kept.lines().count(), 4);

    let again = folder.run(&format!("{RUN} --time 0.05 --output b.sok"));
    assert_eq!((again.code, &again.out), (first.code, &first.out));
    assert_eq!(folder.read("run.journal"), kept);
    assert!(folder.read("b.sok").contains("rRR"));

    folder.run(&format!("{RUN} --time 0.06"));
    assert_eq!(folder.read("run.journal").lines().count(), 5, "only the hard level gains by time");
}

#[test]
fn a_torn_or_wrong_line_is_solved_again() {
    let folder = Folder::with(&[("a.sok", &collection(&[CORRIDOR, STUCK]))]);
    folder.run(&format!("{RUN} --threads 1"));
    let damaged = folder.read("run.journal").replace("rRR", "rR");
    fs::write(folder.path("run.journal"), &damaged[..damaged.len() - 9]).unwrap();
    for _ in 0..2 {
        let ran = folder.run(RUN);
        assert_eq!(ran.column("status"), json!(["solved", "unsolvable"]));
        assert_eq!(ran.records()[0]["solution"], "rRR");
        assert_eq!(folder.read("run.journal").lines().count(), 5);
    }
}

#[test]
fn another_file_is_never_taken_for_a_journal() {
    let folder = Folder::with(&[("a.sok", CORRIDOR)]);
    folder.run("solve a.sok --journal a.sok").assert_refused("not a Sokobee journal");
    assert_eq!(folder.read("a.sok"), CORRIDOR);
}
