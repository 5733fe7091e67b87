//! Choosing a picture's start and goals.
//!
//! The evidence is taken in this order until it gives two ends: the caller's pixels, coloured
//! marks, symbols inside the maze, gaps with an arrow or a word at them, any gaps, and the centre.

use super::geometry::{Bounds, Point};
use super::marks::Mark;
use super::options::Unit;
use super::plan::{Floor, Gap, Map, Plan};
use super::reading::Reading;
use crate::format::maze::ends::{End, Kind, Request};
use crate::grid::Place;

/// A mark within this many pitches of a gap points at it.
const POINTING: f64 = 2.5;

const MOST_LISTED: usize = 99;

/// A place where a route might start or end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub cell: Place,
    /// Where it is drawn, in pixels.
    pub at: Point,
    /// A pixel that the caller named outside the gap at `cell`. The way in from it counts too.
    outer: Option<Place>,
    /// The gap that it is in or beside.
    gap: Option<usize>,
    role: Option<Kind>,
    mark: Option<Mark>,
}

/// The start, and then the goals.
pub(super) struct Ends {
    pub spots: Vec<Spot>,
    pub goes_to_centre: bool,
}

/// Why there are no ends, and the places that might be.
pub(super) struct Unclear {
    pub cause: String,
    pub candidates: Vec<Point>,
}

impl From<&str> for Unclear {
    fn from(cause: &str) -> Self {
        Self { cause: cause.into(), candidates: Vec::new() }
    }
}

impl Ends {
    pub fn unclear(&self, cause: String) -> Unclear {
        Unclear { cause, candidates: self.spots.iter().map(|spot| spot.at).collect() }
    }

    pub fn cells(&self) -> Vec<End> {
        let kind = |index| if index == 0 { Kind::Start } else { Kind::Goal };
        self.spots
            .iter()
            .enumerate()
            .map(|(index, spot)| End::unmarked(kind(index), spot.outer.unwrap_or(spot.cell)))
            .collect()
    }
}

impl Spot {
    fn of_gap(index: usize, gap: &Gap) -> Self {
        Self { cell: gap.cell, at: gap.at, gap: Some(index), role: None, mark: None, outer: None }
    }

    pub fn has_role(&self) -> bool {
        self.role.is_some()
    }

    /// Whether it was put inside the maze, and not found from outside.
    pub fn is_within(&self, reading: &Reading) -> bool {
        self.gap.is_none()
            && self.mark.is_none_or(|mark| {
                reading.bounds.covers(mark.bounds) && mark.bounds.holds(self.at.pixel())
            })
    }

    fn is(&self, other: &Self) -> bool {
        self.cell == other.cell || self.gap.is_some() && self.gap == other.gap
    }
}

pub(super) fn choose(reading: &Reading, request: Request) -> Result<Ends, Unclear> {
    let found = Found::in_reading(reading);
    let unclear =
        |cause| Unclear { cause, candidates: found.all().iter().map(|spot| spot.at).collect() };
    let mut chosen = Vec::new();
    for (kind, pixel) in [(Kind::Start, request.from), (Kind::Goal, request.to)] {
        chosen.extend(pixel.map(|pixel| given(reading, kind, pixel)).transpose().map_err(unclear)?);
    }
    if found.has_pieces && chosen.len() < 2 {
        let cause = "this looks like a screenshot of a Sokoban level, which is not read; give the level as text, \
                     or for a maze give `from=ROW,COL` and `to=ROW,COL` in pixels";
        return Err(unclear(cause.into()));
    }
    let fresh = |chosen: &[Spot], spots: &[Spot]| -> Vec<Spot> {
        let is_fresh = |spot: &&Spot| !chosen.iter().any(|end| end.is(spot));
        spots.iter().filter(is_fresh).copied().collect()
    };
    let mut coloured = fresh(&chosen, &found.coloured);
    // The caller's end replaces the mark for that end, and any mark that it is on.
    coloured.retain(|spot| spot.role.is_none_or(|role| request.leaves_open(role)));
    let is_under = |mark: Mark| {
        [request.from, request.to].into_iter().flatten().any(|at| mark.bounds.holds(at))
    };
    coloured.retain(|spot| !spot.mark.is_some_and(is_under));
    let has_goals =
        coloured.iter().filter(|spot| spot.role != Some(Kind::Goal)).count() + chosen.len() == 1;
    if chosen.len() < 2
        && has_goals
        && coloured.iter().any(|spot| spot.role == Some(Kind::Goal))
        && coloured.iter().all(|spot| spot.role.is_some())
    {
        chosen.append(&mut coloured);
    }
    let mut is_passed_over = false;
    for spots in [&coloured, &found.symbols, &found.pointed, &found.gaps, &found.tips] {
        let (needed, spots) = (2_usize.saturating_sub(chosen.len()), fresh(&chosen, spots));
        let gaps_suffice = fresh(&chosen, &found.gaps).len() == needed;
        let is_doubtful = spots
            .iter()
            .all(|spot| spot.gap.is_none() && spot.mark.is_some_and(|mark| mark.hue.is_none()));
        match spots.len() {
            _ if needed == 0 => break,
            // A lone symbol in a maze with two gaps is an ornament.
            1 if needed == 2 && gaps_suffice && is_doubtful => {}
            2 if needed == 2 && gaps_suffice && is_doubtful => {
                return Err(unclear(found.describe(needed, request)));
            }
            count if count <= needed => chosen.extend(spots),
            _ => is_passed_over = true,
        }
    }
    let centre = match chosen[..] {
        [Spot { gap: Some(_), .. }]
            if found.gaps.len() == 1 && !is_passed_over && !found.has_orphan =>
        {
            centre(reading)
        }
        _ => Vec::new(),
    };
    if chosen.len() + centre.len() < 2 {
        return Err(unclear(found.describe(2 - chosen.len(), request)));
    }
    order(reading, &mut chosen);
    // A maze is also solved from its centre outwards.
    let at = if request.to.is_some() && !centre.is_empty() { 0 } else { chosen.len() };
    chosen.splice(at..at, centre.iter().copied().take(if at == 0 { 1 } else { usize::MAX }));
    Ok(Ends { spots: chosen, goes_to_centre: !centre.is_empty() })
}

