//! Signals, pipes and terminals.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use crate::*;

/// Starts the program, and returns once it has printed a line. The reader has the other lines.
fn start(mut command: Command) -> (Child, impl BufRead + use<>) {
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut out = BufReader::new(child.stdout.take().unwrap());
    let mut first = String::new();
    out.read_line(&mut first).unwrap();
    assert!(first.contains("solved"), "{first}");
    (child, out)
}

#[cfg(unix)]
fn kill(child: &Child, signal: &str, times: usize) {
    let kill = format!("kill -{signal} {};", child.id()).repeat(times);
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[cfg(unix)]
#[test]
fn a_signal_keeps_the_finished_results() {
    let levels = collection(&[CORRIDOR, &hard_level(), &hard_level(), &hard_level()]);
    for (signal, times) in [("INT", 1), ("INT", 2), ("TERM", 2), ("HUP", 2), ("XCPU", 1)] {
        let folder = Folder::with(&[("in.sok", &levels)]);
        let args = "solve in.sok --objective moves --time 60 --threads 2 --json --output out.sok";
        let (child, rest) = start(folder.command(args));
        kill(&child, signal, times);
        let rest = std::io::read_to_string(rest).unwrap();
        let ran = Ran::from(child.wait_with_output().unwrap());
        assert_eq!(ran.code, 3);
        assert!(ran.err.contains("interrupted") && !rest.contains("Room 4"), "{rest}");
        assert!(folder.read("out.sok").contains("rRR"));
    }
}

#[cfg(unix)]
#[test]
fn a_hangup_stays_ignored_under_nohup() {
    let folder = Folder::with(&[("in.sok", &collection(&[CORRIDOR, &hard_level()]))]);
    let args = "solve in.sok --objective moves --time 1 --json";
    let (child, rest) = start(folder.command_after("trap '' HUP", args));
    kill(&child, "HUP", 1);
    assert!(std::io::read_to_string(rest).unwrap().contains("the time limit"));
    assert_eq!(Ran::from(child.wait_with_output().unwrap()).err, "");
}

#[cfg(unix)]
#[test]
fn a_later_signal_quits_a_run_that_is_stuck_on_a_full_pipe() {
    let folder = Folder::with(&[("in.sok", &collection(&[CORRIDOR; 20_000]))]);
    let (mut child, _unread) = start(folder.command("solve in.sok --json"));
    for _ in 0..300 {
        std::thread::sleep(std::time::Duration::from_millis(200));
        if child.try_wait().unwrap().is_some() {
            break;
        }
        kill(&child, "INT", 1);
    }
    child.kill().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn a_closed_pipe_ends_quietly_and_the_output_is_written() {
    let folder = Folder::with(&[("in.sok", &collection(&[CORRIDOR; 20_000]))]);
    let (child, rest) = start(folder.command("solve in.sok --json --output out.sok"));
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
