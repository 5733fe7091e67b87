//! Feature-space search over hauls.
//!
//! Each position goes into a bin by its features. Its advised hauls wait there at no cost, and the
//! others as detours. A haul is played, and checked for deadlocks in depth, only when its turn comes.

use std::sync::Arc;

use fastrand::Rng;

use super::advice::{Advisor, GRAIN, Setting};
use super::atlas::{Arrival, Atlas, NO_PARENT};
use super::commons::Commons;
use super::features::{CUTS, Child, DISTANCE, Fate, Features, REGIONS, Scorer};
use super::style::{Landmark, Pardon, Style};
use super::terrain::Terrain;
use crate::budget::{Budget, Stop};
use crate::push::board::{Bits, Play, Position, Rules, Shift};
use crate::push::deadlock::{Guard, corral};
use crate::push::table::{Frontier, Pages};

/// How many steps from the last haul's end still count as near it.
const NEAR: usize = 3;
/// The frontier is thinned past this many entries, plus some for each position expanded.
const WAITING_AT_FIRST: u64 = 1 << 16;
const WAITING_PER_EXPANSION: u64 = 2;
/// For [`Landmark::Nearest`], what one more region is worth in steps of distance.
const STEPS_PER_REGION: u64 = 8;

pub(super) enum Ending {
    /// A forward and a backward position of the atlas are one haul apart.
    Met(u32, u32),
    Exhausted,
}

/// How play came to a position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Way {
    shift: Shift,
    regions: u16,
    cuts: i16,
    /// The hauls so far that no advisor named.
    detours: u16,
    /// Whether it stands for all the hauls of a position that are not yet queued. Its other fields
    /// are then that position's own.
    is_rest: bool,
}

/// A rank, a position of the atlas, and the way on from there.
type Waiting = (i32, u32, Way);

/// The position being expanded.
struct Parent<const N: usize> {
    id: u32,
    boxes: Bits<N>,
    reach: Bits<N>,
    features: Features,
}

/// The cells that the positions of one bin have covered.
#[derive(Clone, Copy)]
struct Ground<const N: usize> {
    boxes: Bits<N>,
    players: Bits<N>,
}

pub(super) struct Episode<'a, const N: usize> {
    scorer: Scorer<'a, N>,
    rules: &'a Rules<'a, N>,
    commons: &'a Commons<N>,
    terrain: &'a Terrain,
    pub atlas: Arc<Atlas<N>>,
    /// Its landmark is set only if the scorer's targets are that landmark.
    style: Style,
    random: Rng,
    guard: Guard<'a, N>,
    frontier: Frontier<Waiting>,
    /// A bit for each position of the atlas that this episode has expanded.
    visited: Pages<u64>,
    grounds: Pages<Ground<N>>,
    children: Vec<Child>,
    pub expansions: u64,
    /// Whether every haul is tried in the end, so that running dry is a proof.
    pub is_complete: bool,
    /// The least bin and distance so far, and that position.
    best: ((u64, i32), u32),
    /// The least score so far for each kind of [`Landmark`].
    landmark_scores: [u64; 2],
}

impl<'a, const N: usize> Episode<'a, N> {
    pub fn new(
        scorer: Scorer<'a, N>,
        commons: &'a Commons<N>,
        terrain: &'a Terrain,
        atlas: Arc<Atlas<N>>,
        style: Style,
        random: Rng,
        budget: &Budget,
    ) -> Self {
        let rules = scorer.rules;
        Self {
            scorer,
            rules,
            commons,
            terrain,
            atlas,
            style,
            random,
            guard: Guard::new(rules, commons.patterns(style.play), budget),
            frontier: Frontier::new(style.greed),
            visited: Pages::new(budget.lease()),
            grounds: Pages::new(budget.lease()),
            children: Vec::new(),
            expansions: 0,
            is_complete: style.landmark.is_none(),
            best: ((u64::MAX, 0), NO_PARENT),
            landmark_scores: [u64::MAX; 2],
        }
    }

