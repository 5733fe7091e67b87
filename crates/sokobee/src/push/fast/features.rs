//! The small numbers by which explorers judge a position. Lower is always better.

use super::hindrance::Hindrance;
use super::style::Axis;
use crate::budget::{Budget, Stop};
use crate::push::board::{Bits, Position, Rules};
use crate::push::bound::Matching;
use crate::push::hauls::{Haul, Hauler};
use crate::push::plan::Plan;
use crate::push::problem::{DEAD, Problem};

/// The features that a haul updates in constant time.
pub(super) type Features = [i32; 5];
/// The steps of the plan that remain.
pub(super) const UNPACKED: usize = 0;
/// The separate regions of free cells.
pub(super) const REGIONS: usize = 1;
/// The ways past that boxes cut, less those at the root.
pub(super) const CUTS: usize = 2;
/// The pairs of boxes in which one keeps the other from every target.
pub(super) const RIVALS: usize = 3;
/// The matching bound.
pub(super) const DISTANCE: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Child {
    pub haul: Haul,
    pub features: Features,
    pub rank: i32,
}

pub(super) struct Scorer<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    pub rules: &'a Rules<'a, N>,
    plan: Plan<N>,
    hindrance: Option<&'a Hindrance<N>>,
    hauler: Hauler<'a, N>,
    matching: Matching,
    /// For each stance, its potential and the `round` in which that was worked out.
    potentials: Vec<(u32, i32)>,
    round: u32,
    work: usize,
}

impl<'a, const N: usize> Scorer<'a, N> {
    pub fn new(
        problem: &'a Problem<'a, N>,
        rules: &'a Rules<'a, N>,
        plan: Plan<N>,
        matching: Matching,
        hindrance: Option<&'a Hindrance<N>>,
    ) -> Self {
        let (hauler, potentials) = (Hauler::new(rules), vec![(0, 0); problem.stances.len()]);
        Self { problem, rules, plan, hindrance, hauler, matching, potentials, round: 0, work: 0 }
    }

    /// The values on the `axes`, packed so that a lower key is a better bin.
    pub fn bin_key(
        &mut self,
        axes: &[Axis],
        position: &Position<N>,
        features: Features,
        budget: &mut Budget,
    ) -> Result<u64, Stop> {
        const STEPS_PER_BIN: i32 = 4;
        axes.iter().try_fold(0, |key, axis| {
            let value = match axis {
                Axis::Unpacked => features[UNPACKED],
                Axis::Regions => features[REGIONS],
                Axis::Distance => features[DISTANCE] / STEPS_PER_BIN,
                Axis::Trapped => {
                    let settled = self.plan.progress(position.boxes).settled;
                    let left = self.hauler.strip(
                        self.rules,
                        *position,
                        settled,
                        self.rules.targets - settled,
                        budget,
                    )?;
                    (left.boxes - settled).len() as i32
                }
            };
            Ok(key << u16::BITS | value.clamp(0, u16::MAX.into()) as u64)
        })
    }

    /// The features of a position, given the two that come from its parent; none if the boxes
    /// cannot be matched to the targets.
    pub fn measure(&mut self, position: &Position<N>, regions: i32, cuts: i32) -> Option<Features> {
        let boxes = position.boxes;
        let distance = self.matching.cost(self.problem.stances_in(position));
        self.work += std::mem::take(&mut self.matching.work);
        self.round += 1;
        let rivals = self.hindrance.map_or(0, |table| {
            boxes.into_iter().map(|cell| table.rivals(cell, boxes)).sum::<i32>() / 2
        });
        Some([self.plan.progress(boxes).left as i32, regions, cuts, rivals, distance? as i32])
    }

    /// Lists every haul of the `movers` in the position last measured.
    pub fn list_children(
        &mut self,
        position: &Position<N>,
        reach: &Bits<N>,
        movers: Bits<N>,
        parent: Features,
        children: &mut Vec<Child>,
    ) {
        let (problem, boxes) = (self.problem, position.boxes);
        let row_work = 2 + problem.board.boxes.len() / 8;
        let mut potential = |stance: usize| {
            let known = &mut self.potentials[stance];
            if known.0 != self.round {
                *known = (self.round, self.matching.potential(stance).unwrap_or(DEAD));
                self.work += row_work;
            }
            known.1
        };
        self.hauler.load(boxes);
        children.clear();
        for from in movers {
            let others = boxes - Bits::one(from);
            let rivals = |cell| self.hindrance.map_or(0, |table| table.rivals(cell, others));
            let unpacked_without = if self.plan.cells.has(from) {
                self.plan.progress(others).left as i32
            } else {
                parent[UNPACKED]
            };
            let rivals_without = parent[RIVALS] - rivals(from);
            let distance_without = parent[DISTANCE]
                - potential(problem.stances.facing(problem.board, from, position.player));
            for haul in self.hauler.hauls(from, reach) {
                let to = haul.shift.to as usize;
                let potential = potential(problem.stances.beside(to, haul.shift.side.into()));
                if potential != DEAD {
                    let unpacked = if self.plan.cells.has(to) {
                        self.plan.progress(others | Bits::one(to)).left as i32
                    } else {
                        unpacked_without
                    };
                    let (regions, cuts) = (
                        parent[REGIONS] + i32::from(haul.regions),
                        parent[CUTS] + i32::from(haul.cuts),
                    );
                    let features = [
                        unpacked,
                        regions,
                        cuts,
                        rivals_without + rivals(to),
                        (distance_without + potential).max(0),
                    ];
                    children.push(Child { haul, features, rank: 0 });
                }
            }
        }
        self.work += children.len() * (8 + self.plan.len() * N / 64);
    }

    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work) + self.hauler.take_work()
    }
}
