//! Runs numbered annealing attempts on every thread, and takes their results in order of number.
//! The grades take turns, so that a limit leaves some levels of each.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::anneal::{Attempt, Objective};
use super::collector::Collector;
use super::level::{Level, TIME_TO_KEEP_A_START};
use super::mutate::Mutator;
use super::request::{HARDEST_WORK, Request, Selection};
use crate::budget::Budget;
use crate::limit::Limit;
use crate::lock::{into_inner, lock};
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
    let resources = resources.with_max_threads(resources.memory_bytes() / BYTES_PER_WORKER);
    let is_over =
        (0..collector.pack.missing.len()).map(|grade| AtomicBool::new(collector.is_full(grade)));
    Sampler { request, is_over: is_over.collect() }.run(collector, &resources, budget)
}

struct Sampler<'a> {
    request: &'a Request<'a>,
    /// For each grade, whether it is full or has been given up.
    is_over: Vec<AtomicBool>,
}

#[derive(Default)]
struct AttemptOutcome {
    level: Option<Level>,
    most_moves_seen: u32,
    has_met_large_graphs: bool,
    work: u64,
    limit: Option<Limit>,
}

/// The outcomes for one grade that have been taken so far.
#[derive(Clone, Default)]
struct Tally {
    work: u64,
    /// These three start again from 0 whenever a level is taken.
    fruitless_attempts: u64,
    fruitless_work: u64,
    matches: u64,
}

/// Outcomes wait here until those of all earlier attempts have been taken.
#[derive(Default)]
struct Queue {
    waiting: BTreeMap<u64, AttemptOutcome>,
    taken: u64,
    tallies: Vec<Tally>,
    limit: Option<Limit>,
}

impl Sampler<'_> {
    fn run(
        &self,
        collector: &mut Collector,
        resources: &Resources,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let grades = self.is_over.len() as u64;
        let queue =
            Queue { tallies: vec![Tally::default(); self.is_over.len()], ..Queue::default() };
        let shared = Mutex::new((queue, collector));
        let mut workers = Vec::from_iter((0..resources.threads()).map(|_| resources.share()));
        let numbers =
            (0_u64..).take_while(|&it| it == 0 || !self.is_all_over() && budget.check().is_ok());
        resources.run_tasks(&mut workers, numbers, |share, number| {
            let outcome = self.attempt((number % grades) as usize, number / grades, share, budget);
            let (queue, collector) = &mut *lock(&shared);
            queue.waiting.insert(number, outcome.unwrap_or_default());
            while let Some(outcome) = queue.waiting.remove(&queue.taken) {
                let grade = (queue.taken % grades) as usize;
                queue.taken += 1;
                if !self.is_over[grade].load(Relaxed) {
                    queue.limit = queue.limit.or(outcome.limit);
                    self.take(grade, outcome, &mut queue.tallies[grade], collector);
                    self.end_grades(grade, queue, collector);
                }
            }
            Ok(())
        })?;
        let (queue, _) = into_inner(shared);
        queue.limit.map_or(if self.is_all_over() { Ok(()) } else { budget.check() }, Err)
    }

    fn is_all_over(&self) -> bool {
        self.is_over.iter().all(|it| it.load(Relaxed))
    }

    /// Ends the grades that need no more attempts, now that one for this grade has been taken.
    fn end_grades(&self, grade: usize, queue: &Queue, collector: &Collector) {
        let has_done_enough = self.has_done_enough(grade, &queue.tallies[grade], collector);
        let least = |grade: usize| *collector.pack.missing[grade].moves.start();
        let is_hopeless = |other: usize| {
            has_done_enough
                && !collector.is_full(grade)
                && least(other) > least(grade).max(collector.pack.most_moves_seen)
        };
        for (other, is_over) in self.is_over.iter().enumerate() {
            if queue.limit == Some(Limit::Memory)
                || other == grade && has_done_enough
                || is_hopeless(other)
            {
                is_over.store(true, Relaxed);
            }
        }
    }

    /// `None` if the grade is over, or the attempt found no board to work on.
    fn attempt(
        &self,
        grade: usize,
        number: u64,
        resources: &Resources,
        budget: &Budget,
    ) -> Option<AttemptOutcome> {
        let (request, is_wanted) = (self.request, || !self.is_over[grade].load(Relaxed));
        let mut rng =
            is_wanted().then(|| Rng::with_stream(request.seed, (grade as u64) << 40 | number))?;
        let (objective, mutator) =
            (self.objective(grade, &mut rng), Mutator::new(request, &mut rng)?);
        let mut attempt = Attempt::new(request, &mutator, objective, rng, resources, budget);
        let mut limit = attempt.run(is_wanted).err();
        let extra_time = limit.map(|_| budget.renewed(TIME_TO_KEEP_A_START));
        let level = attempt.best.filter(|_| is_wanted()).and_then(|best| {
            let budget = extra_time.as_ref().unwrap_or(budget);
            let level = Level::from_start(best.puzzle, best.moves, request, resources, budget);
            level.unwrap_or_else(|reached| {
                limit.get_or_insert(reached);
                None
            })
        });
        let Attempt { most_moves_seen, has_met_large_graphs, work, .. } = attempt;
        Some(AttemptOutcome { level, most_moves_seen, has_met_large_graphs, work, limit })
    }

    fn objective(&self, grade: usize, rng: &mut Rng) -> Objective {
        let any_length = |patience, max_work| Objective {
            moves: 1..=u32::MAX,
            enough: u32::MAX,
            patience,
            max_work,
        };
        match &self.request.selection {
            Selection::Hardest(_) => any_length(4500, 60_000_000),
            Selection::Any(_) => any_length(100, 2_000_000),
            Selection::Grades(grades) => {
                let moves = grades[grade].moves.clone();
                let (least, most) = (*moves.start(), *moves.end());
                // Lengths are spread over the grade, but not so far that a wide one becomes slow.
                let spread = if most == u32::MAX { 0 } else { (most - least).min(least.max(8)) };
                let enough = least + rng.below(spread as usize + 1) as u32;
                Objective { moves, enough, patience: 500, max_work: 20_000_000 }
            }
        }
    }

    fn take(
        &self,
        grade: usize,
        outcome: AttemptOutcome,
        tally: &mut Tally,
        collector: &mut Collector,
    ) {
        let pack = &mut collector.pack;
        pack.most_moves_seen = pack.most_moves_seen.max(outcome.most_moves_seen);
        pack.has_met_large_graphs |= outcome.has_met_large_graphs;
        tally.work += outcome.work;
        let moves = outcome.level.as_ref().map(|level| level.moves);
        if outcome.level.is_some_and(|level| collector.offer(grade, level)) {
            (tally.fruitless_attempts, tally.fruitless_work, tally.matches) = (0, 0, 0);
        } else {
            tally.fruitless_attempts += 1;
            tally.fruitless_work += outcome.work;
            tally.matches += u64::from(moves.is_some() && moves >= collector.fewest_moves());
        }
    }

    fn has_done_enough(&self, grade: usize, tally: &Tally, collector: &Collector) -> bool {
        let reaches = |spent: u64, limit: u64| spent >= limit * u64::from(self.request.effort);
        match (collector.is_full(grade), &self.request.selection) {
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
