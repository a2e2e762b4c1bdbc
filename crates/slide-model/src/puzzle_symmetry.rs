//! The symmetries that a puzzle's board and blocks share. Targets play no part.

use std::collections::HashMap;

use crate::{BlockId, Class, Position, Puzzle, Symmetry};

/// A symmetry that turns every position of a puzzle into another, and every move into a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PuzzleSymmetry {
    symmetry: Symmetry,
    /// The block that plays the part of each block's image.
    blocks: Vec<BlockId>,
}

impl PuzzleSymmetry {
    /// All of them, the identity first. They form a group.
    pub fn all(puzzle: &Puzzle) -> Vec<Self> {
        let (board, size, members) = (puzzle.board(), puzzle.board().size(), puzzle.members());
        // Classes that differ only in their labels are paired off in order.
        let mut lookalikes: HashMap<(Class, usize), Vec<BlockId>> = HashMap::new();
        for (class, members) in puzzle.classes().iter().zip(&members) {
            lookalikes.entry((class.clone(), members.len())).or_default().extend(members);
        }
        let keeps_terrain = |symmetry: &Symmetry| {
            size.cells().all(|cell| board.terrain(cell) == board.terrain(symmetry.cell(cell, size)))
        };
        let reflection = |symmetry: Symmetry| {
            let mut blocks = vec![0; puzzle.blocks().len()];
            for ((class, count), these) in &lookalikes {
                let images = lookalikes.get(&(symmetry.class(class), *count));
                let images = images.filter(|images| images.len() == these.len())?;
                these.iter().zip(images).for_each(|(&block, &image)| blocks[block] = image);
            }
            Some(Self { symmetry, blocks })
        };
        Symmetry::of(size).filter(keeps_terrain).filter_map(reflection).collect()
    }

    /// The image, [tidied](Puzzle::tidied).
    pub fn apply(&self, puzzle: &Puzzle, position: &Position) -> Position {
        let mut image = position.clone();
        for (block, &corner) in position.iter().enumerate() {
            let inner = puzzle.class_of(block).shape.size();
            image[self.blocks[block]] = self.symmetry.corner(corner, inner, puzzle.board().size());
        }
        puzzle.canonical(&image)
    }
}
