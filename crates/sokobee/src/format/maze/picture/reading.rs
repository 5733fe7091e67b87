//! One way to read a picture: these pixels are walls, and this is the maze that they make.

use std::cell::Cell;

use super::free::{self, Trust};
use super::geometry::{Bounds, Point};
use super::grid;
use super::ink::{Hue, Inks};
use super::marks::{self, Mark, Painted};
use super::options::Unit;
use super::plan::{Floor, Map, Plan};
use super::site::{Group, Survey};
use super::widths::Widths;
use crate::format::maze::bitmap::Bitmap;
use crate::format::maze::outline::Outline;
use crate::grid::Place;

/// A border with more gaps is no evidence of a maze.
const FEW_GAPS: usize = 4;
/// In a maze, at least this share of the floor hangs together.
const COHESIVE: f64 = 0.8;
/// Walls with a shorter outline than this many times that of their bounds are hardly a maze.
pub(super) const LEAST_DENSITY: f64 = 2.6;

pub(super) struct Reading {
    pub plan: Plan,
    pub walls: Bitmap,
    pub bounds: Bounds,
    pub widths: Widths,
    pub marks: Vec<Mark>,
    /// The pixels of every paint, if one of them is a line through the maze.
    pub trail: Option<Bitmap>,
    /// Where another maze is, if the picture has one.
    pub rival: Option<Bounds>,
    /// Of a maze of blocks that has a border.
    outline: Option<Outline>,
    intricacy: usize,
    pub density: f64,
    pub is_clean: bool,
    /// Whether its walls are so pale and thin that compression may have wiped some out.
    pub is_fragile: bool,
    /// Whether it is all the ink there is, for want of a part that hangs together.
    is_loose: bool,
}

/// What every reading of one separation of ink from paper shares.
pub(super) struct Reader<'a> {
    pub inks: &'a Inks,
    pub painted: Painted<'a>,
    pub unit: Option<Unit>,
    /// A pixel that the caller named, which tells one maze from another.
    pub pointer: Option<Place>,
    pub effort: &'a Effort,
}

/// The pixels that may still be looked at for second thoughts. Clutter offers no end of them.
pub(super) struct Effort(Cell<usize>);

impl Effort {
    pub fn for_picture(area: usize) -> Self {
        Self(Cell::new((3 * area).max(12_000_000)))
    }

    pub fn is_left(&self) -> bool {
        self.0.get() > 0
    }

    fn spend(&self, pixels: usize) {
        self.0.set(self.0.get().saturating_sub(pixels));
    }
}

