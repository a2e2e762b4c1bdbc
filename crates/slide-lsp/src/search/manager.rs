//! Decides which searches run, and starts the threads that run them.
//!
//! The puzzle being edited, and whatever the user asks about, start at once on threads of their
//! own. The rest wait in a queue. Threads end when there is nothing to do.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use slide_api::Solver;
use slide_api::internal::{Allowance, Cache, CacheEntry, Subscription};
use slide_ide::{Findings, Progress, PuzzleId, Query, Question, SearchResults};
use slide_native::{Priority, lock, threads};
use tokio::sync::{oneshot, watch};

use super::job::Job;
use super::state::SearchState;

/// How long a hover waits for a search that it has just started.
const HOVER_WAIT: Duration = Duration::from_millis(15);

pub struct SearchManager {
    state: Mutex<SearchState>,
    cache: Mutex<Cache>,
    /// These keep the searches of the last hover running until the next hover or edit.
    hover_subscriptions: Mutex<Vec<Subscription>>,
    /// This keeps the search that decides which actions to offer running until the cursor is in
    /// another puzzle, or the text changes.
    actions_subscription: Mutex<Option<Subscription>>,
    job_ended: Condvar,
    /// Signalled whenever a search starts, finds an answer or ends, and whenever a file changes.
    changes: watch::Sender<()>,
}

impl SearchManager {
    pub fn new(limits: Allowance, remembers: bool) -> Arc<Self> {
        let (cache, hover_subscriptions, actions_subscription, job_ended) = Default::default();
        Arc::new(Self {
            state: Mutex::new(SearchState::new(limits, remembers)),
            cache,
            hover_subscriptions,
            actions_subscription,
            job_ended,
            changes: watch::Sender::new(()),
        })
    }

    pub fn watch_changes(&self) -> watch::Receiver<()> {
        self.changes.subscribe()
    }

    pub fn notify_change(&self) {
        self.changes.send_replace(());
    }

    /// Nothing runs until the subscription is queued or prioritized.
    pub fn subscribe(&self, query: &Arc<Query>) -> Subscription {
        lock(&self.cache).subscribe(query)
    }

