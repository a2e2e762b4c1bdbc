//! Cells, directions and rectangular grids.

use std::ops::{Add, Index, IndexMut, Sub};

use serde::{Deserialize, Serialize};

/// The most rows, and the most columns, that a board may have.
pub const MAX_SIDE: usize = 128;

/// A cell counted from 0, or the offset between two. Cells sort in reading order.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Cell {
    pub row: i16,
    pub column: i16,
}

impl Cell {
    /// The corner of a block that has left the board. It sorts after every cell, and a shape covers
    /// no cells there.
    pub const OUT: Self = Self::new(1 << 12, 1 << 12);

    /// The same for a block that is still inside another. It sorts just before [`Self::OUT`].
    pub const HIDDEN: Self = Self::new(1 << 11, 1 << 11);

    /// Whether a block with this corner is neither hidden nor out.
    #[inline]
    pub fn is_on_board(self) -> bool {
        self.row < Self::HIDDEN.row
    }

    pub const fn new(row: i16, column: i16) -> Self {
        Self { row, column }
    }

    pub fn step(self, direction: Direction) -> Self {
        self + direction.offset()
    }

    pub fn steps(self, direction: Direction, count: i16) -> Self {
        let Self { row, column } = direction.offset();
        self + Self::new(row * count, column * count)
    }

    pub fn neighbours(self) -> [Self; 4] {
        Direction::ALL.map(|direction| self.step(direction))
    }

    pub fn manhattan_distance(self, other: Self) -> u32 {
        u32::from(self.row.abs_diff(other.row) + self.column.abs_diff(other.column))
    }
}

/// "row 2, column 3", counted from 1 as in a `.slide` file.
impl std::fmt::Display for Cell {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "row {}, column {}", self.row + 1, self.column + 1)
    }
}

impl Add for Cell {
    type Output = Self;

    fn add(self, offset: Self) -> Self {
        Self::new(self.row + offset.row, self.column + offset.column)
    }
}

impl Sub for Cell {
    type Output = Self;

    fn sub(self, offset: Self) -> Self {
        Self::new(self.row - offset.row, self.column - offset.column)
    }
}

/// A way to slide, or the edge of the board that lies that way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub fn offset(self) -> Cell {
        match self {
            Self::Up => Cell::new(-1, 0),
            Self::Down => Cell::new(1, 0),
            Self::Left => Cell::new(0, -1),
            Self::Right => Cell::new(0, 1),
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    pub fn is_horizontal(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// The direction of the single step from one cell to the other, if they touch.
    pub fn between(from: Cell, to: Cell) -> Option<Self> {
        Self::ALL.into_iter().find(|&direction| from.step(direction) == to)
    }

    pub fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter().eq_ignore_ascii_case(&letter))
    }

    pub fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    pub fn from_edge_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.edge_name() == name)
    }

    pub fn edge_name(self) -> &'static str {
        ["top", "bottom", "left", "right"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Size {
    pub rows: i16,
    pub columns: i16,
}

impl Size {
    pub const fn new(rows: i16, columns: i16) -> Self {
        Self { rows, columns }
    }

    pub fn area(self) -> usize {
        self.rows as usize * self.columns as usize
    }

    /// The number of columns if the direction is horizontal, and otherwise the number of rows.
    pub fn extent(self, direction: Direction) -> i16 {
        if direction.is_horizontal() { self.columns } else { self.rows }
    }

    pub fn contains(self, cell: Cell) -> bool {
        (0..self.rows).contains(&cell.row) && (0..self.columns).contains(&cell.column)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.rows)
            .flat_map(move |row| (0..self.columns).map(move |column| Cell::new(row, column)))
    }

    /// Every top left corner at which a rectangle of size `inner` lies within this one.
    pub fn corners_for(self, inner: Self) -> impl Iterator<Item = Cell> + Clone {
        Self::new(self.rows - inner.rows + 1, self.columns - inner.columns + 1).cells()
    }

    /// The cells beyond this one in a direction, as far as the edge.
    pub fn ray(self, from: Cell, direction: Direction) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(from.step(direction)), move |cell| Some(cell.step(direction)))
            .take_while(move |&cell| self.contains(cell))
    }

    /// The cell with this number in reading order.
    pub fn cell(self, index: usize) -> Cell {
        Cell::new((index / self.columns as usize) as i16, (index % self.columns as usize) as i16)
    }

    /// The cell's number in reading order.
    pub fn index(self, cell: Cell) -> usize {
        debug_assert!(self.contains(cell), "{cell:?} lies outside {self}");
        cell.row as usize * self.columns as usize + cell.column as usize
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}×{}", self.rows, self.columns)
    }
}

/// One value for each cell of a rectangle.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Grid<T> {
    size: Size,
    values: Vec<T>,
}

impl<T> Grid<T> {
    pub fn from_fn(size: Size, value: impl FnMut(Cell) -> T) -> Self {
        let mut values = Vec::with_capacity(size.area());
        values.extend(size.cells().map(value));
        Self { size, values }
    }

    pub fn filled(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, values: vec![value; size.area()] }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn get(&self, cell: Cell) -> Option<&T> {
        self.size.contains(cell).then(|| &self[cell])
    }

    pub fn iter(&self) -> impl Iterator<Item = (Cell, &T)> {
        self.size.cells().zip(&self.values)
    }

    /// In reading order.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.values.chunks(self.size.columns as usize)
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[self.size.index(cell)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.values[self.size.index(cell)]
    }
}
