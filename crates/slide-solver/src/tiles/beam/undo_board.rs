//! A board that records the path of its gap, so that steps can be undone.

use slide_model::{Cell, Direction, Grid, Size};

use crate::limit::Limit;
use crate::memory::{MemoryPool, Reservation};
use crate::tiles::arrangement::Arrangement;
use crate::tracked_vec::TrackedVec;

/// The index of a cell on the board with a border round it. A tile is identified by the index of
/// its home.
pub type CellIndex = u16;

/// The memory for each cell: in the arrays here, and in those that scores keep for each tile.
const BYTES_PER_CELL: usize = 24;

pub struct UndoBoard<'a> {
    /// The tile on each cell. The entry for the gap's cell means nothing.
    tiles: Vec<CellIndex>,
    cells: Vec<Cell>,
    /// Whether the gap may enter: not on the border, nor where a tile is locked.
    open: Vec<bool>,
    stride: i16,
    /// Every cell that the gap has been on, from the start.
    path: TrackedVec<'a, CellIndex>,
    _memory: Reservation<'a>,
}

impl<'a> UndoBoard<'a> {
    pub fn new(arrangement: &Arrangement, memory: &'a MemoryPool) -> Result<Self, Limit> {
        let size = arrangement.homes.size();
        let bordered = Size::new(size.rows + 2, size.columns + 2);
        let reservation = memory.reserve(bordered.area() * BYTES_PER_CELL)?;
        let cells = Grid::from_fn(bordered, |cell| cell - Cell::new(1, 1)).values().to_vec();
        let mut board = Self {
            tiles: vec![0; cells.len()],
            open: cells.iter().map(|&cell| size.contains(cell)).collect(),
            cells,
            stride: bordered.columns,
            path: TrackedVec::new(memory),
            _memory: reservation,
        };
        for (cell, &home) in arrangement.homes.iter() {
            let index = board.index_of(cell);
            board.tiles[usize::from(index)] = board.index_of(home);
        }
        board.path.push(board.index_of(arrangement.gap))?;
        Ok(board)
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    pub fn index_of(&self, cell: Cell) -> CellIndex {
        ((cell.row + 1) * self.stride + cell.column + 1) as CellIndex
    }

    #[inline(always)]
    pub fn cell(&self, index: CellIndex) -> Cell {
        self.cells[usize::from(index)]
    }

    /// What a step in each [`Direction`] adds to an index.
    #[inline(always)]
    pub fn offsets(&self) -> [i16; 4] {
        Direction::ALL
            .map(Direction::offset)
            .map(|direction| direction.row * self.stride + direction.column)
    }

    #[inline(always)]
    pub fn distance(&self, from: CellIndex, to: CellIndex) -> u32 {
        self.cell(from).manhattan_distance(self.cell(to))
    }

    #[inline(always)]
    pub fn tile_on(&self, index: CellIndex) -> CellIndex {
        self.tiles[usize::from(index)]
    }

    pub fn find(&self, tile: CellIndex) -> CellIndex {
        let gap = self.gap();
        let mut holders = (0..).zip(&self.tiles).filter(|&(_, &held)| held == tile);
        holders.find(|&(index, _)| index != gap).expect("every tile is on the board").0
    }

    /// Each unlocked tile, and the cell that it is on.
    pub fn unlocked_tiles(&self) -> impl Iterator<Item = (CellIndex, CellIndex)> {
        let gap = self.gap();
        let indices =
            (0..self.cell_count() as CellIndex).filter(move |&at| at != gap && self.is_open(at));
        indices.map(|index| (self.tile_on(index), index))
    }

    #[inline(always)]
    pub fn is_open(&self, index: CellIndex) -> bool {
        self.open[usize::from(index)]
    }

    pub fn lock(&mut self, index: CellIndex) {
        self.open[usize::from(index)] = false;
    }

    #[inline(always)]
    pub fn gap(&self) -> CellIndex {
        self.path[self.path.len() - 1]
    }

    #[inline(always)]
    pub fn path(&self) -> &[CellIndex] {
        &self.path
    }

    #[inline(always)]
    pub fn step(&mut self, to: CellIndex) -> Result<(), Limit> {
        let gap = self.gap();
        self.tiles[usize::from(gap)] = self.tile_on(to);
        self.path.push(to)
    }

    #[inline(always)]
    pub fn follow(&mut self, indices: &[CellIndex]) -> Result<(), Limit> {
        indices.iter().try_for_each(|&index| self.step(index))
    }

    /// Takes steps back until the path is this long.
    #[inline(always)]
    pub fn rewind(&mut self, length: usize) {
        for step in self.path[length - 1..].windows(2).rev() {
            self.tiles[usize::from(step[1])] = self.tiles[usize::from(step[0])];
        }
        self.path.truncate(length);
    }
}
