//! The small numbers by which explorers judge a position. Lower is always better.

use super::hindrance::Hindrance;
use super::style::Axis;
use crate::budget::{Budget, Stop};
use crate::push::board::{Bits, Position, Rules};
use crate::push::bound::Matching;
use crate::push::hauls::{Haul, Hauler, PLENTY};
use crate::push::plan::{Basins, Plan};
use crate::push::problem::{DEAD, Problem};

/// The features that are worked out for every haul.
pub(super) type Features = [i32; 6];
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
/// The boxes that the plan would cut off where they stand.
pub(super) const STRANDED: usize = 5;

#[derive(Clone, Copy)]
pub(super) struct Child {
    pub haul: Haul,
    pub features: Features,
    pub rank: i32,
    pub fate: Fate,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Open,
    Queued,
    Dead,
}

pub(super) struct Scorer<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    pub rules: &'a Rules<'a, N>,
    plan: Plan<N>,
    basins: Option<Basins<N>>,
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
        basins: Option<Basins<N>>,
        matching: Matching,
        hindrance: Option<&'a Hindrance<N>>,
    ) -> Self {
        let (hauler, potentials) = (Hauler::new(rules), vec![(0, 0); problem.stances.len()]);
        Self {
            problem,
            rules,
            plan,
            basins,
            hindrance,
            hauler,
            matching,
            potentials,
            round: 0,
            work: 0,
        }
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
                Axis::Stranded => features[STRANDED],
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
            boxes.into_iter().map(|cell| table.rivals(cell, &boxes)).sum::<i32>() / 2
        });
        let (unpacked, stranded) = standing(&self.plan, self.basins.as_ref(), boxes);
        Some([unpacked, regions, cuts, rivals, distance? as i32, stranded])
    }

    /// Lists the hauls of the `movers` in the position last measured. Once there are plenty, the
    /// other boxes get single steps only, from which any haul can be put together.
    pub fn list_children(
        &mut self,
        position: &Position<N>,
        reach: &Bits<N>,
        movers: Bits<N>,
        parent: Features,
        children: &mut Vec<Child>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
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
        let settled = self.plan.progress(boxes).settled;
        let loose = movers - settled;
        // Each round, another box is first in line.
        let first = self.round as usize % loose.len().max(1);
        let line = loose.into_iter().skip(first).chain(loose.into_iter().take(first));
        for from in line.chain(movers & settled) {
            let listed = children.len();
            let others = boxes - Bits::one(from);
            let rivals = |cell| self.hindrance.map_or(0, |table| table.rivals(cell, &others));
            // Off the plan's cells, all that matters is how many basins miss the box.
            let mut last = (None, (0, 0));
            let most_steps = if listed < PLENTY { u16::MAX } else { 1 };
            let rivals_without = parent[RIVALS] - rivals(from);
            let distance_without = parent[DISTANCE]
                - potential(problem.stances.facing(problem.board, from, position.player));
            for haul in self.hauler.hauls_up_to(most_steps, from, reach) {
                let to = haul.shift.to as usize;
                let potential = potential(problem.stances.beside(to, haul.shift.side.into()));
                if potential != DEAD {
                    let depth = (!self.plan.cells.has(to))
                        .then(|| self.basins.as_ref().map_or(0, |basins| basins.missing(to)));
                    if depth.is_none() || depth != last.0 {
                        last = (
                            depth,
                            standing(&self.plan, self.basins.as_ref(), others | Bits::one(to)),
                        );
                        budget.spend(N * (self.plan.len() + 4) / 16)?;
                    }
                    let (unpacked, stranded) = last.1;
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
                        stranded,
                    ];
                    children.push(Child { haul, features, rank: 0, fate: Fate::Open });
                }
            }
            let scoring = (children.len() - listed) * 8;
            budget.spend(N + scoring + self.hauler.take_work())?;
        }
        Ok(())
    }

    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work) + self.hauler.take_work()
    }
}

/// [`UNPACKED`] and [`STRANDED`].
#[inline]
fn standing<const N: usize>(
    plan: &Plan<N>,
    basins: Option<&Basins<N>>,
    boxes: Bits<N>,
) -> (i32, i32) {
    let progress = plan.progress(boxes);
    let stranded = basins.map_or(0, |basins| basins.stranded(boxes - progress.settled));
    (progress.left as i32, stranded as i32)
}
