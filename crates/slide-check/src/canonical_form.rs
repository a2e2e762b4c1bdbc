//! Finds puzzles that repeat one another up to renaming, mirroring and rotation.

use std::collections::hash_map::{self, HashMap};

use slide_model::{Cell, Goal, Metric, Placement, Puzzle, Size, Symmetry, Terrain};
use slide_syntax::{Span, truncated};
use xxhash_rust::xxh3::xxh3_64;

use crate::{Code, Diagnostic, Entry};

/// A hash of the board, the blocks with their rules and labels, the target and the metric.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CanonicalForm(u64);

impl CanonicalForm {
    pub fn of(puzzle: &Puzzle, metric: Metric) -> Self {
        let least = Symmetry::all().map(|symmetry| image(puzzle, symmetry)).min();
        Self(mix([least.unwrap_or(0), metric as u64]))
    }

    /// `None` if the entry is invalid.
    pub fn of_entry(entry: &Entry) -> Option<Self> {
        Some(Self::of(entry.puzzle.as_ref()?, entry.own_metric()))
    }
}

fn mix<const N: usize>(words: [u64; N]) -> u64 {
    xxh3_64(words.map(u64::to_le_bytes).as_flattened())
}

/// Order makes no difference to a sum, so nothing needs sorting or numbering.
fn set(hashes: impl IntoIterator<Item = u64>) -> u64 {
    mix([hashes.into_iter().fold(0, u64::wrapping_add)])
}

fn pair(first: i16, second: i16) -> u64 {
    mix([first as u64, second as u64])
}

fn cells(cells: impl IntoIterator<Item = Cell>, symmetry: Symmetry, within: Size) -> u64 {
    set(cells.into_iter().map(|cell| symmetry.cell(cell, within)).map(|it| pair(it.row, it.column)))
}

fn image(puzzle: &Puzzle, symmetry: Symmetry) -> u64 {
    let (board, size) = (puzzle.board(), puzzle.board().size());
    let [walls, gates] = [Terrain::Wall, Terrain::Gate].map(|terrain| {
        cells(size.cells().filter(|&cell| board.terrain(cell) == terrain), symmetry, size)
    });
    // A class is known by where its blocks start.
    let rules = |class: &slide_model::Class| {
        mix([symmetry.axes(class.axes) as u64, class.passes_gates.into()])
    };
    let mut classes: Vec<u64> = puzzle.classes().iter().map(rules).collect();
    for (block, &corner) in puzzle.blocks().iter().zip(puzzle.start()) {
        let covered = cells(puzzle.classes()[block.class].shape.cells_at(corner), symmetry, size);
        classes[block.class] = classes[block.class].wrapping_add(covered);
    }
    let goals = puzzle
        .target()
        .iter()
        .flat_map(|it| &it.goals)
        .map(|it| goal(puzzle, it, &classes, symmetry))
        .collect::<Vec<u64>>();
    let turned = symmetry.size(size);
    mix([
        pair(turned.rows, turned.columns),
        walls,
        gates,
        set(classes.iter().map(|&it| mix([it]))),
        set(goals),
    ])
}

fn goal(puzzle: &Puzzle, goal: &Goal, classes: &[u64], symmetry: Symmetry) -> u64 {
    let frame = goal.floating.unwrap_or(puzzle.board().size());
    let requirements = goal.requirements.iter().map(|want| {
        let shape = &puzzle.classes()[want.class].shape;
        let placement = match want.placement {
            Placement::Corner(corner) => cells(shape.cells_at(corner), symmetry, frame),
            Placement::Edge(edge) => symmetry.direction(edge) as u64,
        };
        mix([classes[want.class], placement])
    });
    // Walls that do not float, and the gaps of a target that places every block, say nothing.
    let walls = if goal.floating.is_some() { &goal.walls[..] } else { &[] };
    let empty = if goal.corners().count() < puzzle.blocks().len() { &goal.empty[..] } else { &[] };
    let [walls, empty] = [walls, empty].map(|these| cells(these.iter().copied(), symmetry, frame));
    let turned = symmetry.size(frame);
    mix([pair(turned.rows, turned.columns), set(requirements), walls, empty])
}

/// The puzzles of a collection that have been met so far, each where it first stands.
#[derive(Default)]
pub struct DuplicateDetector {
    files: Vec<String>,
    puzzles: HashMap<CanonicalForm, Original>,
}

struct Original {
    file: usize,
    name: String,
    title: Span,
}

impl DuplicateDetector {
    /// Puzzles must be met file by file. Returns a warning if this one repeats an earlier one.
    pub fn meet(
        &mut self,
        file: &str,
        entry: &Entry,
        canonical_form: CanonicalForm,
    ) -> Option<Diagnostic> {
        if self.files.last().is_none_or(|last| last != file) {
            self.files.push(file.to_owned());
        }
        let own = self.files.len() - 1;
        // One that allows this is a known copy, whichever comes first.
        if entry.allowed.contains(&Code::DuplicatePuzzle) {
            return None;
        }
        let first = match self.puzzles.entry(canonical_form) {
            hash_map::Entry::Occupied(first) => first.into_mut(),
            hash_map::Entry::Vacant(free) => {
                free.insert(Original {
                    file: own,
                    name: truncated(&entry.name).into_owned(),
                    title: entry.title,
                });
                return None;
            }
        };
        let elsewhere = if first.file == own {
            String::new()
        } else {
            format!(" of {}", self.files[first.file])
        };
        let message = format!("this puzzle repeats \"{}\"{elsewhere}", first.name);
        let warning = Diagnostic::new(
            Code::DuplicatePuzzle,
            message,
            entry.title,
            "the same, up to names, mirrors and turns",
        )
        .help("remove one, or write `allow duplicate-puzzle` in either");
        Some(if first.file == own { warning.also(first.title, "the first") } else { warning })
    }
}