    pub fn replace_queue<'a>(
        self: &Arc<Self>,
        subscriptions: impl Iterator<Item = &'a Arc<Subscription>>,
    ) {
        let mut state = lock(&self.state);
        let needs_job = |subscription: &&Arc<Subscription>| {
            !state.unassigned(&subscription.entry, &subscription.query.questions).is_empty()
        };
        state.queue = subscriptions.filter(needs_job).map(Arc::downgrade).collect();
        while state.queue_workers < state.limits.threads.min(state.queue.len()) {
            let manager = Arc::clone(self);
            if !spawn(Box::new(move || manager.run_queue_worker())) {
                break;
            }
            state.queue_workers += 1;
        }
    }

    /// Starts the search at once, beside whatever is running. Returns whether it started a job.
    pub fn prioritize(self: &Arc<Self>, Subscription { query, entry }: &Subscription) -> bool {
        let mut state = lock(&self.state);
        // A job that is stuck behind a long search is cancelled, so that its questions can move.
        for job in state.active_jobs(entry).filter(|job| job.may_be_waiting()) {
            let is_held_up = |question: &Question| {
                entry.needs_search(*question, state.limits) && job.questions.contains(question)
            };
            if query.questions.iter().any(is_held_up) {
                job.cancel();
            }
        }
        let job = state.add_job(&query.name, entry, &query.questions, Priority::Urgent);
        let Some(job) = job else { return false };
        let manager = Arc::clone(self);
        let started = spawn(Box::new(move || manager.run_jobs_for_puzzle(job)));
        if !started {
            state.running.pop();
        }
        started
    }

    /// Starts a search that is no question, and whose result is not kept. Dropping the future cancels it. It
    /// gives `None` if the search panics.
    pub async fn run_once<T: Send + 'static>(
        &self,
        search: impl FnOnce(&Solver) -> T + Send + 'static,
    ) -> Option<T> {
        struct CancelOnDrop(Arc<AtomicBool>);
        impl Drop for CancelOnDrop {
            fn drop(&mut self) {
                self.0.store(true, Relaxed);
            }
        }
        let (guard, (sender, receiver)) = (CancelOnDrop(Arc::default()), oneshot::channel());
        let solver = lock(&self.state)
            .solver()
            .with_priority(Priority::Urgent)
            .with_cancel(Arc::clone(&guard.0));
        spawn(Box::new(move || drop(sender.send(search(&solver)))));
        receiver.await.ok()
    }

    /// As [`Self::prioritize`], for the puzzle under the cursor. The one that the cursor has left
    /// waits its turn again, or moving through a file would start all its searches at once.
    pub fn prioritize_cursor(self: &Arc<Self>, subscription: &Subscription) {
        let is_elsewhere = |job: &mut Arc<Job>| !Arc::ptr_eq(&job.entry, &subscription.entry);
        if let Some(left) = lock(&self.state).cursor_job.take_if(is_elsewhere) {
            left.demote();
        }
        if self.prioritize(subscription) {
            let mut state = lock(&self.state);
            let started = state.active_jobs(&subscription.entry).last().cloned();
            state.cursor_job = started;
        }
    }

    /// Starts a hover's searches and gives them a moment, so that a small puzzle is answered on the
    /// first hover. They replace those of the previous hover.
    pub fn wait_briefly(self: &Arc<Self>, queries: &[Arc<Query>]) {
        let mut subscriptions = lock(&self.hover_subscriptions);
        *subscriptions = queries.iter().map(|query| self.subscribe(query)).collect();
        lock(&self.cache).evict();
        // Only one is started, so that it need not share its time and memory. The others are about
        // the same puzzle, so the same thread runs them next.
        let first_pending = subscriptions.iter().find(|each| self.is_pending(&each.query));
        if first_pending.is_some_and(|first| self.prioritize(first)) {
            let any_is_pending = |state: &mut SearchState| {
                subscriptions
                    .iter()
                    .any(|each| state.is_pending(&each.entry, &each.query.questions))
            };
            drop(self.job_ended.wait_timeout_while(lock(&self.state), HOVER_WAIT, any_is_pending));
        }
    }

    /// Starts the search whose answer later requests for actions can use, in place of the last.
    pub fn start_for_actions(self: &Arc<Self>, query: Option<Arc<Query>>) {
        let mut current = lock(&self.actions_subscription);
        *current = query.map(|query| self.subscribe(&query));
        if let Some(subscription) = &*current {
            self.prioritize(subscription);
        }
    }

    /// Starts the search at once, and waits until every question is answered or given up.
    pub async fn wait_until_done(self: &Arc<Self>, subscription: &Subscription) {
        let mut changes = self.watch_changes();
        while self.is_pending(&subscription.query) {
            self.prioritize(subscription);
            let _ = changes.changed().await;
        }
    }

    /// After an edit, the searches for hovers and actions, and the oldest findings, are not needed.
    pub fn discard_stale(&self) {
        lock(&self.hover_subscriptions).clear();
        lock(&self.actions_subscription).take();
        lock(&self.cache).evict();
    }

    /// Running searches restart under the new limits. For those that had ended, replace the queue.
    pub fn set_limits(&self, limits: Allowance) {
        lock(&self.state).set_limits(limits);
    }

    pub fn is_busy(&self) -> bool {
        lock(&self.state).running.iter().any(|job| !job.is_cancelled())
    }

    pub fn has_queued_puzzles(&self) -> bool {
        !lock(&self.state).queue.is_empty()
    }

    /// Describes the largest search that is running, if any is.
    pub fn status_line(&self) -> Option<String> {
        let state = lock(&self.state);
        let active = state.running.iter().filter(|job| !job.is_cancelled());
        let job = active.max_by_key(|job| job.progress.states())?;
        Some(slide_ide::status_line(&job.puzzle_name, &job.progress, state.queue.len()))
    }

    /// How many answers have been recorded since the server started.
    pub fn answer_count(&self) -> u64 {
        lock(&self.state).answer_count
    }

    /// The names of the puzzles whose searches have panicked since the last call.
    pub fn take_failures(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.state).failed_puzzles)
    }

    fn cache_entry(&self, puzzle: PuzzleId) -> Option<Arc<CacheEntry>> {
        lock(&self.cache).get(puzzle)
    }

    fn run_queue_worker(&self) {
        loop {
            let mut state = lock(&self.state);
            let Some(subscription) = state.queue.pop_front() else {
                state.queue_workers -= 1;
                return self.notify_change();
            };
            let priority = if state.queue.is_empty() && state.running.is_empty() {
                Priority::Only
            } else {
                Priority::Ordinary
            };
            let add_job = |subscription: Arc<Subscription>| {
                let Subscription { query, entry } = &*subscription;
                state.add_job(&query.name, entry, &query.questions, priority)
            };
            let Some(job) = subscription.upgrade().and_then(add_job) else { continue };
            drop(state);
            self.run_jobs_for_puzzle(job);
        }
    }

    /// Runs the job, and then answers whatever else is wanted of its puzzle. That includes the
    /// questions that the job left unanswered if it was cancelled.
    fn run_jobs_for_puzzle(&self, first: Arc<Job>) {
        let mut next = Some(first);
        while let Some(job) = next {
            self.notify_change();
            let outcome = job.run(&|| {
                lock(&self.state).answer_count += 1;
                self.notify_change();
            });
            let mut state = lock(&self.state);
            state.failed_puzzles.extend(outcome.err().map(|_| job.puzzle_name.clone()));
            state.running.retain(|other| !Arc::ptr_eq(other, &job));
            state.cursor_job.take_if(|other| Arc::ptr_eq(other, &job));
            let wanted = job.entry.wanted();
            next = state.add_job(&job.puzzle_name, &job.entry, &wanted, job.next_priority());
            self.job_ended.notify_all();
        }
        self.notify_change();
    }
}

impl SearchResults for SearchManager {
    fn findings(&self, puzzle: PuzzleId) -> Arc<Findings> {
        self.cache_entry(puzzle).map_or_else(Arc::default, |entry| entry.findings())
    }

    fn revision(&self, puzzle: PuzzleId) -> u64 {
        self.cache_entry(puzzle).map_or(0, |entry| entry.revision())
    }

    fn is_pending(&self, query: &Query) -> bool {
        match self.cache_entry(query.puzzle_id) {
            Some(entry) => lock(&self.state).is_pending(&entry, &query.questions),
            None => !query.questions.is_empty(),
        }
    }

    fn has_failed(&self, puzzle: PuzzleId) -> bool {
        self.cache_entry(puzzle).is_some_and(|entry| entry.has_failed())
    }

    fn progress(&self, puzzle: PuzzleId) -> Option<Arc<Progress>> {
        let entry = self.cache_entry(puzzle)?;
        lock(&self.state).active_jobs(&entry).next().map(|job| Arc::clone(&job.progress))
    }
}

/// Returns whether the system granted a thread.
fn spawn(work: Box<dyn FnOnce() + Send>) -> bool {
    let behind_the_editor = || {
        threads::lower_priority();
        work();
    };
    threads::spawn("search", behind_the_editor).is_ok()
}
