//! Reports the progress of a search, and stops it. There is no other thread, so the solver's clock does both.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use slide_api::Solver;
use slide_binding::{self as binding, clock};
use wasm_bindgen::prelude::wasm_bindgen;

const TICK: Duration = Duration::from_millis(100);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ report(progress: string): boolean }")]
    pub type Watcher;

    /// It is given JSON, and returns whether to stop. It must not throw.
    #[wasm_bindgen(method)]
    fn report(this: &Watcher, progress: &str) -> bool;
}

struct Watch {
    watcher: Watcher,
    solver: Solver,
    stop: Arc<AtomicBool>,
}

thread_local! {
    static WATCH: RefCell<Option<Watch>> = const { RefCell::new(None) };
    static NEXT_REPORT: Cell<Duration> = const { Cell::new(Duration::MAX) };
    static PUZZLES: Cell<usize> = const { Cell::new(0) };
}

pub fn now() -> Duration {
    let now = clock::now();
    if now >= NEXT_REPORT.get() {
        WATCH.with_borrow(|watch| {
            let Some(Watch { watcher, solver, stop }) = watch else { return };
            stop.fetch_or(watcher.report(&binding::progress(solver, PUZZLES.get())), Relaxed);
        });
        NEXT_REPORT.set(clock::now() + TICK);
    }
    now
}

/// The work is given the solver to use, and a function to tell how many puzzles are done.
pub fn watched<T>(
    watcher: Watcher,
    solver: &Solver,
    work: impl FnOnce(&Solver, &(dyn Fn(usize) + Sync)) -> T,
) -> T {
    let stop = Arc::default();
    let solver = solver.with_cancel(Arc::clone(&stop));
    let count = |puzzles| {
        PUZZLES.set(puzzles);
        now();
    };
    WATCH.set(Some(Watch { watcher, solver: solver.clone(), stop }));
    NEXT_REPORT.set(Duration::ZERO);
    count(0);
    let result = work(&solver, &count);
    NEXT_REPORT.set(Duration::MAX);
    WATCH.set(None);
    result
}
