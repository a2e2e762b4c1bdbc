//! One example of a position that meets a goal, for drawing the target.

use crate::geometry::{Cell, Direction, Grid};
use crate::puzzle::Puzzle;
use crate::step::BlockId;
use crate::target::{Goal, Placement};

/// The block that meets one requirement in the example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExampleBlock {
    pub block: BlockId,
    pub placement: Placement,
    /// `None` if it must be out, or if no room was found for it along its edge.
    pub corner: Option<Cell>,
}

impl Goal {
    /// Assigns a different block to each requirement.
    pub fn assign_blocks(&self, puzzle: &Puzzle) -> Vec<(BlockId, Placement)> {
        self.assign_blocks_preferring(puzzle, |_| false)
    }

    /// The same, taking the preferred blocks of each class first.
    pub fn assign_blocks_preferring(
        &self,
        puzzle: &Puzzle,
        is_preferred: impl Fn(BlockId) -> bool,
    ) -> Vec<(BlockId, Placement)> {
        let mut members = puzzle.members();
        members
            .iter_mut()
            .for_each(|class| class.sort_by_cached_key(|&block| !is_preferred(block)));
        let mut unused: Vec<_> = members.into_iter().map(Vec::into_iter).collect();
        self.requirements
            .iter()
            .filter_map(|requirement| {
                Some((unused[requirement.class].next()?, requirement.placement))
            })
            .collect()
    }

    /// Places the assigned blocks so that none lies on a wall, on another block, or on a cell that
    /// must be empty.
    pub fn example(&self, puzzle: &Puzzle) -> Vec<ExampleBlock> {
        let mut taken = Grid::filled(puzzle.board().size(), false);
        let pinned =
            self.corners().flat_map(|(class, at)| puzzle.classes()[class].shape.cells_at(at));
        pinned.chain(self.empty.iter().copied()).for_each(|cell| taken[cell] = true);

        let place = |(block, placement)| {
            let corner = match placement {
                Placement::Corner(corner) => Some(corner),
                Placement::Edge(edge) => place_at_edge(puzzle, block, edge, &mut taken),
                Placement::Out => None,
            };
            ExampleBlock { block, placement, corner }
        };
        self.assign_blocks(puzzle).into_iter().map(place).collect()
    }
}

/// The free place along the edge that is nearest to the block's start.
fn place_at_edge(
    puzzle: &Puzzle,
    block: BlockId,
    edge: Direction,
    taken: &mut Grid<bool>,
) -> Option<Cell> {
    let (board, class, start) = (puzzle.board(), puzzle.class_of(block), puzzle.start()[block]);
    let is_in_lane = |&corner: &Cell| class.lane(corner) == class.lane(start);
    let corner = (board.size().corners_for(class.shape.size()))
        .filter(|&corner| class.shape.touches(corner, edge, board.size()))
        .filter(is_in_lane)
        .filter(|&corner| board.fits(class, corner))
        .filter(|&corner| class.shape.cells_at(corner).all(|cell| !taken[cell]))
        .min_by_key(|corner| corner.manhattan_distance(start))?;
    class.shape.cells_at(corner).for_each(|cell| taken[cell] = true);
    Some(corner)
}
