//! Names blocks so that equal states are written alike.

use std::collections::{HashMap, HashSet};

use slide_model::{Label, Position, Puzzle, Shape};

use crate::board::{cells_with_names, letter_name};

/// Writes each state in one way, whichever of its interchangeable blocks stands where.
///
/// Blocks are lettered in reading order. One keeps its name where its shape would not tell its class.
pub struct Anonymizer<'a> {
    puzzle: &'a Puzzle,
    /// By class.
    keeps_names: Vec<bool>,
    letters: Vec<String>,
}

impl<'a> Anonymizer<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let label = |members: &Vec<usize>| puzzle.blocks()[members[0]].label;
        let labels: Vec<Label> = puzzle.members().iter().map(label).collect();
        // For each shape, its classes and its unlabeled classes.
        let mut classes_by_shape: HashMap<&Shape, (usize, usize)> = HashMap::new();
        for (class, &label) in puzzle.classes().iter().zip(&labels) {
            let (all, unlabeled) = classes_by_shape.entry(&class.shape).or_default();
            *all += 1;
            *unlabeled += usize::from(label == Label::Unlabeled);
        }
        let keeps_names: Vec<bool> = (puzzle.classes().iter().zip(labels))
            .map(|(class, label)| match classes_by_shape[&class.shape] {
                (1, _) => false,
                (_, unlabeled) => (label, unlabeled) != (Label::Unlabeled, 1),
            })
            .collect();
        let kept = puzzle.blocks().iter().filter(|block| keeps_names[block.class]);
        let kept: HashSet<&str> = kept.map(|block| block.name.as_str()).collect();
        let letters = (0..).map(letter_name).filter(|letter| !kept.contains(letter.as_str()));
        Self { puzzle, keeps_names, letters: letters.take(puzzle.blocks().len()).collect() }
    }

    /// The position must be in [canonical form](Puzzle::canonical).
    pub fn cells(&self, position: &Position) -> Vec<Vec<&str>> {
        let occupants = self.puzzle.occupants(position);
        let (mut names, mut letters) = (vec![None; position.len()], self.letters.iter());
        cells_with_names(self.puzzle, |cell| {
            let (id, block) = occupants[cell].map(|id| (id, &self.puzzle.blocks()[id]))?;
            if names[id].is_none() {
                names[id] =
                    if self.keeps_names[block.class] { Some(&block.name) } else { letters.next() };
            }
            names[id].map(String::as_str)
        })
    }
}
