//! Signals, pipes and terminals.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use crate::*;

/// Starts the program, and returns once it has printed a line. The reader has the other lines.
fn start(folder: &Folder, args: &str) -> (Child, impl BufRead + use<>) {
    let mut command = folder.command(args);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut out = BufReader::new(child.stdout.take().unwrap());
    let mut first = String::new();
    out.read_line(&mut first).unwrap();
    assert!(first.contains("solved"), "{first}");
    (child, out)
}

#[cfg(unix)]
#[test]
fn a_signal_keeps_the_finished_results() {
    let levels = collection(&[CORRIDOR, &hard_level(), &hard_level(), &hard_level()]);
    for signal in ["INT", "TERM"] {
        let folder = Folder::with(&[("in.sok", &levels)]);
        let args = "solve in.sok --objective moves --time 60 --threads 2 --json --output out.sok";
        let (child, rest) = start(&folder, args);
        let kill = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let rest = std::io::read_to_string(rest).unwrap();
        let ran = Ran::from(child.wait_with_output().unwrap());
        assert_eq!(ran.code, 3);
        assert!(ran.err.contains("interrupted") && !rest.contains("Room 4"), "{rest}");
        assert!(folder.read("out.sok").contains("rRR"));
    }
}

#[test]
fn a_closed_pipe_ends_quietly_and_the_output_is_written() {
    let folder = Folder::with(&[("in.sok", &collection(&[CORRIDOR; 20_000]))]);
    let (child, rest) = start(&folder, "solve in.sok --json --output out.sok");
    drop(rest);
    let ran = Ran::from(child.wait_with_output().unwrap());
    assert_eq!((ran.code, ran.err.as_str()), (0, ""));
    assert!(folder.read("out.sok").contains("rRR"));
}

#[test]
fn colour_follows_the_environment() {
    let folder = Folder::with(&[("in.sok", CORRIDOR)]);
    let is_coloured = |variables: &[&str]| {
        let mut command = folder.command("solve in.sok");
        let output = command.envs(variables.iter().map(|name| (name, "1"))).output().unwrap();
        output.stdout.contains(&0x1b)
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[cfg(unix)]
#[test]
fn control_characters_never_reach_the_terminal() {
    let folder = Folder::with(&[("a\x1b[2J.sok", &format!("Bell\x07\u{9b}\n\n{CORRIDOR}"))]);
    let ran = folder.run("solve a\x1b[2J.sok gone\x07.sok");
    let shown = ran.out + &ran.err;
    assert!(shown.contains("Bell") && shown.contains("gone.sok"), "{shown}");
    assert!(shown.chars().all(|symbol| symbol == '\n' || !symbol.is_control()), "{shown:?}");
}
