//! What locks and doors show while they are shut.

use slide_model::{BlockId, Cell, Condition};
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use crate::openings::Opening;
use crate::scene::Scene;

/// The player cuts a sign short at the same width.
const MAX_SIGN_WIDTH: usize = 8;

/// Something that waits for conditions.
#[derive(Clone, Copy)]
pub(crate) enum Waiter<'a> {
    /// A block, which is locked while any of its conditions is false.
    Lock(BlockId),
    /// An opening, which is closed while all of its conditions are.
    Door(&'a Opening),
}

impl Scene<'_> {
    pub(crate) fn conditions_of<'s>(&'s self, waiter: Waiter<'s>) -> &'s [Condition] {
        match waiter {
            Waiter::Lock(block) => &self.puzzle.class_of(block).locks,
            Waiter::Door(opening) => &opening.conditions,
        }
    }

    /// How many blocks it still waits for, or which. `None` if it is open.
    pub(crate) fn sign(&self, waiter: Waiter, position: &[Cell]) -> Option<String> {
        let conditions = self.conditions_of(waiter);
        let unmet =
            Vec::from_iter(conditions.iter().filter_map(|&it| self.puzzle.sign(it, position)));
        let text = match waiter {
            Waiter::Lock(_) => unmet.join("+"),
            Waiter::Door(_) if unmet.len() < conditions.len() => return None,
            Waiter::Door(_) => unmet.join("/"),
        };
        (!text.is_empty()).then(|| text.unicode_truncate(MAX_SIGN_WIDTH).0.to_owned())
    }

    /// The width of the longest sign that it can ever show.
    pub(crate) fn sign_width(&self, waiter: Waiter) -> usize {
        let width = |&condition: &Condition| match condition {
            Condition::OddOut | Condition::EvenOut => "even".len(),
            Condition::AnyOut(count) => count.to_string().len(),
            // Two names take more room than the first of three, which stands for them all.
            Condition::KeysOut(keys) => {
                let names = self.puzzle.key_names(keys);
                let longest = names.iter().map(|name| name.width()).max().unwrap_or(0);
                if names.len() > 1 { 2 * longest + 1 } else { longest }
            }
        };
        let total: usize = self.conditions_of(waiter).iter().map(|it| width(it) + 1).sum();
        total.saturating_sub(1).min(MAX_SIGN_WIDTH)
    }

    pub(crate) fn doors(&self) -> impl Iterator<Item = Waiter<'_>> {
        self.openings.iter().filter(|opening| !opening.conditions.is_empty()).map(Waiter::Door)
    }
}
