//! The error for a board with no empty cell, which most likely writes its gaps in another notation.

use slide_model::number_in;
use slide_syntax::{Edit, Fix, Span};

use super::context::Lowering;
use super::drawn_board::{DrawnBoard, NameId};
use crate::code::Code;
use crate::diagnostic::Diagnostic;

/// What other notations use for an empty cell or a wall, the likeliest gap first.
const LIKELY_NON_BLOCKS: [&str; 6] = ["o", "O", "00", "*", "x", "X"];

impl Lowering<'_> {
    pub(super) fn no_gap(&self, drawn_board: &DrawnBoard, keyword: Span) -> Diagnostic {
        let mut likely: Vec<NameId> =
            LIKELY_NON_BLOCKS.iter().filter_map(|name| drawn_board.lookup(name)).collect();
        if likely.is_empty() {
            likely.extend(last_number(drawn_board));
        }
        let mut error = Diagnostic::new(
            Code::NoGap,
            "the board has no empty cell",
            keyword,
            "nothing can move",
        )
        .help("write an empty cell as `.`, and a wall as `#`");
        if let Some(&gap) = likely.first() {
            error = error.also(drawn_board.span_of(gap), "is this meant to be empty?");
        }
        let name = |name_id: NameId| &drawn_board.names[name_id].name;
        for &gap in &likely {
            let title = format!("read `{}` as an empty cell", name(gap));
            let as_gap = self.redraw(drawn_board, gap, ".", "_");
            for &wall in likely.iter().filter(|&&wall| wall != gap) {
                let title = format!("{title} and `{}` as a wall", name(wall));
                let as_wall = self.redraw(drawn_board, wall, "#", "#");
                error = error.fix(Fix::new(title, as_gap.iter().cloned().chain(as_wall)));
            }
            error = error.fix(Fix::new(title, as_gap));
        }
        error
    }

    /// Replaces a name on the board, and in the targets that are drawn beside it.
    fn redraw(
        &self,
        drawn_board: &DrawnBoard,
        name_id: NameId,
        on_board: &str,
        in_target: &str,
    ) -> Vec<Edit> {
        let mut edits =
            drawn_board.rewrite(drawn_board.names[name_id].cells.iter().copied(), on_board);
        let shared = self.scope.is_default(drawn_board.statement);
        let beside = if shared { self.scope.defaults } else { self.scope.own };
        let targets = beside.iter().filter(|statement| statement.span != drawn_board.statement);
        for grid in targets.filter_map(|statement| statement.grid()) {
            let compact = grid.is_compact_target(drawn_board.has_long_names());
            let cells = grid.rows.iter().flat_map(|row| row.cells(self.text, compact));
            let drawn = cells.filter(|&cell| drawn_board.lookup(&self.text[cell]) == Some(name_id));
            edits.extend(drawn.map(|cell| Edit::replace(cell, in_target)));
        }
        edits
    }
}

/// Some people write the gap of the 15-puzzle as 16.
fn last_number(drawn_board: &DrawnBoard) -> Option<NameId> {
    let all_numbers = drawn_board.names.iter().all(|named| number_in(&named.name).is_some());
    drawn_board.lookup(&drawn_board.board.open_cells().count().to_string()).filter(|_| all_numbers)
}
