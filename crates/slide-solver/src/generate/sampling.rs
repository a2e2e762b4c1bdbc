//! Runs numbered annealing attempts on every thread, and takes their results in order of number.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::anneal::{Attempt, Objective};
use super::collector::Collector;
use super::level::{Level, TIME_TO_KEEP_A_START};
use super::mutate::Mutator;
use super::request::{HARDEST_WORK, Request, Selection};
use crate::budget::Budget;
use crate::limit::Limit;
use crate::lock::lock;
use crate::resources::Resources;
use crate::rng::Rng;

/// At effort 1, a grade is given up after this much work, or this many attempts, with no new level.
const MAX_FRUITLESS_WORK: u64 = 120_000_000;
const MAX_FRUITLESS_ATTEMPTS: u64 = 200;
/// The search for the hardest ends early if this many attempts have matched the levels in hand, and none has beaten them.
const HARDEST_MATCHES: u64 = 25;

/// A worker needs about this much for its largest graph.
const BYTES_PER_WORKER: usize = 96 << 20;

pub fn fill(
    collector: &mut Collector,
    resources: &Resources,
    budget: &Budget,
) -> Result<(), Limit> {
    let request = collector.request;
    let mutator = Mutator::new(request.template, request.has_same_blocks);
    let resources = resources.with_max_threads(resources.memory_bytes() / BYTES_PER_WORKER);
    let mut order = Vec::from_iter(request.selection.grades().into_iter().enumerate());
    order.sort_by_key(|(_, grade)| *grade.moves.start());
    let mut has_given_up = false;
    for (index, grade) in order {
        let is_hopeless = has_given_up && *grade.moves.start() > collector.pack.most_moves_seen;
        if collector.is_full(index) || is_hopeless {
            continue;
        }
        let sampler =
            Sampler { request, mutator: &mutator, grade: index, is_over: AtomicBool::new(false) };
        sampler.run(collector, &resources, budget)?;
        has_given_up |= !collector.is_full(index);
    }
    Ok(())
}

/// Fills one grade.
struct Sampler<'a> {
    request: &'a Request<'a>,
    mutator: &'a Mutator,
    grade: usize,
    is_over: AtomicBool,
}

struct Outcome {
    level: Option<Level>,
    most_moves_seen: u32,
    has_met_large_graphs: bool,
    work: u64,
    limit: Option<Limit>,
}

/// The outcomes that have been taken so far.
#[derive(Default)]
struct Tally {
    attempts: u64,
    work: u64,
    /// These three start again from 0 whenever a level is taken.
    fruitless_attempts: u64,
    fruitless_work: u64,
    matches: u64,
    limit: Option<Limit>,
}

impl Sampler<'_> {
    fn run(
        &self,
        collector: &mut Collector,
        resources: &Resources,
        budget: &Budget,
    ) -> Result<(), Limit> {
        // Outcomes wait here until those of all earlier attempts have been taken.
        let shared = Mutex::new((BTreeMap::new(), Tally::default(), collector));
        let mut workers = Vec::from_iter((0..resources.threads()).map(|_| resources.share()));
        let numbers = (0_u64..)
            .take_while(|&it| it == 0 || !self.is_over.load(Relaxed) && budget.check().is_ok());
        resources.run_tasks(&mut workers, numbers, |share, number| {
            let outcome = self.attempt(number, share, budget);
            let (waiting, tally, collector) = &mut *lock(&shared);
            waiting.insert(number, outcome);
            while !self.is_over.load(Relaxed)
                && let Some(outcome) = waiting.remove(&tally.attempts)
            {
                self.take(outcome, tally, collector);
                let is_out_of_memory = tally.limit == Some(Limit::Memory);
                self.is_over
                    .store(is_out_of_memory || self.has_done_enough(tally, collector), Relaxed);
            }
            Ok(())
        })?;
        let (_, tally, _) = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        tally.limit.map_or(if self.is_over.load(Relaxed) { Ok(()) } else { budget.check() }, Err)
    }

    fn attempt(&self, number: u64, resources: &Resources, budget: &Budget) -> Outcome {
        let request = self.request;
        let mut rng = Rng::with_stream(request.seed, (self.grade as u64) << 40 | number);
        let objective = self.objective(&mut rng);
        let mut attempt = Attempt::new(request, self.mutator, objective, rng, resources, budget);
        let mut limit = attempt.run(|| !self.is_over.load(Relaxed)).err();
        let extra_time = limit.map(|_| budget.renewed(TIME_TO_KEEP_A_START));
        let level = attempt.best.filter(|_| !self.is_over.load(Relaxed)).and_then(|best| {
            let budget = extra_time.as_ref().unwrap_or(budget);
            let level = Level::from_start(best.puzzle, best.moves, request, resources, budget);
            level.unwrap_or_else(|reached| {
                limit.get_or_insert(reached);
                None
            })
        });
        let Attempt { most_moves_seen, has_met_large_graphs, work, .. } = attempt;
        Outcome { level, most_moves_seen, has_met_large_graphs, work, limit }
    }

    fn objective(&self, rng: &mut Rng) -> Objective {
        let any_length = |patience, max_work| Objective {
            moves: 1..=u32::MAX,
            enough: u32::MAX,
            patience,
            max_work,
        };
        match &self.request.selection {
            Selection::Hardest(_) => any_length(1500, 60_000_000),
            Selection::Any(_) => any_length(100, 2_000_000),
            Selection::Grades(grades) => {
                let moves = grades[self.grade].moves.clone();
                let (least, most) = (*moves.start(), *moves.end());
                // Lengths are spread over the grade, but not so far that a wide one becomes slow.
                let spread = if most == u32::MAX { 0 } else { (most - least).min(least.max(8)) };
                let enough = least + rng.below(spread as usize + 1) as u32;
                Objective { moves, enough, patience: 500, max_work: 20_000_000 }
            }
        }
    }

    fn take(&self, outcome: Outcome, tally: &mut Tally, collector: &mut Collector) {
        let pack = &mut collector.pack;
        pack.most_moves_seen = pack.most_moves_seen.max(outcome.most_moves_seen);
        pack.has_met_large_graphs |= outcome.has_met_large_graphs;
        tally.limit = tally.limit.or(outcome.limit);
        tally.attempts += 1;
        tally.work += outcome.work;
        let moves = outcome.level.as_ref().map(|level| level.moves);
        if outcome.level.is_some_and(|level| collector.offer(self.grade, level)) {
            (tally.fruitless_attempts, tally.fruitless_work, tally.matches) = (0, 0, 0);
        } else {
            tally.fruitless_attempts += 1;
            tally.fruitless_work += outcome.work;
            tally.matches += u64::from(moves.is_some() && moves >= collector.fewest_moves());
        }
    }

    fn has_done_enough(&self, tally: &Tally, collector: &Collector) -> bool {
        let reaches = |spent: u64, limit: u64| spent >= limit * u64::from(self.request.effort);
        match (collector.is_full(self.grade), &self.request.selection) {
            (true, Selection::Hardest(_)) => {
                reaches(tally.work, HARDEST_WORK) || reaches(tally.matches, HARDEST_MATCHES)
            }
            (true, _) => true,
            (false, _) => {
                reaches(tally.fruitless_work, MAX_FRUITLESS_WORK)
                    || reaches(tally.fruitless_attempts, MAX_FRUITLESS_ATTEMPTS)
            }
        }
    }
}
