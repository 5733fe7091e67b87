//! Seeded pictures of every shape in every look, read with no options.

use fastrand::Rng;

use crate::designs::{Design, Ends, Shape, Xy, distance};
use crate::looks::{Camera, paint};
use crate::{Answer, answer};

const SHAPES: [Shape; 6] =
    [Shape::Square, Shape::Round, Shape::FlatHex, Shape::Blocks, Shape::Square, Shape::PointedHex];

/// Whether two line segments cross.
fn cross([a, b]: [Xy; 2], [c, d]: [Xy; 2]) -> bool {
    let side = |p: Xy, q: Xy, r: Xy| (q.0 - p.0) * (r.1 - p.1) > (q.1 - p.1) * (r.0 - p.0);
    side(a, b, c) != side(a, b, d) && side(c, d, a) != side(c, d, b)
}

/// What is false about an answer, if anything is.
fn fault(design: &Design, shape: Shape, camera: Camera, answer: &Answer) -> Option<String> {
    let Some(cells) = answer.cells else { return Some("called unsolvable".into()) };
    let path: Vec<Xy> =
        answer.path.iter().map(|at| (at.column as f32 + 0.5, at.row as f32 + 0.5)).collect();
    let is_at_end = |end: Xy| {
        [path[0], path[path.len() - 1]]
            .iter()
            .any(|&at| distance(at, camera.pixel(end)) < 1.3 * camera.scale)
    };
    let mut walls = design
        .walls
        .iter()
        .flat_map(|wall| wall.array_windows())
        .map(|ends| ends.map(|at| camera.pixel(at)));
    let is_in_rooms = answer.unit == Some("room");
    match () {
        _ if !design.ends.into_iter().all(is_at_end) => {
            Some(format!("wrong ends, {cells} cells for {}", design.cells))
        }
        _ if walls.any(|wall| path.array_windows().any(|&step| cross(wall, step))) => {
            Some("through a wall".into())
        }
        _ if is_in_rooms && (cells != design.cells || shape == Shape::Round) => {
            Some(format!("{cells} rooms, not {}", design.cells))
        }
        _ => None,
    }
}

/// `SOKOBEE_PICTURES` sets how many are tried, and `SOKOBEE_FIRST_SEED` where they start.
/// `SOKOBEE_MISREAD` names a folder that gets those that are not read right.
#[test]
fn nearly_all_are_right_and_none_is_false() {
    let setting = |name, usual| std::env::var(name).map_or(usual, |value| value.parse().unwrap());
    let (first, count): (u64, u64) =
        (setting("SOKOBEE_FIRST_SEED", 0), setting("SOKOBEE_PICTURES", 60));
    let (mut missed, mut false_verdicts) = (0, 0);
    for seed in first..first + count {
        let (rng, shape) = (&mut Rng::with_seed(seed), SHAPES[seed as usize % SHAPES.len()]);
        let has_centre = matches!(shape, Shape::Square | Shape::Round);
        let ends = [Ends::Inside, Ends::TwoGaps, Ends::TwoGaps, Ends::GapAndCentre]
            [rng.usize(..3 + usize::from(has_centre))];
        let design = Design::new(shape, ends, rng);
        let painted = paint(&design, shape, ends, 1.0, rng);
        let complaint = match answer(&painted.file, &Default::default()) {
            Ok(answer) => match fault(&design, shape, painted.camera, &answer) {
                Some(fault) => {
                    false_verdicts += 1;
                    format!("FALSE: {fault}")
                }
                None if shape != Shape::Round && answer.unit != Some("room") => "no grid".into(),
                None => continue,
            },
            Err(refusal) => refusal,
        };
        missed += 1;
        println!("{seed} {shape:?} {ends:?} {:?}: {complaint}", painted.looks);
        if let Ok(folder) = std::env::var("SOKOBEE_MISREAD") {
            let extension = if painted.file[0] == 0xff { "jpg" } else { "png" };
            std::fs::write(format!("{folder}/{seed}.{extension}"), &painted.file).unwrap();
        }
    }
    println!("{} of {count} right, {false_verdicts} false", count - missed);
    assert!(false_verdicts == 0 && missed * 20 <= count);
}
