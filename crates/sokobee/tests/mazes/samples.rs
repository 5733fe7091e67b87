//! Other people's mazes and levels.

use std::path::{Path, PathBuf};

use sokobee::format::maze::{is_picture, read_picture, read_text, recognise};

use crate::{at, cells};

fn data(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(path)
}

fn texts_in(folder: &str) -> impl Iterator<Item = (PathBuf, String)> {
    std::fs::read_dir(data(folder)).unwrap().map(|entry| {
        let path = entry.unwrap().path();
        let text = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned();
        (path, text)
    })
}

#[test]
#[ignore = "needs ../shared/data"]
fn routes_match_the_published_lengths() {
    for row in std::fs::read_to_string(data("answers/mazes.tsv")).unwrap().lines().skip(1) {
        let fields: Vec<&str> = row.split('\t').collect();
        let bytes = std::fs::read(data("mazes").join(fields[0])).unwrap();
        let [from, to] = [fields[2], fields[3]].map(|place| {
            let (row, column) = place.split_once(',')?;
            at(row.parse().unwrap(), column.parse().unwrap())
        });
        let expected = Ok(fields[1].parse().ok());
        if is_picture(&bytes) {
            assert_eq!(cells(read_picture(bytes.clone(), from, to)), expected, "{row}");
            let unaided = cells(read_picture(bytes, None, None));
            assert!(unaided == expected || unaided.unwrap_err().contains("3: gap at"), "{row}");
        } else {
            let text = String::from_utf8(bytes).unwrap();
            assert_eq!(cells(read_text(text, from, to)), expected, "{row}");
        }
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_text_maze_is_recognised_and_read() {
    for style in ["block", "hex", "micromouse", "unicode", "wall"] {
        for (path, text) in texts_in(&format!("mazes/{style}")) {
            assert!(recognise(&text), "{path:?}");
            if let Err(error) = read_text(text.clone(), None, None) {
                assert!(error.cause.contains("the border has no gap"), "{path:?}: {error}");
                assert!(cells(read_text(text, at(1, 1), at(4, 4))).unwrap().is_some(), "{path:?}");
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn no_level_is_taken_for_a_maze() {
    for (path, text) in
        ["suite", "level-files", "hexoban", "boxoban"].into_iter().flat_map(texts_in)
    {
        assert!(!recognise(&text), "{path:?}");
        for paragraph in text.replace('\r', "").split("\n\n") {
            assert!(!recognise(paragraph), "{path:?}\n{paragraph}");
        }
    }
}
