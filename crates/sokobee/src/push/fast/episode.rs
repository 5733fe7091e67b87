//! Feature-space search over hauls.

use std::sync::Arc;

use fastrand::Rng;

use super::atlas::{Arrival, Atlas, NO_PARENT};
use super::commons::Commons;
use super::features::{CUTS, Child, DISTANCE, Features, REGIONS, Scorer, UNPACKED};
use crate::push::table::Frontier;
use super::style::Style;
use crate::budget::{Budget, Stop};
use crate::push::board::{Bits, Play, Position, Rules};
use crate::push::deadlock::{Patterns, Trials, corral, freeze};

pub(super) enum Ending {
    /// A forward and a backward position of the atlas are one haul apart.
    Met(u32, u32),
    Exhausted,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    rank: i64,
    parent: u32,
    from: u32,
    to: u32,
    regions: u16,
    cuts: i16,
    weight: u16,
    side: u8,
}

const REST: u8 = u8::MAX;

pub(super) struct Episode<'a, const N: usize> {
    scorer: Scorer<'a, N>,
    rules: &'a Rules<'a, N>,
    commons: &'a Commons<N>,
    patterns: &'a Patterns<N>,
    pub atlas: Arc<Atlas<N>>,
    style: Style,
    is_aimed: bool,
    random: Rng,
    trials: Trials<'a, N>,
    frontier: Frontier<Waiting>,
    /// A bit for each position of the atlas that this episode has expanded.
    visited: Vec<u64>,
    touched: Vec<Bits<N>>,
    walked: Vec<Bits<N>>,
    children: Vec<Child>,
    ranks: Vec<i32>,
    pub expansions: u64,
    best: ((u64, i32), u32),
    loosest: u64, nearest: u64, game: crate::push::waste::Game<'a, N>, study: crate::push::waste::Study<N>,
}

impl<'a, const N: usize> Episode<'a, N> {
    pub fn new(scorer: Scorer<'a, N>, commons: &'a Commons<N>, atlas: Arc<Atlas<N>>, style: Style, is_aimed: bool, random: Rng, budget: &Budget) -> Self {
        let game = commons.ledger.game(scorer.problem, if style.play == Play::Push { crate::push::waste::Zone::FreeF } else { crate::push::waste::Zone::FreeB }, budget);
 let (rules, patterns) = (scorer.rules, commons.patterns(style.play));
        Self {
            scorer, rules, commons, patterns, atlas, style, is_aimed, random,
            trials: Trials::new(rules, patterns, budget),
            frontier: Frontier::new(style.get('g') as usize),
            visited: Vec::new(), touched: Vec::new(), walked: Vec::new(), children: Vec::new(), ranks: Vec::new(),
            expansions: 0, best: ((u64::MAX, 0), NO_PARENT), loosest: u64::MAX, nearest: u64::MAX, game, study: crate::push::waste::Study::new(budget),
        }
    }

    /// Begins from a position of the atlas.
    pub fn seed(&mut self, position: &Position<N>, budget: &mut Budget) -> Result<(), Stop> {
        let rules = self.rules;
        let regions = rules.regions(rules.floor - position.boxes).count() as u16;
        match self.atlas.find(position) {
            Some(id) if self.visit(id) => {
                let waiting = Waiting { rank: 0, parent: id, from: 0, to: position.player as u32, regions, cuts: 0, weight: 0, side: 0 };
                self.expand(id, position, rules.reach(position), waiting, u64::MAX, budget)
            }
            _ => Ok(()),
        }
    }

    pub fn best_trail(&self) -> Vec<Position<N>> {
        self.atlas.trail(self.best.1).into_iter().rev().collect()
    }

    pub fn run(&mut self, budget: &mut Budget) -> Result<Option<Ending>, Stop> {
        let rules = self.rules;
self.study.begin_turn(budget);
        while !budget.turn_is_over() {
            let Some((bin, waiting)) = self.frontier.pop() else { return Ok(Some(Ending::Exhausted)) };
            let parent = self.atlas.position(waiting.parent);
            budget.spend(Rules::<N>::FLOOD_WORK + 80)?;
            if waiting.side == REST {
                self.expand(waiting.parent, &parent, rules.reach(&parent), waiting, bin, budget)?;
                continue;
            }
            let to = waiting.to as usize;
            let child = Position { boxes: parent.boxes.moved(waiting.from as usize, to), player: rules.board.beside(to, waiting.side.into()) };
            if self.is_plainly_dead(&child, to, budget)? {
                continue;
            }
            let (child, reach) = rules.settle(child);
            match self.atlas.arrive(&child, waiting.parent, rules.play, budget)? {
                Arrival::Meeting(id) if rules.play == Play::Push => return Ok(Some(Ending::Met(waiting.parent, id))),
                Arrival::Meeting(id) => return Ok(Some(Ending::Met(id, waiting.parent))),
                Arrival::First(id) if self.is_dead(&child, reach, to, budget)? => self.atlas.bury(id),
                Arrival::First(id) | Arrival::Known(id) if self.visit(id) => self.expand(id, &child, reach, waiting, bin, budget)?,
                _ => {}
            }
        }
        Ok(None)
    }

