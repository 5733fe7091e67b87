//! Feature-space search.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use super::atlas::{Arrival, Atlas, NO_PARENT};
use super::frontier::Frontier;
use super::plan::Plan;
use super::planner::Planner;
use super::style::Style;
use crate::budget::{Budget, Stop};
use crate::push::board::{Bits, Play, Position, Rules};
use crate::push::bound::Matching;
use crate::push::deadlock::{Patterns, Trials, corral, freeze};
use crate::push::hauls::{Haul, Hauler};
use crate::push::portfolio::knob;
use crate::push::problem::Problem;
use crate::push::race::{Next, Search};
use crate::push::record::{Record, UNBOUNDED};

pub(crate) struct Commons<const N: usize> {
    atlas: Mutex<Option<Arc<Atlas<N>>>>,
    patterns: [Patterns<N>; 2],
}

impl<const N: usize> Commons<N> {
    pub fn new(problem: &Problem<N>, budget: &Budget) -> Self {
        Self {
            atlas: Mutex::new(None),
            patterns: [(); 2].map(|()| Patterns::new(problem.board.len(), budget)),
        }
    }

    fn atlas(&self, problem: &Problem<N>, budget: &mut Budget) -> Result<Arc<Atlas<N>>, Stop> {
        let mut slot = self.atlas.lock().expect("no holder panics");
        if let Some(atlas) = &*slot {
            return Ok(atlas.clone());
        }
        let atlas = Atlas::new(budget);
        for play in [Play::Push, Play::Pull] {
            for root in problem.rules(play).roots() {
                atlas.arrive(&root, NO_PARENT, play, 0, budget)?;
            }
        }
        Ok(slot.insert(Arc::new(atlas)).clone())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    rank: u64,
    parent: u32,
    from: u32,
    to: u32,
    side: u8,
    regions: u16,
}

const REST: u8 = u8::MAX;

#[derive(Clone, Copy)]
struct Child {
    haul: Haul,
    remaining: u32,
    regions: u32,
    distance: u32,
    doors: i32,
    rank: u64,
    taken: bool,
}

pub(crate) struct Explorer<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    commons: &'a Commons<N>,
    style: Style,
    index: usize,
    planner: Option<Planner<'a, N>>,
    state: Option<State<'a, N>>,
}

struct State<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    rules: &'a Rules<'a, N>,
    patterns: &'a Patterns<N>,
    atlas: Arc<Atlas<N>>,
    style: Style,
    visitor: u16,
    plan: Plan<N>,
    hauler: Hauler<'a, N>,
    matching: Matching<'a>,
    trials: Trials<'a, N>,
    frontier: Frontier<Waiting>,
    touched: Vec<Bits<N>>,
    walked: Vec<Bits<N>>,
    doors: Bits<N>,
    children: Vec<Child>,
    potentials: Vec<(u32, i32)>,
    expansions: u32,
    random: u64,
    best: (u64, u32),
    show: bool,
}

impl<'a, const N: usize> Explorer<'a, N> {
    pub fn new(
        problem: &'a Problem<'a, N>,
        commons: &'a Commons<N>,
        style: Style,
        index: usize,
    ) -> Self {
        Self { problem, commons, style, index, planner: None, state: None }
    }
}

impl<const N: usize> Drop for State<'_, N> {
    fn drop(&mut self) {
        if self.show && self.best.0 != u64::MAX {
            let p = self.atlas.position(self.best.1);
            eprintln!(
                "explorer {} {:?} expansions {} bins {} best {:x}",
                self.visitor.ilog2(),
                self.rules.play,
                self.expansions,
                self.touched.len(),
                self.best.0
            );
            let board = self.rules.board;
            let mut rows = vec![vec![b'#'; 100]; 100];
            let (mut h, mut w) = (0, 0);
            for &c in &board.cells {
                let pl = board.place(c);
                (h, w) = (h.max(pl.row + 2), w.max(pl.column + 2));
                rows[pl.row][pl.column] = b" .$*@+"[usize::from(self.rules.targets.has(c))
                    + 2 * usize::from(p.boxes.has(c))
                    + 4 * usize::from(c == p.player)];
            }
            rows[..h].iter().for_each(|r| eprintln!("{}", String::from_utf8_lossy(&r[..w])));
        }
    }
}

