//! The native part of the npm package. Nothing here is a stable interface.
//!
//! Options and results cross as JSON, and so does the [`Failure`] that an error throws.

use std::cell::RefCell;
use std::rc::Rc;

use slide_api::Solver;
use slide_binding::{self as binding, Failure, Options, SolverCache};
use wasm_bindgen::prelude::wasm_bindgen;

use slide_binding::clock;

thread_local! {
    static SOLVERS: RefCell<SolverCache> = const { RefCell::new(SolverCache::new()) };
}

fn thrown(failure: impl Into<Failure>) -> String {
    failure.into().to_json()
}

fn search(
    options: &str,
    work: impl FnOnce(&Options, &Solver) -> Result<String, Failure>,
) -> Result<String, String> {
    let options = Options::from_json(options).map_err(thrown)?;
    let limits = options.limits().map_err(thrown)?;
    let solver = SOLVERS
        .with_borrow_mut(|it| it.get(limits, |limits| Solver::with_clock(limits, clock::now)));
    work(&options, &solver).map_err(thrown)
}

#[wasm_bindgen]
pub struct Puzzle {
    puzzle: slide_api::Puzzle,
    /// What its import skipped, renamed or assumed.
    notes: Rc<[String]>,
}

#[wasm_bindgen]
impl Puzzle {
    pub fn name(&self) -> String {
        self.puzzle.name().to_owned()
    }

    pub fn text(&self) -> String {
        self.puzzle.text()
    }

    pub fn notes(&self) -> Vec<String> {
        self.notes.to_vec()
    }

    pub fn summary(&self) -> String {
        binding::summary(&self.puzzle)
    }

    pub fn call(&self, operation: &str, options: &str) -> Result<String, String> {
        search(options, |options, solver| {
            binding::on_puzzle(operation, &self.puzzle, options, solver)
        })
    }

    pub fn play(&self, options: &str) -> Result<Game, String> {
        Options::from_json(options)
            .and_then(|it| binding::play(&self.puzzle, &it))
            .map(Game)
            .map_err(thrown)
    }
}

#[wasm_bindgen]
pub struct Game(slide_api::Game);

#[wasm_bindgen]
impl Game {
    pub fn call(&mut self, operation: &str, options: &str) -> Result<String, String> {
        search(options, |options, solver| binding::on_game(operation, &mut self.0, options, solver))
    }
}

fn wrapped(puzzles: Vec<slide_api::Puzzle>, notes: Vec<String>) -> Vec<Puzzle> {
    let notes = Rc::<[String]>::from(notes);
    puzzles.into_iter().map(|puzzle| Puzzle { puzzle, notes: notes.clone() }).collect()
}

#[wasm_bindgen]
pub fn parse(text: &str) -> Result<Vec<Puzzle>, String> {
    slide_api::parse(text).map(|puzzles| wrapped(puzzles, Vec::new())).map_err(thrown)
}

#[wasm_bindgen(js_name = importText)]
pub fn import_text(text: &str, options: &str) -> Result<Vec<Puzzle>, String> {
    let imported = Options::from_json(options).and_then(|options| binding::import(text, &options));
    imported.map(|it| wrapped(it.puzzles, it.notes)).map_err(thrown)
}

#[wasm_bindgen]
pub fn format(text: &str) -> Result<String, String> {
    slide_api::format(text).map_err(thrown)
}
