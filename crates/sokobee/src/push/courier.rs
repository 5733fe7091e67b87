//! Takes the nearest box straight to its target, then the next, and never takes a move back.
//!
//! That solves a roomy level at a cost that hardly depends on the size of the room, and a round that
//! wastes no push meets the matching bound. Targets that give trouble come sooner in the next round.
//! Played backward, it unpacks a block of goals from the outside in, and so needs no plan.

use fastrand::Rng;

use super::board::{Bits, Play, Position, Rules, Step};
use super::bound::Matching;
use super::deadlock::freeze;
use super::hauls::{Haul, Hauler};
use super::problem::Problem;
use super::race::{Next, Search};
use super::record::{Record, UNBOUNDED};
use crate::budget::{Budget, Stop};

/// It retires after this many rounds in a row that do no better than an earlier one.
const PATIENCE: u32 = 24;
/// After the first round, one box in this many is passed over, to vary the order.
const ODDS_OF_PASSING: u32 = 8;

/// How far a haul may stray. Each is tried on every box before the next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Leeway {
    /// To the target that the matching gives the box, in the fewest steps that the walls allow.
    None,
    /// To that target, round other boxes.
    Detour,
    AnyTarget,
}

/// A box that is not yet on the target that the matching gives it.
#[derive(Clone, Copy)]
struct Errand {
    from: usize,
    /// The target and its distance, unless the level is too large to have a matching.
    target: Option<(usize, u16)>,
}

pub(crate) struct Courier<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    rules: &'a Rules<'a, N>,
    hauler: Hauler<'a, N>,
    matching: Matching,
    random: Rng,
    root: Position<N>,
    position: Position<N>,
    steps: Vec<Step>,
    /// For each cell, how often a target there was left empty or cost a wasted push.
    urgency: Vec<u32>,
    /// The fewest targets left empty so far, and the least cost of a solution.
    best: (usize, u64),
    rounds: u32,
    last_gain: u32,
}

impl<'a, const N: usize> Courier<'a, N> {
    pub fn new(problem: &'a Problem<'a, N>, play: Play) -> Self {
        let rules = problem.rules(play);
        let root = match play {
            Play::Push => Some(rules.start()),
            Play::Pull => rules.roots().max_by_key(|root| rules.reach(root).len()),
        };
        let root = root.expect("the player has a cell");
        Self {
            problem,
            rules,
            root,
            hauler: Hauler::new(rules),
            matching: problem.matching(play),
            random: Rng::with_seed(0),
            position: root,
            steps: Vec::new(),
            urgency: vec![0; problem.board.len()],
            best: (usize::MAX, 0),
            rounds: 0,
            last_gain: 0,
        }
    }

    /// Plays on to the end of the round.
    pub fn finish_round(&mut self, record: &Record, budget: &mut Budget) -> Result<(), Stop> {
        let round = self.rounds;
        while self.rounds == round {
            self.advance(record, budget)?;
        }
        Ok(())
    }

    fn advance(&mut self, record: &Record, budget: &mut Budget) -> Result<(), Stop> {
        let (problem, rules) = (self.problem, self.rules);
        if let Some((haul, leeway)) = self.choose_haul(budget)? {
            self.hauler.trace(&haul, &mut self.steps);
            self.position = haul.shift.applied(problem.board, self.position.boxes);
            let is_trouble = leeway != Leeway::None && record.costs.pushes_first();
            self.urgency[haul.shift.to as usize] += u32::from(is_trouble);
            return Ok(());
        }
        let empty = rules.targets - self.position.boxes;
        empty.into_iter().for_each(|target| self.urgency[target] += 1);
        let solution = empty.is_empty().then(|| self.pushes()).flatten();
        let cost = solution.map_or(UNBOUNDED, |steps| record.offer(problem, &steps));
        self.rounds += 1;
        if (empty.len(), cost) < self.best {
            (self.best, self.last_gain) = ((empty.len(), cost), self.rounds);
        }
        self.position = self.root;
        self.steps.clear();
        Ok(())
    }