    /// Marks a position and tells whether it is new to this episode.
    fn visit(&mut self, id: u32) -> bool {
        let (word, bit) = (id as usize / 64, 1 << (id % 64));
        if word >= self.visited.len() {
            self.visited.resize(word + 1, 0);
        }
        let is_new = self.visited[word] & bit == 0;
        self.visited[word] |= bit;
        is_new
    }

    #[inline]
    fn is_plainly_dead(&self, child: &Position<N>, moved: usize, budget: &mut Budget) -> Result<bool, Stop> {
        let mut work = Rules::<N>::FLOOD_WORK / 2;
        let is_dead = freeze::is_fatal(self.rules, child.boxes, moved) || self.patterns.condemn(child, moved, &mut work);
        budget.spend(work)?;
        Ok(is_dead)
    }

    fn is_dead(&mut self, child: &Position<N>, reach: Bits<N>, moved: usize, budget: &mut Budget) -> Result<bool, Stop> {
        let frozen = freeze::frozen_with(self.rules, child.boxes, moved);
        if !frozen.is_empty() {
            budget.spend(8 * Rules::<N>::FLOOD_WORK)?;
            if freeze::walls_off(self.rules, child.boxes, frozen, child.player) {
                return Ok(true);
            }
        }
        let t = self.style.get('t');
        if t & 2 != 0 && self.game.known_waste(child, budget)? > 0 { return Ok(true); }
        if t & 1 == 1 && self.trials.condemn(child, reach, moved, budget)? { return Ok(true); }
        Ok(t & 2 != 0 && self.study.visit(&mut self.game, &crate::push::waste::Due { id: 0, key: 0, left: 0, position: *child, moved: Some(moved) }, budget)?)
    }

    fn bin_key(&mut self, position: &Position<N>, reach: Bits<N>, features: Features, immobile: usize, budget: &mut Budget) -> Result<u64, Stop> {
        let (rules, boxes) = (self.rules, position.boxes);
        let (mut key, mut digits, mut shift) = (0, self.style.get('b'), 0);
        while digits != 0 {
            let value = match digits % 10 {
                1 => features[UNPACKED],
                2 => features[REGIONS],
                3 => features[CUTS] + 2048,
                4 => features[3],
                5 => features[DISTANCE] >> self.style.get('e'),
                6 => self.scorer.hauler.strip(rules, *position, Bits::EMPTY, rules.targets, budget)?.boxes.len() as i32,
                7 => {
                    let done = self.scorer.plan.progress(boxes).settled;
                    (self.scorer.hauler.strip(rules, *position, done, rules.targets - done, budget)?.boxes - done).len() as i32
                }
                8 => immobile as i32,
                _ => (rules.floor - boxes - reach).len() as i32 >> 2,
            };
            key |= (value.clamp(0, 4095) as u64) << shift;
            shift += 12;
            digits /= 10;
        }
        Ok(key)
    }

