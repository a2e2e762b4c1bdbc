//! An arrangement in the making, whose blocks can be lifted and put down.

use std::cmp::Reverse;

use slide_model::{Axes, BlockSpec, Cell, Class, Game, Grid, Position, Puzzle, Terrain};

use crate::rng::Rng;

/// Blocks on the board of a puzzle, while they are being rearranged.
pub struct Draft<'a> {
    puzzle: &'a Puzzle,
    pub blocks: Vec<DraftBlock>,
    is_taken: Grid<bool>,
}

pub struct DraftBlock {
    pub spec: BlockSpec,
    /// The target names it, so it stays, and keeps its lane.
    pub is_named: bool,
}

impl DraftBlock {
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.spec.class.shape.cells_at(self.spec.corner)
    }
}

impl<'a> Draft<'a> {
    /// It has as many of the puzzle's blocks as the position has corners.
    pub fn of(puzzle: &'a Puzzle, position: &Position) -> Self {
        let is_taken = Grid::filled(puzzle.board().size(), false);
        let mut draft = Self { puzzle, blocks: Vec::new(), is_taken };
        let mut wanted = puzzle.named_counts();
        let is_lone_pusher =
            |block| puzzle.class_of(block).push_limit > 0 && puzzle.only_choice() == Some(block);
        for (spec, (id, block)) in
            puzzle.specs_at(position).into_iter().zip(puzzle.blocks().iter().enumerate())
        {
            // A second pusher among passive blocks would make it another game.
            let is_named = is_lone_pusher(id)
                || wanted[block.class] > 0
                || puzzle.layers_of(id).skip(1).any(|it| wanted[puzzle.blocks()[it].class] > 0);
            // Of interchangeable blocks, the target needs only some. In lanes, it may matter which.
            wanted[block.class] -=
                usize::from(wanted[block.class] > 0 && spec.class.axes == Axes::Free);
            draft.put(DraftBlock { spec, is_named });
        }
        draft
    }

    pub fn layer_count(&self) -> usize {
        self.blocks.iter().map(|block| block.spec.layers().count()).sum()
    }

    /// The blocks fall into place. `None` if any would leave as they do.
    pub fn finish(self) -> Option<Puzzle> {
        let puzzle =
            self.puzzle.with_blocks(self.blocks.into_iter().map(|block| block.spec).collect())?;
        if !puzzle.settles() {
            return Some(puzzle);
        }
        let mut game = Game::new(&puzzle);
        game.redo(&game.settling().ok()?);
        puzzle
            .can_start_at(game.position())
            .then(|| puzzle.with_blocks(puzzle.specs_at(game.position())))?
    }

    pub fn is_free(&self, class: &Class, corner: Cell) -> bool {
        class.shape.cells_at(corner).all(|cell| !self.is_taken[cell])
    }

    /// Where the block could start if it were alone.
    pub fn corners_for(&self, block: &DraftBlock) -> impl Iterator<Item = Cell> {
        let (board, class) = (self.puzzle.board(), &block.spec.class);
        board.size().corners_for(class.shape.size()).filter(move |&corner| {
            (!block.is_named || class.lane(corner) == class.lane(block.spec.corner))
                && class.shape.cells_at(corner).all(|cell| board.terrain(cell) == Terrain::Floor)
                && board.fits(class, corner)
        })
    }

    pub fn put(&mut self, block: DraftBlock) {
        block.cells().for_each(|cell| self.is_taken[cell] = true);
        self.blocks.push(block);
    }

    pub fn put_anywhere(&mut self, mut block: DraftBlock, rng: &mut Rng) -> Option<()> {
        let free = self.corners_for(&block).filter(|&it| self.is_free(&block.spec.class, it));
        block.spec.corner = *rng.pick(&Vec::from_iter(free))?;
        self.put(block);
        Some(())
    }

    pub fn put_all_anywhere(&mut self, mut blocks: Vec<DraftBlock>, rng: &mut Rng) -> Option<()> {
        // The largest blocks are the hardest to find room for.
        rng.shuffle(&mut blocks);
        blocks.sort_by_key(|block| Reverse(block.spec.class.shape.cells().len()));
        blocks.into_iter().try_for_each(|block| self.put_anywhere(block, rng))
    }

    /// Takes one of the blocks that pass the test off the board.
    pub fn lift(
        &mut self,
        test: impl Fn(&DraftBlock) -> bool,
        rng: &mut Rng,
    ) -> Option<DraftBlock> {
        let candidates =
            Vec::from_iter((0..self.blocks.len()).filter(|&it| test(&self.blocks[it])));
        let block = self.blocks.swap_remove(*rng.pick(&candidates)?);
        block.cells().for_each(|cell| self.is_taken[cell] = false);
        Some(block)
    }
}
