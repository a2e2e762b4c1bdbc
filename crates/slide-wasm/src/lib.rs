//! The native part of the npm package. Nothing here is a stable interface.
//!
//! Options and results cross as JSON, and so does the [`Failure`] that an error throws.

mod watching;

use std::cell::RefCell;

use serde_json::json;
use slide_api::{Puzzle, Solver};
use slide_binding::{self as binding, Failure, Inputs, Options, SolverCache};
use wasm_bindgen::prelude::wasm_bindgen;

use self::watching::{Watcher, watched};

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
        .with_borrow_mut(|it| it.get(limits, |limits| Solver::with_clock(limits, watching::now)));
    work(&options, &solver).map_err(thrown)
}

/// Those of one text, or those that an operation is given.
#[wasm_bindgen]
#[derive(Default)]
pub struct Puzzles(Vec<Puzzle>);

#[wasm_bindgen]
impl Puzzles {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        slide_api::parse(text).map(Self).map_err(thrown)
    }

    pub fn add(&mut self, from: &Self, index: usize) {
        self.0.push(from.0[index].clone());
    }

    pub fn summaries(&self) -> Vec<String> {
        self.0.iter().map(binding::summary).collect()
    }

    pub fn text(&self, index: usize) -> String {
        self.0[index].text()
    }

    pub fn call(&self, index: usize, operation: &str, options: &str) -> Result<String, String> {
        search(options, |options, solver| {
            binding::on_puzzle(operation, &self.0[index], options, solver)
        })
    }

    pub fn analyze(&self, index: usize, options: &str, watcher: Watcher) -> Result<String, String> {
        search(options, |options, solver| {
            watched(watcher, solver, |solver, _| {
                binding::on_puzzle("analyze", &self.0[index], options, solver)
            })
        })
    }

    pub fn make(
        &self,
        operation: &str,
        excluded: &Self,
        options: &str,
        watcher: Watcher,
    ) -> Result<String, String> {
        search(options, |options, solver| {
            watched(watcher, solver, |solver, on_progress| {
                binding::make(
                    operation,
                    &Inputs { puzzles: &self.0, excluded: &excluded.0, on_progress },
                    options,
                    solver,
                )
            })
        })
    }

    /// `saved` is what [`Game::saved`] gave, if the game has been begun before.
    pub fn play(&self, index: usize, options: &str, saved: Option<String>) -> Result<Game, String> {
        let mut game = Options::from_json(options)
            .and_then(|it| binding::play(&self.0[index], &it))
            .map_err(thrown)?;
        if let Some(saved) = saved {
            game.resume(&serde_json::from_str::<Vec<_>>(&saved).expect("this module wrote it"));
        }
        Ok(Game(game))
    }
}

#[wasm_bindgen]
pub struct Game(slide_api::Game);

#[wasm_bindgen]
impl Game {
    pub fn call(&mut self, operation: &str, options: &str) -> Result<String, String> {
        search(options, |options, solver| binding::on_game(operation, &mut self.0, options, solver))
    }

    pub fn saved(&self) -> String {
        json!(self.0.saved()).to_string()
    }
}

/// The JSON of the `.slide` text, and of the notes.
#[wasm_bindgen(js_name = importText)]
pub fn import_text(text: &str, options: &str) -> Result<String, String> {
    let imported = Options::from_json(options).and_then(|options| binding::import(text, &options));
    imported.map(|it| json!({ "text": it.text, "notes": it.notes }).to_string()).map_err(thrown)
}

#[wasm_bindgen]
pub fn format(text: &str) -> Result<String, String> {
    slide_api::format(text).map_err(thrown)
}

#[wasm_bindgen]
pub fn png(svg: &str) -> Result<Vec<u8>, String> {
    slide_api::png(svg).map_err(thrown)
}
