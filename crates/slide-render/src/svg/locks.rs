//! The SVG elements for locks, keys and closed doors.

use slide_model::{BlockId, Direction};

use super::barriers::{half_width, opening_frame};
use super::units::{OPENING_DEPTH, point, translation};
use crate::escape::escaped;
use crate::partial_position::PartialPosition;
use crate::scene::Scene;
use crate::signs::Waiter;

const PADLOCK: &str = r#"<path class="padlock" d="M4 6.2h5v4h-5ZM5 6V4.6a1.5 1.5 0 0 1 3 0V6"/>"#;
const BADGE_HEIGHT: i32 = 13;

impl Scene<'_> {
    /// Those of every lock and door that is shut in this diagram.
    pub(crate) fn svg_signs(&self, shown: &PartialPosition) -> String {
        let Some(position) = &shown.whole else { return String::new() };
        let draw = |waiter| Some(self.svg_sign(waiter, &self.sign(waiter, position)?));
        let locks = shown.blocks.iter().filter_map(|&(block, corner)| {
            Some(format!("<g {}>{}</g>", translation(corner), draw(Waiter::Lock(block))?))
        });
        self.doors().filter_map(draw).chain(locks).collect()
    }

    /// Frost over the block or the opening, and a badge with this text. A block has its corner at the origin.
    pub(crate) fn svg_sign(&self, waiter: Waiter, text: &str) -> String {
        let width = 14 + 6 * self.sign_width(waiter) as i32;
        let badge = format!(
            r#"<rect class="badge" width="{width}" height="{BADGE_HEIGHT}" rx="5"/>{PADLOCK}<text class="name on-dark wait" x="{}" y="10" font-size="10">{}</text>"#,
            width / 2 + 4,
            escaped(text)
        );
        match waiter {
            Waiter::Lock(block) => {
                let [x, y] = point(self.puzzle.class_of(block).shape.cells()[0]);
                let frost = self.svg_outline(block, r#"class="frost""#);
                format!(r#"{frost}<g transform="translate({} {y})">{badge}</g>"#, x + 1)
            }
            Waiter::Door(opening) => {
                let (half, depth) = (half_width(opening), OPENING_DEPTH - BADGE_HEIGHT / 2 - 1);
                // The badge runs along its edge, but never upside down.
                let turn = if opening.stretch.edge == Direction::Down { 180 } else { 0 };
                format!(
                    r#"<g {}><path class="shutter" d="M-{half} -2H{half}"/><g transform="translate(0 -{depth}) rotate({turn}) translate(-{} -{})">{badge}</g></g>"#,
                    opening_frame(opening, self.puzzle.board().size()).0,
                    width / 2,
                    BADGE_HEIGHT / 2
                )
            }
        }
    }

    /// The same for the player, which shows it and writes its text, and again as it is at the start, for print.
    fn svg_live_sign(&self, waiter: Waiter) -> String {
        let own = self.conditions_of(waiter);
        if own.is_empty() {
            return String::new();
        }
        let all = self.puzzle.conditions();
        let numbers = own.iter().filter_map(|it| all.iter().position(|other| other == it));
        let numbers = Vec::from_iter(numbers.map(|number| number.to_string())).join(" ");
        let kind = if matches!(waiter, Waiter::Lock(_)) { "lock" } else { "door" };
        let first = self.sign(waiter, self.puzzle.start());
        let state = if first.is_some() { "" } else { " open" };
        let sign = self.svg_sign(waiter, first.as_deref().unwrap_or_default());
        format!(
            r#"<g class="sign {kind}{state}" data-conditions="{numbers}">{sign}</g><g class="first-sign{state}">{sign}</g>"#
        )
    }

    pub(crate) fn svg_live_lock(&self, block: BlockId) -> String {
        self.svg_live_sign(Waiter::Lock(block))
    }

    pub(crate) fn svg_live_doors(&self) -> String {
        self.doors().map(|door| self.svg_live_sign(door)).collect()
    }

    /// A small key in the last cell of a block that a condition names.
    pub(super) fn svg_key(&self, block: BlockId) -> Option<String> {
        let class = self.puzzle.class_of(block);
        let last = class.key.and(class.shape.cells().last())?;
        Some(format!("<g {}>{KEY}</g>", translation(*last)))
    }
}

pub(crate) const KEY: &str = concat!(
    r#"<rect class="badge" x="19" y="28" width="20" height="11" rx="5"/>"#,
    r#"<path class="key" d="M27 33.5a2.2 2.2 0 1 0 -4.4 0a2.2 2.2 0 1 0 4.4 0H35.5v2.4M32.5 33.5v2"/>"#
);
