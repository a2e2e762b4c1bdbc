//! Decides which searches run, and stops those that nobody needs any more.
//!
//! The puzzle being edited, and whatever the user asks about, start at once on threads of their
//! own. The rest wait in a queue. Threads end when there is nothing to do.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, Weak};
use std::time::Duration;

use slide_api::internal::native::{self, Priority, Scheduler};
use slide_model::Puzzle;
use slide_solver::Question;
use tokio::sync::watch;

use crate::job::{Activity, Job};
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

impl Drop for Order {
    fn drop(&mut self) {
        self.study.demand().withdraw(&self.questions);
    }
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
    table_folder: Option<PathBuf>,
    /// Dropped when idle, and its threads with it.
    scheduler: Weak<Scheduler>,
    queue: VecDeque<Weak<Order>>,
    running: Vec<Arc<Job>>,
    queue_workers: usize,
    discoveries: u64,
    /// The last hover's order, which is let go when another comes.
    glanced: Option<Arc<Order>>,
}

impl Searches {
    pub fn new(allowance: Allowance, table_folder: Option<PathBuf>) -> Arc<Self> {
        let (scheduler, queue, running) = Default::default();
        let state = State {
            allowance,
            table_folder,
            scheduler,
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
        study.demand().add(&questions);
        Arc::new(Order { name: name.to_owned(), study, questions })
    }

    /// Replaces the queue.
    pub fn queue<'a>(self: &Arc<Self>, orders: impl Iterator<Item = &'a Arc<Order>>) {
        let mut state = lock(&self.state);
        let waiting =
            orders.filter(|order| !state.unclaimed(&order.study, &order.questions).is_empty());
        state.queue = waiting.map(Arc::downgrade).collect();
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
        for job in state.live_jobs(&order.study).filter(|job| job.may_be_waiting()) {
            let is_open = |question: &Question| order.study.lacks(*question, state.allowance);
            if order.questions.iter().any(|asked| is_open(asked) && job.questions.contains(asked)) {
                job.cancel();
            }
        }
        let job = state.claim(&order.name, &order.study, &order.questions, Priority::Urgent);
        let Some(job) = job else { return false };
        let searches = Arc::clone(self);
        let started = spawn(move || searches.see_through(job));
        if !started {
            state.running.pop();
        }
        started
    }

    /// Hurries the order and gives it a moment, so that a small puzzle answers on the first hover.
    /// It follows `after`, an order for the same puzzle, whose time and memory it must not take.
    pub fn glance(self: &Arc<Self>, order: &Arc<Order>, after: Option<&Order>) {
        lock(&self.state).glanced = Some(Arc::clone(order));
        lock(&self.library).tidy();
        if self.hurry(after.filter(|after| self.is_open(after)).unwrap_or(order)) {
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

    /// The text has changed, so the last hover is of no more interest, nor are some old puzzles.
    pub fn move_on(&self) {
        lock(&self.state).glanced = None;
        lock(&self.library).tidy();
    }

    /// Searches under the old allowance start afresh. For those that had ended, queue the orders again.
    pub fn set_allowance(&self, allowance: Allowance) {
        let mut state = lock(&self.state);
        if std::mem::replace(&mut state.allowance, allowance) != allowance {
            state.scheduler = Weak::new();
            state.running.iter().for_each(|job| job.cancel());
        }
    }

    /// The searches that are running, and how many puzzles are waiting.
    pub fn activity(&self) -> (Vec<Activity>, usize) {
        let state = lock(&self.state);
        let live = state.running.iter().filter(|job| !job.is_cancelled());
        (live.map(|job| job.activity.clone()).collect(), state.queue.len())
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
            let priority = if state.queue.is_empty() && state.running.is_empty() {
                Priority::Only
            } else {
                Priority::Ordinary
            };
            let claim = |order: Arc<Order>| {
                state.claim(&order.name, &order.study, &order.questions, priority)
            };
            let Some(job) = order.upgrade().and_then(claim) else { continue };
            drop(state);
            self.see_through(job);
        }
    }

    /// Runs the job, and then whatever else is wanted of its puzzle, which may be what it left
    /// undone when it was cancelled.
    fn see_through(&self, first: Arc<Job>) {
        let mut next = Some(first);
        while let Some(job) = next {
            self.announce();
            job.run(|| {
                lock(&self.state).discoveries += 1;
                self.announce();
            });
            let mut state = lock(&self.state);
            state.running.retain(|other| !Arc::ptr_eq(other, &job));
            let wanted = job.study.demand().wanted().to_vec();
            next = state.claim(&job.activity.name, &job.study, &wanted, job.priority);
            self.job_ended.notify_all();
        }
        self.announce();
    }
}

impl State {
    fn scheduler(&mut self) -> Arc<Scheduler> {
        self.scheduler.upgrade().unwrap_or_else(|| {
            let Allowance { time, memory, threads } = self.allowance;
            let (resources, _) = native::resources(threads, memory, self.table_folder.clone());
            let scheduler = Arc::new(Scheduler::new(resources, time));
            self.scheduler = Arc::downgrade(&scheduler);
            scheduler
        })
    }

    fn live_jobs(&self, study: &Arc<Study>) -> impl Iterator<Item = &Arc<Job>> {
        self.running.iter().filter(move |job| Arc::ptr_eq(&job.study, study) && !job.is_cancelled())
    }

    fn is_open(&self, order: &Order) -> bool {
        order.questions.iter().any(|&question| order.study.lacks(question, self.allowance))
    }

    /// Those of the questions that are open, and that no search has in hand.
    fn unclaimed(&self, study: &Arc<Study>, asked: &[Question]) -> Vec<Question> {
        let mut questions = Vec::new();
        for &question in asked {
            let in_hand = questions.contains(&question)
                || self.live_jobs(study).any(|job| job.questions.contains(&question));
            if !in_hand && study.lacks(question, self.allowance) {
                questions.push(question);
            }
        }
        questions
    }

    fn claim(
        &mut self,
        name: &str,
        study: &Arc<Study>,
        asked: &[Question],
        priority: Priority,
    ) -> Option<Arc<Job>> {
        let questions = Some(self.unclaimed(study, asked)).filter(|open| !open.is_empty())?;
        let scheduler = self.scheduler();
        let budget = scheduler.resources().budget();
        let job = Arc::new(Job {
            activity: Activity { name: name.to_owned(), progress: Arc::clone(&budget.progress) },
            study: Arc::clone(study),
            questions,
            budget,
            priority,
            scheduler,
            allowance: self.allowance,
        });
        self.running.push(Arc::clone(&job));
        Some(job)
    }
}

fn spawn(work: impl FnOnce() + Send + 'static) -> bool {
    native::threads::spawn("search", work).is_ok()
}
