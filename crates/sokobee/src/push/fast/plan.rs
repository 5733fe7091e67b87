//! An order in which to fill the targets, with any parking on the way.

use crate::push::board::Bits;

#[derive(Clone, Copy)]
struct Stage<const N: usize> {
    /// The cells that must hold boxes before this stage.
    base: Bits<N>,
    /// The cells that may then be filled in any order.
    next: Bits<N>,
    /// The steps of the plan from this stage on.
    remaining: u32,
}

pub(super) struct Plan<const N: usize> {
    /// From the last stage to the first.
    stages: Vec<Stage<N>>,
    /// Every cell that some stage names.
    pub cells: Bits<N>,
}

impl<const N: usize> Plan<N> {
    /// A plan through `layouts`, which begin with the targets and lose or move boxes one stage at a time.
    pub fn new(mut layouts: Vec<Bits<N>>) -> Self {
        let cells = layouts.iter().fold(Bits::EMPTY, |cells, &layout| cells | layout);
        layouts.push(Bits::EMPTY);
        let mut remaining = 0;
        let mut stages = vec![Stage { base: layouts[0], next: Bits::EMPTY, remaining }];
        for pair in layouts.windows(2) {
            let (later, base) = (pair[0], pair[1]);
            remaining += (later - base).len() as u32;
            let next = if base.within(&later) { later - base } else { Bits::EMPTY };
            stages.push(Stage { base, next, remaining });
        }
        Self { stages, cells }
    }

    pub fn len(&self) -> usize {
        self.stages.len()
    }

    /// The steps of the plan that remain, and the cells of those done.
    #[inline]
    pub fn progress(&self, boxes: Bits<N>) -> (u32, Bits<N>) {
        let stage = self
            .stages
            .iter()
            .find(|stage| stage.base.within(&boxes))
            .expect("the first stage needs nothing");
        let filled = stage.next & boxes;
        (stage.remaining - filled.len() as u32, stage.base | filled)
    }
}
