//! Decides which searches run, and stops those that nobody needs any more.
//!
//! The puzzle being edited, and whatever the user asks about, start at once on threads of their
//! own. The rest wait in a queue. Threads end when there is nothing to do.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Condvar, Mutex, Weak};
use std::time::Duration;

use slide_check::{Activity, Priority, Scheduler};
use slide_model::Puzzle;
use slide_solver::{Budget, Limit, Question, Resources, STACK_BYTES};
use tokio::sync::watch;

use crate::lock;
use crate::settings::Allowance;
use crate::study::{Library, Study};

/// How long a hover waits for a search that it has just started.
const GLANCE: Duration = Duration::from_millis(15);

/// Questions about one puzzle. They are pursued for as long as someone holds the order.
pub struct Order {
    pub name: String,
    pub study: Arc<Study>,
    pub questions: Vec<Question>,
}

struct Job {
    activity: Activity,
    study: Arc<Study>,
    questions: Vec<Question>,
    budget: Budget,
}

pub struct Searches {
    state: Mutex<State>,
    library: Mutex<Library>,
    job_ended: Condvar,
    /// Signalled whenever a search starts, learns something or ends.
    news: watch::Sender<()>,
}

struct State {
    allowance: Allowance,
    /// Dropped when idle, and its threads with it.
    scheduler: Weak<Scheduler>,
    /// Every order that may still be held.
    orders: Vec<Weak<Order>>,
    queue: VecDeque<Weak<Order>>,
    running: Vec<Arc<Job>>,
    queue_workers: usize,
    discoveries: u64,
    /// The last hover's order, which is let go when another comes.
    glanced: Option<Arc<Order>>,
}

impl Searches {
    pub fn new(allowance: Allowance) -> Arc<Self> {
        let (scheduler, orders, queue, running) = Default::default();
        let state = State {
            allowance,
            scheduler,
            orders,
            queue,
            running,
            queue_workers: 0,
            discoveries: 0,
            glanced: None,
        };
        let (library, job_ended) = Default::default();
        Arc::new(Self {
            state: Mutex::new(state),
            library,
            job_ended,
            news: watch::Sender::new(()),
        })
    }

    pub fn news(&self) -> watch::Receiver<()> {
        self.news.subscribe()
    }

    pub fn announce(&self) {
        self.news.send_replace(());
    }

    /// Nothing runs until the order is queued or hurried.
    pub fn order(&self, name: &str, puzzle: &Puzzle, questions: Vec<Question>) -> Arc<Order> {
        let study = lock(&self.library).study(puzzle);
        let order = Arc::new(Order { name: name.to_owned(), study, questions });
        lock(&self.state).orders.push(Arc::downgrade(&order));
        order
    }

