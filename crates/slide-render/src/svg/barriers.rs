//! The SVG elements for fences, exits and the closed cells of a region.

use std::fmt::Write;

use slide_model::{CellSet, Direction, Exit};
use unicode_width::UnicodeWidthStr;

use super::units::{CELL, OPENING_DEPTH, point, translation};
use crate::escape::escaped;
use crate::openings::Opening;
use crate::scene::Scene;

impl Scene<'_> {
    pub(super) fn svg_fences(&self) -> String {
        let line = |[first, second]: slide_model::Fence| {
            let [x, y] = point(second);
            format!("M{x} {y}{}{CELL}", if first.row == second.row { 'v' } else { 'h' })
        };
        match String::from_iter(self.puzzle.board().fences().iter().map(line)) {
            none if none.is_empty() => none,
            path => format!(r#"<path class="fence" d="{path}"/>"#),
        }
    }

    pub(super) fn svg_openings(&self) -> String {
        let labelled = |opening: &Opening| {
            self.svg_opening(opening, &self.opening_label(&opening.users).join(" "))
        };
        self.openings.iter().map(labelled).collect()
    }

    /// An arrow-shaped tab that covers the rim, with a label that says which blocks may use it.
    pub(crate) fn svg_opening(&self, opening: &Opening, label: &str) -> String {
        let Exit { edge, first, last } = opening.stretch;
        let [[left, top], [right, bottom]] =
            opening.stretch.ends(self.puzzle.board().size()).map(point);
        let (middle_x, middle_y) = ((left + right + CELL) / 2, (top + bottom + CELL) / 2);
        // The tab is drawn for the top edge, and then turned to its own.
        let (x, y, angle) = match edge {
            Direction::Up => (middle_x, top, 0),
            Direction::Down => (middle_x, bottom + CELL, 180),
            Direction::Left => (left, middle_y, -90),
            Direction::Right => (right + CELL, middle_y, 90),
        };
        let half = i32::from(last - first + 1) * CELL / 2 - 2;
        let (shoulder, tip) = (9 - OPENING_DEPTH, 1 - OPENING_DEPTH);
        let mut svg = format!(
            r#"<g transform="translate({x} {y}) rotate({angle})"><path class="opening c{}" d="M-{half} 0V{shoulder}H-8L0 {tip}L8 {shoulder}H{half}V0"/>"#,
            self.colours[opening.users[0]]
        );
        let size = ((2 * half - 4) * 5 / 3 / label.width().max(1) as i32).clamp(4, 14);
        // A short label stands upright. A longer one runs along its edge, but never upside down.
        let turn = if edge.is_horizontal() && label.width() > 1 { 0 } else { -angle };
        let _ = write!(
            svg,
            r#"<text class="name" transform="translate(0 {}) rotate({turn})" y="{}" font-size="{size}">{}</text></g>"#,
            shoulder / 2,
            size * 7 / 20,
            escaped(label)
        );
        svg
    }
}

pub(super) fn svg_closed_cells(closed: &CellSet) -> String {
    let cell = |cell| {
        format!(r#"<path class="closed" {} d="M3 3H37V37H3ZM3 37L37 3"/>"#, translation(cell))
    };
    closed.iter().map(cell).collect()
}
