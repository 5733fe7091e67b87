//! A scene as layers of shapes. All geometry of SVG, PNG and the page is decided here.

mod ink;
mod level;
mod maze;
mod pieces;
mod shape;
mod tiling;

pub(super) use ink::Ink;
pub(super) use maze::{is_open, solid_cells};
use shape::point;
pub(super) use shape::{Layer, Pen, Point};
pub(super) use tiling::{CELL, Tiling, places};

use super::scene::{DrawError, Scene};
use crate::format::maze::Picture;
use crate::grid::Place;
use crate::puzzle::{Puzzle, Route};

/// Cells are sized to bring the longer side near this many pixels, within the next two bounds.
const TARGET_PIXELS: i32 = 1200;
const MAX_CELL_PIXELS: i32 = 48;
/// Enough for a wall of one pixel and a route of two. A picture keeps its own size instead.
const MIN_CELL_PIXELS: i32 = 5;
/// Cells of this many pixels show tiles and bricks.
const DETAILED_CELL_PIXELS: i32 = 16;

const ROUTE_WIDTH: i32 = 15;
/// A route is widened to this, as far as its cells allow.
const ROUTE_PIXELS: i32 = 2;
/// A maze's ends grow by a cell for every so many cells of its longer side, to be seen at a glance.
const CELLS_PER_ZOOM: i32 = 50;
/// Likewise the highlight along its route.
const CELLS_PER_HIGHLIGHT: i32 = 150;

/// The parts of a picture, from back to front.
pub(super) struct Figure<'a> {
    scene: Scene<'a>,
    tiling: Tiling,
    /// The top left corner, which is outside the board when there is a margin.
    pub origin: Point,
    pub size: Point,
    /// Pixels for each [`CELL`].
    pub cell_pixels: i32,
    /// How many times their usual size the player and the goals are.
    zoom: i32,
    /// The user's picture, one pixel to a cell.
    pub picture: Option<&'a Picture>,
    /// Floor, walls and goals.
    pub board: Vec<Layer>,
    /// Each box's path, or a maze's route as the last layer.
    pub trails: Vec<Layer>,
    pub goals: Vec<Point>,
    /// Where each box starts, and whether that is a goal.
    pub boxes: Vec<(Point, bool)>,
    pub player: Point,
}

impl<'a> Figure<'a> {
    pub fn new(scene: &Scene<'a>) -> Result<Self, DrawError> {
        let mut figure = Self::blank(scene)?;
        let tiling = figure.tiling;
        let centre = |place| tiling.centre(place);
        match scene.puzzle {
            Puzzle::Level(level) => {
                let detailed = figure.cell_pixels >= DETAILED_CELL_PIXELS;
                let is_goal = |place| level.tile(place).is_some_and(|tile| tile.is_goal());
                figure.board = level::board(level, tiling, detailed);
                figure.trails = level::trails(&scene.box_paths(level), tiling);
                figure.goals = level.goals().map(centre).collect();
                figure.boxes = level.boxes().map(|at| (centre(at), is_goal(at))).collect();
                figure.player = centre(level.player());
            }
            Puzzle::Maze(maze) => {
                if figure.picture.is_none() {
                    figure.board = maze::board(maze, tiling);
                }
                figure.zoom = (figure.longer_side() / CELLS_PER_ZOOM).max(1);
                figure.trails = scene.route(maze).map_or(Vec::new(), |route| figure.route(route));
                figure.goals = maze.goals().map(centre).collect();
                figure.player = centre(maze.start());
            }
        }
        figure.board.extend(pieces::goals(&figure.goals, figure.zoom));
        Ok(figure)
    }

    /// A figure of the right size with nothing in it.
    fn blank(scene: &Scene<'a>) -> Result<Self, DrawError> {
        let (rows, columns) = scene.size();
        let picture = scene.picture();
        let too_large = rows.max(columns) > Scene::MAX_SIDE || rows * columns > Scene::MAX_AREA;
        // Even a picture must keep its coordinates within 32 bits, with room for a mark at the end.
        let unaddressable = rows.max(columns) > (i32::MAX / CELL / 2) as usize;
        if unaddressable || too_large && picture.is_none() {
            return Err(DrawError::TooLarge { rows, columns });
        }
        let (margin, fewest_pixels) = picture.map_or((CELL / 2, MIN_CELL_PIXELS), |_| (0, 1));
        let tiling = Tiling::of(scene.puzzle);
        let size = tiling.extent(rows, columns) + point(2 * margin, 2 * margin);
        let fitting_pixels = TARGET_PIXELS * CELL / size.x.max(size.y);
        Ok(Self {
            scene: *scene,
            tiling,
            origin: point(-margin, -margin),
            size,
            cell_pixels: fitting_pixels.clamp(fewest_pixels, MAX_CELL_PIXELS),
            zoom: 1,
            picture,
            board: Vec::new(),
            trails: Vec::new(),
            goals: Vec::new(),
            boxes: Vec::new(),
            player: Point::default(),
        })
    }

    /// In cells.
    fn longer_side(&self) -> i32 {
        self.size.x.max(self.size.y) / CELL
    }

    /// The exact line, over a broad highlight where it would be lost in a view of the whole.
    fn route(&self, route: &Route) -> Vec<Layer> {
        let highlight = self.longer_side() / CELLS_PER_HIGHLIGHT * CELL;
        let highlight = (highlight > CELL).then_some((Pen::Highlighter, highlight));
        let widened = (ROUTE_PIXELS * CELL / self.cell_pixels).clamp(ROUTE_WIDTH, CELL);
        let layer = |(pen, width)| {
            let mut layer = Layer::new(Ink::ROUTE, pen, width);
            layer.add(route.places().map(|place| self.tiling.centre(place)));
            layer
        };
        highlight.into_iter().chain([(Pen::Line, widened)]).map(layer).collect()
    }

    /// The width and height in pixels.
    pub fn pixels(&self) -> (u32, u32) {
        let pixels = |units: i32| (units as u64 * self.cell_pixels as u64).div_ceil(CELL as u64);
        (pixels(self.size.x) as u32, pixels(self.size.y) as u32)
    }

    /// Every layer of a still picture. Paths lie over the boxes, which would hide their ends.
    pub fn into_layers(self) -> Vec<Layer> {
        let boxes = [false, true].into_iter().flat_map(|placed| {
            let alike = self.boxes.iter().filter(|&&(_, on_goal)| on_goal == placed);
            pieces::boxes(self.tiling, &alike.map(|&(at, _)| at).collect::<Vec<_>>(), placed)
        });
        let player = pieces::player(self.player, self.zoom);
        self.board.into_iter().chain(boxes).chain(self.trails).chain(player).collect()
    }

    /// A box and the player, each centred on the origin, for a replay to move about.
    pub fn sprites(&self) -> [Vec<Layer>; 2] {
        let origin = Point::default();
        [pieces::boxes(self.tiling, &[origin], false), pieces::player(origin, self.zoom)]
    }

    /// Where the player stands after each move, and whether that move pushes.
    pub fn walk(&self) -> Vec<(Point, bool)> {
        let centre = |place: Place| self.tiling.centre(place);
        match self.scene.puzzle {
            Puzzle::Level(level) => {
                self.scene.walk(level).map(|(step, place)| (centre(place), step.pushes)).collect()
            }
            Puzzle::Maze(maze) => {
                let places = self.scene.route(maze).into_iter().flat_map(Route::places);
                places.skip(1).map(|place| (centre(place), false)).collect()
            }
        }
    }
}
