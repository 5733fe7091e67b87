//! Pictures that can be read in two ways, or not at all.

use sokobee::draw::Sighting;
use sokobee::format::ReadOptions;
use sokobee::format::maze::{PictureOptions, Tints, Unit, Walls};
use sokobee::{Options, Place, Puzzle};

use crate::looks::png;
use crate::{answer, cells, entry, refusal, reported};

/// A picture of `text`. Odd rows and columns are `room` pixels wide, and the others `wall`.
fn picture(text: &str, wall: usize, room: usize) -> Vec<u8> {
    let size = |at: usize| if at % 2 == 1 { room } else { wall };
    let colour = |symbol| match symbol {
        '#' => [0; 3],
        '=' => [190; 3],
        'S' | 'o' => [0, 190, 0],
        'E' => [230, 0, 0],
        '$' => [230, 190, 30],
        '@' => [40, 60, 230],
        _ => [255; 3],
    };
    let line = |line: &str| -> Vec<[u8; 3]> {
        line.chars().enumerate().flat_map(|(at, symbol)| vec![colour(symbol); size(at)]).collect()
    };
    let pixels: Vec<_> =
        text.lines().enumerate().flat_map(|(at, text)| line(text).repeat(size(at))).collect();
    png(&pixels, line(text.lines().next().unwrap()).len())
}

fn with(picture: PictureOptions) -> ReadOptions {
    ReadOptions { picture, ..ReadOptions::default() }
}

const LOOPED: &str = "\
# ###########
#     #     #
# ### # ### #
# #       # #
# # ##### # #
#   #   #   #
##### # ### #
#     #     #
# ######### #
#         # #
########### #";

#[test]
fn blocks_of_any_size_count_as_the_same_text() {
    let text = |file: &[u8]| {
        sokobee::solve(&entry(file, &ReadOptions::default()).puzzle.unwrap(), &Options::default())
            .route
    };
    for side in [1, 2, 3, 7, 16] {
        assert_eq!(text(&picture(LOOPED, side, side)), text(LOOPED.as_bytes()), "{side}");
    }
    assert_eq!(cells(&picture(LOOPED, 2, 14)), Ok(Some(10)));
}

#[test]
fn pixels_are_counted_on_request_and_rooms_only_on_a_grid() {
    let unit = |unit| with(PictureOptions { unit: Some(unit), ..PictureOptions::default() });
    let in_pixels = answer(&picture(LOOPED, 5, 5), &unit(Unit::Pixel)).unwrap();
    assert_eq!((in_pixels.unit, in_pixels.cells), (Some("pixel"), Some(105)));
    let round = answer(&reported::file("circle_through.png"), &unit(Unit::Room));
    assert!(round.err().unwrap().contains("`unit=pixel`"));
}

#[test]
fn a_maze_without_a_route_is_unsolvable() {
    let cut = LOOPED.replace("#         # #", "#         ###");
    assert_eq!(cells(&picture(&cut, 6, 6)), Ok(None));
    let parted =
        LOOPED.replace("# ### # ### #", "# ### ##### #").replace("# #       # #", "# #   #   # #");
    assert_eq!(cells(&picture(&parted, 2, 14)), Ok(None));
}

#[test]
fn a_pale_bar_across_the_only_route_has_two_readings() {
    let file = picture(&LOOPED.replace("# ######### #", "# #########=#"), 8, 8);
    let message = refusal(&file);
    assert!(message.contains("21 cells") && message.contains("no route"), "{message}");
    assert!(message.contains("`tints=floor` or `tints=wall`"), "{message}");
    let tints = |tints| {
        answer(&file, &with(PictureOptions { tints: Some(tints), ..PictureOptions::default() }))
            .unwrap()
            .cells
    };
    assert_eq!([Tints::Floor, Tints::Wall].map(tints), [Some(21), None]);
}

#[test]
fn light_walls_are_told_by_the_border_or_by_the_caller() {
    let negative: String = LOOPED
        .chars()
        .map(|symbol| match symbol {
            '#' => ' ',
            ' ' => '#',
            other => other,
        })
        .collect();
    let file = picture(&negative, 6, 6);
    assert_eq!(cells(&file), Ok(Some(21)));
    let dark = answer(
        &file,
        &with(PictureOptions { walls: Some(Walls::Dark), ..PictureOptions::default() }),
    );
    assert!(dark.is_err());
}

#[test]
fn coloured_blocks_in_the_corners_of_an_open_map_are_its_ends() {
    let map = "\
S#       #
 # ##### #
   #   # #
#### # # #
     #   #
 ####### #
       # #
 ##### # #
 #       #
E### #####";
    assert_eq!(cells(&picture(map, 10, 10)), Ok(Some(34)));
}

#[test]
fn a_refusal_numbers_the_candidates_and_shows_them() {
    let file = picture(
        &LOOPED
            .replace("#     #     #\n# ###", "      #     #\n# ###")
            .replace("#         # #", "          # #"),
        2,
        14,
    );
    let read = entry(&file, &ReadOptions::default());
    let message = read.puzzle.as_ref().unwrap_err().to_string();
    assert!(
        message.contains("1: gap at")
            && message.contains("3: gap at")
            && message.contains("`from=ROW,COL`"),
        "{message}"
    );
    let picture = read.picture().unwrap();
    let sighting = Sighting::of(picture).unwrap();
    assert_eq!(sighting.svg().unwrap().matches("#e8453c").count(), picture.candidates().len());
    assert!(sighting.png().unwrap().starts_with(b"\x89PNG"));

    let [from, to] = [0, 1].map(|index| Some(picture.candidates()[index]));
    let chosen = entry(&file, &ReadOptions { from, to, ..ReadOptions::default() });
    assert!(
        matches!(chosen.puzzle, Ok(Puzzle::Maze(_)))
            && Sighting::of(chosen.picture().unwrap()).is_none()
    );
}

#[test]
fn of_two_mazes_the_caller_chooses_one() {
    let blank = " ".repeat(2 * 13 + 7);
    let rows: Vec<String> = LOOPED.lines().map(|line| format!("  {line}   {line}  ")).collect();
    let file = picture(&format!("{blank}\n{blank}\n{}\n{blank}\n{blank}", rows.join("\n")), 2, 30);
    assert!(refusal(&file).contains("one maze round"), "{}", refusal(&file));
    let from = Some(Place::new(20, 48));
    assert_eq!(
        answer(&file, &ReadOptions { from, ..ReadOptions::default() }).unwrap().cells,
        Some(10)
    );
}

#[test]
fn a_sokoban_screenshot_is_refused_by_name() {
    let level = "#########\n#   #   #\n# $ $ o #\n#   #   #\n# @ $ o #\n#   # o #\n#########";
    assert!(refusal(&picture(level, 24, 24)).contains("screenshot of a Sokoban level"));
}

#[test]
fn a_blank_picture_is_refused() {
    assert_eq!(refusal(&picture("   \n   ", 30, 30)), "the picture is blank");
}
