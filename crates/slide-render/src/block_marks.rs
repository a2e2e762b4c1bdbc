//! What a drawing in characters writes on a block besides its name.

use slide_model::{Axes, BlockId, Cell};
use unicode_width::UnicodeWidthStr;

use crate::scene::{Scene, label_cells};
use crate::signs::Waiter;

impl Scene<'_> {
    /// What each cell of a block has written on it, by its offset. The marks have a cell of their own
    /// where the block has one to spare.
    pub(crate) fn writing_on(
        &self,
        block: BlockId,
        position: Option<&[Cell]>,
    ) -> Vec<(Cell, String)> {
        let shape = &self.puzzle.class_of(block).shape;
        let mut writing = Vec::from_iter(
            label_cells(shape).into_iter().map(|it| (it, self.short_names[block].clone())),
        );
        let sign = position.and_then(|position| self.sign(Waiter::Lock(block), position));
        let marks = self.marks(block, sign.as_deref());
        match shape.cells().iter().find(|&&cell| writing.iter().all(|it| it.0 != cell)) {
            _ if marks.is_empty() => {}
            Some(&spare) => writing.push((spare, marks)),
            None => writing[0].1 += &marks,
        }
        writing
    }

    /// The columns that a cell needs for the writing on any block, at any time.
    pub(crate) fn writing_width(&self) -> usize {
        // A name has room on each side for a highlight.
        let width = |block: BlockId| {
            let (class, name) = (self.puzzle.class_of(block), self.short_names[block].width() + 2);
            let widest_sign =
                (!class.locks.is_empty()).then(|| " ".repeat(self.sign_width(Waiter::Lock(block))));
            match self.marks(block, widest_sign.as_deref()).width() {
                0 => name,
                marks if class.shape.cells().len() > class.shape.parts().len() => name.max(marks),
                marks => name + marks,
            }
        };
        (0..self.short_names.len()).map(width).fold(3, usize::max)
    }

    /// Such as `▸[2](B)`: its one way, what its lock waits for, and the block inside it.
    fn marks(&self, block: BlockId, sign: Option<&str>) -> String {
        let way = match self.puzzle.class_of(block).axes {
            Axes::OneWay(way) => Some(["▴", "▾", "◂", "▸"][way as usize].to_owned()),
            Axes::Free | Axes::Horizontal | Axes::Vertical => None,
        };
        let inner =
            self.puzzle.blocks()[block].inner.map(|inner| format!("({})", self.short_names[inner]));
        [way, sign.map(|sign| format!("[{sign}]")), inner].into_iter().flatten().collect()
    }
}
