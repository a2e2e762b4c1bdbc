//! Lists the configurations of a stock in which no 1×1 block can go up or left.
//!
//! Larger blocks are placed first, kind by kind. The cells that they leave hold 1×1 blocks and
//! gaps, which fit in any order.

use slide_model::Direction;

use super::frame::{Frame, Planes};
use super::stock::{Kind, ShapePlacement, Stock};
use crate::{Budget, Limit};

pub fn for_each(
    stock: &Stock,
    kinds: &[Kind],
    frame: &Frame,
    gaps: usize,
    budget: &Budget,
    visit: impl FnMut(Planes) -> Result<(), Limit>,
) -> Result<(), Limit> {
    let counts = stock.counts.iter().map(|&(kind, count)| (&kinds[kind as usize], count));
    let larger: Vec<(&Kind, u8)> = counts.filter(|(kind, _)| kind.area > 1).collect();
    let covered: usize = larger.iter().map(|&(kind, count)| kind.area * count as usize).sum();
    let holes = (frame.size.area() - covered) as u32;
    let mut filler = Filler { frame, gaps, holes, tries: 0, budget, visit };
    filler.begin_kind(&larger, ShapePlacement { cells: 0, right: 0, down: 0 })
}

struct Filler<'a, V> {
    frame: &'a Frame,
    gaps: usize,
    /// The cells that no larger block covers.
    holes: u32,
    tries: u32,
    budget: &'a Budget,
    visit: V,
}

impl<V: FnMut(Planes) -> Result<(), Limit>> Filler<'_, V> {
    fn begin_kind(&mut self, kinds: &[(&Kind, u8)], so_far: ShapePlacement) -> Result<(), Limit> {
        self.tries = self.tries.wrapping_add(1);
        if self.tries.is_multiple_of(1024) {
            self.budget.check()?;
        }
        match kinds {
            [(kind, count), smaller @ ..] => self.place(&kind.placements, *count, smaller, so_far),
            [] => {
                let planes = Planes { gaps: 0, right: so_far.right, down: so_far.down };
                self.open_gaps(planes, self.frame.cells & !so_far.cells, u32::MAX, self.gaps)
            }
        }
    }

    fn place(
        &mut self,
        mut choices: &[ShapePlacement],
        count: u8,
        smaller: &[(&Kind, u8)],
        so_far: ShapePlacement,
    ) -> Result<(), Limit> {
        while let [choice, later @ ..] = choices {
            choices = later;
            if choice.cells & so_far.cells != 0 {
                continue;
            }
            // Nothing but a hole can be left before a block of the last kind.
            let passed = !so_far.cells & !choice.cells & (choice.cells - 1);
            if smaller.is_empty() && passed.count_ones() > self.holes {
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

    /// Turns so many more of the singles into gaps, from the last cell backwards.
    fn open_gaps(
        &mut self,
        planes: Planes,
        singles: u32,
        before: u32,
        count: usize,
    ) -> Result<(), Limit> {
        if count == 0 {
            return (self.visit)(planes);
        }
        let [above, beside] =
            [Direction::Up, Direction::Left].map(|way| self.frame.shifted(singles, way as usize));
        let mut choices = singles & before & !above & !beside;
        while choices != 0 {
            let gap = choices & choices.wrapping_neg();
            choices ^= gap;
            let planes = Planes { gaps: planes.gaps | gap, ..planes };
            self.open_gaps(planes, singles ^ gap, gap - 1, count - 1)?;
        }
        Ok(())
    }
}
