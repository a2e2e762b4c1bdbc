//! Plans on another thread, so that a front end keeps responding to its user.
#![allow(missing_docs, reason = "this is exported only through `internal`")]

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::thread::JoinHandle;

use slide_native::threads;

use super::state::{GameState, Outlook, PlanRequest};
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
    pub fn update(&mut self, game: &mut GameState) -> bool {
        if game.needs_plan() {
            let earlier = self.stop();
            self.search = game.request_plan().map(|request| self.start(request, earlier));
            return true;
        }
        match self.search.as_ref().map(|search| search.results.try_recv()) {
            Some(Ok(outlook)) => {
                game.set_outlook(outlook);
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

    fn start(&self, request: PlanRequest, earlier: Option<JoinHandle<()>>) -> Search {
        let (cancel, (sender, results)) = (Arc::default(), channel());
        let solver = self.solver.with_cancel(Arc::clone(&cancel));
        let search = move || {
            // The earlier search must have freed its memory before this one needs it.
            let _ = earlier.map(JoinHandle::join);
            let mut outlook = request.find_route(&solver);
            let _ = sender.send(outlook.clone());
            if request.add_count(&solver, &mut outlook.findings) {
                let _ = sender.send(outlook);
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