    fn expand(&mut self, id: u32, position: &Position<N>, reach: Bits<N>, came: Waiting, parent_bin: u64, budget: &mut Budget) -> Result<(), Stop> {
        let (rules, boxes, style) = (self.rules, position.boxes, self.style);
        let again = came.side == REST;
        let mut work = Rules::<N>::FLOOD_WORK;
        let mobile = boxes & rules.any_movable(reach, rules.floor - boxes);
        let movers = if rules.play == Play::Push { corral::boxes_to_try(rules, boxes, reach, rules.targets, &mut work) } else { mobile };
        let features = if movers.is_empty() { None } else { self.scorer.measure(position, came.regions.into(), came.cuts.into()) };
        let Some(features) = features else {
            if !self.is_aimed {
                self.atlas.bury(id);
            }
            return budget.spend(work + self.scorer.take_work());
        };
        self.expansions += 1;
        let immobile = (boxes - mobile).len();
        let looseness = u64::from(came.regions) << 48 | (immobile as u64) << 32 | features[DISTANCE] as u64;
        if looseness < self.loosest && !self.is_aimed {
            self.commons.nominate(rules.play, false, looseness, *position);
            self.loosest = looseness;
        }
        let nearness = (features[DISTANCE] as u64 + 8 * u64::from(came.regions)) << 16 | immobile as u64;
        if nearness < self.nearest && !self.is_aimed {
            self.commons.nominate(rules.play, true, nearness, *position);
            self.nearest = nearness;
        }
        self.children.clear();
        self.scorer.list_children(position, &reach, movers, features, &mut self.children);
        let mut key = parent_bin;
        if !again {
            key = self.bin_key(position, reach, features, immobile, budget)?;
            self.best = self.best.min(((key, features[DISTANCE]), id));
            if style.get('m') == 1 {
                key = key.min(parent_bin);
            }
        }
        budget.spend(work + self.scorer.take_work())?;
        let bin = self.frontier.open(key, budget);
        if bin == self.touched.len() {
            self.touched.push(Bits::EMPTY);
            self.walked.push(Bits::EMPTY);
        }
        self.touched[bin] |= boxes;
        let is_new_ground = !reach.within(&self.walked[bin]);
        self.walked[bin] |= reach;
        let weight = match style.get('x') {
            _ if again => came.weight,
            1 if is_new_ground => came.weight.saturating_sub(1),
            2 if is_new_ground => 0,
            3 if key != parent_bin => 0,
            _ => came.weight,
        };
        let near = (0..3).fold(Bits::one(came.to as usize), |near, _| near | rules.around(near) & rules.floor);
        let touched = self.touched[bin];
        let weights = ['U', 'G', 'C', 'H', 'D'].map(|c| style.get(c));
        let (far, stale, noise, long) = (style.get('L'), style.get('N'), style.get('J') as u32 * 16, style.get('S'));
        self.ranks.clear();
        self.ranks.extend(self.children.iter().map(|child| {
            let sum: i32 = (0..5).map(|index| weights[index] * child.features[index]).sum();
            let extra = far * i32::from(!near.has(child.haul.shift.from as usize)) + stale * i32::from(touched.has(child.haul.shift.to as usize)) + long * i32::from(child.haul.steps);
            16 * (sum + extra) + self.random.u32(..=noise) as i32
        }));
        let lateness = i64::from(style.get('W')) * 16;
        let waiting = |child: &Child, rank: i32, weight: u16| Waiting {
            rank: i64::from(weight) * lateness + i64::from(rank),
            parent: id,
            from: child.haul.shift.from,
            to: child.haul.shift.to,
            side: child.haul.shift.side,
            regions: child.features[REGIONS] as u16,
            cuts: child.features[CUTS] as i16,
            weight,
        };
        if again {
            budget.spend(6 * self.children.len())?;
            for (child, &rank) in self.children.iter().zip(&self.ranks) {
                self.frontier.push(bin, waiting(child, rank, weight))?;
            }
            return Ok(());
        }
        const ADVISORS: usize = 8;
        let last = ADVISORS + style.get('k') as usize;
        let strict = style.get('c');
        for advisor in (0..=last).filter(|&advisor| advisor >= ADVISORS || style.get('a') >> advisor & 1 != 0) {
            let suits = |child: &Child| {
                let (packs, joins) = (child.features[UNPACKED] <= features[UNPACKED], child.features[REGIONS] <= features[REGIONS]);
                match advisor {
                    0 => child.features[0] < features[0] && (strict & 1 == 0 || joins),
                    1..=4 => child.features[advisor] < features[advisor] && (strict & 2 != 0 || packs) && joins,
                    5 => !touched.has(child.haul.shift.to as usize) && (strict & 2 != 0 || packs) && joins,
                    6 => !touched.has(child.haul.shift.to as usize),
                    7 => near.has(child.haul.shift.from as usize) && !touched.has(child.haul.shift.to as usize),
                    _ => true,
                }
            };
            loop {
                budget.spend(self.children.len() / 3)?;
                let mut best = (i32::MAX, 0);
                for (index, (child, &rank)) in self.children.iter().zip(&self.ranks).enumerate() {
                    if rank < best.0 && suits(child) {
                        best = (rank, index);
                    }
                }
                if best.0 == i32::MAX {
                    break;
                }
                self.ranks[best.1] = i32::MAX;
                let child = self.children[best.1];
                let to = child.haul.shift.to as usize;
                let after = Position { boxes: boxes.moved(child.haul.shift.from as usize, to), player: rules.board.beside(to, child.haul.shift.side.into()) };
                if self.is_plainly_dead(&after, to, budget)? {
                    continue;
                }
                let mut entry = waiting(&child, best.0, weight.saturating_add(u16::from(advisor >= ADVISORS)));
                if advisor == last {
                    (entry.side, entry.regions, entry.cuts, entry.to) = (REST, came.regions, came.cuts, came.to);
                }
                self.frontier.push(bin, entry)?;
                break;
            }
        }
        Ok(())
    }
}

impl<const N: usize> Drop for Episode<'_, N> {
    fn drop(&mut self) {
        if crate::push::portfolio::knob("SHOW", 0) != 1 || self.best.1 == NO_PARENT { return; }
        let p = self.atlas.position(self.best.1);
        let board = self.rules.board;
        let mut rows = vec![vec![b'#'; 100]; 100];
        let (mut h, mut w) = (0, 0);
        let v = self.scorer.plan.progress(p.boxes).vacancies;
        for &c in &board.cells {
            let pl = board.place(c);
            (h, w) = (h.max(pl.row + 2), w.max(pl.column + 2));
            rows[pl.row][pl.column] = if v.has(c) { b'!' } else { b" .$*@+"[usize::from(self.rules.targets.has(c)) + 2 * usize::from(p.boxes.has(c)) + 4 * usize::from(c == p.player)] };
        }
        eprintln!("@{:?}{}k/{}b {:x}|{}", self.rules.play, self.expansions / 1000, self.touched.len(), self.best.0.0, rows[..h].iter().map(|r| String::from_utf8_lossy(&r[..w]).to_string()).collect::<Vec<_>>().join("|"));
    }
}
