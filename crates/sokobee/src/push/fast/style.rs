//! The ways in which explorers differ.
//!
//! No style wins most hard levels, and the best few fail on different ones. These were picked from
//! random draws, each for what it adds to the others.

use fastrand::Rng;

use super::advice::Advisor::{self, Improves, Roams, RoamsSafely};
use super::features::{CUTS, DISTANCE, Features, REGIONS, RIVALS, UNPACKED};
use crate::push::board::Play;
use crate::push::plan::{Pace, Recipe, Sinks};

/// A number by which positions are sorted into bins.
#[derive(Clone, Copy)]
pub(super) enum Axis {
    Unpacked,
    Regions,
    /// The matching distance, in coarse steps.
    Distance,
    /// The boxes that could not reach a target even if every box that can were taken away.
    Trapped,
}

/// What wipes out the unadvised hauls on the way to a position.
#[derive(Clone, Copy)]
pub(super) enum Pardon {
    Never,
    /// The player reaches a cell that is new to the bin.
    NewGround,
    NewBin,
}

/// A position of the opposite play, to head for in place of the targets.
#[derive(Clone, Copy)]
pub(super) enum Landmark {
    /// Where the boxes move most freely.
    Loosest,
    /// Where the boxes have least far to go.
    Nearest,
}

/// What a haul's rank adds up from. The lowest rank goes first.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    pub features: Features,
    /// For a box that is far from the one moved last.
    pub far: i32,
    /// For ending on a cell that some box of the bin has used.
    pub stale: i32,
    pub per_step: i32,
    /// The most that chance adds.
    pub noise: i32,
    /// For each haul on the way that no advisor named.
    pub per_detour: i32,
}

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(super) play: Play,
    /// With none, the targets may be filled in any order.
    pub(super) recipe: Option<Recipe>,
    pub(super) landmark: Option<Landmark>,
    /// The most significant comes first.
    pub(super) axes: &'static [Axis],
    /// Whether a position stays in its parent's bin if that is better than its own.
    pub(super) holds_bin: bool,
    /// One turn in this many goes to the best bin.
    pub(super) greed: usize,
    pub(super) advisors: &'static [Advisor],
    /// Whether advice to pack must not split a region.
    pub(super) packs_cleanly: bool,
    /// Whether other advice may undo some packing.
    pub(super) may_unpack: bool,
    /// How many unadvised hauls are queued at once. The rest wait behind one entry.
    pub(super) runners_up: usize,
    pub(super) pardon: Pardon,
    pub(super) counts_rivals: bool,
    pub(super) weights: Weights,
    /// The work in the first episode. With none, one episode lasts as long as memory does.
    pub(super) quota: Option<u64>,
    /// Whether each episode mixes its traits anew from the other styles.
    pub(super) is_mixed: bool,
}

const SHORT_QUOTA: Option<u64> = Some(1 << 20);

/// Fills the goals in any order, and keeps to the box that it has just moved.
const OPPORTUNIST: Style = Style {
    play: Play::Push,
    recipe: None,
    landmark: None,
    axes: &[Axis::Unpacked, Axis::Regions],
    holds_bin: false,
    greed: 4,
    advisors: &[Improves(UNPACKED), Improves(CUTS), Improves(RIVALS), Improves(DISTANCE)],
    packs_cleanly: false,
    may_unpack: true,
    runners_up: 1,
    pardon: Pardon::Never,
    counts_rivals: true,
    weights: Weights {
        features: [4, 16, 16, 0, 4],
        far: 16,
        stale: 0,
        per_step: 0,
        noise: 4,
        per_detour: 0,
    },
    quota: None,
    is_mixed: false,
};

/// Follows a strict plan, and frees the boxes that the plan would trap.
const FOREMAN: Style = Style {
    recipe: Some(Recipe { sinks: Sinks::Each, pace: Pace::OneBox, prefers_near: false }),
    axes: &[Axis::Unpacked, Axis::Regions, Axis::Trapped],
    holds_bin: true,
    greed: 2,
    advisors: &[Improves(REGIONS), Improves(CUTS), Improves(DISTANCE), RoamsSafely],
    packs_cleanly: true,
    may_unpack: false,
    runners_up: 3,
    weights: Weights {
        features: [256, 16, 4, 4, 0],
        far: 16,
        stale: 16,
        per_step: 0,
        noise: 4,
        per_detour: 2,
    },
    ..OPPORTUNIST
};

