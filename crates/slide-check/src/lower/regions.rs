//! Lowers the `confine` statements.

use slide_model::{Board, CellSet};
use slide_syntax::tree::Statement;
use slide_syntax::{GridLiteral, Keyword, truncated};

use super::context::Lowering;
use super::drawn_board::DrawnBoard;
use crate::code::Code;
use crate::diagnostic::Diagnostic;

impl Lowering<'_> {
    /// For each name, the cells that are closed to its blocks.
    pub(super) fn lower_regions(&mut self, drawn_board: &DrawnBoard) -> Vec<CellSet> {
        let mut closed_by_name = vec![CellSet::default(); drawn_board.names.len()];
        for statement in self.scope.all().filter(|statement| statement.is(Keyword::Confine)) {
            let covered = self.covered(drawn_board, statement);
            self.used_spans.extend(covered.iter().map(|&(_, mention)| mention));
            let Some(grid) = statement.grid().filter(|_| !covered.is_empty()) else { continue };
            let Some(closed) = self.closed_cells(statement, grid, &drawn_board.board) else {
                continue;
            };
            let outside = covered.iter().find_map(|&(name_id, mention)| {
                let named = &drawn_board.names[name_id];
                Some((named, mention, *named.cells.iter().find(|&&cell| closed.contains(cell))?))
            });
            if let Some((named, mention, cell)) = outside {
                let message = format!("`{}` starts outside its region", truncated(&named.name));
                self.diagnostics.push(
                    Diagnostic::new(Code::BadRegion, message, mention, "confined here")
                        .also(drawn_board.cells[cell], "this cell is closed to it")
                        .help("in the grid, `#` closes a cell to these blocks, and `.` leaves it open"),
                );
            }
            covered.iter().for_each(|&(name_id, _)| closed_by_name[name_id].insert_all(&closed));
        }
        closed_by_name
    }

    /// Walls are left out, since they must not tell two classes apart.
    fn closed_cells(
        &mut self,
        statement: &Statement,
        grid: &GridLiteral,
        board: &Board,
    ) -> Option<CellSet> {
        let (text, size) = (self.text, board.size());
        let cells = self.cells(grid, grid.looks_compact(), Some(size.columns as usize))?;
        if cells.size() != size {
            let message = format!("the region is {}, but the board is {size}", cells.size());
            let label = format!("{}, rows first", cells.size());
            let error = Diagnostic::new(Code::BadRegion, message, statement.keyword.span, label);
            return self
                .fail(error.help("draw every cell of the board, with `#` where it is closed"));
        }
        if let Some(&other) = cells.values().iter().find(|&&it| !matches!(&text[it], "." | "#")) {
            let message = format!("a region cannot have a `{}`", truncated(&text[other]));
            let error = Diagnostic::new(Code::BadCell, message, other, "not `.` or `#`");
            return self
                .fail(error.help("`#` closes a cell to these blocks, and `.` leaves it open"));
        }
        Some(board.open_cells().filter(|&cell| &text[cells[cell]] == "#").collect())
    }
}
