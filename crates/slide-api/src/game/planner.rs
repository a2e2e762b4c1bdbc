//! Plans on another thread, so that a front end keeps responding to its user.
#![allow(missing_docs, reason = "this is exported only through `internal`")]

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::thread::JoinHandle;

use slide_native::threads;

use super::Game;
use super::onward_search::OnwardSearch;
use super::plan::Outlook;
use crate::solver::Solver;

pub struct BackgroundPlanner {
    solver: Solver,
    search: Option<Search>,
}

struct Search {
    cancel: Arc<AtomicBool>,
    results: Receiver<Outlook>,
    thread: Option<JoinHandle<()>>,
}

impl BackgroundPlanner {
    pub fn new(solver: Solver) -> Self {
        Self { solver, search: None }
    }

    /// Starts a search if the game needs a new plan, and hands the game what the search has found
    /// since the last call. Returns whether it did either.
    pub fn update(&mut self, game: &mut Game) -> bool {
        if game.plan().is_none() && !game.is_where_planned() {
            let (earlier, searches) = (self.stop(), game.begin_plan().zip(game.count_search()));
            self.search = searches.map(|(route, count)| self.start(route, count, earlier));
            return true;
        }
        match self.search.as_ref().map(|search| search.results.try_recv()) {
            Some(Ok(outlook)) => {
                game.outlook = Some(outlook);
                return true;
            }
            // A panic in the search must not look like a search that found nothing.
            Some(Err(TryRecvError::Disconnected)) => {
                if let Some(Err(panic)) = self.stop().map(JoinHandle::join) {
                    std::panic::resume_unwind(panic);
                }
            }
            Some(Err(TryRecvError::Empty)) | None => {}
        }
        false
    }

    fn start(
        &self,
        mut route: OnwardSearch,
        mut count: OnwardSearch,
        earlier: Option<JoinHandle<()>>,
    ) -> Search {
        let (cancel, (sender, results)) = (Arc::default(), channel());
        let solver = self.solver.with_cancel(Arc::clone(&cancel));
        let search = move || {
            // The earlier search must have freed its memory before this one needs it.
            let _ = earlier.map(JoinHandle::join);
            // The route comes before the count, since a player can follow it meanwhile.
            route.finish(&solver);
            let outlook = Outlook::new(route);
            let _ = sender.send(outlook.clone());
            if !outlook.is_optimal() {
                count.count_here(&solver, outlook.search.findings().cloned().unwrap_or_default());
                count.finish(&solver);
                let _ = sender.send(outlook.with_count(count));
            }
        };
        Search { cancel, results, thread: threads::spawn("search", search).ok() }
    }

    fn stop(&mut self) -> Option<JoinHandle<()>> {
        let search = self.search.take()?;
        search.cancel.store(true, Relaxed);
        search.thread
    }
}
