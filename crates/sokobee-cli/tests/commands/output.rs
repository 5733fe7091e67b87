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

#[test]
fn the_journal_and_the_moves_are_not_overwritten() {
    let folder = Folder::with(&[("in.sok", CORRIDOR), ("moves.txt", "rRR")]);
    for args in [
        "solve in.sok --journal run.sok --output ./run.sok",
        "solve in.sok --after @moves.txt --output moves.txt",
        "improve in.sok --solution @moves.txt --output moves.txt",
        "solve in.sok in.sok --journal x-2.svg --output x.svg",
    ] {
        folder.run(args).assert_refused("journal or moves");
    }
    assert_eq!(folder.read("moves.txt"), "rRR");
    assert!(
        ["run.sok", "x-2.svg"].iter().all(|name| folder.read(name).contains("sokobee_journal"))
    );
}

#[test]
fn every_kind_of_text_collection_is_updated_in_place() {
    for name in ["a.xsb", "a.hsb", "a.TXT"] {
        let folder = Folder::with(&[(name, CORRIDOR), ("maze.txt", MAZE)]);
        assert_eq!(folder.run(&format!("solve {name} --output {name}")).code, 0);
        assert!(folder.read(name).strip_prefix(CORRIDOR).unwrap().ends_with("\nrRR\n"));
        folder.run("solve maze.txt --output maze.txt").assert_refused("cannot be updated");
        assert_eq!(folder.read("maze.txt"), MAZE);
    }
}

#[cfg(unix)]
#[test]
fn a_pipe_is_written_if_something_reads_it_and_refused_if_not() {
    let folder = Folder::with(&[("in.sok", CORRIDOR)]);
    let pipe = folder.path("pipe.sok");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    folder.run("solve in.sok --output pipe.sok").assert_refused("nothing reads this pipe");
    folder.run("solve in.sok --journal pipe.sok").assert_refused("not a Sokobee journal");
    let reader = std::thread::spawn(move || fs::read_to_string(pipe).unwrap());
    assert_eq!(folder.run("solve in.sok --output pipe.sok").code, 0);
    assert!(reader.join().unwrap().ends_with("\nrRR\n"));
}

#[test]
fn a_lost_game_is_drawn_as_it_stands() {
    let (start, lost) = ("#######\n#@$ . #\n#######\n", "#######\n#   +$#\n#######\n");
    let folder = Folder::with(&[("start.sok", start), ("lost.sok", lost)]);
    assert_eq!(folder.run("solve start.sok --after rrr --output after.png").code, 1);
    assert_eq!(folder.run("solve lost.sok --output lost.png").code, 1);
    assert!(
        fs::read(folder.path("after.png")).unwrap() == fs::read(folder.path("lost.png")).unwrap()
    );
}

#[test]
fn the_page_hides_comments_that_are_for_an_editor() {
    let folder = Folder::with(&[("in.sok", &format!("{CORRIDOR}:: a spoiler\nA remark\n"))]);
    folder.run("solve in.sok --output out.html");
    let page = folder.read("out.html");
    assert!(page.contains("A remark") && !page.contains("a spoiler"));
}
