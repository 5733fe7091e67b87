//! The ways in which explorers differ.

use fastrand::Rng;

use super::advice::Advisor;
use super::features::Features;
use crate::push::board::Play;
use crate::push::plan::Recipe;

/// A number by which positions are sorted into bins.
#[derive(Clone, Copy)]
pub(super) enum Axis {
    Unpacked,
    Stranded,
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
    /// For a haul that could not be undone.
    pub one_way: i32,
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
    /// Whether an advisor whose choice is already queued leaves it at that, or names its next best.
    pub(super) advisors_agree: bool,
    /// Whether a box that is packed before its turn counts as stranded.
    pub(super) packs_in_turn: bool,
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
    /// The styles from which each later episode mixes its traits anew, if any.
    pub(super) donors: &'static [Style],
}

impl Style {
    /// Takes each trait from a donor drawn at random.
    pub(super) fn mix(&mut self, random: &mut Rng) {
        if self.donors.is_empty() {
            return;
        }
        let mut donor = || &self.donors[random.usize(..self.donors.len())];
        *self = Style {
            recipe: donor().recipe,
            axes: donor().axes,
            holds_bin: donor().holds_bin,
            advisors: donor().advisors,
            advisors_agree: donor().advisors_agree,
            packs_in_turn: donor().packs_in_turn,
            packs_cleanly: donor().packs_cleanly,
            may_unpack: donor().may_unpack,
            pardon: donor().pardon,
            counts_rivals: donor().counts_rivals,
            weights: Weights { per_detour: donor().weights.per_detour, ..donor().weights },
            ..*self
        };
    }
}
