//! "Make it harder": the single changes that add most moves, as gestures.

use std::sync::Arc;

use serde::Serialize;
use slide_check::{Document, Entry, describe};
use slide_model::{BlockId, CanonicalForm, Cell, Puzzle};
use slide_solver::Question;
use slide_solver::near::Change;
use slide_syntax::{apply_edits, counted, printable};

use crate::drawing::{self, Gesture, Ground, Spot};
use crate::query::{Query, SearchResults};
use crate::snapshot::Snapshot;

const MAX_SUGGESTIONS: usize = 4;

#[derive(Debug, Serialize)]
pub struct Suggestion {
    /// Such as "move B to row 2, column 3: 28 straight moves".
    pub title: String,
    pub gesture: Gesture,
}

pub struct Harder {
    index: usize,
    entry: Entry,
    /// It must have ended before there are any suggestions.
    pub query: Arc<Query>,
}

impl Harder {
    pub(crate) fn new(snapshot: &Snapshot, index: usize) -> Option<Self> {
        let entry = snapshot.entry_with_target(index)?;
        let (puzzle, metric) = (entry.puzzle.clone()?, entry.own_metric());
        let questions =
            vec![Question::count_or_estimate(&puzzle, metric), Question::Neighbours(metric)];
        Some(Self { index, query: Query::new(&entry.name, puzzle, questions), entry })
    }

    /// The best first. The error is a sentence that says why there are none.
    pub fn suggestions(
        &self,
        snapshot: &Snapshot,
        results: &dyn SearchResults,
    ) -> Result<Vec<Suggestion>, &'static str> {
        let (findings, metric) = (results.findings(self.query.puzzle_id), self.entry.own_metric());
        let too_large = "This puzzle is too large to try its changes in the time that there is.";
        let (puzzle, neighbours) =
            self.entry.puzzle.as_ref().zip(findings.neighbours(metric)).ok_or(too_large)?;
        let to_beat = if findings.unsolvable().is_some() {
            0
        } else {
            findings.bounds(metric).upper.ok_or(too_large)?
        };
        let suggest = |&(change, moves): &(Change, u32)| {
            let gesture = gesture(puzzle, change);
            let title = format!(
                "{}: {}",
                printable(&describe::change(puzzle, change)),
                counted(moves, metric.noun())
            );
            self.gives(snapshot, &gesture, &change.applied_to(puzzle, "")?)
                .then_some(Suggestion { title, gesture })
        };
        let harder = neighbours.found.iter().filter(|&&(_, moves)| moves > to_beat);
        match Vec::from_iter(harder.filter_map(suggest).take(MAX_SUGGESTIONS)) {
            all if !all.is_empty() => Ok(all),
            _ if neighbours.limit.is_some() => {
                Err("None of the changes that there was time to try makes it harder.")
            }
            _ if findings.unsolvable().is_some() => {
                Err("No single change makes this puzzle solvable.")
            }
            _ => Err("No single change makes this puzzle harder."),
        }
    }

    /// A count is promised only for the very puzzle that the text would then be.
    fn gives(&self, snapshot: &Snapshot, gesture: &Gesture, promised: &Puzzle) -> bool {
        let alone = Document::new(snapshot.document.text_of(self.index), "");
        let Ok(edits) = drawing::edits(&alone, 0, gesture) else { return false };
        let changed = Document::new(apply_edits(alone.text(), &edits), "").entry(0).puzzle;
        let form = |puzzle: &Puzzle| {
            CanonicalForm::of(&puzzle.without_unused_labels(), self.entry.own_metric())
        };
        changed.as_ref().map(form) == Some(form(promised))
    }
}

fn gesture(puzzle: &Puzzle, change: Change) -> Gesture {
    let on =
        |block: BlockId, corner: Cell| Spot::from(corner + puzzle.class_of(block).shape.cells()[0]);
    let at = |block: BlockId| on(block, puzzle.start()[block]);
    let paint =
        |ground, cell: Cell| Gesture::Paint { ground, cells: vec![cell.into()], user: None };
    match change {
        Change::Move { block, corner } => Gesture::Move { from: at(block), to: on(block, corner) },
        Change::Turn { block, corner } => {
            Gesture::Turn { at: at(block), corner: Some(corner.into()) }
        }
        Change::Remove(block) => Gesture::Erase { cells: vec![at(block)] },
        Change::Add { like, is_turned, corner } => {
            Gesture::Copy { at: at(like), corner: Some(corner.into()), turned: is_turned }
        }
        Change::MoveWall { from, to } => {
            Gesture::Several { gestures: vec![paint(Ground::Floor, from), paint(Ground::Wall, to)] }
        }
        Change::RemoveWall(cell) => paint(Ground::Floor, cell),
        Change::AddWall(cell) => paint(Ground::Wall, cell),
    }
}
