//! The part of a puzzle that never moves.

use serde::{Deserialize, Serialize};

use crate::block::Class;
use crate::cell_set::CellSet;
use crate::geometry::{Cell, Direction, Grid, Size};
use crate::properties::Properties;
use crate::rules::fences::Fences;
use crate::rules::obstacle::Obstacle;
use crate::rules::terrain::Terrain;
use crate::rules::wrap::Wrap;
use crate::rules::{holes, regions, stops};
use crate::shape::Shape;
use crate::symmetry::Symmetry;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Board {
    terrain: Grid<Terrain>,
    fences: Fences,
    holes: CellSet,
    stops: CellSet,
    wrap: Wrap,
    tilts: bool,
}

impl Board {
    pub fn new(terrain: Grid<Terrain>) -> Self {
        let (fences, holes, stops, wrap, tilts) = Default::default();
        Self { terrain, fences, holes, stops, wrap, tilts }
    }

    pub fn with_fences(self, fences: Fences) -> Self {
        Self { fences, ..self }
    }

    pub fn with_terrain(self, terrain: Grid<Terrain>) -> Self {
        Self { terrain, ..self }
    }

    pub fn with_holes(self, holes: CellSet) -> Self {
        Self { holes, ..self }
    }

    pub fn with_stops(self, stops: CellSet) -> Self {
        Self { stops, ..self }
    }

    pub fn with_wrap(self, wrap: Wrap) -> Self {
        Self { wrap, ..self }
    }

    pub fn with_tilt(self, tilts: bool) -> Self {
        Self { tilts, ..self }
    }

    pub fn wrap(&self) -> Wrap {
        self.wrap
    }

    /// Whether the player chooses only a direction.
    pub fn tilts(&self) -> bool {
        self.tilts
    }

    /// Whether it has nothing but floor and walls, however it wraps or tilts.
    pub fn has_only_walls(&self) -> bool {
        let Self { terrain: _, fences, holes, stops, wrap: _, tilts: _ } = self;
        fences.is_empty() && holes.is_empty() && stops.is_empty() && !self.has(Terrain::Gate)
    }

    /// Where a step from this cell leads. That lies outside the board at an edge that does not wrap.
    #[inline]
    pub fn next(&self, cell: Cell, direction: Direction) -> Cell {
        self.wrap.next(cell, direction, self.size())
    }

    /// Every hole, whichever blocks drop into it.
    pub fn holes(&self) -> &CellSet {
        &self.holes
    }

    /// The cells of rough ground.
    pub fn stops(&self) -> &CellSet {
        &self.stops
    }

    /// Whether a glider that goes one cell on from this corner comes onto rough ground.
    #[inline]
    pub fn ends_glide(&self, shape: &Shape, from: Cell, direction: Direction) -> bool {
        stops::ends_glide(&self.stops, shape, from, direction)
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

    /// Whether a block of this class may cover the cell. None stays on a hole.
    pub fn admits(&self, class: &Class, cell: Cell) -> bool {
        self.obstacle(class, cell).is_none() && !self.holes.contains(cell)
    }

    /// What stops blocks of this class before a cell, whatever the other blocks do.
    #[inline]
    pub fn obstacle(&self, class: &Class, cell: Cell) -> Option<Obstacle> {
        let terrain = self.terrain(cell).obstacle(cell, class.passes_gates);
        terrain.or_else(|| regions::obstacle(&class.closed, cell))
    }

    pub fn is_symmetric(&self, symmetry: Symmetry) -> bool {
        let (Self { terrain, fences, holes, stops, wrap, tilts: _ }, size) = (self, self.size());
        terrain.iter().all(|(cell, &kind)| kind == terrain[symmetry.cell(cell, size)])
            && fences.are_symmetric(symmetry, size)
            && wrap.mirrored(symmetry) == *wrap
            && [holes, stops].into_iter().all(|cells| cells.mirrored(symmetry, size) == *cells)
    }

    pub(crate) fn properties(&self, classes: &[Class]) -> Properties {
        let Self { terrain, fences, holes, stops, wrap, tilts: _ } = self;
        let of_cells = terrain.values().iter().map(|kind| kind.properties());
        let others = [
            fences.properties(),
            holes::properties(holes, classes),
            stops::properties(stops),
            wrap.properties(),
        ];
        Properties::shared_by(of_cells.chain(others))
    }

    /// Whether a block could stand at this corner if it were alone on the board.
    pub fn fits(&self, class: &Class, corner: Cell) -> bool {
        class.shape.cells_at(corner).all(|cell| self.admits(class, cell))
            && self.fences.through(&class.shape, corner).is_none()
    }
}
