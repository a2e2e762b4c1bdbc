//! The puzzle turned a standard way up, so that targets which are mirror images share tables.

use slide_model::{Cell, Direction, Size, Symmetry};

use crate::tiles::Arrangement;
use crate::tiles::pdb::Costs;

/// What tables depend on. The board is at least as tall as it is wide, and cells go by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Frame {
    pub size: Size,
    pub gap_home: usize,
    pub costs: Costs,
}

impl Frame {
    /// With the symmetry that leads to it, which brings the gap's home nearest to the top left.
    pub fn new(size: Size, gap_home: Cell, costs: Costs) -> (Self, Symmetry) {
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
            .min_by_key(|(frame, _)| (frame.size.columns, frame.gap_home));
        best.expect("there is the identity")
    }

    /// Whether swapping rows with columns leaves the target as it is.
    pub fn has_mirror(self) -> bool {
        self.size.rows == self.size.columns && self.transposed(self.gap_home) == self.gap_home
    }

    pub fn transposed(self, index: usize) -> usize {
        let Cell { row, column } = self.size.cell(index);
        self.size.index(Cell::new(column, row))
    }

    pub fn distance(self, from: usize, to: usize) -> u32 {
        self.size.cell(from).manhattan_distance(self.size.cell(to))
    }

    /// Where the gap can stop after one move, in the order that every search must follow.
    pub fn stops_from(self, gap: usize) -> impl Iterator<Item = (Direction, usize)> {
        let longest = if self.costs == Costs::Steps { 1 } else { usize::MAX };
        Direction::ALL.into_iter().flat_map(move |way| {
            self.size
                .ray(self.size.cell(gap), way)
                .take(longest)
                .map(move |cell| (way, self.size.index(cell)))
        })
    }
}

pub struct Problem {
    pub frame: Frame,
    /// For each cell, the home of its tile. The gap counts as a tile.
    pub tiles: Vec<u16>,
    pub gap: usize,
    originals: Vec<Cell>,
}

impl Problem {
    pub fn new(arrangement: &Arrangement, costs: Costs) -> Self {
        let size = arrangement.homes.size();
        let (frame, symmetry) = Frame::new(size, arrangement.gap_home(), costs);
        let number = |cell| frame.size.index(symmetry.cell(cell, size));
        let (mut tiles, mut originals) = (vec![0; size.area()], vec![Cell::default(); size.area()]);
        for (cell, &home) in arrangement.homes.iter() {
            (tiles[number(cell)], originals[number(cell)]) = (number(home) as u16, cell);
        }
        Self { frame, tiles, gap: number(arrangement.gap), originals }
    }

    pub fn original_cell(&self, number: usize) -> Cell {
        self.originals[number]
    }

    /// For each tile, by its home, the cell that it is on.
    pub fn positions(&self) -> Vec<usize> {
        let mut positions = vec![0; self.tiles.len()];
        self.tiles.iter().enumerate().for_each(|(cell, &tile)| positions[tile as usize] = cell);
        positions
    }
}