/// Puts the start first: as marked, or as the arrows point, or else in reading order.
fn order(reading: &Reading, spots: &mut [Spot]) {
    let inward = |spot: &Spot| {
        let heading = spot.mark.filter(|_| spot.gap.is_some())?.heading()?;
        Some(heading.dot((reading.bounds.centre() - spot.at).unit()))
            .filter(|cosine| cosine.abs() > 0.5)
    };
    let arrows: Vec<f64> = spots.iter().filter_map(inward).collect();
    let arrows_agree = matches!(arrows[..], [a, b] if a * b < 0.0);
    spots.sort_by_key(|spot| {
        let rank = spot.role.map_or(1, |role| 2 * role as usize);
        (rank, arrows_agree && inward(spot) < Some(0.0), spot.cell)
    });
}

/// Every place that the picture offers.
struct Found {
    coloured: Vec<Spot>,
    /// Those in the walls' ink that stand inside the maze, away from the gaps.
    symbols: Vec<Spot>,
    pointed: Vec<Spot>,
    gaps: Vec<Spot>,
    /// The two ends of an earlier route.
    tips: Vec<Spot>,
    /// Whether there are several marks in each of several colours, as boxes and goals are.
    has_pieces: bool,
    /// Whether a green or red mark points at the maze where no gap was found.
    has_orphan: bool,
}

