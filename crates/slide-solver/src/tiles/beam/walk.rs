//! One board, on which the gap walks forwards and takes its steps back.

use slide_model::{Cell, Direction, Grid, Size};

use crate::Limit;
use crate::memory::{MemoryPool, Reservation, TrackedVec};
use crate::tiles::Arrangement;

/// A cell's number on the board with a border round it. A tile goes by the number of its home.
pub type Square = u16;

/// For the tables here, and those that scores keep for each tile.
const SQUARE_BYTES: usize = 24;

pub struct Walk<'a> {
    /// The tile on each square. What the gap's square holds means nothing.
    tiles: Vec<Square>,
    cells: Vec<Cell>,
    /// Whether the gap may enter: not on the border, nor where a tile is locked.
    open: Vec<bool>,
    stride: i16,
    /// Every square that the gap has been on, from the start.
    path: TrackedVec<'a, Square>,
    _memory: Reservation<'a>,
}

impl<'a> Walk<'a> {
    pub fn new(arrangement: &Arrangement, memory: &'a MemoryPool) -> Result<Self, Limit> {
        let size = arrangement.homes.size();
        let bordered = Size::new(size.rows + 2, size.columns + 2);
        let reservation = memory.reserve(bordered.area() * SQUARE_BYTES)?;
        let cells = Grid::from_fn(bordered, |cell| cell - Cell::new(1, 1)).values().to_vec();
        let mut walk = Self {
            tiles: vec![0; cells.len()],
            open: cells.iter().map(|&cell| size.contains(cell)).collect(),
            cells,
            stride: bordered.columns,
            path: TrackedVec::new(memory),
            _memory: reservation,
        };
        for (cell, &home) in arrangement.homes.iter() {
            let square = walk.square(cell);
            walk.tiles[usize::from(square)] = walk.square(home);
        }
        walk.path.push(walk.square(arrangement.gap))?;
        Ok(walk)
    }

    pub fn squares(&self) -> usize {
        self.cells.len()
    }

    pub fn square(&self, cell: Cell) -> Square {
        ((cell.row + 1) * self.stride + cell.column + 1) as Square
    }

    #[inline]
    pub fn cell(&self, square: Square) -> Cell {
        self.cells[usize::from(square)]
    }

    /// What a step adds to a square, by [`Direction`].
    #[inline]
    pub fn offsets(&self) -> [i16; 4] {
        Direction::ALL.map(Direction::offset).map(|way| way.row * self.stride + way.column)
    }

    #[inline]
    pub fn distance(&self, from: Square, to: Square) -> u32 {
        self.cell(from).manhattan_distance(self.cell(to))
    }

    #[inline]
    pub fn tile_on(&self, square: Square) -> Square {
        self.tiles[usize::from(square)]
    }

    pub fn find(&self, tile: Square) -> Square {
        let gap = self.gap();
        let mut holders = (0..).zip(&self.tiles).filter(|&(_, &held)| held == tile);
        holders.find(|&(square, _)| square != gap).expect("every tile is on the board").0
    }

    /// Each unlocked tile, and the square that it is on.
    pub fn loose_tiles(&self) -> impl Iterator<Item = (Square, Square)> {
        let gap = self.gap();
        let squares =
            (0..self.squares() as Square).filter(move |&at| at != gap && self.is_open(at));
        squares.map(|square| (self.tile_on(square), square))
    }

    #[inline]
    pub fn is_open(&self, square: Square) -> bool {
        self.open[usize::from(square)]
    }

    pub fn lock(&mut self, square: Square) {
        self.open[usize::from(square)] = false;
    }

    #[inline]
    pub fn gap(&self) -> Square {
        self.path[self.path.len() - 1]
    }

    #[inline]
    pub fn path(&self) -> &[Square] {
        &self.path
    }

    #[inline]
    pub fn step(&mut self, to: Square) -> Result<(), Limit> {
        let gap = self.gap();
        self.tiles[usize::from(gap)] = self.tile_on(to);
        self.path.push(to)
    }

    pub fn follow(&mut self, squares: &[Square]) -> Result<(), Limit> {
        squares.iter().try_for_each(|&square| self.step(square))
    }

    /// Takes steps back until the path is this long.
    #[inline]
    pub fn rewind(&mut self, length: usize) {
        for step in self.path[length - 1..].windows(2).rev() {
            self.tiles[usize::from(step[1])] = self.tiles[usize::from(step[0])];
        }
        self.path.truncate(length);
    }
}
