//! Raises the lower bound on pushes by the waste that no solution can avoid.

use std::sync::atomic::{AtomicU32, Ordering};

use super::conflicts::HOPELESS;
use super::relaxed::{Game, Relaxed};
use crate::budget::{Budget, Stop};
use crate::push::board::{Bits, Play, Position, Rules, Step};
use crate::push::portfolio::knob;
use crate::push::problem::Problem;
use crate::push::race::{Next, Search};
use crate::push::record::{Record, UNBOUNDED};
use crate::push::table::Store;

/// Whose waste a search counts, and which way it plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Zone {
    AllForward,
    AllBackward,
    /// Forward, the pushes that begin away from the goals.
    Outer,
    /// Backward, the other pushes.
    Inner,
}

impl Zone {
    pub fn all<const N: usize>(_problem: &Problem<N>) -> Vec<(Zone, u64)> {
        [
            (Zone::AllForward, knob("ZF", 20)),
            (Zone::AllBackward, knob("ZB", 10)),
            (Zone::Outer, knob("ZO", 20)),
            (Zone::Inner, knob("ZI", 10)),
        ]
        .map(|(z, s)| (z, s as u64))
        .to_vec()
    }
}

/// The waste proved for each zone.
#[derive(Default)]
pub(crate) struct Ledger([AtomicU32; 4]);

impl Ledger {
    fn total(&self, zone: Zone, waste: u32) -> u32 {
        self.0[zone as usize].store(waste, Ordering::Relaxed);
        let [forward, backward, outer, inner] =
            self.0.each_ref().map(|waste| waste.load(Ordering::Relaxed));
        forward.max(backward).max(outer + inner)
    }
}

pub(crate) struct Bounder<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    ledger: &'a Ledger,
    zone: Zone,
    state: Option<State<'a, N>>,
}

struct State<'a, const N: usize> {
    game: Game<'a, N>,
    main: Relaxed<N>,
    side: Relaxed<N>,
    tried: Store<N, ()>,
    common: Bits<N>,
    learning: u64,
    searching: u64,
    limit: usize,
    ratio: u64,
    sizes: [usize; 2],
    show: bool,
}

impl<const N: usize> Drop for Bounder<'_, N> {
    fn drop(&mut self) {
        if let Some(s) = &self.state
            && s.show
        {
            eprintln!(
                "{:?}: h0 {} waste {} nodes {} conflicts {} tried {} learn {}M search {}M",
                self.zone,
                self.problem.least_pushes,
                s.main.bound,
                s.main.stored(),
                s.game.conflicts.len(),
                s.tried.len(),
                s.learning >> 20,
                s.searching >> 20
            );
        }
    }
}

impl<'a, const N: usize> Bounder<'a, N> {
    pub fn new(problem: &'a Problem<'a, N>, ledger: &'a Ledger, zone: Zone) -> Self {
        Self { problem, ledger, zone, state: None }
    }

    fn prepare(&self, budget: &mut Budget) -> Result<State<'a, N>, Stop> {
        let (problem, zone) = (self.problem, self.zone);
        let push = problem.rules(Play::Push);
        let inner = (0..knob("RADIUS", 2))
            .fold(push.targets, |zone, _| zone | push.around(zone) & push.floor);
        let (play, counted) = match zone {
            Zone::AllForward => (Play::Push, push.floor),
            Zone::AllBackward => (Play::Pull, push.floor),
            Zone::Outer => (Play::Push, push.floor - inner),
            Zone::Inner => (Play::Pull, inner),
        };
        let rules = problem.rules(play);
        let waste = |step: Step| {
            let as_push = if play == Play::Push {
                step
            } else {
                Step { cell: rules.board.destination(play, step), ..step }
            };
            let rise = problem.rise(&problem.potentials, Play::Push, as_push)?;
            Some(if counted.has(as_push.cell) { (1 + rise).min(100) as u8 } else { 0 })
        };
        let exits = if zone == Zone::Inner && knob("IX", 0) == 1 {
            rules.targets | push.floor - inner
        } else {
            rules.targets
        };
        let mut game = Game::new(rules, waste, exits, budget);
        let mut main = Relaxed::new(budget);
        let roots = rules.roots();
        main.restart(&mut game, &roots, budget)?;
        Ok(State {
            game,
            main,
            side: Relaxed::new(budget),
            tried: Store::new(budget),
            common: roots[0].boxes,
            learning: 0,
            searching: 0,
            limit: knob("SIDE", 200) as usize,
            ratio: knob("RATIO", 2) as u64,
            sizes: [knob("S0", 4) as usize, knob("S1", 8) as usize],
            show: knob("SHOW", 0) == 2,
        })
    }
}

