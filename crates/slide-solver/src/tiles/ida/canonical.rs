//! Turns a puzzle to a canonical orientation, so that targets which are rotations or reflections of
//! each other share pattern databases.

use slide_model::{Cell, Direction, Size, Symmetry};

use crate::tiles::arrangement::Arrangement;
use crate::tiles::pdb::CostModel;

/// Everything that the choice of pattern databases depends on. The board is at least as tall as it
/// is wide, and cells are numbered in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CanonicalBoard {
    pub size: Size,
    pub gap_home: usize,
    pub costs: CostModel,
}

impl CanonicalBoard {
    /// The canonical board and the symmetry that leads to it, which brings the gap's home nearest
    /// to the top left.
    pub fn new(size: Size, gap_home: Cell, costs: CostModel) -> (Self, Symmetry) {
        let turned = |symmetry: Symmetry| {
            let upright = symmetry.size(size);
            (
                Self {
                    size: upright,
                    gap_home: upright.index(symmetry.cell(gap_home, size)),
                    costs,
                },
                symmetry,
            )
        };
        let best = Symmetry::all()
            .map(turned)
            .min_by_key(|(board, _)| (board.size.columns, board.gap_home));
        best.expect("there is the identity")
    }

    /// Whether swapping rows with columns leaves the target as it is.
    pub fn has_diagonal_symmetry(self) -> bool {
        self.size.rows == self.size.columns && self.transposed(self.gap_home) == self.gap_home
    }

    pub fn transposed(self, index: usize) -> usize {
        let Cell { row, column } = self.size.cell(index);
        self.size.index(Cell::new(column, row))
    }

    pub fn distance(self, from: usize, to: usize) -> u32 {
        self.size.cell(from).manhattan_distance(self.size.cell(to))
    }

    /// Each move of the gap and the cell where it ends, in the order that every search must follow.
    pub fn gap_moves(self, gap: usize) -> impl Iterator<Item = (Direction, usize)> {
        let max_length = if self.costs == CostModel::Steps { 1 } else { usize::MAX };
        Direction::ALL.into_iter().flat_map(move |direction| {
            self.size
                .ray(self.size.cell(gap), direction)
                .take(max_length)
                .map(move |cell| (direction, self.size.index(cell)))
        })
    }
}

/// An arrangement in the canonical orientation.
pub struct Problem {
    pub board: CanonicalBoard,
    /// For each cell, the home of its tile. The gap counts as a tile.
    pub tiles: Vec<u16>,
    pub gap: usize,
    /// For each cell, where it is in the puzzle's own orientation.
    original_cells: Vec<Cell>,
}

impl Problem {
    pub fn new(arrangement: &Arrangement, costs: CostModel) -> Self {
        let size = arrangement.homes.size();
        let (board, symmetry) = CanonicalBoard::new(size, arrangement.gap_home(), costs);
        let number = |cell| board.size.index(symmetry.cell(cell, size));
        let (mut tiles, mut original_cells) =
            (vec![0; size.area()], vec![Cell::default(); size.area()]);
        for (cell, &home) in arrangement.homes.iter() {
            (tiles[number(cell)], original_cells[number(cell)]) = (number(home) as u16, cell);
        }
        Self { board, tiles, gap: number(arrangement.gap), original_cells }
    }

    pub fn original_cell(&self, number: usize) -> Cell {
        self.original_cells[number]
    }

    /// For each tile, by its home, the cell that it is on.
    pub fn positions(&self) -> Vec<usize> {
        let mut positions = vec![0; self.tiles.len()];
        self.tiles.iter().enumerate().for_each(|(cell, &tile)| positions[tile as usize] = cell);
        positions
    }
}
