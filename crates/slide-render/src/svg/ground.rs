//! The SVG elements for holes, for rough ground and for edges that wrap.

use slide_model::{Cell, Direction};
use unicode_width::UnicodeWidthStr;

use super::units::{CELL, point, translation};
use crate::escape::escaped;
use crate::openings::hole_users;
use crate::scene::Scene;

/// Dots, on a tint that shows at the corners of any block that stands there.
pub(crate) const ROUGH_GROUND: &str = concat!(
    r#"<path class="sand" d="M0 0H40V40H0Z"/><path class="rough" d=""#,
    r#"M7 7h0M20 7h0M33 7h0M13 15h0M27 15h0M7 24h0M20 24h0M33 24h0M13 33h0M27 33h0"/>"#
);

pub(crate) const HOLE: &str = r#"<circle class="hole" cx="20" cy="20" r="14"/>"#;

/// Longer names would be too small to read in a hole.
const MAX_LABEL_WIDTH: usize = 5;

impl Scene<'_> {
    pub(super) fn svg_ground(&self) -> String {
        let board = self.puzzle.board();
        let rough =
            board.stops().iter().map(|cell| format!("<g {}>{ROUGH_GROUND}</g>", translation(cell)));
        rough
            .chain(board.holes().iter().map(|cell| self.svg_hole(cell)))
            .chain(self.svg_wrapping_edges())
            .collect()
    }

    /// A small arrowhead beyond each cell from which a step goes over the rim.
    fn svg_wrapping_edges(&self) -> impl Iterator<Item = String> {
        let board = self.puzzle.board();
        let ways = board
            .open_cells()
            .filter(|_| board.wrap().is_any())
            .flat_map(|cell| Direction::ALL.map(|way| (cell, way)));
        let wraps = |&(cell, way): &(Cell, Direction)| {
            board.next(cell, way) != cell.step(way) && !board.is_wall(board.next(cell, way))
        };
        ways.filter(wraps).map(|(cell, way)| {
            let ([x, y], angle) = (point(cell).map(|it| it + CELL / 2), [-90, 90, 180, 0][way as usize]);
            format!(r#"<path class="wraps" transform="translate({x} {y}) rotate({angle})" d="M31 -5L36 0L31 5"/>"#)
        })
    }

    /// A hole has a ring in the colour of the blocks that drop into it, and their names.
    fn svg_hole(&self, cell: Cell) -> String {
        let (users, mut svg) =
            (hole_users(self.puzzle, cell), format!("<g {}>{HOLE}", translation(cell)));
        if !users.is_empty() {
            svg += &format!(
                r#"<circle {} cx="20" cy="20" r="15"/>"#,
                self.colour_for(&users).stroke("lip")
            );
            let label = self.opening_label(&users).join(" ");
            if label.width() <= MAX_LABEL_WIDTH {
                let size = (36 / label.width().max(1)).min(14);
                let baseline = 20 + size * 7 / 20;
                svg += &format!(
                    r#"<text class="name on-dark" x="20" y="{baseline}" font-size="{size}">{}</text>"#,
                    escaped(&label)
                );
            }
        }
        svg + "</g>"
    }
}
