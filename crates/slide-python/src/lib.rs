//! The native part of the Python package. Internal to `slidec`: nothing here is a stable interface.
//!
//! Options and results cross as JSON, and `python/slidec` gives them their types.

use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::{io, mem, process};

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use slide_api::{Document, Error, Limits, Solver};
use slide_binding::{self as binding, Failure, Inputs, Options, SolverCache};
use slide_native::lock;
use slide_render::png::Raster;

#[global_allocator]
static ALLOCATOR: slide_cli::ExitOnFailure = slide_cli::ExitOnFailure;

/// The solver of the last search, and the id of the process that made it.
static SOLVERS: Mutex<(SolverCache, u32)> = Mutex::new((SolverCache::new(), 0));

fn solver(limits: Limits) -> Solver {
    let (cache, owner) = &mut *lock(&SOLVERS);
    // A forked child inherits the solver but not its threads, so it may neither use nor drop it.
    if mem::replace(owner, process::id()) != process::id() {
        mem::forget(mem::take(cache));
    }
    cache.get(limits, Solver::new)
}

/// The exception that `slidec._errors` has for this failure.
fn raise(failure: impl Into<Failure>) -> PyErr {
    let json = failure.into().to_json();
    Python::attach(|py| {
        let made = py.import("slidec._errors").and_then(|it| it.call_method1("from_json", (json,)));
        made.map_or_else(|error| error, PyErr::from_value)
    })
}

/// Runs the work without the GIL. Python handles signals only on the calling thread, so long work goes
/// to another, and is cancelled if a handler raises an exception.
fn search(
    py: Python,
    options: &str,
    mut work: impl FnMut(&Options, &Solver) -> Result<String, Failure> + Send,
) -> PyResult<String> {
    let options = Options::from_json(options).map_err(raise)?;
    let limits = options.limits().map_err(raise)?;
    let outcome = py.detach(|| {
        let solver = solver(limits);
        let check_signals = || Python::attach(|py| py.check_signals()).map_err(io::Error::other);
        solver.run_with_ticks_if_long(|solver| work(&options, solver), check_signals)
    });
    outcome?.map_err(raise)
}

/// The same for work that is long. `watch` is given the JSON of its progress now and then, and returns whether to stop.
fn watched_search(
    py: Python,
    options: &str,
    watch: &Py<PyAny>,
    work: impl FnOnce(&Options, &Solver, &(dyn Fn(usize) + Sync)) -> Result<String, Failure> + Send,
) -> PyResult<String> {
    let options = Options::from_json(options).map_err(raise)?;
    let limits = options.limits().map_err(raise)?;
    let (stop, done) = (Arc::<AtomicBool>::default(), AtomicUsize::new(0));
    let outcome = py.detach(|| {
        let solver = solver(limits).with_cancel(Arc::clone(&stop));
        let report = |py: Python| {
            py.check_signals()?;
            let wants_stop = watch
                .call1(py, (binding::progress(&solver, done.load(Relaxed)),))?
                .is_truthy(py)?;
            stop.fetch_or(wants_stop, Relaxed);
            PyResult::Ok(())
        };
        let tick = || Python::attach(report).map_err(io::Error::other);
        tick()?;
        solver.run_with_ticks(|| work(&options, &solver, &|count| done.store(count, Relaxed)), tick)
    });
    outcome?.map_err(raise)
}

#[pyclass(frozen)]
struct Puzzle(slide_api::Puzzle);

#[pymethods]
impl Puzzle {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn path(&self) -> &str {
        self.0.path()
    }

    fn text(&self) -> String {
        self.0.text()
    }

    fn summary(&self) -> String {
        binding::summary(&self.0)
    }

    fn call(&self, py: Python, operation: &str, options: &str) -> PyResult<String> {
        search(py, options, |options, solver| {
            binding::on_puzzle(operation, &self.0, options, solver)
        })
    }

    fn analyze(&self, py: Python, options: &str, watch: Py<PyAny>) -> PyResult<String> {
        watched_search(py, options, &watch, |options, solver, _| {
            binding::on_puzzle("analyze", &self.0, options, solver)
        })
    }