    /// The solution that a full round is, unless backward play has ended away from the player.
    fn pushes(&self) -> Option<Vec<Step>> {
        let Rules { board, play, .. } = *self.rules;
        let pushes = self.steps.iter().map(|&step| board.as_push(play, step));
        match play {
            Play::Push => Some(pushes.collect()),
            Play::Pull => {
                self.rules.reach(&self.position).has(board.player).then(|| pushes.rev().collect())
            }
        }
    }

    /// The next haul, which is from the hauler's latest search.
    fn choose_haul(&mut self, budget: &mut Budget) -> Result<Option<(Haul, Leeway)>, Stop> {
        let (rules, position) = (self.rules, self.position);
        let mut errands = self.errands();
        let (reach, vacant) = (rules.reach(&position), rules.targets - position.boxes);
        budget.spend(2 * Rules::<N>::FLOOD_WORK + std::mem::take(&mut self.matching.work))?;
        self.sort(&mut errands);
        self.hauler.load(position.boxes);
        for leeway in [Leeway::None, Leeway::Detour, Leeway::AnyTarget] {
            for &Errand { from, target } in &errands {
                let (exits, most_steps) = match (leeway, target) {
                    (Leeway::None, Some((target, steps))) => (Bits::one(target) & vacant, steps),
                    (Leeway::Detour, Some((target, _))) => (Bits::one(target) & vacant, u16::MAX),
                    (Leeway::AnyTarget, _) if !rules.targets.has(from) => (vacant, u16::MAX),
                    _ => continue,
                };
                if exits.is_empty() {
                    continue;
                }
                let haul = self.hauler.nearest_within(most_steps, from, &reach, &exits);
                budget.spend(N + self.hauler.take_work())?;
                let is_safe = |haul: &Haul| {
                    let boxes = haul.shift.applied(rules.board, position.boxes).boxes;
                    !freeze::is_fatal(rules, boxes, haul.shift.to as usize)
                };
                if let Some(haul) = haul.filter(is_safe) {
                    return Ok(Some((haul, leeway)));
                }
            }
        }
        Ok(None)
    }

    /// None at all if the boxes cannot be matched to the targets any more.
    fn errands(&mut self) -> Vec<Errand> {
        let (problem, position) = (self.problem, self.position);
        if self.matching.cost(problem.stances_in(&position)).is_none() {
            return Vec::new();
        }
        let errand = |((stance, steps), &target)| Errand {
            from: problem.stances.cell(stance),
            target: Some((target, steps)),
        };
        let mut errands: Vec<_> =
            self.matching.pairs().zip(problem.board.targets(self.rules.play)).map(errand).collect();
        if errands.is_empty() {
            let loose = position.boxes - self.rules.targets;
            errands.extend(loose.into_iter().map(|from| Errand { from, target: None }));
        }
        errands.retain(|errand| errand.target.is_none_or(|(target, _)| target != errand.from));
        errands
    }

    /// The most urgent first, and of those the nearest.
    fn sort(&mut self, errands: &mut [Errand]) {
        let (board, player) = (self.problem.board, self.position.player);
        errands.sort_by_cached_key(|errand| {
            let urgency = errand.target.map_or(0, |(target, _)| self.urgency[target]);
            let is_passed = self.rounds > 0 && self.random.u32(..ODDS_OF_PASSING) == 0;
            let (here, there) = (board.place(player), board.place(errand.from));
            let distance = here.row.abs_diff(there.row) + here.column.abs_diff(there.column);
            (std::cmp::Reverse(urgency), is_passed, distance)
        });
    }
}

impl<const N: usize> Search for Courier<'_, N> {
    fn run(&mut self, record: &Record, budget: &mut Budget) -> Result<Next, Stop> {
        while !budget.turn_is_over() && !record.is_settled() {
            if self.rounds > self.last_gain + PATIENCE {
                return Ok(Next::Retire);
            }
            self.advance(record, budget)?;
        }
        Ok(Next::Again)
    }
}