impl Found {
    fn in_reading(reading: &Reading) -> Self {
        let mut gaps: Vec<Spot> = reading
            .plan
            .gaps
            .iter()
            .enumerate()
            .map(|(index, gap)| Spot::of_gap(index, gap))
            .collect();
        let [mut coloured, mut symbols, mut pointed]: [Vec<Spot>; 3] = Default::default();
        let mut has_orphan = false;
        // Where walls are broken, their pieces look like symbols.
        let is_intact = reading.is_sound()
            && !reading.is_fragile
            && (reading.is_clean || reading.plan.is_perfect());
        let is_symbol = |mark: &Mark| {
            is_intact
                && mark.thickness() >= 1.5
                && mark.bounds.height().min(mark.bounds.width()) as f64
                    >= 0.25 * reading.widths.corridor
        };
        for mark in
            reading.marks.iter().filter(|mark| !mark.is_on_trail || reading.plan.gaps.len() != 2)
        {
            let Some(spot) = marked(reading, mark) else {
                let is_pointer =
                    mark.hue.is_some_and(|hue| hue.is_green() || hue.is_red()) && mark.is_compact;
                has_orphan |= is_pointer
                    && reading.bounds.distance(mark.centroid) < POINTING * reading.widths.pitch();
                continue;
            };
            let kept = match (spot.mark.and_then(|mark| mark.hue), spot.gap) {
                (Some(_), _) => &mut coloured,
                (None, None) if is_symbol(mark) => &mut symbols,
                (None, None) => continue,
                (None, Some(gap)) => {
                    gaps[gap].mark = spot.mark;
                    &mut pointed
                }
            };
            if !kept.iter().any(|other| other.is(&spot)) {
                kept.push(spot);
            }
        }
        // A green and a red mark inside count for more than any arrows outside.
        let is_end = |spot: &Spot| {
            spot.role.is_some() && spot.mark.is_some_and(|mark| mark.bounds.holds(spot.at.pixel()))
        };
        if [Kind::Start, Kind::Goal]
            .iter()
            .all(|&kind| coloured.iter().any(|spot| is_end(spot) && spot.role == Some(kind)))
        {
            coloured.retain(|spot| {
                is_end(spot) || spot.mark.is_some_and(|mark| mark.bounds.holds(spot.at.pixel()))
            });
        }
        // Among many marks, the ends are the two whose colours no other has.
        let hue = |spot: &Spot| spot.mark.and_then(|mark| mark.hue);
        let is_unique =
            |spot: &&Spot| coloured.iter().filter(|other| hue(other) == hue(spot)).count() == 1;
        let unique: Vec<Spot> = coloured.iter().filter(is_unique).copied().collect();
        let has_roles = coloured.iter().all(|spot| spot.role.is_some());
        let pieces = reading
            .marks
            .iter()
            .filter(|mark| mark.is_piece(reading.widths) && reading.bounds.covers(mark.bounds));
        let count = |hue| {
            pieces.clone().filter(|mark| mark.hue == hue).map(|mark| mark.patches).sum::<usize>()
        };
        let mut repeated =
            pieces.clone().take(MOST_LISTED).map(|mark| mark.hue).filter(|&hue| count(hue) >= 2);
        let has_two_kinds =
            repeated.next().is_some_and(|first| repeated.any(|other| other != first));
        let has_pieces = has_two_kinds && !reading.plan.is_perfect();
        if unique.len() == 2 && !has_roles {
            coloured = unique;
        }
        Self { coloured, symbols, pointed, gaps, tips: tips(reading), has_pieces, has_orphan }
    }

    fn all(&self) -> Vec<Spot> {
        let marks = self.coloured.iter().chain(&self.symbols).filter(|spot| spot.gap.is_none());
        self.gaps.iter().chain(marks).copied().take(MOST_LISTED).collect()
    }

    fn describe(&self, needed: usize, request: Request) -> String {
        const MOST_NAMED: usize = 6;
        let all = self.all();
        let name = |(number, spot): (usize, &Spot)| {
            let (kind, Place { row, column }) = (
                if spot.mark.is_some() && spot.gap.is_none() { "mark" } else { "gap" },
                spot.at.pixel(),
            );
            format!("{number}: {kind} at {},{}", row + 1, column + 1)
        };
        let named: Vec<String> = (1..).zip(&all).take(MOST_NAMED).map(name).collect();
        let more = if all.len() > MOST_NAMED { "; ..." } else { "" };
        let seen = match all.len() {
            0 => "the border has no gap and nothing is marked".into(),
            1 => format!("only one end can be seen ({})", named[0]),
            _ => format!(
                "the picture does not tell which places are the ends ({}{more})",
                named.join("; ")
            ),
        };
        let options = match (request.from, request.to) {
            (None, Some(_)) => "`from=ROW,COL`",
            (Some(_), None) if needed == 1 => "`to=ROW,COL`",
            _ => "`from=ROW,COL` and `to=ROW,COL`",
        };
        format!("{seen}; give {options} in pixels")
    }
}

/// The gap nearest to a rectangle, if it is within `reach` of it.
fn gap_near(plan: &Plan, bounds: Bounds, reach: f64) -> Option<usize> {
    let distance = |gap: &Gap| bounds.distance(gap.at) - gap.width / 2.0;
    let nearest =
        plan.gaps.iter().enumerate().min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
    nearest.filter(|(_, gap)| distance(gap) <= reach).map(|(index, _)| index)
}

/// The cell nearest to `at` within `bounds`, of those that reach this `share` of the floor.
fn floor_near(reading: &Reading, at: Point, bounds: Bounds, share: f64) -> Option<Place> {
    let plan = &reading.plan;
    let is_fit = |&cell: &Place| {
        reading.is_inside(cell) && (share == 0.0 || plan.share_of(&[cell]) >= share)
    };
    let on_floor = |at: Point| Some(plan.map.cell_at(at)).filter(is_fit);
    on_floor(at).or_else(|| {
        let stride = (bounds.area() / 2000) | 1;
        let pixels = bounds.places().step_by(stride).map(Point::middle_of);
        let on_floor = pixels.filter_map(|pixel| Some(((pixel - at).length(), on_floor(pixel)?)));
        on_floor.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cell)| cell)
    })
}