    fn play(&self, options: &str) -> PyResult<Game> {
        Options::from_json(options)
            .and_then(|it| binding::play(&self.0, &it))
            .map(Game)
            .map_err(raise)
    }
}

#[pyclass]
struct Game(slide_api::Game);

#[pymethods]
impl Game {
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    // An agent calls these at every step, so they do without JSON.

    fn make_move(&mut self, text: &str) -> PyResult<()> {
        self.0.make_move(text).map_err(raise)
    }

    fn make_step(&mut self, number: usize) -> bool {
        self.0.make_step(number)
    }

    fn is_solved(&self) -> bool {
        self.0.is_solved()
    }

    fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves()
    }

    /// Whether the count needs no search, and that count.
    fn known_moves_left(&self) -> (bool, Option<u32>) {
        let known = self.0.known_moves_left();
        (known.is_some(), known.flatten())
    }

    fn legal_steps(&self) -> Vec<u8> {
        self.0.legal_steps().into_iter().map(u8::from).collect()
    }

    fn cells(&self) -> Vec<u8> {
        self.0.cells().into_iter().flat_map(i32::to_ne_bytes).collect()
    }

    fn block_names(&self) -> Vec<&str> {
        self.0.block_names()
    }

    fn call(&mut self, py: Python, operation: &str, options: &str) -> PyResult<String> {
        search(py, options, |options, solver| {
            binding::on_game(operation, &mut self.0, options, solver)
        })
    }
}

fn wrapped(puzzles: Vec<slide_api::Puzzle>) -> Vec<Puzzle> {
    puzzles.into_iter().map(Puzzle).collect()
}

#[pyfunction]
fn parse(py: Python, text: &str) -> PyResult<Vec<Puzzle>> {
    py.detach(|| slide_api::parse(text)).map(wrapped).map_err(raise)
}

#[pyfunction]
fn load(py: Python, path: &str, contents: &[u8]) -> PyResult<Vec<Puzzle>> {
    py.detach(|| Document::new(path, contents).valid_puzzles()).map(wrapped).map_err(raise)
}

/// The puzzle that had this path, name and text.
#[pyfunction]
fn restore(path: &str, name: &str, text: &str) -> PyResult<Vec<Puzzle>> {
    let document = Document::with_default_name(path, name, text.as_bytes());
    document.valid_puzzles().map(wrapped).map_err(raise)
}

#[pyfunction]
fn import_text(py: Python, text: &str, options: &str) -> PyResult<(Vec<Puzzle>, Vec<String>)> {
    let imported =
        py.detach(|| binding::import(text, &Options::from_json(options)?)).map_err(raise)?;
    Ok((wrapped(imported.puzzles), imported.notes))
}

#[pyfunction]
fn make(
    py: Python,
    operation: &str,
    puzzles: Vec<PyRef<Puzzle>>,
    excluded: Vec<PyRef<Puzzle>>,
    options: &str,
    watch: Py<PyAny>,
) -> PyResult<String> {
    let [puzzles, excluded] =
        &[puzzles, excluded].map(|all| Vec::from_iter(all.iter().map(|it| it.0.clone())));
    watched_search(py, options, &watch, |options, solver, on_progress| {
        binding::make(operation, &Inputs { puzzles, excluded, on_progress }, options, solver)
    })
}

#[pyfunction]
fn png(py: Python, svg: &str) -> PyResult<Vec<u8>> {
    py.detach(|| slide_api::png(svg)).map_err(raise)
}

/// The width of the picture, and four bytes for each pixel.
#[pyfunction]
fn pixels<'py>(py: Python<'py>, svg: &str) -> PyResult<(u32, Bound<'py, PyBytes>)> {
    let raster = py.detach(|| Raster::of(svg)).map_err(|why| raise(Error::Unsupported(why)))?;
    let (width, bytes) = raster.pixels();
    Ok((width, PyBytes::new(py, bytes)))
}

#[pyfunction]
fn format(py: Python, text: &str) -> PyResult<String> {
    py.detach(|| slide_api::format(text)).map_err(raise)
}

#[pyfunction]
fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| slide_cli::run(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        Game, Puzzle, format, import_text, load, make, parse, pixels, png, restore, run_command,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