impl Reader<'_> {
    /// The likeliest maze that `ink` makes. None if there is no ink.
    pub fn read(&self, ink: &Bitmap) -> Option<Reading> {
        let widths = Widths::measure(ink, ink.extent()?);
        let is_tiny = widths.pitch() <= 2.0 && self.inks.is_clean || ink.bounds().extent() < 24.0;
        let mut reading = if is_tiny { self.of_pixels(ink) } else { self.find(ink, widths) }?;
        if !is_tiny
            && widths.corridor <= 1.0
            && self.inks.is_flat
            && reading.plan.gaps.is_empty()
            && !(reading.is_on_grid() && reading.is_sound())
            && !reading.is_open_map()
        {
            // Corridors of one pixel are too narrow to tell a gap from a rough edge in any other way.
            reading = self.of_pixels(ink)?;
        }
        let is_trail = |mark: &Mark| {
            mark.hue.is_some() && !mark.is_compact && reading.bounds.holds(mark.centroid.pixel())
        };
        reading.trail =
            self.painted.pixels.as_ref().filter(|_| reading.marks.iter().any(is_trail)).cloned();
        Some(reading)
    }

    fn find(&self, ink: &Bitmap, widths: Widths) -> Option<Reading> {
        let survey = Survey::of(ink);
        let (mut groups, mut readings): (Vec<Group>, Vec<Reading>) = Default::default();
        for seed in survey.seeds(self.pointer) {
            let intricacy = survey.patches.all[seed].intricacy();
            let is_minor =
                readings.iter().any(|best| best.is_sound() && intricacy * 12 <= best.intricacy);
            if is_minor
                || !readings.is_empty() && !self.effort.is_left()
                || groups.iter().any(|group| group.has(seed))
            {
                continue;
            }
            let (group, reading) = self.grown(&survey, survey.group_round(seed));
            groups.push(group);
            readings.push(reading);
        }
        let is_covered = |reading: &Reading| {
            reading.is_sound()
                && reading.bounds.area() * 12
                    >= ink.bounds().area().min(12 * 400 * widths.pitch().powi(2) as usize)
        };
        if !readings.iter().any(is_covered)
            && !groups.iter().any(Group::is_everything)
            && (self.effort.is_left() || !readings.iter().any(|reading| reading.plan.has_border))
        {
            let whole = self.of_group(&survey, &survey.everything()?);
            if whole.is_sound()
                || !readings.iter().any(|reading| {
                    reading.plan.has_border && reading.bounds.area() * 3 >= whole.bounds.area()
                })
            {
                return Some(whole);
            }
        }
        self.pick(readings)
    }

    /// Reads a group, with its neighbours and its frame where they make it more of a maze.
    fn grown(&self, survey: &Survey, mut group: Group) -> (Group, Reading) {
        const MOST_NEIGHBOURS: usize = 3;
        let mut best = (group.clone(), self.of_group(survey, &group));
        for _ in 0..MOST_NEIGHBOURS {
            let is_slight =
                |neighbour: usize| survey.patches.all[neighbour].perimeter * 10 < group.perimeter;
            let is_complete = best.1.plan.is_perfect()
                && best.1.plan.gaps.len() <= 2
                && group.neighbour.is_some_and(is_slight);
            let Some(neighbour) = group.neighbour.filter(|_| {
                !is_complete && best.1.plan.gaps.len() <= 3 * FEW_GAPS && self.effort.is_left()
            }) else {
                break;
            };
            group = survey.with(&group, neighbour);
            let (wider, old) = (self.of_group(survey, &group), &best.1);
            let is_as_good = wider.plan.gaps.len() <= old.plan.gaps.len().max(2)
                && wider.plan.gaps.len() >= old.plan.gaps.len().min(2)
                && wider.plan.cohesion() >= old.plan.cohesion() - 0.02
                && wider.is_on_grid() >= old.is_on_grid();
            let is_mended =
                wider.plan.gaps.len() == 2 && wider.plan.cohesion() >= old.plan.cohesion() + 0.05;
            match wider.is_sound() && (is_as_good || is_mended || !old.is_sound()) {
                true => best = (group.clone(), wider),
                false if old.is_sound() => break,
                false => {}
            }
        }
        if let Some(frame) = best.0.frame.filter(|_| !best.1.is_sound() && best.0.is_frame_near) {
            let group = survey.with(&best.0, frame);
            let whole = self.of_group(survey, &group);
            if whole.plan.has_border && !best.1.plan.has_border || whole.is_sound() {
                best = (group, whole);
            }
        }
        best
    }

    /// The maze that the caller pointed at, or else the best one.
    fn pick(&self, mut readings: Vec<Reading>) -> Option<Reading> {
        let is_meant = |reading: &Reading| {
            self.pointer
                .is_some_and(|at| reading.bounds.widened(reading.widths.pitch() as usize).holds(at))
        };
        readings.sort_by_key(|reading| std::cmp::Reverse((reading.is_sound(), is_meant(reading))));
        let mut readings = readings.into_iter();
        let mut best = readings.next()?;
        let is_rival = |other: &Reading| {
            other.is_sound()
                && other.bounds.within(best.bounds).area() == 0
                && other.intricacy * 4 >= best.intricacy
        };
        best.rival = readings.find(is_rival).map(|other| other.bounds).filter(|_| !is_meant(&best));
        Some(best)
    }

    fn of_group(&self, survey: &Survey, group: &Group) -> Reading {
        let trust = match (self.inks.is_clean, self.unit) {
            (false, _) => Trust::Rough,
            (true, Some(Unit::Pixel)) => Trust::Literal,
            (true, _) => Trust::Edges,
        };
        let site = survey.site(group, trust == Trust::Literal);
        self.effort.spend(site.bounds.area());
        let mut marks = self.painted.marks(site.widths, site.bounds);
        marks.retain(|mark| self.inks.is_flat || !mark.is_stain(&site.walls, site.widths));
        marks.extend(marks::symbols(&survey.patches, &site));
        let on_grid = (self.unit != Some(Unit::Pixel))
            .then(|| grid::read(&site, self.painted.pixels.as_ref()));
        let plan = on_grid.flatten().unwrap_or_else(|| free::read(&site, &marks, trust));
        let reading =
            Reading::new(plan, site.walls, site.bounds, site.widths, marks, site.intricacy);
        Reading {
            density: site.density,
            is_loose: group.is_loose,
            is_clean: self.inks.is_clean,
            is_fragile: self.inks.is_pale && site.widths.wall <= 2.0,
            ..reading
        }
    }

    /// With one pixel to a block, nothing is small enough to be dust or thin enough to be a line.
    fn of_pixels(&self, ink: &Bitmap) -> Option<Reading> {
        let (bounds, widths) = (ink.extent()?, Widths { wall: 1.0, corridor: 1.0 });
        let plan = grid::of_pixels(ink, self.unit == Some(Unit::Pixel))?;
        let reading =
            Reading::new(plan, ink.clone(), bounds, widths, self.painted.marks(widths, bounds), 0);
        Some(Reading { is_clean: self.inks.is_clean, ..reading })
    }
}

