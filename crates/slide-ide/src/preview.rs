//! What a preview pane needs to draw a puzzle.

use std::collections::HashMap;

use serde::Serialize;
use slide_check::{Entry, first_error};
use slide_model::Method;
use slide_render::{Scene, level, player, svg};
use slide_solver::{check_method, default_method};
use slide_syntax::printable;

use crate::drawing::Sketch;
use crate::snapshot::Snapshot;

#[derive(Debug)]
pub struct Preview {
    pub puzzle: usize,
    pub title: String,
    /// The error says why the puzzle cannot be shown.
    pub board: Result<DrawnBoard, String>,
}

/// The player reads these fields as JSON.
#[derive(Debug, Serialize)]
pub struct DrawnBoard {
    /// For a client that has a player of its own. Ours loads the model.
    pub level: level::LevelLayout,
    pub model: String,
    pub metric: &'static str,
    /// The methods that suit the puzzle, with the default first.
    pub methods: Vec<&'static str>,
    /// Sentences that give the target, and say how moves are counted.
    pub task: String,
    pub sketch: Sketch,
    pub html: String,
    pub style: String,
}

/// The puzzle at the cursor, or else the first. `None` if the file has none.
pub fn preview(snapshot: &Snapshot, offset: u32) -> Option<Preview> {
    let puzzle = snapshot.document.puzzle_at(offset).or(snapshot.puzzles().next())?;
    let entry = snapshot.document.entry(puzzle);
    let title = printable(&entry.name).into_owned();
    Some(Preview { puzzle, title, board: board(snapshot, &entry) })
}

pub fn titles(snapshot: &Snapshot) -> Vec<(u32, String)> {
    let document = &snapshot.document;
    snapshot
        .puzzles()
        .map(|it| (document.statements(it)[0].span.end, printable(document.name(it)).into_owned()))
        .collect()
}

pub fn board_colours(snapshot: &Snapshot, index: usize) -> HashMap<String, (u32, bool)> {
    let Some(puzzle) = snapshot.document.entry(index).puzzle else { return HashMap::new() };
    let paints = Scene::new(&puzzle).colours.into_iter().map(|it| (it.rgb(), it.is_dark()));
    puzzle.blocks().iter().map(|block| block.name.clone()).zip(paints).collect()
}

fn board(snapshot: &Snapshot, entry: &Entry) -> Result<DrawnBoard, String> {
    let Some(puzzle) = &entry.puzzle else {
        return Err(printable(first_error(entry, snapshot.file_diagnostics())).into_owned());
    };
    let level = level::level(puzzle)?;
    let mut methods = Method::USUAL.to_vec();
    methods.retain(|&method| entry.has_target() && check_method(method, puzzle).is_ok());
    methods.sort_by_key(|&method| method != default_method(puzzle));
    let scene = Scene::new(puzzle);
    Ok(DrawnBoard {
        task: scene.task(entry.own_metric()),
        sketch: Sketch::of(puzzle),
        level,
        model: player::model(puzzle),
        metric: entry.own_metric().name(),
        methods: methods.into_iter().map(Method::name).collect(),
        html: player::boards(&scene),
        style: svg::board_style(),
    })
}
