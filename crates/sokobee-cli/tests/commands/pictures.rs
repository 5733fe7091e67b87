//! Pictures of mazes.

use std::fs;

use crate::Folder;

/// Three rooms by three, 40 pixels apart, with the `border` that is given.
fn drawing(border: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="160" height="160">
        <path d="{border} M20 60H100 M60 100H140" fill="none" stroke="black" stroke-width="4"
        stroke-linecap="square"/></svg>"#
    )
}

const TWO_GAPS: &str = "M60 20H140V140 M100 140H20V20";
const THREE_GAPS: &str = "M60 20H140V140 M100 140H20V100 M20 60V20";

#[test]
fn a_picture_is_counted_in_rooms_unless_pixels_are_asked_for() {
    let folder = Folder::with(&[("maze.svg", &drawing(TWO_GAPS))]);
    let json = |args| folder.run(args).records().remove(0);
    let rooms = json("solve maze.svg --json");
    assert_eq!((&rooms["unit"], &rooms["cells"]), (&"room".into(), &9.into()));
    assert!(rooms["path"].as_array().unwrap().len() >= 6);
    let pixels = json("solve maze.svg --json --unit pixel");
    assert_eq!(pixels["unit"], "pixel");
    assert!(pixels["cells"].as_u64().unwrap() > 200);
}

#[test]
fn a_refused_picture_is_drawn_as_it_was_seen() {
    let folder = Folder::with(&[("maze.svg", &drawing(THREE_GAPS))]);
    let ran = folder.run("solve maze.svg --output seen.png");
    assert_eq!(ran.code, 2);
    let said = ran.out + &ran.err;
    assert!(said.contains("3: gap at") && said.contains("--from"), "{said}");
    assert!(fs::read(folder.path("seen.png")).unwrap().starts_with(b"\x89PNG"));
}
