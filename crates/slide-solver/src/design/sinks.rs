//! Lists the configurations of a block set in which no 1×1 block can go up or left, by backtracking.
//!
//! Larger blocks are placed first, kind by kind. The cells that they leave hold 1×1 blocks and gaps,
//! which fit in any order. The recursion is shallow, because a board has at most 32 cells.

use slide_model::Direction;

use super::block_kind::{BlockKind, ShapePlacement};
use super::block_set::BlockSet;
use super::movegen::BoardMasks;
use super::position::BitPosition;
use crate::bits::set_bits;
use crate::budget::Budget;
use crate::limit::Limit;

pub fn for_each(
    set: &BlockSet,
    kinds: &[BlockKind],
    board: &BoardMasks,
    gaps: usize,
    budget: &Budget,
    visit: impl FnMut(BitPosition) -> Result<(), Limit>,
) -> Result<(), Limit> {
    let counts = set.counts.iter().map(|&(kind, count)| (&kinds[kind as usize], count));
    let larger: Vec<(&BlockKind, u8)> = counts.filter(|(kind, _)| kind.area > 1).collect();
    let covered: usize = larger.iter().map(|&(kind, count)| kind.area * count as usize).sum();
    let uncovered_cells = (board.size.area() - covered) as u32;
    let mut enumerator = SinkEnumerator { board, gaps, uncovered_cells, tries: 0, budget, visit };
    enumerator.begin_kind(&larger, ShapePlacement { cells: 0, right: 0, down: 0 })
}

struct SinkEnumerator<'a, V> {
    board: &'a BoardMasks,
    gaps: usize,
    /// The number of cells that no larger block covers.
    uncovered_cells: u32,
    tries: u32,
    budget: &'a Budget,
    visit: V,
}

impl<V: FnMut(BitPosition) -> Result<(), Limit>> SinkEnumerator<'_, V> {
    fn begin_kind(
        &mut self,
        kinds: &[(&BlockKind, u8)],
        so_far: ShapePlacement,
    ) -> Result<(), Limit> {
        self.tries = self.tries.wrapping_add(1);
        if self.tries.is_multiple_of(1024) {
            self.budget.check()?;
        }
        match kinds {
            [(kind, count), smaller @ ..] => self.place(&kind.placements, *count, smaller, so_far),
            [] => {
                let position = BitPosition { gaps: 0, right: so_far.right, down: so_far.down };
                self.open_gaps(position, self.board.cells & !so_far.cells, u32::MAX, self.gaps)
            }
        }
    }

    fn place(
        &mut self,
        mut choices: &[ShapePlacement],
        count: u8,
        smaller: &[(&BlockKind, u8)],
        so_far: ShapePlacement,
    ) -> Result<(), Limit> {
        while let [choice, later @ ..] = choices {
            choices = later;
            if choice.cells & so_far.cells != 0 {
                continue;
            }
            // The cells that are skipped before a block of the last kind stay uncovered.
            let passed = !so_far.cells & !choice.cells & (choice.cells - 1);
            if smaller.is_empty() && passed.count_ones() > self.uncovered_cells {
                break;
            }
            let with_it = ShapePlacement {
                cells: so_far.cells | choice.cells,
                right: so_far.right | choice.right,
                down: so_far.down | choice.down,
            };
            match count {
                1 => self.begin_kind(smaller, with_it)?,
                _ => self.place(later, count - 1, smaller, with_it)?,
            }
        }
        Ok(())
    }

    /// Turns `count` more of the 1×1 blocks into gaps, from the last cell backwards.
    fn open_gaps(
        &mut self,
        position: BitPosition,
        singles: u32,
        before: u32,
        count: usize,
    ) -> Result<(), Limit> {
        if count == 0 {
            return (self.visit)(position);
        }
        let [above, beside] = [Direction::Up, Direction::Left]
            .map(|direction| self.board.shifted(singles, direction as usize));
        for cell in set_bits(singles & before & !above & !beside) {
            let gap = 1 << cell;
            let position = BitPosition { gaps: position.gaps | gap, ..position };
            self.open_gaps(position, singles ^ gap, gap - 1, count - 1)?;
        }
        Ok(())
    }
}
