//! What the player is given, on a page or in an editor. The scripts beside this file are the player.

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use slide_model::{BlockId, Lesson, Puzzle, Step};

use crate::listing::Solution;
use crate::scene::Scene;
use crate::svg::units::translation;
use crate::words;

/// More moves than this would not be read, and would make up most of the page.
pub(crate) const MAX_MOVES_IN_WORDS: usize = 20_000;

/// The puzzle in the form that the player's model loads. That form may change with every release.
pub fn model(puzzle: &Puzzle) -> String {
    BASE64_STANDARD.encode(postcard::to_allocvec(puzzle).expect("every part has a known length"))
}

#[derive(Template)]
#[template(path = "listing/boards.html")]
struct Boards<'a> {
    scene: &'a Scene<'a>,
}

/// HTML for the board, whose blocks the player moves, and for the diagrams of the target and
/// the legend.
pub fn boards(scene: &Scene) -> String {
    Boards { scene }.to_string()
}

/// A solution, as the player reads it.
#[derive(Debug, Serialize)]
pub struct Plan {
    optimal: bool,
    /// The numbers of each move's steps.
    moves: Vec<Vec<usize>>,
    words: Vec<String>,
    stages: Vec<PlanStage>,
}

#[derive(Debug, Serialize)]
struct PlanStage {
    name: String,
    start: usize,
    end: usize,
    tiles: Vec<BlockId>,
    locks: Vec<BlockId>,
    lesson: Option<Lesson>,
}

impl Plan {
    /// The route must begin at the puzzle's start.
    pub fn new(puzzle: &Puzzle, solution: &Solution) -> Self {
        let Solution { route, metric, .. } = solution;
        let numbers = |steps: &[Step]| steps.iter().map(|step| step.number()).collect();
        let stages = solution.stages.iter().map(|stage| PlanStage {
            name: stage.name.clone(),
            start: stage.moves.start,
            end: stage.moves.end,
            tiles: stage.blocks.clone(),
            locks: stage.locks.clone(),
            lesson: stage.lesson.clone(),
        });
        Self {
            optimal: solution.is_optimal,
            moves: route.moves(*metric).map(numbers).collect(),
            words: words::of_route(puzzle, route, *metric).take(MAX_MOVES_IN_WORDS).collect(),
            stages: stages.collect(),
        }
    }
}
