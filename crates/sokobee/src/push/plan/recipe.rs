//! The choices in making a plan. Each suits other levels.

#[derive(Clone, Copy)]
pub(crate) struct Recipe {
    pub sinks: Sinks,
    pub pace: Pace,
    /// Whether a box vanishes at the nearest cell that allows it, and not the farthest.
    pub prefers_near: bool,
}

/// How many boxes may vanish at one start cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sinks {
    Each,
    /// Any number, unless the cell is also a target.
    Endless,
}

/// Which of the boxes that could vanish do so in one stage.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pace {
    AllBoxes,
    OneBox,
    /// Those that waste the fewest pushes.
    ThriftyBoxes,
    OneThriftyBox,
}
