//! Shares the machine among the puzzles of a run.
//!
//! Puzzles first run side by side, each on one thread with its part of the memory, for a short
//! trial. One that outgrows that runs again alone, with everything and a fresh clock. So no
//! puzzle is ever undecided on account of a neighbour.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};
use std::time::{Duration, Instant};

use slide_model::Puzzle;
use slide_solver::{Budget, Findings, Progress, Question, Resources, STACK_BYTES};

const LONGEST_TRIAL: Duration = Duration::from_secs(2);
/// A trial takes at most this part of the time limit, since a failed one is wasted.
const TRIALS_PER_TIME_LIMIT: u32 = 20;
const TICK: Duration = Duration::from_millis(100);

pub struct Scheduler {
    resources: Resources,
    time_limit: Option<Duration>,
    cancel: Arc<AtomicBool>,
    /// Held for reading by trials, and for writing by a search that has everything.
    floor: RwLock<()>,
    activities: Mutex<Vec<Activity>>,
}

/// A search that is running now.
#[derive(Clone, Debug)]
pub struct Activity {
    pub name: String,
    pub progress: Arc<Progress>,
}

pub enum Event<R> {
    /// The next result, in the order of the items.
    Done(R),
    /// Time has passed: a chance to show progress.
    Tick,
}

/// One item's claim on the machine.
pub struct Turn<'a> {
    scheduler: &'a Scheduler,
    /// Nothing else is running or waiting.
    alone: bool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Scheduler {
    /// Setting `cancel` ends the running searches, and no more items are begun.
    pub fn new(
        resources: Resources,
        time_limit: Option<Duration>,
        cancel: Arc<AtomicBool>,
    ) -> Self {
        Self {
            resources,
            time_limit,
            cancel,
            floor: RwLock::new(()),
            activities: Mutex::new(Vec::new()),
        }
    }

    pub fn activities(&self) -> Vec<Activity> {
        lock(&self.activities).clone()
    }

    /// Works through the items on other threads, and reports on this one. An error from `on_event`
    /// cancels the run.
    pub fn run<T: Send, R: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T, &Turn) -> R + Sync,
        mut on_event: impl FnMut(Event<R>) -> std::io::Result<()>,
    ) -> std::io::Result<()> {
        let mut items = items.enumerate().peekable();
        let first = items.next();
        let threads = if items.peek().is_some() { self.resources.threads() } else { 1 };
        let queue = Mutex::new(first.into_iter().chain(items).peekable());
        let running = AtomicUsize::new(0);
        let take = || {
            let mut queue = lock(&queue);
            let (index, item) = queue.next().filter(|_| !self.cancel.load(Relaxed))?;
            let alone =
                running.fetch_add(1, Relaxed) == 0 && (threads == 1 || queue.peek().is_none());
            Some((index, item, Turn { scheduler: self, alone }))
        };

        std::thread::scope(|scope| {
            let (sender, results) = sync_channel(1024);
            for started in 0..threads {
                let (sender, take, work, running) = (sender.clone(), &take, &work, &running);
                let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(
                    scope,
                    move || {
                        while let Some((index, item, turn)) = take() {
                            let result = work(item, &turn);
                            running.fetch_sub(1, Relaxed);
                            if sender.send((index, result)).is_err() {
                                break;
                            }
                        }
                    },
                );
                // Fewer threads than asked for will do, but not none.
                if let (Err(error), 0) = (worker, started) {
                    return Err(error);
                }
            }
            drop(sender);

            let (mut early, mut next, mut last_tick) = (BTreeMap::new(), 0, Instant::now());
            let mut report = || loop {
                match results.recv_timeout(TICK) {
                    Ok((index, result)) => drop(early.insert(index, result)),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                }
                while let Some(result) = early.remove(&next) {
                    next += 1;
                    on_event(Event::Done(result))?;
                }
                if last_tick.elapsed() >= TICK {
                    last_tick = Instant::now();
                    on_event(Event::Tick)?;
                }
            };
            report().inspect_err(|_| self.cancel.store(true, Relaxed))
        })
    }
}

impl Turn<'_> {
    /// Answers the questions in order, within one time limit for them all.
    pub fn answer(&self, name: &str, puzzle: &Puzzle, questions: &[Question]) -> Findings {
        let scheduler = self.scheduler;
        let budget = Budget { cancel: Arc::clone(&scheduler.cancel), ..Budget::default() };
        let mut findings = Findings::default();
        let activity = Activity { name: name.to_owned(), progress: Arc::clone(&budget.progress) };
        lock(&scheduler.activities).push(activity);

        let settled_in_trial = !self.alone && {
            let _beside_others = scheduler.floor.read().unwrap_or_else(PoisonError::into_inner);
            let part =
                scheduler.time_limit.map_or(LONGEST_TRIAL, |limit| limit / TRIALS_PER_TIME_LIMIT);
            let (share, budget) =
                (scheduler.resources.share(), budget.with_time(Some(part.min(LONGEST_TRIAL))));
            questions.iter().all(|&question| {
                findings.pursue(puzzle, question, &share, &budget);
                findings.is_settled(question)
            })
        };
        if !settled_in_trial {
            let _alone = scheduler.floor.write().unwrap_or_else(PoisonError::into_inner);
            let budget = budget.with_time(scheduler.time_limit);
            questions.iter().for_each(|&question| {
                findings.pursue(puzzle, question, &scheduler.resources, &budget)
            });
        }
        lock(&scheduler.activities)
            .retain(|activity| !Arc::ptr_eq(&activity.progress, &budget.progress));
        findings
    }
}
