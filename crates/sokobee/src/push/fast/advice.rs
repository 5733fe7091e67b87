//! Ranks the hauls of a position, and picks the few that are worth trying first.

use fastrand::Rng;

use super::features::{Child, Features, REGIONS, UNPACKED};
use super::style::Style;
use crate::push::board::Bits;

/// Ranks are scaled by this, so that chance can break ties without overturning whole points.
pub(super) const GRAIN: i32 = 16;
const TAKEN: i32 = i32::MAX;

/// A rule that names the best-ranked haul of some kind.
#[derive(Clone, Copy)]
pub(super) enum Advisor {
    /// One that lowers this feature.
    Improves(usize),
    /// One to a cell that no box of the bin has used.
    Roams,
    /// The same, without harm to the packing or the regions.
    RoamsSafely,
    Any,
}

/// What the hauls of a position are judged against.
pub(super) struct Setting<'a, const N: usize> {
    pub style: &'a Style,
    pub features: Features,
    /// The cells round the box that moved last.
    pub near: Bits<N>,
    /// The cells that boxes of the position's bin have used.
    pub used: Bits<N>,
}

impl<const N: usize> Setting<'_, N> {
    pub fn rank(&self, children: &mut [Child], random: &mut Rng) {
        let weights = &self.style.weights;
        for Child { haul, features, rank } in children {
            let sum = std::iter::zip(weights.features, *features)
                .map(|(weight, value)| weight * value)
                .sum::<i32>()
                + weights.far * i32::from(!self.near.has(haul.shift.from as usize))
                + weights.stale * i32::from(self.used.has(haul.shift.to as usize))
                + weights.per_step * i32::from(haul.steps);
            *rank = sum
                .saturating_mul(GRAIN)
                .saturating_add(random.i32(0..=weights.noise * GRAIN))
                .min(TAKEN - 1);
        }
    }

    /// The haul that `advisor` names among those not yet taken.
    #[inline]
    pub fn take(&self, advisor: Advisor, children: &mut [Child]) -> Option<Child> {
        let mut best = (TAKEN, 0);
        for (index, child) in children.iter().enumerate() {
            if child.rank < best.0 && self.suits(advisor, child) {
                best = (child.rank, index);
            }
        }
        let child = children.get_mut(best.1).filter(|_| best.0 != TAKEN)?;
        Some(std::mem::replace(child, Child { rank: TAKEN, ..*child }))
    }

    #[inline]
    fn suits(&self, advisor: Advisor, child: &Child) -> bool {
        let change = |feature: usize| child.features[feature] - self.features[feature];
        let is_safe = || change(REGIONS) <= 0 && (self.style.may_unpack || change(UNPACKED) <= 0);
        let is_fresh = || !self.used.has(child.haul.shift.to as usize);
        match advisor {
            Advisor::Improves(UNPACKED) => {
                change(UNPACKED) < 0 && (!self.style.packs_cleanly || change(REGIONS) <= 0)
            }
            Advisor::Improves(feature) => change(feature) < 0 && is_safe(),
            Advisor::Roams => is_fresh(),
            Advisor::RoamsSafely => is_fresh() && is_safe(),
            Advisor::Any => true,
        }
    }
}
