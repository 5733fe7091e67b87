//! The .sok writer, and the replacing of files.

use std::path::Path;
use std::{fs, io};

use sokobee::format::{SokWriter, replace_file};

use super::*;

/// A new file with `entries`, each with the moves at its index if there are any.
pub fn written(entries: &[Entry], moves: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new.sok");
    let mut writer = SokWriter::create(&path);
    for (index, entry) in entries.iter().enumerate() {
        writer.add(entry, &outcome(entry, moves.get(index).unwrap_or(&""))).unwrap();
    }
    writer.save().unwrap();
    fs::read_to_string(path).unwrap()
}

/// `old` after some entries have been merged into it, and then saved once more.
pub fn updated(old: &[u8], solved: &[(&Entry, &str)]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.sok");
    fs::write(&path, old).unwrap();
    let mut writer = SokWriter::update(&path, &ReadOptions::default()).unwrap();
    for (entry, moves) in solved {
        writer.add(entry, &outcome(entry, moves)).unwrap();
    }
    writer.save().unwrap();
    writer.save().unwrap();
    fs::read(path).unwrap()
}

#[test]
fn a_new_file_keeps_the_text_and_adds_no_duplicate() {
    let old = format!("Collection: Set\n\nOne\n{ROOM}Author: X\nA note\n\nMine\n2r\n\n{HEX}");
    let hex = each_row_unindented(HEX);
    assert_eq!(
        written(&entries(old), &["RR", "R"]),
        format!(
            "Collection: Set\n\nOne\n\n{ROOM}Title: One\nAuthor: X\nA note\n\nMine\n2r\n\n\
             Level 2\n\n{hex}Game: Hexoban\n\nSolution 1/1 (Sokobee)\nR\n"
        )
    );
}

fn each_row_unindented(board: &str) -> String {
    board.lines().map(|row| format!("{}\n", &row[1..])).collect()
}

#[test]
fn an_open_board_gets_a_wall_and_an_invalid_one_its_place() {
    let found = entries("1 3\nSBT\n0 0\n");
    assert_eq!(board(&only(written(&found, &["R"]))), CORRIDOR);
    let open_hex = entries(written(&entries(" # # #\n@ $ .\n # # #"), &["R"]));
    assert_eq!((level(&open_hex[0]).grid(), open_hex[0].warnings.len()), (sokobee::Grid::Hex, 0));
    let again = entries(written(&entries(format!("#####\n#@x.#\n#####\n\n{ROOM}")), &[]));
    assert_eq!((again.len(), invalid_numbers(&again)), (2, vec![1]));
}

#[test]
fn titles_that_look_like_rows_or_moves_survive() {
    for title in ["#####", "rrdd", "Title: x", "Game: Trioban", "; 3", "::", "Solution", "# a"] {
        let mut found = entries(format!("{ROOM}\n{CORRIDOR}"));
        found[1].title = Some(title.into());
        let again = entries(written(&found, &[]));
        assert_eq!(titles(&again), ["Level 1", title]);
        assert_eq!((board(&again[1]).as_str(), again[0].stored.len()), (CORRIDOR, 0));
    }
}

#[test]
fn an_update_only_inserts() {
    let file = |first: &str, last: &str| {
        let text = format!(
            "{ROOM}{first}Caf? \n{ROOM}\n####\n#@x#\n####\n\n{}{last}",
            CORRIDOR.trim_end()
        );
        text.replace('\n', "\r\n")
            .bytes()
            .map(|b| if b == b'?' { 0xe9 } else { b })
            .collect::<Vec<_>>()
    };
    let old = file("", "");
    let found = entries(&old);
    let new = updated(&old, &[(&found[0], "RR"), (&found[2], ""), (&found[3], "R")]);
    assert_eq!(new, file("\nSolution 2/2 (Sokobee)\nRR\n\n", "\n\nSolution 1/1 (Sokobee)\nR\n"));
    assert_eq!(updated(&new, &[(&entries(&new)[0], "RR")]), new);
}

#[test]
fn an_update_appends_levels_from_elsewhere() {
    let new = updated(ROOM.as_bytes(), &[(&only(HEX), "R")]);
    assert!(new.starts_with(ROOM.as_bytes()));
    let found = entries(new);
    assert_eq!((found.len(), level(&found[1]), found[1].stored.len()), (2, level(&only(HEX)), 1));
}

#[test]
fn an_update_that_could_lose_something_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.sok");
    let utf16 = format!("\u{feff}{ROOM}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    for old in [utf16, b"<SokobanLevels></SokobanLevels>".to_vec(), b"1 3\nSBT\n0 0\n".to_vec()] {
        fs::write(&path, &old).unwrap();
        assert_mentions(SokWriter::update(&path, &Default::default()).unwrap_err(), &["in place"]);
    }
    let room = only(ROOM);
    assert!(SokWriter::create(&path).add(&room, &outcome(&room, "R")).is_err());
}

fn file_count(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept");
    fs::write(&path, "old").unwrap();
    let failed = replace_file(&path, |out| {
        out.write_all(b"new").and(Err(io::ErrorKind::StorageFull.into()))
    });
    assert!(failed.is_err());
    assert_eq!((fs::read_to_string(&path).unwrap(), file_count(folder.path())), ("old".into(), 1));
}

#[cfg(unix)]
#[test]
fn replacing_follows_links_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (link, target) = (folder.path().join("link"), folder.path().join("target"));
    symlink("target", &link).unwrap();
    replace_file(&link, |out| out.write_all(b"first")).unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    replace_file(&link, |out| out.write_all(b"second")).unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read(&target).unwrap(), b"second");
    assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);
}
