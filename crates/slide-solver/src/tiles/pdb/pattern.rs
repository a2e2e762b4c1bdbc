//! Describes a pattern database: its board, its tiles and the moves that it counts.

use slide_model::Size;

use super::ranking::FACTORIALS;
use crate::host::TableId;

/// Increase this when the meaning or the layout of the entries changes. It is part of each table's
/// name.
const FORMAT_VERSION: u32 = 1;

/// A set of cells must fit in a `u32`.
pub const MAX_CELLS: usize = 32;

/// What counts as one move. In the layouts below, `k` is the number of tiles in the pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CostModel {
    /// The `unit` metric. Only the steps of the pattern's own tiles count, so the databases of
    /// disjoint patterns are additive. An entry is four bits, at `set × k! + order`. It holds the
    /// *excess*: half of the steps that the tiles need beyond their Manhattan distances.
    Steps,
    /// The `multi` metric. Every push of a line of tiles counts, whichever tiles it moves. An entry
    /// is a byte, at `(set × free cells + gap) × k! + order`.
    Pushes,
}

/// The tiles that one database covers. A set of cells has one bit for each, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    pub size: Size,
    pub costs: CostModel,
    /// The homes of the tiles, of which there are 2 to 8.
    pub homes: u32,
    /// The gap may end on any of these.
    pub gap_homes: u32,
    /// A *zero-aware* database, after Clausecker and Reinefeld, counts steps and has entries for each
    /// region that the gap may be in, at `region × k! + order`. This is the number of regions in
    /// all its sets together.
    pub zero_aware_regions: Option<u32>,
}

impl Pattern {
    pub fn tiles(self) -> usize {
        self.homes.count_ones() as usize
    }

    /// The number of sets of cells that the tiles can cover.
    pub fn sets(self) -> usize {
        (0..self.tiles()).fold(1, |ways, chosen| ways * (self.size.area() - chosen) / (chosen + 1))
    }

    /// Whether there is a row of entries for each node of the abstract graph, and not for each set.
    pub(super) fn has_row_per_node(self) -> bool {
        self.costs == CostModel::Pushes || self.zero_aware_regions.is_some()
    }

    /// A row has an entry for each order of the tiles.
    pub(super) fn bytes_per_row(self) -> usize {
        FACTORIALS[self.tiles()] / if self.costs == CostModel::Steps { 2 } else { 1 }
    }

    pub fn bytes(self) -> u64 {
        let rows = match self.costs {
            CostModel::Steps => self.zero_aware_regions.map_or(self.sets() as u64, u64::from),
            CostModel::Pushes => self.sets() as u64 * (self.size.area() - self.tiles()) as u64,
        };
        rows * self.bytes_per_row() as u64
    }

    pub fn table_id(self) -> TableId {
        TableId { name: format!("v{FORMAT_VERSION}-{}", self.name()), bytes: self.bytes() }
    }

    fn name(self) -> String {
        let metric = if self.costs == CostModel::Steps { "unit" } else { "multi" };
        let Self { size: Size { rows, columns }, homes, gap_homes, .. } = self;
        let kind = if self.zero_aware_regions.is_some() { "-zero-aware" } else { "" };
        format!("{rows}x{columns}-{metric}-{}tiles{kind}-{homes:x}-{gap_homes:x}", self.tiles())
    }
}
