//! The board as drawn: its terrain, and the cells of each name.

use std::borrow::Cow;
use std::collections::HashMap;

use slide_model::{Board, Cell, Grid, Terrain};
use slide_syntax::{Edit, Fix, Keyword, Span, Symbol, normalized};

use super::Lowering;
use crate::{Code, Diagnostic};

pub struct Picture<'a> {
    pub statement: Span,
    pub board: Board,
    pub cells: Grid<Span>,
    /// In the order of their first cells.
    pub figures: Vec<DrawnBlock<'a>>,
    by_name: HashMap<Cow<'a, str>, usize>,
    /// How this board writes an empty cell.
    pub gap_symbol: &'static str,
}

/// All the cells with one name.
pub struct DrawnBlock<'a> {
    pub name: Cow<'a, str>,
    pub cells: Vec<Cell>,
}

impl Picture<'_> {
    pub fn figure(&self, name: &str) -> Option<usize> {
        self.by_name.get(normalized(name).as_ref()).copied()
    }

    /// Where the figure's first cell is written.
    pub fn span_of(&self, figure: usize) -> Span {
        self.cells[self.figures[figure].cells[0]]
    }

    pub fn has_long_names(&self) -> bool {
        self.figures.iter().any(|figure| Symbol::is_long(&figure.name))
    }

    pub fn rewrite(&self, cells: impl IntoIterator<Item = Cell>, symbol: &str) -> Vec<Edit> {
        cells.into_iter().map(|cell| Edit::replace(self.cells[cell], symbol)).collect()
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn picture(&mut self, title: Span) -> Option<Picture<'a>> {
        let text = self.text;
        let Some(statement) =
            self.only(Keyword::Board, "start another puzzle with a line `puzzle \"Name\"`")?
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

        let (mut figures, mut by_name) = (Vec::<DrawnBlock>::new(), HashMap::new());
        let mut gaps = 0;
        let terrain = Grid::from_fn(cells.size(), |cell| {
            let written = &text[cells[cell]];
            match Symbol::of(written) {
                Symbol::Wall => return Terrain::Wall,
                Symbol::Name if written != gap_symbol => {
                    let figure = *by_name.entry(normalized(written)).or_insert_with_key(|name| {
                        figures.push(DrawnBlock { name: name.clone(), cells: Vec::new() });
                        figures.len() - 1
                    });
                    figures[figure].cells.push(cell);
                }
                _ => gaps += 1,
            }
            if written == "-" { Terrain::Gate } else { Terrain::Floor }
        });
        let picture = Picture {
            statement: statement.span,
            board: Board::new(terrain),
            cells,
            figures,
            by_name,
            gap_symbol,
        };
        if gaps == 0 {
            self.fail(self.no_gap(&picture, statement.keyword.span))
        } else {
            Some(picture)
        }
    }
}

/// How a board with these cells writes an empty one.
pub fn gap_symbol<'a>(mut cells: impl Iterator<Item = &'a str> + Clone) -> &'static str {
    let has_plain_gap = cells.clone().any(|cell| cell == "." || cell == "_");
    if !has_plain_gap && cells.any(|cell| cell == "0") { "0" } else { "." }
}
