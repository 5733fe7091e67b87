//! Ranks the hauls of a position, and picks the few that are worth trying first.

use fastrand::Rng;

use super::features::{CUTS, Child, Fate, Features, REGIONS, STRANDED, UNPACKED};
use super::style::Style;
use super::terrain::Terrain;
use crate::push::board::{Bits, Shift};

/// Ranks are scaled by this, so that chance can break ties without overturning whole points.
pub(super) const GRAIN: i32 = 16;

/// A rule that names the best-ranked haul of some kind.
#[derive(Clone, Copy)]
pub(super) enum Advisor {
    /// One that lowers this feature.
    Improves(usize),
    /// One to a cell that no box of the bin has used.
    Roams,
    /// The same, without harm to the packing or the regions.
    RoamsSafely,
    /// One that can be undone, of a box beside a region that the player cannot reach.
    Opens,
    /// One that does no harm, and takes the box that is nearest to the targets far from them.
    Clears,
    Any,
}

/// What the hauls of a position are judged against.
pub(super) struct Setting<'a, const N: usize> {
    pub style: &'a Style,
    pub terrain: &'a Terrain,
    pub features: Features,
    /// The cells beside the regions that the player cannot reach.
    pub fence: Bits<N>,
    /// The cells round the box that moved last.
    pub near: Bits<N>,
    /// The cells that boxes of the position's bin have used.
    pub used: Bits<N>,
}

impl<const N: usize> Setting<'_, N> {
    pub fn rank(&self, children: &mut [Child], random: &mut Rng) {
        let weights = &self.style.weights;
        for Child { haul, features, rank, .. } in children {
            let sum = std::iter::zip(weights.features, *features)
                .map(|(weight, value)| weight * value)
                .sum::<i32>()
                + weights.far * i32::from(!self.near.has(haul.shift.from as usize))
                + weights.stale * i32::from(self.used.has(haul.shift.to as usize))
                + weights.one_way * i32::from(!self.terrain.is_reversible(haul.shift))
                + weights.per_step * i32::from(haul.steps);
            *rank = sum.saturating_mul(GRAIN).saturating_add(random.i32(0..=weights.noise * GRAIN));
        }
    }

    /// The haul that `advisor` names.
    #[inline]
    pub fn pick<'c>(&self, advisor: Advisor, children: &'c mut [Child]) -> Option<&'c mut Child> {
        let may_repeat = self.style.advisors_agree && !matches!(advisor, Advisor::Any);
        let (mut least, mut best) = (i64::MAX, None);
        for child in children {
            let Shift { from, to, .. } = child.haul.shift;
            let order = match advisor {
                Advisor::Clears => {
                    i64::from(self.terrain.remoteness(from)) << 32
                        | i64::from(i32::MAX - self.terrain.remoteness(to))
                }
                _ => child.rank.into(),
            };
            if order < least
                && (child.fate == Fate::Open || child.fate == Fate::Queued && may_repeat)
                && self.suits(advisor, child)
            {
                (least, best) = (order, Some(child));
            }
        }
        best
    }

    #[inline]
    fn suits(&self, advisor: Advisor, child: &Child) -> bool {
        let shift = child.haul.shift;
        let change = |feature: usize| child.features[feature] - self.features[feature];
        let is_safe = || change(REGIONS) <= 0 && (self.style.may_unpack || change(UNPACKED) <= 0);
        let is_fresh = || !self.used.has(child.haul.shift.to as usize);
        match advisor {
            Advisor::Improves(UNPACKED) => {
                change(UNPACKED) < 0
                    && change(STRANDED) <= 0
                    && (!self.style.packs_cleanly || change(REGIONS) <= 0)
            }
            Advisor::Improves(feature) => change(feature) < 0 && is_safe(),
            Advisor::Roams => is_fresh(),
            Advisor::RoamsSafely => is_fresh() && is_safe(),
            Advisor::Opens => {
                self.fence.has(shift.from as usize)
                    && change(UNPACKED) <= 0
                    && self.terrain.is_reversible(shift)
            }
            Advisor::Clears => {
                [UNPACKED, REGIONS, CUTS].into_iter().all(|feature| change(feature) <= 0)
                    && self.terrain.remoteness(shift.to) > self.terrain.remoteness(shift.from)
            }
            Advisor::Any => true,
        }
    }
}