impl Reading {
    fn new(
        plan: Plan,
        walls: Bitmap,
        bounds: Bounds,
        widths: Widths,
        marks: Vec<Mark>,
        intricacy: usize,
    ) -> Self {
        let outline = match &plan.floor {
            // Blocks that reach the picture's edge have no margin, and their corners may be floor.
            Floor::Blocks(open)
                if plan.has_border && (plan.gaps.len() <= 2 || bounds != walls.bounds()) =>
            {
                Some(Outline::of(open))
            }
            _ => None,
        };
        Self {
            plan,
            walls,
            bounds,
            widths,
            marks,
            trail: None,
            rival: None,
            outline,
            intricacy,
            density: f64::INFINITY,
            is_clean: true,
            is_fragile: false,
            is_loose: false,
        }
    }

    /// Whether a route may use a cell.
    pub fn is_inside(&self, cell: Place) -> bool {
        self.plan.floor.is_open(cell)
            && self.outline.as_ref().is_none_or(|outline| outline.contains(cell))
    }

    /// Whether it looks like a maze: a border with few gaps, round a floor that hangs together.
    pub fn is_sound(&self) -> bool {
        let plan = &self.plan;
        // Nothing else has a long border with just two gaps in it, which spares the slower test.
        let is_plain = plan.gaps.len() == 2
            && matches!(plan.floor, Floor::Blocks(ref open) if open.rows.min(open.columns) > 100);
        // Without a grid, any scribble in a photo could pass for a small maze.
        let is_large = self.bounds.extent() >= 2.5 * self.widths.corridor && self.is_prominent();
        let has = |colour: fn(Hue) -> bool| {
            self.marks.iter().any(|mark| {
                mark.is_compact && mark.hue.is_some_and(colour) && self.bounds.covers(mark.bounds)
            })
        };
        let is_intricate = self.is_on_grid()
            || !self.is_loose
                && (self.density >= LEAST_DENSITY || has(Hue::is_green) && has(Hue::is_red));
        plan.has_border
            && plan.gaps.len() <= FEW_GAPS
            && is_large
            && is_intricate
            && (is_plain || plan.cohesion() >= COHESIVE)
    }

