//! `verify`, `judge` and the commands that describe the program.

use std::fs::File;

use serde_json::json;

use crate::*;

#[test]
fn given_moves_are_verified_in_any_case() {
    let folder = Folder::with(&[("a.sok", CORRIDOR), ("moves.txt", "rR\nR\n")]);
    fs::write(folder.path("utf16.txt"), b"\xff\xfer\0R\0R\0\r\0\n\0").unwrap();
    for (moves, code, status, step) in [
        ("RRr", 0, "solved", None),
        ("@moves.txt", 0, "solved", None),
        ("@utf16.txt", 0, "solved", None),
        ("rr", 1, "incomplete", None),
        ("rrrr", 1, "illegal", Some(4)),
    ] {
        let ran = folder.run(&format!("verify a.sok --json --solution {moves}"));
        assert_eq!((ran.code, ran.column("status")), (code, json!([status])));
        assert_eq!(ran.column("step"), json!([step]));
    }
    folder.run("verify a.sok --solution rr?r").assert_refused("--solution");
}

#[test]
fn every_stored_solution_is_verified() {
    let stored = format!("{CORRIDOR}\nSolution\nrRR\n\nSolution\nrRu\n");
    let ran = pipe(&collection(&[CORRIDOR, &stored]), "verify - --json");
    assert_eq!((ran.code, ran.column("status")), (1, json!(["solved", "illegal"])));
    assert_eq!(ran.column("level"), json!([2, 2]));
    assert!(ran.err.contains("no stored solution"));
}

#[test]
fn verify_needs_moves_and_a_level_for_them() {
    let two = collection(&[STUCK, CORRIDOR]);
    pipe(&two, "verify -").assert_refused("no solution is stored");
    pipe(&two, "verify - --solution rrr").assert_refused("--level");
    assert_eq!(pipe(&two, "verify - --solution rrr --level 2").code, 0);
}

const ROOMS: &str = "2\n2 4\n4 2 0 3\n0 0 0 0\n2 3\n2 4 3\n0 0 0\n";

#[test]
fn judge_reads_a_file_a_pipe_and_a_redirection() {
    let folder = Folder::with(&[("in.txt", ROOMS)]);
    let file = File::open(folder.path("in.txt")).unwrap();
    let redirected = folder.command("judge hdu1254").stdin(file).output().unwrap().into();
    for ran in [redirected, folder.run("judge hdu1254 in.txt"), pipe(ROOMS, "judge hdu1254")] {
        assert_eq!((ran.code, ran.out.as_str()), (0, "2\n-1\n"));
    }
}

#[test]
fn answers_before_a_bad_case_stay_printed() {
    let bad = ROOMS.replace("2 4 3", "2 4 9");
    let judged = pipe(&bad, "judge hdu1254");
    judged.assert_refused("case 2, line 6, column 5");
    assert_eq!(judged.out, "2\n");
    let solved = pipe(&bad, "solve --json");
    assert_eq!(solved.column("status"), json!(["solved", "invalid"]));
    assert_eq!((solved.code, solved.column("level")), (2, json!([1, 2])));
}

#[test]
fn completions_and_the_manual_know_the_options() {
    assert!(pipe("", "completions bash").out.contains("--objective"));
    assert!(pipe("", "man").out.contains(r"\-\-objective"));
}
