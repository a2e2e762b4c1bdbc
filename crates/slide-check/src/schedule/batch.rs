//! Takes a list of items through the scheduler on every thread, and reports on them in order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use slide_model::Puzzle;
use slide_solver::{Budget, Findings, Question, Resources, STACK_BYTES};

use super::{Activity, Priority, Scheduler};
use crate::Entry;

const TICK: Duration = Duration::from_millis(100);

pub struct Batch {
    scheduler: Scheduler,
    cancel: Arc<AtomicBool>,
    activities: Mutex<Vec<Activity>>,
}

pub enum Event<R> {
    /// The next result, in the order of the items.
    Done(R),
    /// Time has passed: a chance to show progress.
    Tick,
}

/// One item's claim on the machine.
pub struct Turn<'a> {
    batch: &'a Batch,
    priority: Priority,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Batch {
    /// Setting `cancel` ends the running searches, and no more items are begun.
    pub fn new(scheduler: Scheduler, cancel: Arc<AtomicBool>) -> Self {
        Self { scheduler, cancel, activities: Mutex::new(Vec::new()) }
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
        let threads = if items.peek().is_some() { self.scheduler.resources.threads() } else { 1 };
        let queue = Mutex::new(first.into_iter().chain(items).peekable());
        let running = AtomicUsize::new(0);
        let take = || {
            let mut queue = lock(&queue);
            let (index, item) = queue.next().filter(|_| !self.cancel.load(Relaxed))?;
            let alone =
                running.fetch_add(1, Relaxed) == 0 && (threads == 1 || queue.peek().is_none());
            let priority = if alone { Priority::Only } else { Priority::Ordinary };
            Some((index, item, Turn { batch: self, priority }))
        };

        std::thread::scope(|scope| {
            // Results are boxed, since every slot of the channel is written to when it is made.
            let (sender, results) = sync_channel(1024);
            for started in 0..threads {
                let (sender, take, work, running) = (sender.clone(), &take, &work, &running);
                let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(
                    scope,
                    move || {
                        while let Some((index, item, turn)) = take() {
                            let result = Box::new(work(item, &turn));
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
                    on_event(Event::Done(*result))?;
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
    pub fn answer(&self, name: &str, puzzle: &Puzzle, questions: &[Question]) -> Findings {
        let (scheduler, mut findings) = (&self.batch.scheduler, Findings::default());
        self.in_view(name, |budget| {
            scheduler.answer(puzzle, questions, &mut findings, budget, self.priority, |_, _| ());
        });
        findings
    }

    /// Nothing is found of an entry whose meaning is in doubt.
    pub fn answer_about(&self, entry: &Entry, questions: &[Question]) -> Findings {
        let puzzle = entry.puzzle.as_ref().filter(|_| !questions.is_empty());
        puzzle.map(|puzzle| self.answer(&entry.name, puzzle, questions)).unwrap_or_default()
    }

    /// For a search whose result no findings hold. It runs again if it was not settled, and can
    /// have a better chance.
    pub fn perform<T>(
        &self,
        name: &str,
        search: impl Fn(&Resources, &Budget) -> T,
        is_settled: impl Fn(&T) -> bool,
    ) -> T {
        let mut result = None;
        self.in_view(name, |budget| {
            self.batch.scheduler.perform(budget, self.priority, |resources, budget, is_final| {
                is_settled(result.insert(search(resources, budget))) || is_final()
            });
        });
        result.expect("the scheduler makes at least one attempt")
    }

    fn in_view(&self, name: &str, work: impl FnOnce(&Budget)) {
        let Batch { cancel, activities, .. } = self.batch;
        let budget = Budget { cancel: Arc::clone(cancel), ..Budget::default() };
        lock(activities)
            .push(Activity { name: name.to_owned(), progress: Arc::clone(&budget.progress) });
        work(&budget);
        lock(activities).retain(|activity| !Arc::ptr_eq(&activity.progress, &budget.progress));
    }
}
