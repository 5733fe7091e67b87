//! Random perfect mazes as line drawings, with corridors one unit wide.

use std::collections::HashMap;
use std::f32::consts::{PI, TAU};

use fastrand::Rng;
use pathfinding::prelude::bfs;

pub type Xy = (f32, f32);
pub type Line = Vec<Xy>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Square,
    Blocks,
    FlatHex,
    PointedHex,
    Round,
}

/// How the ends are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ends {
    TwoGaps,
    /// No gap; the look has to mark them.
    Inside,
    GapAndCentre,
}

pub struct Design {
    pub walls: Vec<Line>,
    /// The sides of rooms that have no wall, where a grid of guide lines shows.
    pub openings: Vec<Line>,
    /// A line through the middle of each room and opening on the route.
    pub route: Line,
    /// The middle of each gap, and a point outside it.
    pub gaps: Vec<[Xy; 2]>,
    pub ends: [Xy; 2],
    /// The rooms, or the blocks, on the route.
    pub cells: usize,
    pub size: Xy,
}

/// Each room's centre and its sides. Neighbours share a side.
type Rooms = Vec<(Xy, Vec<Line>)>;

pub fn mix(a: Xy, b: Xy, share: f32) -> Xy {
    (a.0 + (b.0 - a.0) * share, a.1 + (b.1 - a.1) * share)
}

pub fn distance(a: Xy, b: Xy) -> f32 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

fn middle(line: &Line) -> Xy {
    mix(line[(line.len() - 1) / 2], line[line.len() / 2], 0.5)
}

fn polar(radius: f32, angle: f32) -> Xy {
    (radius * angle.cos(), radius * angle.sin())
}

fn polygons(centres: impl Iterator<Item = Xy>, corners: usize, first_angle: f32) -> Rooms {
    let radius = 0.5 / (PI / corners as f32).cos();
    let room = |(x, y): Xy| {
        let corner = |at: usize| polar(radius, first_angle + TAU * at as f32 / corners as f32);
        let side = |at| [corner(at), corner(at + 1)].map(|by| (x + by.0, y + by.1)).to_vec();
        ((x, y), (0..corners).map(side).collect())
    };
    centres.map(room).collect()
}

/// Rings round a chamber, whose rooms double in number as they widen.
fn rings(count: usize) -> Rooms {
    let rooms_in = |ring: usize| 6 << (ring + 1).ilog2();
    let arcs = |ring: usize, room: usize, parts: usize, of: usize| {
        let angle = move |step: usize| TAU * step as f32 / (6 * of * parts) as f32;
        let arc = move |part| {
            (0..=6)
                .map(|at| polar(ring as f32 + 1.5, angle(6 * (room * parts + part) + at)))
                .collect()
        };
        (0..parts).map(arc).collect::<Vec<Line>>()
    };
    let mut rooms = vec![((0.0, 0.0), arcs(0, 0, rooms_in(0), 1))];
    for ring in 0..count {
        let (of, inner) = (rooms_in(ring), ring as f32 + 1.5);
        for room in 0..of {
            let angle = |share: f32| TAU * (room as f32 + share) / of as f32;
            let spoke = |share| vec![polar(inner, angle(share)), polar(inner + 1.0, angle(share))];
            let parts = if ring + 1 < count { rooms_in(ring + 1) / of } else { 1 };
            let sides = [
                vec![spoke(0.0), spoke(1.0)],
                arcs(ring, room, 1, of),
                arcs(ring + 1, room, parts, of),
            ];
            rooms.push((polar(inner + 0.5, angle(0.5)), sides.concat()));
        }
    }
    rooms
}

