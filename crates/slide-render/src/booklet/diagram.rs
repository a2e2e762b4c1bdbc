//! The diagrams of a booklet: a board in a frame, with its exits and its blocks.

use std::fmt::Write;

use slide_model::Direction;

use super::challenge::Challenge;
use crate::partial_position::PartialPosition;
use crate::svg::units::{CELL, OPENING_DEPTH, WRAP_BORDER, translation};

const FRAME: i32 = 9;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Names {
    /// Only where colour and shape do not say enough.
    WhereNeeded,
    /// As the moves of a solution have them.
    All,
}

impl Challenge<'_> {
    pub fn start(&self, names: Names) -> String {
        self.diagram(&PartialPosition::of_position(self.scene.puzzle.start()), names)
    }

    pub fn diagram(&self, shown: &PartialPosition, names: Names) -> String {
        let (scene, lane_exit) = (&self.scene, self.scene.lane_exit());
        let [width, height] = scene.svg_inner_size();
        let border = |edge: Direction| {
            let has_opening = scene
                .openings
                .iter()
                .chain(&lane_exit)
                .any(|it| (it.stretch.edge, it.stretch.line) == (edge, None));
            let plain = if scene.puzzle.board().wrap().joins(edge) { WRAP_BORDER } else { FRAME };
            if has_opening { OPENING_DEPTH } else { plain }
        };
        let [top, bottom, left, right] = Direction::ALL.map(border);
        let mut svg = format!(
            r#"<svg class="diagram" viewBox="-{left} -{top} {} {}"><rect class="frame" x="-{FRAME}" y="-{FRAME}" width="{}" height="{}" rx="8"/><rect class="floor" x="-1" y="-1" width="{}" height="{}" rx="3"/>"#,
            left + width + right,
            top + height + bottom,
            width + 2 * FRAME,
            height + 2 * FRAME,
            width + 2,
            height + 2,
        );
        let across = (CELL..height).step_by(CELL as usize).map(|y| format!("M0 {y}h{width}"));
        let down = (CELL..width).step_by(CELL as usize).map(|x| format!("M{x} 0v{height}"));
        let _ =
            write!(svg, r#"<path class="cells" d="{}"/>"#, String::from_iter(across.chain(down)));
        svg += &scene.svg_terrain();

        let is_named = &scene.shows_name;
        for opening in scene.openings.iter().chain(&lane_exit) {
            let users =
                Vec::from_iter(opening.users.iter().copied().filter(|&user| is_named[user]));
            svg += &scene.svg_opening(opening, &scene.opening_label(&users).join(" "));
        }
        for &(block, corner) in &shown.blocks {
            let name = match names {
                Names::All => scene.svg_name(block, &self.name_in_moves(block)),
                _ if is_named[block] => scene.svg_name(block, &scene.short_names[block]),
                Names::WhereNeeded => String::new(),
            };
            let _ = write!(svg, "<g {}>{}{name}</g>", translation(corner), scene.svg_body(block));
        }
        svg + &scene.svg_signs(shown) + &scene.svg_conditions(shown) + "</svg>\n"
    }
}
