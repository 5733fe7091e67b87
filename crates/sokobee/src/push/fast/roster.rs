//! The styles of the explorers that run on every hard level.
//!
//! No style wins most hard levels, and the best few fail on different ones. These were picked from
//! random draws, each for what it adds to the others. Their numbers mean little one at a time.

use fastrand::Rng;

use super::advice::Advisor::{Clears, Improves, Opens, Roams, RoamsSafely};
use super::features::{CUTS, DISTANCE, REGIONS, RIVALS, STRANDED, UNPACKED};
use super::style::{Axis, Landmark, Pardon, Style, Weights};
use crate::push::board::Play;
use crate::push::plan::{Pace, Recipe, Sinks};

pub(crate) const ROSTER: [Style; 16] = [
    DRAYMAN,
    LOOSENER,
    OPPORTUNIST,
    PROBER,
    UNPACKER,
    DRIFTER,
    SWEEPER,
    PURIST,
    FOREMAN,
    Style { recipe: DRAYMAN.recipe, ..PURIST },
    heading_for(Landmark::Loosest, OPPORTUNIST),
    heading_for(Landmark::Loosest, DRAYMAN),
    heading_for(Landmark::Loosest, LOOSENER),
    heading_for(Landmark::Nearest, LOOSENER),
    mixed(DRAYMAN),
    mixed(Style { play: Play::Pull, ..DRAYMAN }),
];

const SHORT_QUOTA: Option<u64> = Some(1 << 20);

/// A landmark moves as the opposite play gets on, so these episodes are short.
const fn heading_for(landmark: Landmark, style: Style) -> Style {
    Style { landmark: Some(landmark), quota: SHORT_QUOTA, ..style }
}

/// Tries one new plan and blend after another, which pays in a long search.
const fn mixed(first: Style) -> Style {
    let donors =
        &[OPPORTUNIST, FOREMAN, UNPACKER, DRIFTER, LOOSENER, DRAYMAN, SWEEPER, PROBER, PURIST];
    Style { donors, quota: SHORT_QUOTA, ..first }
}

/// A style drawn at random that prefers short solutions to quick ones.
pub(crate) fn thrifty_style(random: &mut Rng) -> Style {
    const BASES: [Style; 6] = [PROBER, PURIST, UNPACKER, DRAYMAN, PROBER, OPPORTUNIST];
    const PACES: [Pace; 3] = [Pace::ThriftyBoxes, Pace::OneThriftyBox, Pace::AllBoxes];
    const WASTE_WEIGHTS: [i32; 3] = [1, 4, 32];
    const ODDS_OF_REVERSING: u8 = 4;
    let mut style = BASES[random.usize(..BASES.len())];
    let (pace, prefers_near) = (PACES[random.usize(..PACES.len())], random.bool());
    style.recipe = style.recipe.and(Some(Recipe { sinks: Sinks::Each, pace, prefers_near }));
    style.play =
        if random.u8(..ODDS_OF_REVERSING) == 0 { style.play.reversed() } else { style.play };
    // A haul's steps plus its change in distance are its waste.
    let weight = WASTE_WEIGHTS[random.usize(..WASTE_WEIGHTS.len())];
    (style.weights.features[DISTANCE], style.weights.per_step) = (weight, weight);
    style
}

/// Fills the goals in any order, and keeps to the box that it has just moved.
const OPPORTUNIST: Style = Style {
    play: Play::Push,
    recipe: None,
    landmark: None,
    axes: &[Axis::Unpacked, Axis::Regions],
    holds_bin: false,
    greed: 4,
    advisors: &[Improves(UNPACKED), Improves(CUTS), Improves(RIVALS), Improves(DISTANCE)],
    advisors_agree: false,
    packs_in_turn: false,
    packs_cleanly: false,
    may_unpack: true,
    runners_up: 1,
    pardon: Pardon::Never,
    counts_rivals: true,
    weights: Weights {
        features: [4, 16, 16, 0, 4, 0],
        far: 16,
        stale: 0,
        one_way: 0,
        per_step: 0,
        noise: 4,
        per_detour: 0,
    },
    quota: None,
    donors: &[],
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
        features: [256, 16, 4, 4, 0, 0],
        far: 16,
        stale: 16,
        one_way: 0,
        per_step: 0,
        noise: 4,
        per_detour: 4096,
    },
    ..OPPORTUNIST
};

