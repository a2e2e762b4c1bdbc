//! Searches for the way on, behind the screen.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use slide_model::{Method, Metric, Puzzle};
use slide_solver::{Budget, Findings, Question, Resources};

pub struct Planner {
    resources: Resources,
    time: Option<Duration>,
    search: Option<Search>,
}

struct Search {
    budget: Budget,
    news: Receiver<Findings>,
    thread: Option<JoinHandle<()>>,
}

impl Planner {
    pub fn new(resources: Resources, time: Option<Duration>) -> Self {
        Self { resources, time, search: None }
    }

    /// Gives up any earlier search. The route comes first, and then the fewest moves.
    pub fn begin(&mut self, puzzle: Puzzle, metric: Metric, method: Method) {
        let earlier = self.stop();
        let (sender, news) = channel();
        let (resources, time, budget) =
            (self.resources.clone(), self.time, self.resources.budget());
        let own = budget.clone();
        let search = move || {
            // Its memory must be free before this one counts on it.
            let _ = earlier.map(JoinHandle::join);
            let mut findings = Findings::default();
            for question in
                [Question::Route(metric, method), Question::count_or_estimate(&puzzle, metric)]
            {
                if findings.count(metric).is_none() {
                    slide_solver::search(
                        &puzzle,
                        question,
                        &mut findings,
                        &resources,
                        &own.with_time(time),
                    );
                    let _ = sender.send(findings.clone());
                }
            }
        };
        let thread = slide_native::threads::spawn("search", search).ok();
        self.search = Some(Search { budget, news, thread });
    }

    pub fn stop(&mut self) -> Option<JoinHandle<()>> {
        let search = self.search.take()?;
        search.budget.cancel.store(true, Relaxed);
        search.thread
    }

    pub fn news(&mut self) -> Option<Findings> {
        let news = self.search.as_ref()?.news.try_recv();
        // A search that panicked has left the terminal in no state to go on.
        if let Err(TryRecvError::Disconnected) = news
            && let Some(Err(panic)) = self.stop().map(JoinHandle::join)
        {
            std::panic::resume_unwind(panic);
        }
        news.ok()
    }
}
