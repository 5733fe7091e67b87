//! The file formats, and what is kept out of the files that we write.

use base64::prelude::{BASE64_STANDARD, Engine};
use image::ImageFormat;
use sokobee::draw::{Page, Scene};
use sokobee::format::ReadOptions;

use crate::reported::file;
use crate::{cells, entry, refusal};

fn svg(body: &str) -> Vec<u8> {
    format!("<svg xmlns='http://www.w3.org/2000/svg' width='500' height='500'>{body}</svg>").into()
}

#[test]
fn a_bmp_is_read() {
    let mut bmp = std::io::Cursor::new(Vec::new());
    image::load_from_memory(&file("plain.png"))
        .unwrap()
        .write_to(&mut bmp, ImageFormat::Bmp)
        .unwrap();
    assert_eq!(cells(bmp.get_ref()), Ok(Some(149)));
}

#[test]
fn an_svg_is_read_as_editors_save_it() {
    let plain = String::from_utf8(file("plain.svg")).unwrap();
    let comment = format!("<?xml version='1.0'?>\n<!-- {} -->\n", "licence ".repeat(500));
    let doctype = "<!DOCTYPE svg PUBLIC '-//W3C//DTD SVG 1.1//EN' 'svg11.dtd'>\n";
    let in_rooms = plain.replacen(
        "width=\"500\" height=\"500\"",
        "width='25' height='25' viewBox='0 0 500 500'",
        1,
    );
    for text in
        [format!("\u{feff}{plain}"), comment + &plain, doctype.to_owned() + &plain, in_rooms]
    {
        assert_eq!(cells(text.as_bytes()), Ok(Some(149)), "{}", &text[..60]);
    }
    let wide: Vec<u8> =
        "\u{feff}".encode_utf16().chain(plain.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    assert_eq!(cells(&wide), Ok(Some(149)));
}

#[test]
fn an_svg_shows_a_picture_within_it_but_opens_no_file() {
    let image = |link: &str| svg(&format!("<image width='500' height='500' href='{link}'/>"));
    let within = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(file("plain.png")));
    assert_eq!(cells(&image(&within)), Ok(Some(149)));
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/pictures/reported/plain.png");
    assert_eq!(refusal(&image(path)), "the picture is blank");
}

#[test]
fn an_svg_past_the_limits_is_refused() {
    assert!(
        refusal(&svg(&("<g>".repeat(100_000) + &"</g>".repeat(100_000))))
            .contains("nests more than 64")
    );
    assert!(
        refusal(b"<svg xmlns='http://www.w3.org/2000/svg' width='20000' height='20000'/>")
            .contains("too large")
    );
}

#[test]
fn walls_on_a_transparent_ground_may_be_white() {
    let plain = String::from_utf8(file("plain.svg")).unwrap();
    let white = plain
        .replace("fill=\"white\"", "fill=\"none\"")
        .replace("stroke=\"black\"", "stroke=\"white\"");
    assert_eq!(cells(white.as_bytes()), Ok(Some(149)));
}

#[test]
fn what_we_write_holds_no_metadata() {
    const SECRET: &[u8] = b"taken at 52.52 N, 13.40 E";
    let mut photo = file("exif-turned.jpg");
    let comment = [&[0xff, 0xfe, 0, 2 + SECRET.len() as u8], SECRET].concat();
    photo.splice(2..2, comment);
    let read = entry(&photo, &ReadOptions::default());
    let scene = Scene::new(read.puzzle.as_ref().unwrap()).with_drawing(read.drawing.as_ref());
    let mut page = Page::new("");
    page.add(1, &scene, None);
    let embedded = |text: String| {
        let data = text.split("base64,").nth(1).unwrap().split(['"', '\\']).next().unwrap();
        BASE64_STANDARD.decode(data).unwrap()
    };
    for written in [scene.png().unwrap(), embedded(scene.svg().unwrap()), embedded(page.html())] {
        for secret in [SECRET, b"Exif"] {
            assert!(!written.windows(secret.len()).any(|bytes| bytes == secret));
        }
        assert!(image::load_from_memory(&written).is_ok());
    }
}
