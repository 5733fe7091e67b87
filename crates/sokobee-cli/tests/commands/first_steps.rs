//! What somebody meets who has not read the manual.

use serde_json::json;

use crate::*;

#[test]
fn a_file_without_a_command_is_told_to_solve() {
    let folder = Folder::with(&[("levels", CORRIDOR)]);
    for args in ["levels", "absent.sok --level 2", "--json levels"] {
        folder.run(args).assert_refused(&format!("try: sokobee solve {args}\n"));
    }
    folder.run("slove").assert_refused("similar subcommand");
}

#[test]
fn a_folder_stands_for_its_puzzle_files() {
    let folder = Folder::with(&[]);
    for name in ["set/deeper", "set/.hidden", "empty"] {
        fs::create_dir_all(folder.path(name)).unwrap();
    }
    let stored = format!("{CORRIDOR}\nrRR\n");
    for name in ["b.XSB", "deeper/c.sok", ".hidden/d.sok", "notes.md"] {
        fs::write(folder.path("set").join(name), &stored).unwrap();
    }
    assert_eq!(folder.run("verify set --json").column("status"), json!(["solved", "solved"]));
    fs::write(folder.path("set/a.txt"), MAZE).unwrap();
    fs::write(folder.path("set/e.webp"), "").unwrap();
    let files = ["a.txt", "b.XSB", "deeper/c.sok", "e.webp"].map(|name| format!("set/{name}"));
    for _ in 0..2 {
        let ran = folder.run("solve set --json --journal set/journal.txt");
        assert_eq!(ran.column("file").to_string().replace(r"\\", "/"), json!(files).to_string());
    }
    assert!(folder.run("solve set/deeper").out.contains("c.sok #1"));
    folder.run("solve empty").assert_refused("empty: the folder has no file that ends in .sok");
}

#[test]
fn messages_name_the_flags() {
    let folder = Folder::with(&[("`to`.sok", "#####\n#@B.#\n#####\n")]);
    fs::write(folder.path("latin.sok"), [b"Caf\xe9\n", CORRIDOR.as_bytes()].concat()).unwrap();
    for option in ["", "--json", "--output page.html"] {
        let ran = folder.run(&format!("solve `to`.sok latin.sok {option}"));
        assert!(ran.out.contains("`to`.sok") && ran.out.contains("--legend box=B,player=P "));
        assert!(ran.err.contains("with --encoding"), "{}", ran.err);
    }
    assert!(folder.read("page.html").contains("--legend box=B"));
}

/// What the program shows on a terminal of 80 × 24 at which `typed` is entered.
#[cfg(unix)]
fn on_terminal(folder: &Folder, args: &str, typed: &str) -> String {
    use std::io::{Read, Write};

    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
    use rustix::termios::{Winsize, tcsetwinsize};

    let screen = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    rustix::io::fcntl_setfd(&screen, rustix::io::FdFlags::CLOEXEC).unwrap();
    grantpt(&screen).and_then(|()| unlockpt(&screen)).unwrap();
    let name = ptsname(&screen, Vec::new()).unwrap().into_string().unwrap();
    let open = || fs::File::options().read(true).write(true).open(&name).unwrap();
    let mut command = folder.command(args);
    command.env("NO_COLOR", "1").stdin(open()).stdout(open()).stderr(open());
    tcsetwinsize(&screen, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
    let mut child = command.spawn().unwrap();
    drop(command);
    let (mut screen, mut shown) = (fs::File::from(screen), Vec::new());
    screen.write_all(typed.as_bytes()).unwrap();
    // Linux reports the program's end as an error.
    let _ = screen.read_to_end(&mut shown);
    child.wait().unwrap();
    String::from_utf8(shown).unwrap()
}

#[cfg(unix)]
#[test]
fn a_terminal_is_told_what_is_awaited() {
    let shown = on_terminal(&Folder::with(&[]), "solve", &format!("{CORRIDOR}\x04"));
    assert!(shown.contains("waiting for a puzzle") && shown.contains("rRR"), "{shown}");
    assert_eq!(pipe(CORRIDOR, "solve").err, "");
}

#[cfg(unix)]
#[test]
fn the_result_stays_on_the_screen() {
    let tall = format!("#####\n#@$.#\n{}#####\n", "#   #\n".repeat(30));
    let folder = Folder::with(&[("tall.sok", &tall), ("low.sok", CORRIDOR)]);
    let shown = on_terminal(&folder, "solve tall.sok", "");
    assert!(shown.lines().last().unwrap().contains("solved in 1 push"), "{shown}");
    assert_eq!(on_terminal(&folder, "solve low.sok", "").matches("solved in").count(), 1);
    assert_eq!(folder.run("solve tall.sok").out.matches("solved in").count(), 1);
}
