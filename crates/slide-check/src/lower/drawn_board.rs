//! The board as it is drawn: its terrain, the cells of each name, and where each cell is written.

use std::borrow::Cow;
use std::collections::HashMap;

use slide_model::{Board, Cell, Colour, Grid};
use slide_syntax::{Edit, Span, Symbol, normalized, truncated};

use super::errors::unknown_block;
use crate::code::Code;
use crate::diagnostic::Diagnostic;

/// The colour that a word or a string gives, if it is one.
pub fn written_colour(text: &str) -> Option<Colour> {
    Colour::from_name(text.trim_matches('"'))
}

/// An index into [`DrawnBoard::names`].
pub type NameId = usize;

pub struct DrawnBoard<'a> {
    pub statement: Span,
    pub board: Board,
    pub cells: Grid<Span>,
    /// In the order of their first cells. Hidden blocks come last, each after the one that it is in.
    pub names: Vec<NamedCells<'a>>,
    pub by_name: HashMap<Cow<'a, str>, NameId>,
    /// How this board writes an empty cell.
    pub gap_symbol: &'static str,
}

/// All the cells with one name.
pub struct NamedCells<'a> {
    pub name: Cow<'a, str>,
    /// A hidden block has none.
    pub cells: Vec<Cell>,
    /// For a hidden block, the name of the one that it is in, and its own in the `hide` statement.
    pub hidden_in: Option<(NameId, Span)>,
    pub colour: Option<Colour>,
}

impl<'a> NamedCells<'a> {
    pub fn new(name: Cow<'a, str>) -> Self {
        Self { name, cells: Vec::new(), hidden_in: None, colour: None }
    }
}

impl DrawnBoard<'_> {
    pub fn lookup(&self, name: &str) -> Option<NameId> {
        self.by_name.get(normalized(name).as_ref()).copied()
    }

    /// The name that this word of a list is, or else those of the colour that it is.
    pub fn stands_for(&self, word: &str) -> Vec<NameId> {
        let of_colour = || {
            let colour = written_colour(word)?;
            Some(
                (0..self.names.len()).filter(|&it| self.names[it].colour == Some(colour)).collect(),
            )
        };
        self.lookup(word).map(|name_id| vec![name_id]).or_else(of_colour).unwrap_or_default()
    }

    /// Where the name's first cell is written, or where it is hidden.
    pub fn span_of(&self, name_id: NameId) -> Span {
        let named = &self.names[name_id];
        named.hidden_in.map_or_else(|| self.cells[named.cells[0]], |(_, span)| span)
    }

    pub fn has_long_names(&self) -> bool {
        self.names.iter().any(|named| named.hidden_in.is_none() && Symbol::is_long(&named.name))
    }

    pub fn rewrite(&self, cells: impl IntoIterator<Item = Cell>, symbol: &str) -> Vec<Edit> {
        cells.into_iter().map(|cell| Edit::replace(self.cells[cell], symbol)).collect()
    }

    /// The error for a name that is not on this board.
    pub fn unknown_block(&self, name: &str, span: Span) -> Diagnostic {
        if let [first, ..] = self.stands_for(name)[..] {
            let message =
                format!("`{}` is a colour, but this needs the name of one block", truncated(name));
            return Diagnostic::new(Code::UnknownBlock, message, span, "a colour")
                .help(format!("name a block, such as `{}`", truncated(&self.names[first].name)));
        }
        if let Some(colour) = written_colour(name) {
            let message =
                format!("the board has no block `{}`, and none of that colour", truncated(name));
            let word =
                if matches!(colour, Colour::Rgb(_)) { name.to_owned() } else { colour.to_string() };
            return Diagnostic::new(Code::UnknownBlock, message, span, "not on the board")
                .help(format!("give some blocks that colour, as in `colour {word} A B`"));
        }
        let names: Vec<&str> = self.names.iter().map(|named| named.name.as_ref()).collect();
        unknown_block(&names, name, span)
    }
}