/// Pulls the boxes to their start cells by a plan, and keeps the board connected.
const UNPACKER: Style = Style {
    play: Play::Pull,
    recipe: Some(Recipe { sinks: Sinks::Each, pace: Pace::AllBoxes, prefers_near: true }),
    axes: &[Axis::Unpacked, Axis::Regions],
    advisors: &[Improves(REGIONS), Improves(CUTS), RoamsSafely],
    counts_rivals: false,
    weights: Weights {
        features: [256, 16, 16, 0, 1, 0],
        far: 2,
        stale: 0,
        one_way: 0,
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
    weights: Weights { features: [0, 1, 0, 0, 4, 0], noise: 1, ..UNPACKER.weights },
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
    weights: Weights { features: [32, 4, 1, 0, 4, 0], stale: 2, noise: 1, ..UNPACKER.weights },
    ..UNPACKER
};

/// Brings the boxes into the plan's basins first, and starts afresh after each gain.
const DRAYMAN: Style = Style {
    recipe: LOOSENER.recipe,
    axes: &[Axis::Stranded, Axis::Unpacked],
    holds_bin: true,
    greed: 2,
    advisors: &[
        Improves(UNPACKED),
        Improves(REGIONS),
        Improves(CUTS),
        Improves(RIVALS),
        Improves(DISTANCE),
        Roams,
        RoamsSafely,
    ],
    advisors_agree: true,
    pardon: Pardon::NewBin,
    weights: Weights {
        features: [32, 16, 0, 1, 1, 64],
        far: 2,
        stale: 0,
        one_way: 0,
        per_step: 0,
        noise: 1,
        per_detour: 256,
    },
    ..OPPORTUNIST
};

/// Moves boxes out of the way, as far from the goals as they will go.
const SWEEPER: Style = Style {
    recipe: FOREMAN.recipe,
    holds_bin: false,
    advisors: &[Improves(STRANDED), Improves(REGIONS), Improves(DISTANCE), Opens, Clears],
    packs_cleanly: true,
    weights: Weights {
        features: [8192, 16, 0, 1, -1, 64],
        one_way: 4,
        noise: 4,
        ..DRAYMAN.weights
    },
    ..DRAYMAN
};

/// Favours short hauls that open closed regions.
const PROBER: Style = Style {
    holds_bin: false,
    advisors: &[
        Improves(UNPACKED),
        Improves(STRANDED),
        Improves(REGIONS),
        Improves(CUTS),
        Roams,
        Opens,
    ],
    advisors_agree: false,
    runners_up: 0,
    weights: Weights { features: [8192, 16, 0, 1, 1, 64], per_step: 1, ..SWEEPER.weights },
    ..DRAYMAN
};

/// Ranks by one feature after another, and tries all advice before any detour.
const PURIST: Style = Style {
    recipe: Some(Recipe { sinks: Sinks::Each, pace: Pace::AllBoxes, prefers_near: false }),
    axes: &[Axis::Stranded, Axis::Unpacked, Axis::Regions],
    advisors: &[
        Improves(UNPACKED),
        Improves(STRANDED),
        Improves(REGIONS),
        Improves(CUTS),
        Improves(RIVALS),
        Opens,
        Clears,
    ],
    packs_in_turn: true,
    may_unpack: false,
    pardon: Pardon::Never,
    weights: Weights {
        features: [8192, 1024, 128, 16, -1, 64],
        far: 0,
        one_way: 32,
        noise: 0,
        per_detour: 1 << 16,
        ..DRAYMAN.weights
    },
    ..DRAYMAN
};
