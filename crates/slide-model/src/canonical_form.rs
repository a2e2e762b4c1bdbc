//! The canonical form of a puzzle, which is the same for puzzles that differ only by renaming,
//! mirroring and rotation.

use xxhash_rust::xxh3::xxh3_64;

use crate::block::Class;
use crate::geometry::{Cell, Size};
use crate::metric::Metric;
use crate::puzzle::Puzzle;
use crate::rules::conditions::{Condition, Keys};
use crate::rules::terrain::Terrain;
use crate::step::BlockId;
use crate::symmetry::Symmetry;
use crate::target::{Goal, Placement};

/// A hash of the board, the blocks with their rules and labels, the target and the metric. It is
/// the smallest over the eight symmetries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CanonicalForm(u64);

impl CanonicalForm {
    pub fn of(puzzle: &Puzzle, metric: Metric) -> Self {
        Self::with_blocks_hashed(puzzle, metric, |block, symmetry| {
            let cells = puzzle.class_of(block).shape.cells_at(puzzle.start()[block]);
            hash_cells(cells, symmetry, puzzle.board().size())
        })
    }

    /// A form that is also the same wherever the blocks start.
    pub fn ignoring_start(puzzle: &Puzzle, metric: Metric) -> Self {
        Self::with_blocks_hashed(puzzle, metric, |block, symmetry| {
            let shape = &puzzle.class_of(block).shape;
            hash_cells(shape.cells().iter().copied(), symmetry, shape.size())
        })
    }

    fn with_blocks_hashed(
        puzzle: &Puzzle,
        metric: Metric,
        hash_block: impl Fn(BlockId, Symmetry) -> u64 + Copy,
    ) -> Self {
        let min_hash = Symmetry::all().map(|it| hash_image(puzzle, it, hash_block)).min();
        Self(hash_words([min_hash.unwrap_or(0), metric as u64]))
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

fn hash_image(
    puzzle: &Puzzle,
    symmetry: Symmetry,
    hash_block: impl Fn(BlockId, Symmetry) -> u64,
) -> u64 {
    let (board, size) = (puzzle.board(), puzzle.board().size());
    let [walls, gates] = [Terrain::Wall, Terrain::Gate].map(|terrain| {
        hash_cells(size.cells().filter(|&cell| board.terrain(cell) == terrain), symmetry, size)
    });
    let fences =
        hash_unordered(board.fences().iter().map(|fence| hash_cells(fence, symmetry, size)));
    let [holes, stops] =
        [board.holes(), board.stops()].map(|it| hash_cells(it.iter(), symmetry, size));
    // Classes and keys are identified by where their blocks start, since names and numbers must not matter.
    let mut blocks = Vec::from_iter((0..puzzle.blocks().len()).map(|id| hash_block(id, symmetry)));
    let mut keys = [0_u64; Keys::MAX];
    for (id, block) in puzzle.blocks().iter().enumerate() {
        let own = blocks[id];
        block.inner.into_iter().for_each(|inner| blocks[inner] = hash_words([own]));
        if let Some(key) = puzzle.class_of(id).key.map(usize::from) {
            keys[key] = keys[key].wrapping_add(own);
        }
    }
    let rules = puzzle.classes().iter().map(|it| hash_rules(it, &keys, symmetry, size));
    let mut classes = Vec::from_iter(rules);
    for (block, own) in puzzle.blocks().iter().zip(blocks) {
        classes[block.class] = classes[block.class].wrapping_add(own);
    }
    let goals = puzzle
        .target()
        .iter()
        .flat_map(|it| &it.goals)
        .map(|it| hash_goal(puzzle, it, &classes, symmetry))
        .collect::<Vec<u64>>();
    let (image_size, wrap) = (symmetry.size(size), board.wrap().mirrored(symmetry));
    hash_words([
        hash_pair(image_size.rows, image_size.columns),
        walls,
        gates,
        fences,
        holes,
        stops,
        hash_words([wrap.rows, wrap.columns, board.tilts()].map(u64::from)),
        hash_unordered(classes.iter().map(|&it| hash_words([it]))),
        hash_unordered(goals),
    ])
}

/// The shape is hashed with each block.
fn hash_rules(class: &Class, keys: &[u64], symmetry: Symmetry, board: Size) -> u64 {
    let Class {
        shape: _,
        axes,
        passes_gates,
        motion,
        closed,
        exits,
        holes,
        locks,
        key,
        push_limit,
        is_passive,
        falls,
        matches,
    } = class;
    let exits = exits.iter().map(|exit| {
        hash_words([
            symmetry.direction(exit.edge) as u64,
            hash_cells(exit.ends(board), symmetry, board),
            exit.when.map_or(0, |condition| hash_condition(condition, keys)),
        ])
    });
    let [closed, holes] = [closed, holes].map(|cells| hash_cells(cells.iter(), symmetry, board));
    hash_words([
        xxh3_64(axes.mirrored(symmetry).name().as_bytes()),
        u64::from(*passes_gates),
        *motion as u64,
        closed,
        holes,
        hash_unordered(locks.iter().map(|&lock| hash_condition(lock, keys))),
        u64::from(key.is_some()),
        u64::from(*push_limit),
        u64::from(*is_passive),
        falls.map_or(u64::MAX, |way| symmetry.direction(way) as u64),
        u64::from(*matches),
        hash_unordered(exits),
    ])
}

fn hash_condition(condition: Condition, keys: &[u64]) -> u64 {
    hash_words(match condition {
        Condition::AnyOut(count) => [0, count.into()],
        Condition::OddOut => [1, 0],
        Condition::EvenOut => [2, 0],
        Condition::KeysOut(these) => {
            [3, hash_unordered(these.iter().map(|key| hash_words([keys[usize::from(key)]])))]
        }
    })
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