fn marked(reading: &Reading, mark: &Mark) -> Option<Spot> {
    let (plan, widths) = (&reading.plan, reading.widths);
    let role = mark.hue.and_then(|hue| {
        if hue.is_green() { Some(Kind::Start) } else { hue.is_red().then_some(Kind::Goal) }
    });
    let core =
        Bounds::round([mark.centroid.pixel()])?.widened((mark.bounds.extent() / 4.0) as usize);
    // A pocket between a maze and what lies round it is no place for an end.
    let fits_room = reading.is_on_grid() && mark.bounds.extent() <= 1.2 * plan.map.pitch() + 2.0;
    let may_be_outside = plan.has_border && !(fits_room && reading.bounds.covers(mark.bounds));
    let share = if may_be_outside { 0.01 } else { 0.0 };
    let pointed = gap_near(plan, mark.bounds, POINTING * widths.pitch());
    let centre = Bounds::round([mark.centroid.pixel()])?;
    let cell =
        floor_near(reading, mark.centroid, if pointed.is_some() { centre } else { core }, share);
    let gap =
        if cell.is_some() { gap_near(plan, mark.bounds, 0.3 * widths.pitch()) } else { pointed };
    let has_one_opening =
        plan.gaps.iter().all(|gap| (gap.at - plan.gaps[0].at).length() < widths.pitch());
    match (cell, gap) {
        (Some(_), _) if !mark.is_compact => None,
        // An arrow that reaches into a gap means the gap.
        (Some(cell), _)
            if gap.is_none() || mark.hue.is_some() && reading.bounds.covers(mark.bounds) =>
        {
            Some(Spot {
                cell,
                at: plan.map.centre(cell),
                gap,
                role,
                mark: Some(*mark),
                outer: None,
            })
        }
        // A green or red arrow may point at a room behind a closed border.
        (None, None)
            if role.is_some() && mark.is_compact && reading.is_on_grid() && has_one_opening =>
        {
            let tip = mark.bounds.widened(widths.pitch() as usize);
            let cell = floor_near(reading, mark.centroid, tip, 0.5)?;
            Some(Spot {
                cell,
                at: plan.map.centre(cell),
                gap,
                role,
                mark: Some(*mark),
                outer: None,
            })
        }
        _ => gap.filter(|_| !mark.bounds.covers(reading.bounds)).map(|gap| Spot {
            role,
            mark: Some(*mark),
            ..Spot::of_gap(gap, &plan.gaps[gap])
        }),
    }
}

/// The two cells of a grid in which an earlier route ends.
fn tips(reading: &Reading) -> Vec<Spot> {
    let plan = &reading.plan;
    let Some(trail) =
        reading.trail.as_ref().filter(|_| reading.is_on_grid() && plan.gaps.len() != 1)
    else {
        return Vec::new();
    };
    let has_trail = |at: Point| trail.get(at.pixel());
    let cells: Vec<Place> =
        plan.floor.cells().places().filter(|&cell| has_trail(plan.map.centre(cell))).collect();
    let is_tip = |&&cell: &&Place| {
        let on_trail = |next: &Place| cells.binary_search(next).is_ok();
        plan.neighbours(cell).iter().filter(|next| on_trail(next)).count() == 1
    };
    let spot = |&cell| Spot {
        cell,
        at: plan.map.centre(cell),
        gap: plan.gaps.iter().position(|gap| gap.cell == cell),
        role: None,
        mark: None,
        outer: None,
    };
    let tips: Vec<Spot> = cells.iter().filter(is_tip).take(3).map(spot).collect();
    // A broken line has further tips, unless its other pieces are single cells.
    let is_whole = || {
        cells
            .iter()
            .all(|&cell| plan.neighbours(cell).iter().any(|next| cells.binary_search(next).is_ok()))
    };
    let has_other_line =
        reading.marks.iter().filter(|mark| mark.hue.is_some() && !mark.is_compact).count() > 1;
    if tips.len() == 2 && is_whole() && !has_other_line { tips } else { Vec::new() }
}

