//! Lowers the `board` statement.

use std::collections::HashMap;

use slide_model::{Board, Grid, Terrain};
use slide_syntax::{Edit, Fix, Keyword, Span, Symbol, normalized};
use slide_write::gap_symbol;

use super::context::Lowering;
use super::drawn_board::{DrawnBoard, NamedCells};
use crate::code::Code;
use crate::diagnostic::Diagnostic;

impl<'a> Lowering<'a> {
    pub(super) fn lower_board(&mut self, title: Span) -> Option<DrawnBoard<'a>> {
        let text = self.text;
        let Some(statement) = self
            .inherited_once(Keyword::Board, "start another puzzle with a line `puzzle \"Name\"`")?
        else {
            let error = Diagnostic::new(
                Code::NoBoard,
                "this puzzle has no board",
                title,
                "no `board` follows",
            );
            return self.fail(error.help("draw one, such as `board { 1 2 3 / 4 . 5 }`"));
        };
        let grid = statement.grid()?;
        let cells = self.cells(grid, grid.looks_compact(), None)?;
        let written = |symbols: &[&str]| -> Vec<Span> {
            cells
                .iter()
                .map(|(_, &span)| span)
                .filter(|&span| symbols.contains(&&text[span]))
                .collect()
        };
        let gap_symbol = gap_symbol(cells.values().iter().map(|&span| &text[span]));
        if let unknown @ [first, ..] = &written(&["?"])[..] {
            let edits = unknown.iter().map(|&span| Edit::replace(span, gap_symbol));
            let error = Diagnostic::new(
                Code::BadCell,
                "a board cannot have a `?`",
                *first,
                "only for targets",
            );
            let error =
                error.help(format!("write a block's name, or `{gap_symbol}` for an empty cell"));
            return self.fail(error.fix(Fix::new("read `?` as an empty cell", edits)));
        }

        let zeros = written(&["0"]);
        let (mut names, mut by_name) = (Vec::<NamedCells>::new(), HashMap::new());
        let mut gaps = 0;
        let terrain = Grid::from_fn(cells.size(), |cell| {
            let written = &text[cells[cell]];
            match Symbol::of(written) {
                Symbol::Wall => return Terrain::Wall,
                Symbol::Name if written != gap_symbol => {
                    let name_id = *by_name.entry(normalized(written)).or_insert_with_key(|name| {
                        names.push(NamedCells::new(name.clone()));
                        names.len() - 1
                    });
                    names[name_id].cells.push(cell);
                }
                _ => gaps += 1,
            }
            if written == "-" { Terrain::Gate } else { Terrain::Floor }
        });
        let drawn_board = DrawnBoard {
            statement: statement.span,
            board: Board::new(terrain),
            cells,
            names,
            by_name,
            gap_symbol,
        };
        if self.turns_lines()
            && let [zero] = zeros[..]
            && gap_symbol == "0"
        {
            let error = Diagnostic::new(
                Code::BadCell,
                "`0` could be a tile or an empty cell",
                zero,
                "which is it?",
            );
            self.fail(
                error
                    .note("a board that wraps and pushes needs no empty cell")
                    .help("write `.` for an empty cell, or number the tiles from 1"),
            )
        } else if gaps == 0 && !self.mentions_an_exit(&drawn_board) && !self.turns_lines() {
            self.fail(self.no_gap(&drawn_board, statement.keyword.span))
        } else {
            Some(drawn_board)
        }
    }
}
