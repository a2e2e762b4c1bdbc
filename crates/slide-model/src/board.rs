//! The part of a puzzle that never moves.

use serde::{Deserialize, Serialize};

use crate::block::Class;
use crate::geometry::{Cell, Grid, Size};
use crate::properties::Properties;
use crate::rules::fences::Fences;
use crate::rules::obstacle::Obstacle;
use crate::rules::regions;
use crate::rules::terrain::Terrain;
use crate::symmetry::Symmetry;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
        self.obstacle(class, cell).is_none()
    }

    /// What keeps blocks of this class off a cell, whatever the other blocks do.
    #[inline]
    pub(crate) fn obstacle(&self, class: &Class, cell: Cell) -> Option<Obstacle> {
        let terrain = self.terrain(cell).obstacle(cell, class.passes_gates);
        terrain.or_else(|| regions::obstacle(&class.closed, cell))
    }

    pub(crate) fn is_symmetric(&self, symmetry: Symmetry) -> bool {
        let (Self { terrain, fences }, size) = (self, self.size());
        terrain.iter().all(|(cell, &kind)| kind == terrain[symmetry.cell(cell, size)])
            && fences.are_symmetric(symmetry, size)
    }

    pub(crate) fn properties(&self) -> Properties {
        let Self { terrain, fences } = self;
        let of_cells = terrain.values().iter().map(|kind| kind.properties());
        Properties::shared_by(of_cells.chain([fences.properties()]))
    }

    /// Whether a block could stand at this corner if it were alone on the board.
    pub fn fits(&self, class: &Class, corner: Cell) -> bool {
        class.shape.cells_at(corner).all(|cell| self.admits(class, cell))
            && self.fences.through(&class.shape, corner).is_none()
    }
}