impl<const N: usize> Search for Explorer<'_, N> {
    fn run(&mut self, record: &Record, budget: &mut Budget) -> Result<Next, Stop> {
        let (problem, play) = (self.problem, self.style.play);
        let rules = problem.rules(play);
        if self.state.is_none() {
            let plan = match self.style.plan {
                None => Plan::new(vec![rules.targets]),
                Some(sinks) => {
                    let planner = match &mut self.planner {
                        Some(planner) => planner,
                        None => self.planner.insert(Planner::new(
                            problem.rules(play.reversed()),
                            sinks,
                            1 << knob("PAT", 22),
                            budget,
                        )?),
                    };
                    let Some(plan) = planner.run(budget)? else { return Ok(Next::Again) };
                    self.planner = None;
                    plan
                }
            };
            let patterns = &self.commons.patterns[play as usize];
            let board = problem.board;
            let state = self.state.insert(State {
                problem,
                rules,
                patterns,
                atlas: self.commons.atlas(problem, budget)?,
                style: self.style,
                visitor: 1 << self.index,
                plan,
                hauler: Hauler::new(rules),
                matching: problem.matching(play),
                trials: Trials::new(rules, patterns, budget),
                frontier: Frontier::new(self.style.get('g') as usize),
                touched: Vec::new(),
                walked: Vec::new(),
                doors: board
                    .cells
                    .iter()
                    .copied()
                    .filter(|&cell| board.ring.may_cut(board.wall_rings[cell]))
                    .collect::<Bits<N>>()
                    - rules.targets,
                children: Vec::new(),
                potentials: vec![(0, 0); problem.stances.len()],
                expansions: 0,
                random: 0x1234_5678_9abc_def1 + self.index as u64,
                best: (u64::MAX, 0),
                show: knob("SHOW", 0) == 1,
            });
            for root in rules.roots() {
                let regions = rules.regions(rules.floor - root.boxes).count() as u32;
                if let Arrival::Following(id) =
                    state.atlas.arrive(&root, NO_PARENT, play, state.visitor, budget)?
                {
                    state.expand(
                        id,
                        root,
                        rules.reach(&root),
                        regions,
                        0,
                        None,
                        u64::MAX,
                        budget,
                    )?;
                }
            }
        }
        let state = self.state.as_mut().unwrap();
        let before = state.expansions;
        let next = state.run(record, budget);
        record.positions.fetch_add(u64::from(state.expansions - before), Relaxed);
        next
    }
}

