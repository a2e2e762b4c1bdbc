//! A position of unlabeled blocks, whatever set they come from.

use slide_model::{
    BlockSpec, Board, Cell, Class, Grid, Label, Position, Puzzle, Shape, Size, Symmetry, Terrain,
};

/// Tilings of one board sort as their text does, when blocks are lettered in reading order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tiling {
    size: Size,
    /// For each cell, 0 if it is empty, or else the number of its block in reading order from 1.
    cells: Vec<u8>,
}

impl Tiling {
    /// Cells with equal labels are one block. There must be fewer than 256 blocks.
    pub fn new<L: PartialEq>(size: Size, label: impl FnMut(Cell) -> Option<L>) -> Self {
        let mut labels = Vec::new();
        let mut number = |label: L| {
            let known = labels.iter().position(|known| *known == label);
            1 + known.unwrap_or_else(|| {
                labels.push(label);
                labels.len() - 1
            }) as u8
        };
        Self {
            size,
            cells: size.cells().map(label).map(|label| label.map_or(0, &mut number)).collect(),
        }
    }

    pub fn of(puzzle: &Puzzle, position: &Position) -> Self {
        let occupants = puzzle.occupants(position);
        Self::new(occupants.size(), |cell| occupants[cell])
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Blocks count from 0 in reading order.
    pub fn block_on(&self, cell: Cell) -> Option<usize> {
        usize::from(self.cells[self.size.index(cell)]).checked_sub(1)
    }

    /// The shape and the corner of each block.
    pub fn blocks(&self) -> impl Iterator<Item = (Shape, Cell)> {
        (0..self.cells.iter().copied().max().unwrap_or(0).into()).map(|block| {
            Shape::from_cells(self.size.cells().filter(|&cell| self.block_on(cell) == Some(block)))
        })
    }

    /// Its image under each symmetry of the board, in the order of [`Symmetry::of`].
    pub(super) fn images(&self) -> impl Iterator<Item = Self> {
        let image = |symmetry: Symmetry| {
            Self::new(self.size, |cell| self.block_on(symmetry.cell(cell, self.size)))
        };
        Symmetry::of(self.size).map(image)
    }

    /// The sorted shapes of the blocks, in a form that is the same for every image of the tiling.
    pub(super) fn canonical_shapes(&self) -> Vec<Shape> {
        let shapes = |image: Self| {
            let mut shapes: Vec<Shape> = image.blocks().map(|(shape, _)| shape).collect();
            shapes.sort_unstable();
            shapes
        };
        self.images().map(shapes).min().unwrap_or_default()
    }

    /// The puzzle that starts from this position, with no target.
    pub fn puzzle(&self, name: impl Fn(usize) -> String) -> Puzzle {
        let spec = |(block, (shape, corner))| {
            BlockSpec::new(name(block), Class::free(shape), Label::Unlabeled, corner)
        };
        let board = Board::new(Grid::filled(self.size, Terrain::Floor));
        Puzzle::new(board, self.blocks().enumerate().map(spec).collect())
    }
}