    /// Replaces the queue.
    pub fn queue<'a>(self: &Arc<Self>, orders: impl Iterator<Item = &'a Arc<Order>>) {
        let mut state = lock(&self.state);
        state.queue =
            orders.filter(|order| !state.unclaimed(order).is_empty()).map(Arc::downgrade).collect();
        while state.queue_workers < state.allowance.threads.min(state.queue.len()) {
            let searches = Arc::clone(self);
            if !spawn(move || searches.work_through_queue()) {
                break;
            }
            state.queue_workers += 1;
        }
    }

    /// Starts at once, beside whatever is running. Returns whether there was anything to start.
    pub fn hurry(self: &Arc<Self>, order: &Order) -> bool {
        let mut state = lock(&self.state);
        let Some(job) = state.claim(order) else { return false };
        let (searches, scheduler, allowance) =
            (Arc::clone(self), state.scheduler(), state.allowance);
        let started = spawn(move || searches.run(&job, &scheduler, allowance, Priority::Urgent));
        if !started {
            state.running.pop();
        }
        started
    }

    /// Hurries the order and gives it a moment, so that a small puzzle answers on the first hover.
    pub fn glance(self: &Arc<Self>, order: &Arc<Order>) {
        lock(&self.state).glanced = Some(Arc::clone(order));
        self.cancel_unwanted();
        if self.hurry(order) {
            let state = lock(&self.state);
            drop(self.job_ended.wait_timeout_while(state, GLANCE, |state| state.is_open(order)));
        }
    }

    /// Waits until nothing more can be learnt. Dropping the order ends the search.
    pub async fn complete(self: &Arc<Self>, order: &Order) {
        let mut news = self.news();
        while self.is_open(order) {
            self.hurry(order);
            let _ = news.changed().await;
        }
    }

    /// Whether some question of the order is being pursued, or has yet to be.
    pub fn is_open(&self, order: &Order) -> bool {
        lock(&self.state).is_open(order)
    }

    /// The text has changed, so the last hover is of no more interest.
    pub fn forget_glance(&self) {
        lock(&self.state).glanced = None;
    }

    pub fn cancel_unwanted(&self) {
        let mut state = lock(&self.state);
        state.orders.retain(|order| order.strong_count() > 0);
        for job in &state.running {
            let wants = |order: Arc<Order>| {
                Arc::ptr_eq(&order.study, &job.study)
                    && order.questions.iter().any(|q| job.questions.contains(q))
            };
            if !state.orders.iter().filter_map(Weak::upgrade).any(wants) {
                job.budget.cancel.store(true, Relaxed);
            }
        }
        drop(state);
        lock(&self.library).tidy();
    }

    /// Searches under the old allowance are cancelled, so the caller should queue its orders again.
    pub fn set_allowance(&self, allowance: Allowance) {
        let mut state = lock(&self.state);
        if std::mem::replace(&mut state.allowance, allowance) != allowance {
            state.scheduler = Weak::new();
            state.running.iter().for_each(|job| job.budget.cancel.store(true, Relaxed));
        }
    }

    /// The searches that are running, and how many puzzles are waiting.
    pub fn activity(&self) -> (Vec<Activity>, usize) {
        let state = lock(&self.state);
        (state.running.iter().map(|job| job.activity.clone()).collect(), state.queue.len())
    }

    /// Grows with every answer.
    pub fn discoveries(&self) -> u64 {
        lock(&self.state).discoveries
    }

    pub fn activity_of(&self, study: &Arc<Study>) -> Option<Activity> {
        lock(&self.state).live_jobs(study).next().map(|job| job.activity.clone())
    }

    fn work_through_queue(&self) {
        loop {
            let mut state = lock(&self.state);
            let Some(order) = state.queue.pop_front() else {
                state.queue_workers -= 1;
                return self.announce();
            };
            let Some(job) = order.upgrade().and_then(|order| state.claim(&order)) else { continue };
            let (scheduler, allowance) = (state.scheduler(), state.allowance);
            let priority = if state.queue.is_empty() && state.running.len() == 1 {
                Priority::Only
            } else {
                Priority::Ordinary
            };
            drop(state);
            self.run(&job, &scheduler, allowance, priority);
        }
    }

    fn run(&self, job: &Arc<Job>, scheduler: &Scheduler, allowance: Allowance, priority: Priority) {
        self.announce();
        let mut findings = (*job.study.findings()).clone();
        let search = AssertUnwindSafe(|| {
            scheduler.answer(
                &job.study.puzzle,
                &job.questions,
                &mut findings,
                &job.budget,
                priority,
                |question, findings| {
                    if findings.limit(question) != Some(Limit::Cancelled) {
                        job.study.record(question, findings, allowance);
                        lock(&self.state).discoveries += 1;
                        self.announce();
                    }
                },
            );
        });
        if catch_unwind(search).is_err() {
            // It would only panic again, so it counts as tried.
            job.questions
                .iter()
                .for_each(|&question| job.study.record(question, &Default::default(), allowance));
        }
        lock(&self.state).running.retain(|other| !Arc::ptr_eq(other, job));
        self.job_ended.notify_all();
        self.announce();
    }
}

impl State {
    fn scheduler(&mut self) -> Arc<Scheduler> {
        self.scheduler.upgrade().unwrap_or_else(|| {
            let Allowance { time, memory, threads } = self.allowance;
            let scheduler = Arc::new(Scheduler::new(Resources::new(threads, memory), time));
            self.scheduler = Arc::downgrade(&scheduler);
            scheduler
        })
    }

    fn live_jobs(&self, study: &Arc<Study>) -> impl Iterator<Item = &Arc<Job>> {
        self.running
            .iter()
            .filter(move |job| Arc::ptr_eq(&job.study, study) && !job.budget.cancel.load(Relaxed))
    }

    fn is_open(&self, order: &Order) -> bool {
        order.questions.iter().any(|&question| order.study.lacks(question, self.allowance))
    }

    /// The order's open questions that no search has in hand.
    fn unclaimed(&self, order: &Order) -> Vec<Question> {
        let in_hand = |question: &Question| {
            self.live_jobs(&order.study).any(|job| job.questions.contains(question))
        };
        let open = order
            .questions
            .iter()
            .copied()
            .filter(|&question| order.study.lacks(question, self.allowance));
        open.filter(|question| !in_hand(question)).collect()
    }

    fn claim(&mut self, order: &Order) -> Option<Arc<Job>> {
        let questions = Some(self.unclaimed(order)).filter(|questions| !questions.is_empty())?;
        let budget = Budget::default();
        let activity =
            Activity { name: order.name.clone(), progress: Arc::clone(&budget.progress) };
        let job = Arc::new(Job { activity, study: Arc::clone(&order.study), questions, budget });
        self.running.push(Arc::clone(&job));
        Some(job)
    }
}

fn spawn(work: impl FnOnce() + Send + 'static) -> bool {
    std::thread::Builder::new()
        .name("search".to_owned())
        .stack_size(STACK_BYTES)
        .spawn(work)
        .is_ok()
}