/// The spot for a pixel that the caller named.
fn given(reading: &Reading, kind: Kind, pixel: Place) -> Result<Spot, String> {
    let (plan, walls, end) = (&reading.plan, &reading.walls, End::unmarked(kind, pixel));
    let fault = |fault| end.error(fault).cause;
    if !walls.contains(pixel) {
        return Err(fault(&format!(
            "is outside the picture, which has {} rows and {} columns",
            walls.rows, walls.columns
        )));
    }
    let (at, role) = (Point::middle_of(pixel), Some(kind));
    let (cell, point) = (plan.map.cell_at(at), Bounds::round([pixel]).expect("there is one pixel"));
    let is_blocks = matches!(plan.floor, Floor::Blocks(_));
    if walls.get(pixel) && !(is_blocks && reading.is_inside(cell)) {
        return Err(fault("is inside a wall"));
    }
    if reading.is_inside(cell) {
        let gap = gap_near(plan, point, 0.6 * plan.map.pitch().max(reading.widths.wall));
        return Ok(Spot { cell, at: plan.map.centre(cell), gap, role, mark: None, outer: None });
    }
    let sees = |gap: &Gap| {
        at.pixels_to(gap.at).filter(|&pixel| walls.get(pixel)).count() as f64
            <= if reading.is_on_grid() { reading.widths.wall / 2.0 } else { 0.0 }
    };
    let gap = gap_near(plan, point, f64::INFINITY).filter(|&gap| sees(&plan.gaps[gap]));
    match gap {
        Some(gap) if plan.map.unit() == Unit::Pixel => {
            Ok(Spot { role, at, outer: Some(pixel), ..Spot::of_gap(gap, &plan.gaps[gap]) })
        }
        Some(gap) => Ok(Spot { role, ..Spot::of_gap(gap, &plan.gaps[gap]) }),
        // The reduced map of a photo makes walls a little thicker.
        None => {
            floor_near(reading, at, point.widened((reading.widths.corridor / 8.0) as usize), 0.0)
                .map(|cell| Spot { cell, at, gap: None, role, mark: None, outer: None })
                .ok_or_else(|| fault("is outside the maze and faces no gap in its border"))
        }
    }
}

/// The cells in the middle of a maze, of which the nearest ends a route. There are none if a second
/// gap may have been missed, or if a maze without a grid has no chamber there.
fn centre(reading: &Reading) -> Vec<Spot> {
    let (plan, middle) = (&reading.plan, reading.middle());
    let spot = |cell| Spot {
        cell,
        at: plan.map.centre(cell),
        gap: None,
        role: Some(Kind::Goal),
        mark: None,
        outer: None,
    };
    let around = Bounds::round([middle.pixel()])
        .expect("there is one pixel")
        .widened(reading.widths.pitch() as usize);
    if let Map::Pixels(map) = &plan.map {
        let clearance = |pixel: &Place| map.as_ref().map_or(0.0, |map| map.at(*pixel));
        let near = Bounds::round([middle.pixel()])
            .expect("there is one pixel")
            .widened((0.5 * reading.widths.corridor) as usize);
        // Perspective moves the chamber a little off the middle.
        let merit =
            |pixel: &Place| clearance(pixel) - 0.3 * (Point::middle_of(*pixel) - middle).length();
        let best = near
            .places()
            .filter(|&pixel| reading.is_inside(pixel))
            .max_by(|a, b| merit(a).total_cmp(&merit(b)));
        return best
            .filter(|pixel| clearance(pixel) >= 0.62 * reading.widths.corridor)
            .map(spot)
            .into_iter()
            .collect();
    }
    if may_hide_gap(reading) {
        return Vec::new();
    }
    let mut cells: Vec<Place> = around
        .places()
        .step_by((around.area() / 2000) | 1)
        .map(|pixel| plan.map.cell_at(Point::middle_of(pixel)))
        .collect();
    cells.retain(|&cell| reading.is_inside(cell));
    cells.sort_unstable();
    cells.dedup();
    let distance = |cell: Place| (plan.map.centre(cell) - middle).length();
    let least = cells.iter().map(|&cell| distance(cell)).fold(f64::INFINITY, f64::min);
    cells
        .into_iter()
        .filter(|&cell| distance(cell) <= least + 0.2 * plan.map.pitch())
        .map(spot)
        .collect()
}

/// Whether a grid has ink that is no part of it, such as an arrow that fills a gap.
fn may_hide_gap(reading: &Reading) -> bool {
    let plan = &reading.plan;
    let cells =
        Bounds::round(plan.floor.cells().places().map(|cell| plan.map.centre(cell).pixel()));
    let reach = (reading.widths.pitch() * 1.3) as usize;
    let is_small = plan.floor.cells().count_set() < 25;
    is_small
        || !plan.doubts.is_empty()
        || plan.cohesion() < 0.98
        || cells.is_none_or(|cells| !cells.widened(reach).covers(reading.bounds))
}
