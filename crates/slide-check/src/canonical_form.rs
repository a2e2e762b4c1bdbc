//! The canonical form of a puzzle, which is the same for puzzles that differ only by renaming,
//! mirroring and rotation. `duplicate_detector.rs` uses it to find duplicates.

use slide_model::{Cell, Class, Goal, Metric, Placement, Puzzle, Size, Symmetry, Terrain};
use xxhash_rust::xxh3::xxh3_64;

use crate::entry::Entry;

/// A hash of the board, the blocks with their rules and labels, the target and the metric. It is
/// the smallest over the eight symmetries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CanonicalForm(u64);

impl CanonicalForm {
    pub fn of(puzzle: &Puzzle, metric: Metric) -> Self {
        let min_hash = Symmetry::all().map(|symmetry| hash_image(puzzle, symmetry)).min();
        Self(hash_words([min_hash.unwrap_or(0), metric as u64]))
    }

    /// `None` if the entry is invalid.
    pub fn of_entry(entry: &Entry) -> Option<Self> {
        Some(Self::of(entry.puzzle.as_ref()?, entry.own_metric()))
    }
}

fn hash_words<const N: usize>(words: [u64; N]) -> u64 {
    xxh3_64(words.map(u64::to_le_bytes).as_flattened())
}

/// Hashes a multiset. A sum does not depend on order, so nothing needs sorting or numbering.
fn hash_unordered(hashes: impl IntoIterator<Item = u64>) -> u64 {
    hash_words([hashes.into_iter().fold(0, u64::wrapping_add)])
}

fn hash_pair(first: i16, second: i16) -> u64 {
    hash_words([first as u64, second as u64])
}

fn hash_cells(cells: impl IntoIterator<Item = Cell>, symmetry: Symmetry, within: Size) -> u64 {
    hash_unordered(
        cells
            .into_iter()
            .map(|cell| symmetry.cell(cell, within))
            .map(|it| hash_pair(it.row, it.column)),
    )
}

fn hash_image(puzzle: &Puzzle, symmetry: Symmetry) -> u64 {
    let (board, size) = (puzzle.board(), puzzle.board().size());
    let [walls, gates] = [Terrain::Wall, Terrain::Gate].map(|terrain| {
        hash_cells(size.cells().filter(|&cell| board.terrain(cell) == terrain), symmetry, size)
    });
    let fences =
        hash_unordered(board.fences().iter().map(|fence| hash_cells(fence, symmetry, size)));
    let has_extended_rules = puzzle.has_extended_rules();
    // A class is identified by where its blocks start, since names and numbers must not matter.
    let rules = |class: &Class| {
        let extended =
            if has_extended_rules { hash_extended_rules(class, symmetry, size) } else { 0 };
        hash_words([symmetry.axes(class.axes) as u64, class.passes_gates.into(), extended])
    };
    let mut classes: Vec<u64> = puzzle.classes().iter().map(rules).collect();
    for (block, &corner) in puzzle.blocks().iter().zip(puzzle.start()) {
        let covered =
            hash_cells(puzzle.classes()[block.class].shape.cells_at(corner), symmetry, size);
        classes[block.class] = classes[block.class].wrapping_add(covered);
    }
    let goals = puzzle
        .target()
        .iter()
        .flat_map(|it| &it.goals)
        .map(|it| hash_goal(puzzle, it, &classes, symmetry))
        .collect::<Vec<u64>>();
    let image_size = symmetry.size(size);
    hash_words([
        hash_pair(image_size.rows, image_size.columns),
        walls,
        gates,
        fences,
        hash_unordered(classes.iter().map(|&it| hash_words([it]))),
        hash_unordered(goals),
    ])
}

fn hash_extended_rules(class: &Class, symmetry: Symmetry, board: Size) -> u64 {
    let exits = class.exits.iter().map(|exit| {
        hash_words([
            symmetry.direction(exit.edge) as u64,
            hash_cells(exit.ends(board), symmetry, board),
        ])
    });
    let closed = hash_cells(class.closed.iter(), symmetry, board);
    hash_words([class.motion as u64, closed, hash_unordered(exits)])
}

fn hash_goal(puzzle: &Puzzle, goal: &Goal, classes: &[u64], symmetry: Symmetry) -> u64 {
    let extent = goal.floating.unwrap_or(puzzle.board().size());
    let requirements = goal.requirements.iter().map(|requirement| {
        let shape = &puzzle.classes()[requirement.class].shape;
        let placement = match requirement.placement {
            Placement::Corner(corner) => hash_cells(shape.cells_at(corner), symmetry, extent),
            Placement::Edge(edge) => symmetry.direction(edge) as u64,
            Placement::Out => u64::MAX,
        };
        hash_words([classes[requirement.class], placement])
    });
    // A goal that does not float says nothing with its walls, nor with its gaps if it places every
    // block. In a floating goal, both limit the offsets at which it matches.
    let walls = if goal.floating.is_some() { &goal.walls[..] } else { &[] };
    let has_redundant_gaps =
        goal.floating.is_none() && goal.corners().count() == puzzle.blocks().len();
    let empty = if has_redundant_gaps { &[] } else { &goal.empty[..] };
    let [walls, empty] =
        [walls, empty].map(|these| hash_cells(these.iter().copied(), symmetry, extent));
    let image_size = symmetry.size(extent);
    hash_words([
        hash_pair(image_size.rows, image_size.columns),
        hash_unordered(requirements),
        walls,
        empty,
    ])
}
