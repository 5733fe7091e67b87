//! An order in which to fill the targets, with any parking on the way.

mod basins;
mod planner;
mod recipe;

pub(super) use basins::Basins;
pub(super) use planner::Planner;
pub(super) use recipe::{Pace, Recipe, Sinks};

use super::board::Bits;

#[derive(Clone, Copy)]
struct Stage<const N: usize> {
    /// The cells that must hold boxes before this stage.
    base: Bits<N>,
    /// The cells that must hold boxes after it.
    result: Bits<N>,
    /// Whether it only adds boxes, which it may then do in any order. Otherwise it moves one.
    only_adds: bool,
    /// The steps of the plan from this stage on.
    left: u32,
}

pub(super) struct Plan<const N: usize> {
    /// From the last stage to the first.
    stages: Vec<Stage<N>>,
    /// Every cell that some stage names.
    pub cells: Bits<N>,
}

/// How far some boxes have followed a plan.
pub(super) struct Progress<const N: usize> {
    /// The steps that remain.
    pub left: u32,
    /// The boxes that should stay where they are for now.
    pub settled: Bits<N>,
    /// The cells to fill next.
    pub vacancies: Bits<N>,
}

impl<const N: usize> Plan<N> {
    /// A plan through `layouts`, which begin with the targets and at each stage lose some boxes or
    /// move one.
    pub fn new(mut layouts: Vec<Bits<N>>) -> Self {
        let cells = layouts.iter().fold(Bits::EMPTY, |cells, &layout| cells | layout);
        layouts.push(Bits::EMPTY);
        let mut left = 0;
        let mut stages =
            vec![Stage { base: layouts[0], result: layouts[0], only_adds: true, left }];
        for &[result, base] in layouts.array_windows() {
            left += (result - base).len() as u32;
            stages.push(Stage { base, result, only_adds: base.within(&result), left });
        }
        Self { stages, cells }
    }

    pub fn len(&self) -> usize {
        self.stages.len()
    }

    #[inline]
    pub fn progress(&self, boxes: Bits<N>) -> Progress<N> {
        let stage = self
            .stages
            .iter()
            .find(|stage| stage.base.within(&boxes))
            .expect("the first stage needs nothing");
        let added = if stage.only_adds { (stage.result & (boxes - stage.base)).len() } else { 0 };
        Progress {
            left: stage.left - added as u32,
            settled: stage.result & boxes,
            vacancies: stage.result - boxes,
        }
    }
}