    /// Whether it is enough of a maze to overrule a likelier kind of wall.
    pub fn is_convincing(&self) -> bool {
        let Widths { wall, corridor } = self.widths;
        let is_large = self.bounds.extent()
            >= if self.widths.are_lines() { 2.9 } else { 4.0 } * self.widths.pitch();
        let is_orderly = self.is_on_grid() || self.density >= 3.0 && corridor >= 4.0;
        self.is_sound() && is_large && is_orderly && corridor >= 0.3 * wall
    }

    /// Whether no other tone could be the walls: they are lines, or a border of one block with two
    /// gaps in it.
    pub fn is_beyond_doubt(&self) -> bool {
        let has_thin_border = || {
            let cells = self.plan.floor.cells();
            let is_used = |row: usize| {
                cells.runs(row).map(|run| run.len()).sum::<usize>() * 4 > cells.columns
            };
            self.is_on_grid() && cells.rows > 4 && is_used(1) && is_used(cells.rows - 2)
        };
        self.is_convincing()
            && (self.widths.are_lines() || self.plan.gaps.len() == 2 && has_thin_border())
    }

    /// Whether it is a grid of obstacles with no border, that fills the picture.
    pub fn is_open_map(&self) -> bool {
        !self.plan.has_border
            && self.is_on_grid()
            && self.bounds.area() * 10 >= self.walls.bounds().area() * 9
    }

    /// Whether it has more colours than a maze needs.
    pub fn is_colourful(&self) -> bool {
        let inside = self.marks.iter().filter(|mark| self.bounds.widened(2).covers(mark.bounds));
        let hues: Vec<_> = inside.filter_map(|mark| mark.hue).collect();
        let has_rooms = matches!(self.plan.floor, Floor::Rooms { .. }) && self.is_convincing();
        let textures = self.marks.iter().filter(|mark| mark.hue.is_some() && mark.patches > 200);
        let is_textured = textures.count() > 1 && self.is_clean && !self.is_on_grid();
        hues.len() > 3 && hues.iter().any(|&hue| hue != hues[0]) && !has_rooms || is_textured
    }

    /// Whether it is too large to be a detail of something else.
    pub fn is_prominent(&self) -> bool {
        let (cells, fills) =
            (self.plan.floor.cells(), self.bounds.area() * 16 >= self.walls.bounds().area());
        let (side, area) = match self.plan.floor {
            Floor::Rooms { .. } => (2, 25),
            _ => (3, 100),
        };
        match self.is_on_grid() {
            true => {
                cells.rows.min(cells.columns) >= side && (fills || cells.bounds().area() >= area)
            }
            false => {
                fills
                    || self.is_clean
                        && self.bounds.area() as f64 >= (15.0 * self.widths.pitch()).powi(2)
            }
        }
    }

    pub fn is_on_grid(&self) -> bool {
        !matches!(self.plan.map, Map::Pixels(_))
    }

    /// In pixels. Perspective moves it away from the middle of the bounds.
    pub fn middle(&self) -> Point {
        let Map::Cells(cells) = &self.plan.map else {
            let span = |row| {
                Some((row, self.walls.runs(row).next()?.start, self.walls.runs(row).last()?.end))
            };
            let spans = (self.bounds.top..self.bounds.bottom).filter_map(span);
            let add = |(sum, area), (row, left, right): (usize, usize, usize)| {
                let strip = Bounds { top: row, bottom: row + 1, left, right };
                (sum + strip.centre() * strip.area() as f64, area + strip.area())
            };
            let (sum, area) = spans.fold((Point::default(), 0), add);
            let centroid = sum * (1.0 / area.max(1) as f64);
            // The gap takes a little off one side of a maze whose middle is that of its bounds.
            let is_even = (centroid - self.bounds.centre()).length() < 0.03 * self.bounds.extent();
            return if is_even { self.bounds.centre() } else { centroid };
        };
        let last = (cells.rows as isize - 1, cells.columns as isize - 1);
        cells
            .centre((last.0 / 2, last.1 / 2))
            .mix(cells.centre(((last.0 + 1) / 2, (last.1 + 1) / 2)), 0.5)
    }
}
