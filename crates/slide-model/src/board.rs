//! The part of a puzzle that never moves.

use crate::block::Class;
use crate::fences::Fences;
use crate::geometry::{Cell, Grid, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Terrain {
    Floor,
    Wall,
    Gate,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    terrain: Grid<Terrain>,
    fences: Fences,
}

impl Board {
    pub fn new(terrain: Grid<Terrain>) -> Self {
        Self { terrain, fences: Fences::default() }
    }

    pub fn with_fences(self, fences: Fences) -> Self {
        Self { fences, ..self }
    }

    pub fn fences(&self) -> &Fences {
        &self.fences
    }

    pub fn size(&self) -> Size {
        self.terrain.size()
    }

    /// Everything beyond the edge is wall.
    #[inline]
    pub fn terrain(&self, cell: Cell) -> Terrain {
        self.terrain.get(cell).copied().unwrap_or(Terrain::Wall)
    }

    pub fn is_wall(&self, cell: Cell) -> bool {
        self.terrain(cell) == Terrain::Wall
    }

    pub fn has(&self, terrain: Terrain) -> bool {
        self.terrain.iter().any(|(_, &found)| found == terrain)
    }

    /// The cells that are not walls, in reading order.
    pub fn open_cells(&self) -> impl Iterator<Item = Cell> {
        self.size().cells().filter(|&cell| !self.is_wall(cell))
    }

    pub fn admits(&self, class: &Class, cell: Cell) -> bool {
        let is_open = match self.terrain(cell) {
            Terrain::Floor => true,
            Terrain::Wall => false,
            Terrain::Gate => class.passes_gates,
        };
        is_open && !class.closed.contains(cell)
    }

    /// Whether a block could stand at this corner if it were alone on the board.
    pub fn fits(&self, class: &Class, corner: Cell) -> bool {
        class.shape.cells_at(corner).all(|cell| self.admits(class, cell))
            && self.fences.through(&class.shape, corner).is_none()
    }
}