    /// Begins from a position of the atlas.
    pub fn seed(&mut self, position: &Position<N>, budget: &mut Budget) -> Result<(), Stop> {
        let rules = self.rules;
        let regions = rules.regions(rules.floor - position.boxes).count() as u16;
        let shift = Shift { to: position.player as u32, ..Shift::default() };
        let way = Way { shift, regions, cuts: 0, detours: 0, is_rest: false };
        match self.atlas.find(position) {
            Some(id) if self.visit(id)? => {
                self.expand(id, position, rules.reach(position), way, u64::MAX, budget)
            }
            _ => Ok(()),
        }
    }

    pub fn best_trail(&self) -> Vec<Position<N>> {
        self.atlas.trail(self.best.1).into_iter().rev().collect()
    }

    pub fn run(&mut self, budget: &mut Budget) -> Result<Option<Ending>, Stop> {
        let rules = self.rules;
        if self.frontier.len() as u64 > WAITING_AT_FIRST + WAITING_PER_EXPANSION * self.expansions {
            self.is_complete = false;
            self.frontier.thin();
        }
        while !budget.turn_is_over() {
            let Some((bin, (_, parent, way))) = self.frontier.pop() else {
                return Ok(Some(Ending::Exhausted));
            };
            let position = self.atlas.position(parent);
            budget.spend(Rules::<N>::FLOOD_WORK + 80)?;
            if way.is_rest {
                self.expand(parent, &position, rules.reach(&position), way, bin, budget)?;
                continue;
            }
            let (child, to) =
                (way.shift.applied(rules.board, position.boxes), way.shift.to as usize);
            // Patterns may have been learned while it waited.
            if self.guard.is_plainly_dead(&child, to, budget)? {
                continue;
            }
            let (child, reach) = rules.settle(child);
            match self.atlas.arrive(&child, parent, rules.play, budget)? {
                Arrival::Meeting(id) if rules.play == Play::Push => {
                    return Ok(Some(Ending::Met(parent, id)));
                }
                Arrival::Meeting(id) => return Ok(Some(Ending::Met(id, parent))),
                Arrival::First(id) if self.guard.is_deeply_dead(&child, reach, to, budget)? => {
                    self.atlas.bury(id)
                }
                Arrival::First(id) | Arrival::Known(id) if self.visit(id)? => {
                    self.expand(id, &child, reach, way, bin, budget)?
                }
                _ => {}
            }
        }
        Ok(None)
    }

    /// Marks a position and tells whether it is new to this episode.
    fn visit(&mut self, id: u32) -> Result<bool, Stop> {
        let (word, bit) = (id as usize / 64, 1 << (id % 64));
        while word >= self.visited.len() {
            self.visited.push(0)?;
        }
        let is_new = self.visited[word] & bit == 0;
        self.visited[word] |= bit;
        Ok(is_new)
    }

    fn expand(
        &mut self,
        id: u32,
        position: &Position<N>,
        reach: Bits<N>,
        mut way: Way,
        parent_key: u64,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (rules, boxes) = (self.rules, position.boxes);
        let mut work = Rules::<N>::FLOOD_WORK;
        let mobile = boxes & rules.any_movable(reach, rules.floor - boxes);
        let movers = corral::boxes_to_try(rules, boxes, reach, rules.targets, &mut work);
        let features = if movers.is_empty() {
            None
        } else {
            self.scorer.measure(position, way.regions.into(), way.cuts.into())
        };
        let Some(features) = features else {
            // A position that cannot reach a landmark may still reach the targets.
            if self.style.landmark.is_none() {
                self.atlas.bury(id);
            }
            return budget.spend(work + self.scorer.take_work());
        };
        self.expansions += 1;
        self.scorer.list_children(
            position,
            &reach,
            movers,
            features,
            &mut self.children,
            budget,
        )?;
        let mut key = parent_key;
        if !way.is_rest {
            self.nominate(position, features, (boxes - mobile).len() as u64);
            key = self.scorer.bin_key(self.style.axes, position, features, budget)?;
            self.best = self.best.min(((key, features[DISTANCE]), id));
            key = if self.style.holds_bin { key.min(parent_key) } else { key };
        }
        budget.spend(work + self.scorer.take_work())?;
        let bin = self.frontier.open(key, budget);
        if bin == self.grounds.len() {
            self.grounds.push(Ground { boxes: Bits::EMPTY, players: Bits::EMPTY })?;
        }
        let ground = &mut self.grounds[bin];
        let is_pardoned = match self.style.pardon {
            Pardon::Never => false,
            Pardon::NewGround => !reach.within(&ground.players),
            Pardon::NewBin => key != parent_key,
        };
        *ground = Ground { boxes: ground.boxes | boxes, players: ground.players | reach };
        way.detours = if is_pardoned { 0 } else { way.detours };
        self.queue_children(Parent { id, boxes, reach, features }, way, bin, budget)
    }

