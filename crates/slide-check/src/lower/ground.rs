//! Lowers the `hole` and `stop` statements.

use slide_model::{BlockSpec, Cell, CellSet, Size};
use slide_syntax::tree::{Ground, Statement, StatementKind};
use slide_syntax::{Keyword, Span, truncated};

use super::context::Lowering;
use super::drawn_board::{DrawnBoard, NameId};
use super::ranges::{self, RangeError};
use crate::code::Code;
use crate::diagnostic::Diagnostic;

pub struct Holes {
    pub all: CellSet,
    /// For each name, those that its blocks drop into.
    pub by_name: Vec<CellSet>,
    /// Each name that has a hole, with the word that gives it one.
    mentions: Vec<(NameId, Span)>,
}

impl<'a> Lowering<'a> {
    pub(super) fn lower_stops(&mut self, drawn_board: &DrawnBoard) -> CellSet {
        let (board, mut stops) = (&drawn_board.board, CellSet::default());
        for (statement, ground) in self.ground_statements(Keyword::Stop) {
            stops.insert_all(&self.cells_of(statement, ground, board.size()));
        }
        stops.iter().filter(|&cell| !board.is_wall(cell)).collect()
    }

    pub(super) fn lower_holes(&mut self, drawn_board: &DrawnBoard) -> Holes {
        let by_name = vec![CellSet::default(); drawn_board.names.len()];
        let mut holes = Holes { all: CellSet::default(), by_name, mentions: Vec::new() };
        for (statement, ground) in self.ground_statements(Keyword::Hole) {
            let cells = self.cells_of(statement, ground, drawn_board.board.size());
            let is_taken = |&cell: &Cell| {
                drawn_board.board.is_wall(cell)
                    || drawn_board.lookup(&self.text[drawn_board.cells[cell]]).is_some()
            };
            if let Some(cell) = cells.iter().find(is_taken) {
                let message = format!("the hole at {cell} is not on an empty cell");
                let error = Diagnostic::new(Code::BadHole, message, statement.span, "this hole");
                let help =
                    "draw a hole as an empty cell; `hole` gives the row first, and counts from 1";
                self.diagnostics
                    .push(error.also(drawn_board.cells[cell], "this is on it").help(help));
            }
            for (name_id, mention) in self.covered(drawn_board, statement) {
                holes.by_name[name_id].insert_all(&cells);
                holes.mentions.push((name_id, mention));
                self.used_spans.push(mention);
            }
            holes.all.insert_all(&cells);
        }
        holes
    }

    /// Reports the first block that is too large for its hole. The specs are by [`NameId`].
    pub(super) fn check_holes(
        &mut self,
        drawn_board: &DrawnBoard,
        holes: &Holes,
        specs: &[Vec<BlockSpec>],
    ) {
        let is_large =
            |&&(name_id, _): &&(NameId, Span)| !specs[name_id][0].class.shape.is_single();
        let Some(&(name_id, mention)) = holes.mentions.iter().find(is_large) else { return };
        let BlockSpec { name, class, .. } = &specs[name_id][0];
        let message = format!("`{}` is too large for a hole", truncated(name));
        self.diagnostics.push(
            Diagnostic::new(Code::BadHole, message, mention, "only a 1×1 block can drop into one")
                .also(drawn_board.span_of(name_id), format!("this is {}", class.shape))
                .help("let it leave by an `exit`, which may be in an inner wall"),
        );
    }

    fn ground_statements(
        &self,
        keyword: Keyword,
    ) -> impl Iterator<Item = (&'a Statement, &'a Ground)> + use<'a> {
        self.scope.all().filter_map(move |statement| match &statement.kind {
            StatementKind::Ground(ground) if statement.is(keyword) => Some((statement, &**ground)),
            _ => None,
        })
    }

    fn cells_of(&mut self, statement: &Statement, ground: &Ground, size: Size) -> CellSet {
        self.used_spans.push(statement.span);
        self.note_rule_in_use(statement);
        let mut cells = CellSet::default();
        for &[rows, columns] in &ground.areas {
            let rows = ranges::indices(self.text, rows, size.rows);
            match rows
                .and_then(|rows| Ok((rows, ranges::indices(self.text, columns, size.columns)?)))
            {
                Ok((rows, columns)) => {
                    cells.insert_rectangle(
                        Cell::new(rows[0], columns[0]),
                        Cell::new(rows[1], columns[1]),
                    );
                }
                Err(RangeError::Empty(error)) => self.diagnostics.push(*error),
                Err(RangeError::OutOfBounds(number)) => {
                    let code =
                        if statement.is(Keyword::Hole) { Code::BadHole } else { Code::BadStop };
                    let error = Diagnostic::new(
                        code,
                        "this cell is not on the board",
                        number,
                        "out of range",
                    );
                    let error = error.note(format!("the board is {size}"));
                    self.diagnostics
                        .push(error.help("give the row and then the column, counted from 1"));
                }
            }
        }
        cells
    }
}
