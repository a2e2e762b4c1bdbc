//! The board as it is drawn: its terrain, the cells of each name, and where each cell is written.

use std::borrow::Cow;
use std::collections::HashMap;

use slide_model::{Board, Cell, Grid};
use slide_syntax::{Edit, Span, Symbol, normalized};

use super::errors::unknown_block;
use crate::diagnostic::Diagnostic;

/// An index into [`DrawnBoard::names`].
pub type NameId = usize;

pub struct DrawnBoard<'a> {
    pub statement: Span,
    pub board: Board,
    pub cells: Grid<Span>,
    /// In the order of their first cells.
    pub names: Vec<NamedCells<'a>>,
    pub by_name: HashMap<Cow<'a, str>, NameId>,
    /// How this board writes an empty cell.
    pub gap_symbol: &'static str,
}

/// All the cells with one name.
pub struct NamedCells<'a> {
    pub name: Cow<'a, str>,
    pub cells: Vec<Cell>,
}

impl DrawnBoard<'_> {
    pub fn lookup(&self, name: &str) -> Option<NameId> {
        self.by_name.get(normalized(name).as_ref()).copied()
    }

    /// Where the name's first cell is written.
    pub fn span_of(&self, name_id: NameId) -> Span {
        self.cells[self.names[name_id].cells[0]]
    }

    pub fn has_long_names(&self) -> bool {
        self.names.iter().any(|named| Symbol::is_long(&named.name))
    }

    pub fn rewrite(&self, cells: impl IntoIterator<Item = Cell>, symbol: &str) -> Vec<Edit> {
        cells.into_iter().map(|cell| Edit::replace(self.cells[cell], symbol)).collect()
    }

    /// The error for a name that is not on this board.
    pub fn unknown_block(&self, name: &str, span: Span) -> Diagnostic {
        let names: Vec<&str> = self.names.iter().map(|named| named.name.as_ref()).collect();
        unknown_block(&names, name, span)
    }
}