impl Design {
    pub fn new(shape: Shape, ends: Ends, rng: &mut Rng) -> Self {
        let odd = usize::from(ends == Ends::GapAndCentre);
        let [rows, columns] = [0, 0].map(|_| rng.usize(7..22) | odd);
        let grid =
            (0..rows).flat_map(|row| (0..columns).map(move |column| (column as f32, row as f32)));
        let honeycomb = grid.clone().map(|(x, y)| (x * 0.75_f32.sqrt(), y + x % 2.0 / 2.0));
        let rooms = match shape {
            Shape::Square | Shape::Blocks => polygons(grid, 4, PI / 4.0),
            Shape::FlatHex => polygons(honeycomb, 6, 0.0),
            Shape::PointedHex => polygons(honeycomb.map(|(x, y)| (y, x)), 6, PI / 6.0),
            Shape::Round => rings(rng.usize(4..11)),
        };
        let centre = if shape == Shape::Round { 0 } else { rooms.len() / 2 };
        let mut design = Self::carve(&rooms, ends, centre, rng);
        if shape == Shape::Blocks {
            design.cells = 2 * design.cells - 1 + design.gaps.len();
        }
        design
    }

    fn carve(rooms: &Rooms, ends: Ends, centre: usize, rng: &mut Rng) -> Self {
        let key = |side: &Line| {
            (
                (middle(side).0 * 20.0 + 0.123).round() as i32,
                (middle(side).1 * 20.0 + 0.123).round() as i32,
            )
        };
        let (mut sides, mut known): (Vec<(Line, Vec<usize>)>, _) = (Vec::new(), HashMap::new());
        for (room, (_, own)) in rooms.iter().enumerate() {
            for side in own {
                let index = *known.entry(key(side)).or_insert(sides.len());
                sides.extend((index == sides.len()).then(|| (side.clone(), Vec::new())));
                sides[index].1.push(room);
            }
        }
        rng.shuffle(&mut sides);
        let mut parts: Vec<usize> = (0..rooms.len()).collect();
        let mut opened: Vec<_> = Vec::from_iter(sides.extract_if(.., |(_, pair)| {
            let [keep, join] = [parts[pair[0]], parts[pair[pair.len() - 1]]];
            parts.iter_mut().filter(|part| **part == join).for_each(|part| *part = keep);
            keep != join
        }));
        let border = |side: &&(Line, Vec<usize>)| side.1.len() == 1;
        let first = sides.iter().find(border).unwrap().clone();
        let furthest = |a: &&(Line, _), b: &&(Line, _)| {
            distance(a.0[0], first.0[0]).total_cmp(&distance(b.0[0], first.0[0]))
        };
        let last = sides.iter().filter(border).take(4).max_by(furthest).unwrap().clone();
        let goal = if ends == Ends::GapAndCentre { centre } else { last.1[0] };
        let next = |&room: &usize| {
            Vec::from_iter(
                opened.iter().filter(|side| side.1.contains(&room)).flat_map(|side| side.1.clone()),
            )
        };
        let way = bfs(&first.1[0], next, |&room| room == goal).unwrap();
        let door = |pair: &[usize; 2]| {
            middle(
                &opened
                    .iter()
                    .find(|side| pair.iter().all(|room| side.1.contains(room)))
                    .unwrap()
                    .0,
            )
        };
        let mut route = vec![rooms[way[0]].0];
        route.extend(way.array_windows().flat_map(|pair| [door(pair), rooms[pair[1]].0]));
        let gaps = [first, last].into_iter().take([2, 0, 1][ends as usize]).collect::<Vec<_>>();
        opened.extend(sides.extract_if(.., |side| gaps.contains(side)));
        let gaps = gaps
            .iter()
            .map(|(side, room)| [middle(side), mix(rooms[room[0]].0, middle(side), 3.0)])
            .collect();
        let [walls, openings] =
            [sides, opened].map(|sides| sides.into_iter().map(|side| side.0).collect());
        let ends = [route[0], route[route.len() - 1]];
        Self { walls, openings, route, gaps, ends, cells: way.len(), size: (0.0, 0.0) }.at_origin()
    }

    fn at_origin(mut self) -> Self {
        let corner = |pick: fn(f32, f32) -> f32| {
            self.walls.concat().into_iter().reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1))).unwrap()
        };
        let (low, high) = (corner(f32::min), corner(f32::max));
        let lines =
            self.walls.iter_mut().chain(&mut self.openings).chain([&mut self.route]).flatten();
        let points = lines.chain(self.gaps.iter_mut().flatten()).chain(&mut self.ends);
        points.for_each(|at| *at = (at.0 - low.0, at.1 - low.1));
        Self { size: (high.0 - low.0, high.1 - low.1), ..self }
    }
}
