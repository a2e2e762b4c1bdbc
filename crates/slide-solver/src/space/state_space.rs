//! The description of the graph that a search explores.

use slide_model::{Metric, Puzzle};

use super::layout::Layout;
use super::place::Group;
use super::symmetry::PlaceSymmetry;
use crate::proofs::OfPuzzle;

#[derive(Clone, Copy)]
pub struct StateSpace<'a> {
    pub layout: &'a Layout<'a>,
    pub metric: Metric,
    /// States that these map onto each other count as one. The identity is not listed.
    pub symmetries: &'a [PlaceSymmetry],
}

impl OfPuzzle for StateSpace<'_> {
    fn puzzle(&self) -> &Puzzle {
        self.layout.puzzle
    }
}

impl StateSpace<'_> {
    /// An upper bound on the number of moves from any state, where one block moves at a time.
    pub fn max_children(self) -> usize {
        let layout = self.layout;
        let size = layout.puzzle.board().size();
        let straight_moves = (size.rows + size.columns) as usize;
        let moves_per_block = |group: &Group| match self.metric {
            Metric::Unit | Metric::Pushes => 4,
            Metric::Straight | Metric::Multi => straight_moves,
            Metric::Finger => {
                layout.gap_count + layout.puzzle.classes()[group.class].shape.cells().len()
            }
        };
        let moves_per_group =
            |group: &Group| group.slots.len() * moves_per_block(group).min(group.places.len());
        // A block that leaves another behind has a move for each place at which it can leave.
        let factor = if layout.puzzle.properties().adds_no_blocks { 1 } else { 2 };
        if layout.puzzle.is_tile_puzzle() {
            straight_moves
        } else {
            factor * layout.groups.iter().map(moves_per_group).sum::<usize>()
        }
    }
}