/// Follows a loose plan, and favours whatever lets the player into new ground.
const SCOUT: Style = Style {
    recipe: Some(Recipe { sinks: Sinks::Each, pace: Pace::AllBoxes, prefers_near: true }),
    axes: &[Axis::Unpacked, Axis::Trapped],
    holds_bin: false,
    advisors: &[Improves(UNPACKED), Improves(REGIONS), Improves(DISTANCE), Roams],
    pardon: Pardon::NewGround,
    weights: Weights {
        features: [4, 8, 0, 1, 1],
        far: 2,
        stale: 2,
        per_step: 0,
        noise: 1,
        per_detour: 16,
    },
    ..FOREMAN
};

/// Pulls the boxes to their start cells by a plan, and keeps the board connected.
const UNPACKER: Style = Style {
    play: Play::Pull,
    recipe: SCOUT.recipe,
    axes: &[Axis::Unpacked, Axis::Regions],
    advisors: &[Improves(REGIONS), Improves(CUTS), RoamsSafely],
    counts_rivals: false,
    weights: Weights {
        features: [256, 16, 16, 0, 1],
        far: 2,
        stale: 0,
        per_step: 1,
        noise: 4,
        per_detour: 16,
    },
    ..FOREMAN
};

/// Pulls by distance alone, which suits small, dense levels.
const DRIFTER: Style = Style {
    recipe: None,
    axes: &[Axis::Distance],
    advisors: &[
        Improves(UNPACKED),
        Improves(REGIONS),
        Improves(CUTS),
        Improves(DISTANCE),
        RoamsSafely,
    ],
    may_unpack: true,
    runners_up: 1,
    pardon: Pardon::NewGround,
    weights: Weights { features: [0, 1, 0, 0, 4], noise: 1, ..UNPACKER.weights },
    ..UNPACKER
};

/// Pulls by a plan that cares only for getting boxes clear, which suits levels that start packed.
const LOOSENER: Style = Style {
    recipe: Some(Recipe { sinks: Sinks::Endless, pace: Pace::AllBoxes, prefers_near: false }),
    axes: &[Axis::Unpacked],
    holds_bin: false,
    advisors: &[Improves(UNPACKED), Improves(CUTS), Improves(DISTANCE)],
    packs_cleanly: false,
    pardon: Pardon::NewBin,
    weights: Weights { features: [32, 4, 1, 0, 4], stale: 2, noise: 1, ..UNPACKER.weights },
    ..UNPACKER
};

impl Style {
    const TUNED: [Style; 6] = [OPPORTUNIST, FOREMAN, SCOUT, UNPACKER, DRIFTER, LOOSENER];

    pub const ALL: [Style; 13] = [
        OPPORTUNIST,
        FOREMAN,
        SCOUT,
        UNPACKER,
        DRIFTER,
        LOOSENER,
        OPPORTUNIST.heading_for(Landmark::Loosest),
        LOOSENER.heading_for(Landmark::Loosest),
        Style { weights: Weights { per_detour: 4096, ..FOREMAN.weights }, ..FOREMAN },
        OPPORTUNIST.heading_for(Landmark::Nearest),
        LOOSENER.heading_for(Landmark::Nearest),
        Style { is_mixed: true, quota: SHORT_QUOTA, ..SCOUT },
        Style { is_mixed: true, quota: SHORT_QUOTA, ..UNPACKER },
    ];

    /// A landmark moves as the opposite play gets on, so these episodes are short.
    const fn heading_for(self, landmark: Landmark) -> Style {
        Style { landmark: Some(landmark), quota: SHORT_QUOTA, ..self }
    }

    /// Takes each trait from a style drawn at random.
    pub(super) fn mix(&mut self, random: &mut Rng) {
        let mut donor = || &Self::TUNED[random.usize(..Self::TUNED.len())];
        *self = Style {
            recipe: donor().recipe,
            axes: donor().axes,
            holds_bin: donor().holds_bin,
            advisors: donor().advisors,
            packs_cleanly: donor().packs_cleanly,
            may_unpack: donor().may_unpack,
            pardon: donor().pardon,
            counts_rivals: donor().counts_rivals,
            weights: Weights { per_detour: donor().weights.per_detour, ..donor().weights },
            ..*self
        };
    }
}