impl<const N: usize> Search for Bounder<'_, N> {
    fn run(&mut self, record: &Record, budget: &mut Budget) -> Result<Next, Stop> {
        let state = match &mut self.state {
            Some(state) => state,
            None => {
                let state = self.prepare(budget)?;
                self.state.insert(state)
            }
        };
        let next = state.run(budget)?;
        let waste = self.ledger.total(self.zone, state.main.bound);
        record.raise(if waste >= HOPELESS {
            UNBOUNDED
        } else {
            u64::from(self.problem.least_pushes + waste) * record.costs.push
        });
        Ok(next)
    }
}

impl<const N: usize> State<'_, N> {
    fn run(&mut self, budget: &mut Budget) -> Result<Next, Stop> {
        while !budget.turn_is_over() {
            let start = budget.work();
            let Some(due) = self.main.next(&mut self.game, budget)? else {
                return Ok(Next::Retire);
            };
            let middle = budget.work();
            let mut learned = false;
            if self.learning <= self.ratio * self.searching + (1 << 20) {
                let centres = due.moved.map_or(due.position.boxes, Bits::one);
                for centre in centres {
                    learned |= self.study(&due.position, centre, budget)?;
                }
            }
            let end = budget.work();
            if !(learned && self.main.postpone(&mut self.game, &due, budget)?) {
                self.main.expand(&mut self.game, &due, budget)?;
            }
            self.learning += end - middle;
            self.searching += budget.work() - end + middle - start;
        }
        Ok(Next::Again)
    }

    /// Looks for a conflict among the boxes near `centre`.
    fn study(
        &mut self,
        position: &Position<N>,
        centre: usize,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let rules = self.game.rules;
        let boxes = position.boxes;
        let hidden = rules.floor - boxes - rules.reach(position);
        let corral = rules.flood(rules.around(Bits::one(centre)) & hidden, hidden);
        let fence = rules.around(corral) & boxes;
        let fence = fence | rules.around(fence) & boxes;
        budget.spend(4 * Rules::<N>::FLOOD_WORK)?;
        let mut ripples = rules.ripples(&Position { boxes: Bits::EMPTY, player: centre });
        let mut near = Bits::EMPTY;
        let mut subsets = [Bits::EMPTY; 3];
        for (slot, size) in [0, 2].into_iter().zip(self.sizes) {
            while near.len() < size
                && let Some(ripple) = ripples.next()
            {
                near |= ripple & boxes;
            }
            subsets[slot] = near;
        }
        subsets[1] = fence;
        for subset in subsets {
            let core = self.game.strip(Position { boxes: subset, ..*position }, budget)?;
            if core.boxes.is_empty() || !self.tried.intern(&core, (), budget)?.1 {
                continue;
            }
            let known = self.game.known_waste(&core, budget)?;
            let waste = self.least_waste(core, HOPELESS, budget)?;
            if waste > known {
                let mut core = core;
                for cell in core.boxes {
                    let smaller = Position { boxes: core.boxes - Bits::one(cell), ..core };
                    if self.least_waste(smaller, waste, budget)? >= waste {
                        core = smaller;
                    }
                }
                self.game.conflicts.learn(core.boxes, rules.reach(&core), waste, self.common);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A bound from a short search, which stops once it has shown `enough`.
    fn least_waste(
        &mut self,
        root: Position<N>,
        enough: u32,
        budget: &mut Budget,
    ) -> Result<u32, Stop> {
        self.side.restart(&mut self.game, &[root], budget)?;
        while let Some(due) = self.side.next(&mut self.game, budget)? {
            if self.side.bound >= enough || self.side.stored() >= self.limit {
                break;
            }
            self.side.expand(&mut self.game, &due, budget)?;
        }
        Ok(self.side.bound)
    }
}