    /// Offers a position to the opposite play as a landmark.
    fn nominate(&mut self, position: &Position<N>, features: Features, stuck_boxes: u64) {
        let (regions, distance) = (features[REGIONS] as u64, features[DISTANCE] as u64);
        for (landmark, score) in [
            (Landmark::Loosest, regions << 48 | stuck_boxes << 32 | distance),
            (Landmark::Nearest, (distance + STEPS_PER_REGION * regions) << 16 | stuck_boxes),
        ] {
            if self.style.landmark.is_none() && score < self.landmark_scores[landmark as usize] {
                self.landmark_scores[landmark as usize] = score;
                self.commons.nominate(self.rules.play, landmark, score, *position);
            }
        }
    }

    fn queue_children(
        &mut self,
        Parent { id, boxes, reach, features }: Parent<N>,
        came: Way,
        bin: usize,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let Self { rules, style, children, frontier, .. } = self;
        let near = (0..NEAR).fold(Bits::one(came.shift.to as usize), |near, _| {
            near | rules.around(near) & rules.floor
        });
        let setting = Setting {
            style,
            terrain: self.terrain,
            features,
            near,
            fence: rules.around(rules.floor - boxes - reach),
            used: self.grounds[bin].boxes,
        };
        setting.rank(children, &mut self.random);
        let mut queue = |rank: i32, way: Way| {
            let delay = i32::from(way.detours).saturating_mul(style.weights.per_detour * GRAIN);
            frontier.push(bin, (rank.saturating_add(delay), id, way))
        };
        let way_to = |child: &Child, detours: u16| Way {
            shift: child.haul.shift,
            regions: child.features[REGIONS] as u16,
            cuts: child.features[CUTS] as i16,
            detours,
            is_rest: false,
        };
        if came.is_rest {
            budget.spend(6 * children.len())?;
            return children
                .iter()
                .try_for_each(|child| queue(child.rank, way_to(child, came.detours)));
        }
        let mut take = |advisor| loop {
            budget.spend(children.len() / 3)?;
            let Some(child) = setting.pick(advisor, children) else { return Ok(None) };
            if std::mem::replace(&mut child.fate, Fate::Queued) == Fate::Queued {
                return Ok(None);
            }
            let shift = child.haul.shift;
            let next = shift.applied(rules.board, boxes);
            if !self.guard.is_plainly_dead(&next, shift.to as usize, budget)? {
                return Ok(Some(*child));
            }
            child.fate = Fate::Dead;
        };
        for &advisor in style.advisors {
            take(advisor)?
                .map_or(Ok(()), |child| queue(child.rank, way_to(&child, came.detours)))?;
        }
        let detours = came.detours.saturating_add(1);
        for _ in 0..style.runners_up {
            take(Advisor::Any)?
                .map_or(Ok(()), |child| queue(child.rank, way_to(&child, detours)))?;
        }
        take(Advisor::Any)?
            .map_or(Ok(()), |child| queue(child.rank, Way { detours, is_rest: true, ..came }))
    }
}
