//! `--output`.

use serde_json::json;

use crate::*;

#[test]
fn a_sok_file_holds_solutions_that_verify() {
    let folder = Folder::with(&[("in.sok", &collection(&[CORRIDOR, STUCK]))]);
    for (args, code) in [("", 1), ("--after r --level 1", 0)] {
        assert_eq!(folder.run(&format!("solve in.sok --output out.sok {args}")).code, code);
        let verified = folder.run("verify out.sok --json");
        assert_eq!((verified.code, verified.column("solution")), (0, json!(["rRR"])));
    }
}

#[test]
fn an_input_that_is_also_the_output_keeps_its_other_levels() {
    let text = collection(&[UNBALANCED, CORRIDOR, STUCK]);
    for args in ["in.sok --output ./in.sok", "--output in.sok"] {
        let folder = Folder::with(&[("in.sok", &text)]);
        let stdin = fs::File::open(folder.path("in.sok")).unwrap();
        let solved = folder.command(&format!("solve --level 2 {args}")).stdin(stdin).output();
        assert!(solved.unwrap().status.success());
        let saved = folder.read("in.sok");
        assert!([UNBALANCED, STUCK, "rRR"].iter().all(|part| saved.contains(part)), "{saved}");
    }
}

#[test]
fn several_puzzles_make_numbered_pictures_or_one_page() {
    let folder = Folder::with(&[("in.sok", &collection(&[CORRIDOR; 3])), ("maze.txt", MAZE)]);
    assert_eq!(folder.run("solve in.sok --level 2-3 --output some.svg").code, 0);
    assert!(folder.read("some-3.svg").contains("<svg") && !folder.path("some-1.svg").exists());
    assert_eq!(folder.run("solve maze.txt --output one.png").code, 0);
    assert!(fs::read(folder.path("one.png")).unwrap().starts_with(b"\x89PNG"));
    assert_eq!(folder.run("solve in.sok maze.txt --output all.html").code, 0);
    assert!(folder.read("all.html").contains("Room 3"));
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_solving() {
    let folder = Folder::with(&[("in.svg", CORRIDOR), ("maze.txt", MAZE)]);
    for (args, cause) in [
        ("in.svg --output out.gif", ".html"),
        ("in.svg --output nowhere/out.sok", "cannot write"),
        ("in.svg --output ./in.svg", "is an input"),
        ("maze.txt --output out.sok", "a maze"),
    ] {
        let ran = folder.run(&format!("solve {args}"));
        ran.assert_refused(cause);
        assert_eq!(ran.out, "");
    }
}

#[test]
fn files_are_not_lost_to_a_numbered_picture_or_an_empty_run() {
    let two = collection(&[CORRIDOR; 2]);
    let folder = Folder::with(&[("a-2.svg", &two), ("old.sok", STUCK)]);
    folder.run("solve a-2.svg --output a.svg").assert_refused("is an input");
    folder.run("solve missing.sok --output old.sok").assert_refused("missing.sok");
    assert_eq!([folder.read("a-2.svg"), folder.read("old.sok")], [&two, STUCK]);
}
