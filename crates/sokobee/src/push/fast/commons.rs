//! What the explorers of one level share.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, Weak};

use super::atlas::{Atlas, NO_PARENT};
use super::hindrance::Hindrance;
use super::style::Landmark;
use super::terrain::Terrain;
use crate::budget::{Budget, Stop};
use crate::push::board::{Play, Position};
use crate::push::deadlock::Patterns;
use crate::push::problem::Problem;

pub(crate) struct Commons<const N: usize> {
    state: Mutex<State<N>>,
    tables: Arc<Tables<N>>,
}

/// What holds for the whole level, for each direction of play.
struct Tables<const N: usize> {
    patterns: [Patterns<N>; 2],
    hindrances: [OnceLock<Hindrance<N>>; 2],
    terrains: [OnceLock<Terrain>; 2],
}

#[derive(Default)]
struct State<const N: usize> {
    atlas: Option<Arc<Atlas<N>>>,
    /// The atlas that was given up for lack of memory, while some explorer still holds it.
    abandoned: Weak<Atlas<N>>,
    /// For each direction of play and kind of landmark, its score and its position in the atlas.
    landmarks: [[Option<(u64, Position<N>)>; 2]; 2],
}

impl<const N: usize> Commons<N> {
    pub fn new(problem: &Problem<N>, budget: &Budget) -> Self {
        let patterns = [(); 2].map(|()| Patterns::new(problem.board.len(), budget));
        let tables =
            Tables { patterns, hindrances: Default::default(), terrains: Default::default() };
        Self { state: Mutex::default(), tables: Arc::new(tables) }
    }

    /// Commons that share these tables and patterns, but none of the positions.
    pub fn apart(&self) -> Self {
        Self { state: Mutex::default(), tables: self.tables.clone() }
    }

    fn state(&self) -> MutexGuard<'_, State<N>> {
        self.state.lock().expect("no holder panics")
    }

    pub fn patterns(&self, play: Play) -> &Patterns<N> {
        &self.tables.patterns[play as usize]
    }

    pub(super) fn hindrance(
        &self,
        problem: &Problem<N>,
        play: Play,
        budget: &mut Budget,
    ) -> Result<&Hindrance<N>, Stop> {
        once(&self.tables.hindrances[play as usize], || Hindrance::new(problem, play, budget))
    }

    pub(super) fn terrain(
        &self,
        problem: &Problem<N>,
        play: Play,
        budget: &mut Budget,
    ) -> Result<&Terrain, Stop> {
        once(&self.tables.terrains[play as usize], || Terrain::new(problem, play, budget))
    }

    /// The atlas, which begins with the roots of both directions; none until an abandoned one has
    /// freed its memory.
    pub(super) fn atlas(
        &self,
        problem: &Problem<N>,
        budget: &mut Budget,
    ) -> Result<Option<Arc<Atlas<N>>>, Stop> {
        let mut state = self.state();
        if state.atlas.is_none() && state.abandoned.strong_count() == 0 {
            let atlas = Atlas::new(budget);
            for play in Play::BOTH {
                for root in problem.rules(play).roots() {
                    atlas.arrive(&root, NO_PARENT, play, budget)?;
                }
            }
            state.atlas = Some(Arc::new(atlas));
        }
        Ok(state.atlas.clone())
    }

    pub(super) fn is_current(&self, atlas: &Arc<Atlas<N>>) -> bool {
        self.state().atlas.as_ref().is_some_and(|current| Arc::ptr_eq(current, atlas))
    }

    /// Makes every explorer let go of `atlas` at its next turn.
    pub(super) fn abandon(&self, atlas: &Arc<Atlas<N>>) {
        let mut state = self.state();
        if state.atlas.take_if(|current| Arc::ptr_eq(current, atlas)).is_some() {
            *state = State { abandoned: Arc::downgrade(atlas), ..State::default() };
        }
    }

    /// Keeps only what holds for the whole level. No explorer may be running.
    pub fn forget_positions(&self) {
        *self.state() = State::default();
    }

    pub(super) fn landmark(&self, play: Play, kind: Landmark) -> Option<Position<N>> {
        self.state().landmarks[play as usize][kind as usize].map(|(_, position)| position)
    }

    /// Keeps a position if its score is the lowest so far.
    pub(super) fn nominate(&self, play: Play, kind: Landmark, score: u64, position: Position<N>) {
        let landmark = &mut self.state().landmarks[play as usize][kind as usize];
        if landmark.is_none_or(|(best, _)| score < best) {
            *landmark = Some((score, position));
        }
    }
}

/// `OnceLock::get_or_try_init`, which is not yet stable.
fn once<T>(slot: &OnceLock<T>, make: impl FnOnce() -> Result<T, Stop>) -> Result<&T, Stop> {
    slot.get().map_or_else(|| make().map(|value| slot.get_or_init(|| value)), Ok)
}