impl<const N: usize> State<'_, N> {
    fn run(&mut self, record: &Record, budget: &mut Budget) -> Result<Next, Stop> {
        let rules = self.rules;
        while !budget.turn_is_over() {
            let Some((bin, waiting)) = self.frontier.pop() else {
                record.raise(UNBOUNDED);
                return Ok(Next::Retire);
            };
            let parent = self.atlas.position(waiting.parent);
            let weight = (waiting.rank >> 48) as u32;
            budget.spend(Rules::<N>::FLOOD_WORK + 80)?;
            if waiting.side == REST {
                self.expand(
                    waiting.parent,
                    parent,
                    rules.reach(&parent),
                    waiting.regions.into(),
                    weight.saturating_sub(self.style.get('w') as u32),
                    Some(bin),
                    bin,
                    budget,
                )?;
                continue;
            }
            let to = waiting.to as usize;
            let child = Position {
                boxes: parent.boxes.moved(waiting.from as usize, to),
                player: rules.board.beside(to, waiting.side.into()),
            };
            if self.is_plainly_dead(&child, to, budget)? {
                continue;
            }
            let (child, reach) = rules.settle(child);
            let id = match self.atlas.arrive(
                &child,
                waiting.parent,
                rules.play,
                self.visitor,
                budget,
            )? {
                Arrival::Stale => continue,
                Arrival::Following(id) => id,
                Arrival::First(id) => {
                    let frozen = freeze::frozen_with(rules, child.boxes, to);
                    budget.spend(if frozen.is_empty() { 0 } else { 8 * Rules::<N>::FLOOD_WORK })?;
                    if !frozen.is_empty()
                        && freeze::walls_off(rules, child.boxes, frozen, child.player)
                        || (rules.play == Play::Push || self.style.get('t') == 1)
                            && self.trials.condemn(&child, reach, to, budget)?
                    {
                        self.atlas.bury(id);
                        continue;
                    }
                    id
                }
                Arrival::Meeting(id) => {
                    self.report(waiting.parent, id, record);
                    return Ok(Next::Retire);
                }
            };
            self.expand(id, child, reach, waiting.regions.into(), weight, None, bin, budget)?;
        }
        Ok(Next::Again)
    }

    #[inline]
    fn is_plainly_dead(
        &self,
        child: &Position<N>,
        moved: usize,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let mut work = Rules::<N>::FLOOD_WORK / 2;
        let is_dead = freeze::is_fatal(self.rules, child.boxes, moved)
            || self.patterns.condemn(child, moved, &mut work);
        budget.spend(work)?;
        Ok(is_dead)
    }

    fn report(&mut self, mine: u32, theirs: u32, record: &Record) {
        let mut positions = self.atlas.trail(mine);
        positions.reverse();
        positions.extend(self.atlas.trail(theirs));
        if self.rules.play == Play::Pull {
            positions.reverse();
        }
        let rules = self.problem.rules(Play::Push);
        let (mut steps, mut hauler) = (Vec::new(), Hauler::new(rules));
        for pair in positions.windows(2) {
            let (before, after) = (pair[0], pair[1]);
            let (reach, reach_after) = (rules.reach(&before), rules.reach(&after));
            hauler.load(before.boxes);
            // A box that came back to its cell may be any of them.
            let moved =
                if before.boxes == after.boxes { before.boxes } else { before.boxes - after.boxes };
            let index = moved.into_iter().find_map(|from| {
                hauler.hauls(from, &reach).position(|haul| {
                    let to = haul.to as usize;
                    before.boxes.moved(from, to) == after.boxes
                        && reach_after.has(rules.board.beside(to, haul.side.into()))
                })
            });
            hauler.trace(index.expect("neighbours on a trail are one haul apart"), &mut steps);
        }
        if self.show {
            eprintln!("won by {}", self.visitor.ilog2());
        }
        record.offer(self.problem, &steps);
    }

    #[allow(clippy::too_many_arguments)]
    fn expand(
        &mut self,
        id: u32,
        position: Position<N>,
        reach: Bits<N>,
        regions: u32,
        weight: u32,
        again: Option<u64>,
        parent_bin: u64,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (problem, rules, boxes, style) = (self.problem, self.rules, position.boxes, self.style);
        let mut work = Rules::<N>::FLOOD_WORK;
        let candidates = match rules.play {
            Play::Push => corral::boxes_to_try(rules, boxes, reach, rules.targets, &mut work),
            Play::Pull => boxes & rules.any_movable(reach, rules.floor - boxes),
        };
        let distance = if candidates.is_empty() {
            None
        } else {
            self.matching.cost(problem.stances_in(&position))
        };
        budget.spend(work + std::mem::take(&mut self.matching.work))?;
        let Some(distance) = distance else {
            self.atlas.bury(id);
            return Ok(());
        };
        self.expansions += 1;
        let (remaining, _done) = self.plan.progress(boxes);
        let doors = (boxes & self.doors).len() as i32;
        self.hauler.load(boxes);
        self.children.clear();
        let mut work = 0;
        let row_work = 2 + boxes.len() / 8;
        for from in candidates {
            let mut potential = |stance: usize| {
                let known = &mut self.potentials[stance];
                if known.0 != self.expansions {
                    *known = (self.expansions, self.matching.potential(stance).unwrap_or(i32::MIN));
                    work += row_work;
                }
                known.1
            };
            let before = potential(problem.stances.facing(rules.board, from, position.player));
            let lifted = boxes - Bits::one(from);
            let without =
                if self.plan.cells.has(from) { self.plan.progress(lifted).0 } else { remaining };
            for haul in self.hauler.hauls(from, &reach) {
                let to = haul.to as usize;
                let after = potential(problem.stances.beside(to, haul.side.into()));
                if after == i32::MIN {
                    continue;
                }
                let remaining = if self.plan.cells.has(to) {
                    self.plan.progress(lifted | Bits::one(to)).0
                } else {
                    without
                };
                let regions = regions.saturating_add_signed(haul.regions.into());
                let distance = distance.saturating_add_signed(after - before);
                let doors = doors + i32::from(self.doors.has(to)) - i32::from(self.doors.has(from));
                let noise = (self
                    .random
                    .wrapping_add(
                        u64::from(self.expansions) << 32 | (from as u64) << 16 | to as u64,
                    )
                    .wrapping_mul(0x9e37_79b9_7f4a_7c15)
                    >> 58) as u64;
                let rank = match style.get('o') {
                    0 => {
                        u64::from(remaining.min(1023)) << 38
                            | u64::from(regions.min(255)) << 30
                            | ((doors * style.get('d')).min(63) as u64) << 24
                            | u64::from(distance.min(65535)) << 8
                    }
                    1 => {
                        u64::from(
                            distance
                                + regions * style.get('c') as u32
                                + remaining * style.get('e') as u32
                                + (doors * style.get('d')) as u32,
                        ) << 8
                    }
                    _ => {
                        u64::from(regions.min(255)) << 40
                            | u64::from(remaining.min(1023)) << 30
                            | ((doors * style.get('d')).min(63) as u64) << 24
                            | u64::from(distance.min(65535)) << 8
                    }
                } | noise;
                self.children.push(Child {
                    haul,
                    remaining,
                    regions,
                    distance,
                    doors,
                    rank,
                    taken: false,
                });
            }
        }
        budget.spend(
            work + self.hauler.take_work() + self.children.len() * (8 + self.plan.len() * N / 64),
        )?;
        let mut key = match style.get('b') {
            0 => u64::from(remaining) << 32 | u64::from(regions) << 16,
            1 => u64::from(remaining) << 32 | u64::from(regions) << 16 | doors as u64,
            2 => u64::from(distance) << 32 | u64::from(regions) << 16,
            3 => u64::from(distance) << 32,
            4 => u64::from(regions) << 32 | u64::from(remaining) << 16,
            5 => u64::from(regions) << 32 | u64::from(distance / 4) << 16,
            _ => 0,
        };
        self.best = self.best.min((key + u64::from(distance), id));
        if style.get('m') == 1 {
            key = key.min(parent_bin);
        }
        let key = again.unwrap_or(key);
        let bin = self.frontier.open(key, budget);
        if bin == self.touched.len() {
            self.touched.push(Bits::EMPTY);
            self.walked.push(Bits::EMPTY);
        }
        self.touched[bin] |= boxes;
        let is_new_ground = !reach.within(&self.walked[bin]);
        self.walked[bin] |= reach;
        let weight = if is_new_ground && style.get('x') == 1 && again.is_none() {
            weight.saturating_sub(1)
        } else if is_new_ground && style.get('x') == 2 && again.is_none() {
            0
        } else {
            weight
        };
        let penalty = style.get('w') as u32;
        let waiting = |child: &Child, weight: u32| Waiting {
            rank: u64::from(weight.min(0xffff)) << 48 | child.rank,
            parent: id,
            from: child.haul.from,
            to: child.haul.to,
            side: child.haul.side,
            regions: child.regions as u16,
        };
        if again.is_some() {
            budget.spend(6 * self.children.len())?;
            for child in &self.children {
                self.frontier.push(bin, waiting(child, weight + penalty))?;
            }
            return Ok(());
        }
        let touched = self.touched[bin];
        let advisors = 5;
        for advisor in 0..advisors + style.get('k') + 1 {
            let suits = |child: &Child| {
                !child.taken
                    && match advisor {
                        0 => {
                            child.remaining < remaining
                                && (style.get('a') == 0 || child.regions <= regions)
                        }
                        1 => {
                            style.get('r') == 1
                                && child.regions < regions
                                && child.remaining <= remaining
                        }
                        2 => {
                            style.get('d') > 0
                                && child.doors < doors
                                && child.regions <= regions
                                && child.remaining <= remaining
                        }
                        3 => {
                            style.get('h') == 1
                                && child.distance < distance
                                && child.regions <= regions
                                && child.remaining <= remaining
                        }
                        4 => {
                            style.get('n') == 1
                                && !touched.has(child.haul.to as usize)
                                && child.remaining <= remaining
                                && child.regions <= regions
                        }
                        _ => true,
                    }
            };
            loop {
                budget.spend(self.children.len() / 3)?;
                let Some(index) = (0..self.children.len())
                    .filter(|&index| suits(&self.children[index]))
                    .min_by_key(|&index| self.children[index].rank)
                else {
                    break;
                };
                self.children[index].taken = true;
                let child = self.children[index];
                let to = child.haul.to as usize;
                let after = Position {
                    boxes: boxes.moved(child.haul.from as usize, to),
                    player: rules.board.beside(to, child.haul.side.into()),
                };
                if self.is_plainly_dead(&after, to, budget)? {
                    continue;
                }
                let mut entry =
                    waiting(&child, weight + if advisor < advisors { 0 } else { penalty });
                if advisor == advisors + style.get('k') {
                    (entry.side, entry.regions) = (REST, regions as u16);
                }
                self.frontier.push(bin, entry)?;
                break;
            }
        }
        Ok(())
    }
}
