//! A board with no empty cell most likely writes its gaps as another notation does.

use slide_model::number_in;
use slide_syntax::{Edit, Fix, Span};

use super::Lowering;
use super::board::Picture;
use crate::{Code, Diagnostic};

/// What other notations use for an empty cell or a wall, the likeliest gap first.
const LIKELY_NON_BLOCKS: [&str; 6] = ["o", "O", "00", "*", "x", "X"];

impl Lowering<'_> {
    pub(super) fn no_gap(&self, picture: &Picture, keyword: Span) -> Diagnostic {
        let mut likely: Vec<usize> =
            LIKELY_NON_BLOCKS.iter().filter_map(|name| picture.figure(name)).collect();
        if likely.is_empty() {
            likely.extend(last_number(picture));
        }
        let mut error = Diagnostic::new(
            Code::NoGap,
            "the board has no empty cell",
            keyword,
            "nothing can move",
        )
        .help("write an empty cell as `.`, and a wall as `#`");
        if let Some(&gap) = likely.first() {
            error = error.also(picture.span_of(gap), "is this meant to be empty?");
        }
        let name = |figure: usize| &picture.figures[figure].name;
        for &gap in &likely {
            let title = format!("read `{}` as an empty cell", name(gap));
            let as_gap = self.redraw(picture, gap, ".", "_");
            for &wall in likely.iter().filter(|&&wall| wall != gap) {
                let title = format!("{title} and `{}` as a wall", name(wall));
                let as_wall = self.redraw(picture, wall, "#", "#");
                error = error.fix(Fix::new(title, as_gap.iter().cloned().chain(as_wall)));
            }
            error = error.fix(Fix::new(title, as_gap));
        }
        error
    }

    /// Rewrites a figure on the board, and in the targets that are drawn beside it.
    fn redraw(
        &self,
        picture: &Picture,
        figure: usize,
        on_board: &str,
        in_target: &str,
    ) -> Vec<Edit> {
        let mut edits = picture.rewrite(picture.figures[figure].cells.iter().copied(), on_board);
        let shared = self.scope.is_default(picture.statement);
        let beside = if shared { self.scope.defaults } else { self.scope.own };
        let targets = beside.iter().filter(|statement| statement.span != picture.statement);
        for grid in targets.filter_map(|statement| statement.grid()) {
            let compact = grid.is_compact_target(picture.has_long_names());
            let cells = grid.rows.iter().flat_map(|row| row.cells(self.text, compact));
            let drawn = cells.filter(|&cell| picture.figure(&self.text[cell]) == Some(figure));
            edits.extend(drawn.map(|cell| Edit::replace(cell, in_target)));
        }
        edits
    }
}

/// Some write the gap of the 15-puzzle as 16.
fn last_number(picture: &Picture) -> Option<usize> {
    let all_numbers = picture.figures.iter().all(|figure| number_in(&figure.name).is_some());
    picture.figure(&picture.board.open_cells().count().to_string()).filter(|_| all_numbers)
}
