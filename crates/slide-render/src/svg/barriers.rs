//! The SVG elements for fences, exits and the closed cells of a region.

use std::fmt::Write;

use slide_model::{CellSet, Direction, Size};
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
        let (edge, half) = (opening.stretch.edge, half_width(opening));
        let (frame, angle) = opening_frame(opening, self.puzzle.board().size());
        let colour = self.colour_for(&opening.users);
        let (shoulder, tip) = (9 - OPENING_DEPTH, 1 - OPENING_DEPTH);
        let mut svg = format!(
            r#"<g {frame}><path {} d="M-{half} 0V{shoulder}H-8L0 {tip}L8 {shoulder}H{half}V0"/>"#,
            colour.fill("opening")
        );
        // A door keeps room for its badge.
        let largest = if opening.conditions.is_empty() { 14 } else { 10 };
        let size = ((2 * half - 4) * 5 / 3 / label.width().max(1) as i32).clamp(4, largest);
        // A short label stands upright. A longer one runs along its edge, but never upside down.
        let turn = if edge.is_horizontal() && label.width() > 1 { 0 } else { -angle };
        let _ = write!(
            svg,
            r#"<text class="{}" transform="translate(0 {}) rotate({turn})" y="{}" font-size="{size}">{}</text></g>"#,
            colour.name_classes(),
            shoulder / 2,
            size * 7 / 20,
            escaped(label)
        );
        svg
    }
}

/// An opening is drawn for the top edge, about the origin. This is the attribute that takes it to its
/// place, with the angle by which it is turned.
pub(super) fn opening_frame(opening: &Opening, board: Size) -> (String, i32) {
    let [[left, top], [right, bottom]] = opening.stretch.ends(board).map(point);
    let (middle_x, middle_y) = ((left + right + CELL) / 2, (top + bottom + CELL) / 2);
    let (x, y, angle) = match opening.stretch.edge {
        Direction::Up => (middle_x, top, 0),
        Direction::Down => (middle_x, bottom + CELL, 180),
        Direction::Left => (left, middle_y, -90),
        Direction::Right => (right + CELL, middle_y, 90),
    };
    (format!(r#"transform="translate({x} {y}) rotate({angle})""#), angle)
}

pub(super) fn half_width(opening: &Opening) -> i32 {
    i32::from(opening.stretch.last - opening.stretch.first + 1) * CELL / 2 - 2
}

pub(super) fn svg_closed_cells(closed: &CellSet) -> String {
    let cell = |cell| {
        format!(r#"<path class="closed" {} d="M3 3H37V37H3ZM3 37L37 3"/>"#, translation(cell))
    };
    closed.iter().map(cell).collect()
}
