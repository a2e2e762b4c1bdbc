//! What a preview shows of a puzzle, and the way on from wherever its user has moved the blocks.

use serde::Deserialize;
use serde_json::{Value, json};
use slide_check::{ChosenRoute, Count, Entry, describe, write};
use slide_model::{Method, Puzzle, Route};
use slide_render::{Scene, Solution, level, player, svg};
use slide_solver::{Findings, Question, check_method, default_method};
use slide_syntax::{Edit, printable};
use tower_lsp::lsp_types::VersionedTextDocumentIdentifier;

use crate::snapshot::Snapshot;

/// The puzzle at the cursor, or the first. `None` if the file has none.
pub fn board(snapshot: &Snapshot, offset: u32) -> Option<Value> {
    let index = snapshot.document.puzzle_at(offset).or(snapshot.puzzles().next())?;
    let entry = snapshot.document.entry(index);
    let mut shown = json!({ "version": snapshot.edition.version, "puzzle": index, "title": printable(&entry.name) });
    let Some(puzzle) = &entry.puzzle else {
        shown["problem"] =
            json!(printable(slide_check::first_error(&entry, snapshot.file_diagnostics())));
        return Some(shown);
    };
    let level = match level::level(puzzle) {
        Ok(level) => level,
        Err(why) => {
            shown["problem"] = json!(why);
            return Some(shown);
        }
    };
    let mut methods = Method::ALL.to_vec();
    methods.retain(|&method| entry.has_target() && check_method(method, puzzle).is_ok());
    methods.sort_by_key(|&method| method != default_method(puzzle));
    shown["board"] = json!({
        "level": level,
        "metric": entry.own_metric().name(),
        "methods": Value::from_iter(methods.into_iter().map(Method::name)),
        "html": player::boards(&Scene::new(puzzle)),
        "style": svg::board_style(),
    });
    Some(shown)
}

/// A puzzle of one version of a file, and steps from its start.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Play {
    pub text_document: VersionedTextDocumentIdentifier,
    pub puzzle: usize,
    steps: Vec<usize>,
    method: Option<String>,
}

/// A [`Play`] that has been replayed.
pub struct Standing {
    pub entry: Entry,
    played: Route,
    /// The puzzle, begun from where the steps end.
    pub onward: Puzzle,
    method: Method,
}

impl Standing {
    /// `None` unless the puzzle has a target, the steps are legal and the method suits it.
    pub fn of(snapshot: &Snapshot, play: &Play) -> Option<Self> {
        let entry = snapshot
            .puzzles()
            .contains(&play.puzzle)
            .then(|| snapshot.document.entry(play.puzzle))?;
        let puzzle = entry.puzzle.as_ref().filter(|_| entry.has_target())?;
        let steps = play.steps.iter().map(|&number| player::step_of(puzzle, number));
        let played = Route::new(steps.collect::<Option<_>>()?);
        let onward = puzzle.starting_from(played.play(puzzle).ok()?.position().clone());
        let method =
            play.method.as_deref().map_or(Some(default_method(puzzle)), Method::from_name)?;
        check_method(method, puzzle).is_ok().then_some(Self { entry, played, onward, method })
    }

    pub fn route_question(&self) -> Question {
        Question::Route(self.entry.own_metric(), self.method)
    }

    pub fn count_question(&self) -> Question {
        Question::count_or_estimate(&self.onward, self.entry.own_metric())
    }

    pub fn plan(&self, findings: &Findings) -> Value {
        let metric = self.entry.own_metric();
        let plan = ChosenRoute::found(findings, metric, self.method).map(|choice| {
            let (route, stage_names) =
                (choice.route.clone(), describe::stages(&self.onward, choice.route));
            let solution = Solution {
                route,
                metric,
                is_optimal: choice.is_optimal,
                notation: Vec::new(),
                stage_names,
            };
            player::plan(&self.onward, &solution)
        });
        json!(plan)
    }

    /// A sentence.
    pub fn fewest_left(&self, findings: &Findings) -> String {
        match findings.unsolvable() {
            Some(_) => "The target cannot be reached.".to_owned(),
            None => {
                format!("Fewest left: {}.", Count::from(findings.bounds(self.entry.own_metric())))
            }
        }
    }

    /// Adds the steps as a solution, which is `by hand` unless it is known to be a shortest.
    pub fn insertion(&self, snapshot: &Snapshot, from_start: &Findings) -> Option<Edit> {
        let (puzzle, metric) = (self.entry.puzzle.as_ref()?, self.entry.own_metric());
        let optimum = from_start.count(metric).and_then(slide_solver::Answer::optimum);
        let is_optimal =
            optimum == Some(self.played.length(metric)) && self.played.replay(puzzle).is_ok();
        let statement =
            write::solution(puzzle, &self.played, metric, is_optimal.then_some(Method::Optimal));
        Some(write::insertion_after(snapshot.text(), self.entry.span, &statement))
    }
}
