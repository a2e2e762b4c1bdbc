//! What a real set of blocks must show, for the booklet and the parts to agree on.

use slide_model::{
    Block, BlockId, Cell, Class, Direction, Exit, Label, Motion, Shape, is_numbered_tile,
};

use crate::openings::Opening;
use crate::partial_position::PartialPosition;
use crate::scene::Scene;

impl Scene<'_> {
    /// The one block that the target is about, if there is only one.
    pub(crate) fn main_block(&self) -> Option<BlockId> {
        let [target] = &self.targets[..] else { return None };
        match (&target.blocks[..], &target.out[..]) {
            (&[(only, _)], []) | ([], &[only]) => Some(only),
            _ => None,
        }
    }

    /// Where the main block drives out of the frame, if the target is for it to reach an end of its
    /// lane, as in Rush Hour.
    pub(crate) fn lane_exit(&self) -> Option<Opening> {
        let is_one_place =
            |it: &&PartialPosition| it.empty.is_empty() && it.out.is_empty() && it.edges.is_empty();
        let target = self.target_overlay().filter(is_one_place)?;
        let [(block, corner)] = target.blocks[..] else { return None };
        let (class, board) = (self.puzzle.class_of(block), self.puzzle.board().size());
        let first = class.lane(corner)?;
        let reaches =
            |&edge: &Direction| class.axes.allow(edge) && class.shape.touches(corner, edge, board);
        let edge = Direction::ALL.into_iter().find(reaches)?;
        let size = class.shape.size();
        let last = first + Exit::along(edge, Cell::new(size.rows, size.columns)) - 1;
        Some(Opening {
            stretch: Exit::new(edge, first, last),
            users: vec![block],
            conditions: Vec::new(),
        })
    }

    /// For each block, whether a player must know its name: it is a numbered tile, or has a rule
    /// that some other block has not.
    pub(crate) fn blocks_known_by_name(&self) -> Vec<bool> {
        let classes = self.puzzle.classes();
        let differ =
            |same: fn(&Class, &Class) -> bool| classes.iter().any(|it| !same(it, &classes[0]));
        let exits_differ = differ(|a, b| a.exits == b.exits);
        let motions_differ = differ(|a, b| a.motion == b.motion);
        let others_differ = differ(|a, b| (a.push_limit, a.falls) == (b.push_limit, b.falls));
        let is_known = |(block, start): (&Block, &Cell)| {
            let class = &classes[block.class];
            is_numbered_tile(&block.name, &class.shape) && block.label != Label::Unlabeled
                || class.passes_gates
                || class.matches
                || class.is_passive
                || others_differ && (class.push_limit > 0 || class.falls.is_some())
                || class.key.is_some()
                || class.conditions().next().is_some()
                || !class.holes.is_empty()
                || block.inner.is_some()
                || *start == Cell::HIDDEN
                || class.shape.parts().len() > 1
                || !class.closed.is_empty()
                || exits_differ && !class.exits.is_empty()
                || motions_differ && class.motion != Motion::Stepwise
        };
        self.puzzle.blocks().iter().zip(self.puzzle.start()).map(is_known).collect()
    }
}

/// The same shape for each way in which a block can be turned on the table.
pub(crate) fn unturned(shape: &Shape) -> Shape {
    let turned = |shape: &Shape| {
        let cells = shape.cells().iter().map(|cell| Cell::new(cell.column, -cell.row));
        Some(Shape::from_cells(cells).0)
    };
    let turns = std::iter::successors(Some(shape.clone()), turned).take(4);
    turns.min_by_key(|it| (it.size().rows, it.clone())).unwrap_or_else(|| shape.clone())
}
