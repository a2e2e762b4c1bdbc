//! The symmetries that a puzzle's board and blocks share. Targets play no part.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::block::Class;
use crate::puzzle::{Position, Puzzle};
use crate::step::BlockId;
use crate::symmetry::Symmetry;

/// A symmetry that turns every position of a puzzle into another, and every move into a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PuzzleSymmetry {
    symmetry: Symmetry,
    /// For each block, the block that it is mapped to.
    blocks: Vec<BlockId>,
}

impl PuzzleSymmetry {
    /// All the symmetries of the puzzle, the identity first. They form a group.
    pub fn all(puzzle: &Puzzle) -> Vec<Self> {
        let (board, size, members) = (puzzle.board(), puzzle.board().size(), puzzle.members());
        // Classes that differ only in their labels are paired off in order.
        let mut similar_classes: HashMap<(Class, usize), Vec<BlockId>> = HashMap::new();
        for (class, members) in puzzle.classes().iter().zip(&members) {
            similar_classes.entry((class.clone(), members.len())).or_default().extend(members);
        }
        let for_puzzle = |symmetry: Symmetry| {
            let mut blocks = vec![0; puzzle.blocks().len()];
            for ((class, count), originals) in &similar_classes {
                let images = similar_classes.get(&(class.mirrored(symmetry, size), *count));
                let images = images.filter(|images| images.len() == originals.len())?;
                originals.iter().zip(images).for_each(|(&block, &image)| blocks[block] = image);
            }
            Some(Self { symmetry, blocks })
        };
        Symmetry::of(size).filter(|&it| board.is_symmetric(it)).filter_map(for_puzzle).collect()
    }

    /// The image of the position, in [canonical form](Puzzle::canonical).
    pub fn apply(&self, puzzle: &Puzzle, position: &Position) -> Position {
        let mut image = position.clone();
        for (block, &corner) in position.iter().enumerate() {
            let inner = puzzle.class_of(block).shape.size();
            image[self.blocks[block]] = self.symmetry.corner(corner, inner, puzzle.board().size());
        }
        puzzle.canonical(&image)
    }
}
