//! Grids as written: rows of words, which become cells once it is known whether they are compact.

use unicode_segmentation::UnicodeSegmentation;

use crate::lexer::{TokenKind, tokens};
use crate::span::Span;

#[derive(Clone, Debug)]
pub struct GridLiteral {
    /// From `{` to `}`.
    pub braces: Span,
    pub rows: Vec<Row>,
    /// Some row ends with a comma.
    pub has_trailing_comma: bool,
}

/// The runs of text between a row's spaces and commas. There is at least one.
#[derive(Clone, Debug)]
pub struct Row {
    pub words: Vec<Span>,
}

/// The kind of cell that a piece of text in a grid stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Name,
    Dot,
    Question,
    Underscore,
    Wall,
    Gate,
    /// Several cells with no space between them, in a grid that is not compact.
    RunTogether,
}

impl GridLiteral {
    /// Whether no spaces or commas separate the cells. For a target, use `is_compact_target`, which
    /// also takes the board's names into account.
    pub fn looks_compact(&self) -> bool {
        !self.has_trailing_comma && self.rows.iter().all(|row| row.words.len() == 1)
    }

    pub fn is_compact_target(&self, board_has_long_names: bool) -> bool {
        self.looks_compact() && !board_has_long_names
    }
}

impl Row {
    pub fn span(&self) -> Span {
        self.words[0].to(self.words[self.words.len() - 1])
    }

    pub fn cells<'a>(&'a self, text: &'a str, compact: bool) -> impl Iterator<Item = Span> + 'a {
        self.words.iter().flat_map(move |&word| {
            let mut rest = word;
            std::iter::from_fn(move || {
                let length = match text[rest].as_bytes() {
                    [] => return None,
                    whole if !compact => whole.len(),
                    [0..0x80] | [0..0x80, 0..0x80, ..] => 1,
                    _ => text[rest].graphemes(true).next()?.len(),
                };
                let cell = Span::new(rest.start, rest.start + length as u32);
                rest.start = cell.end;
                Some(cell)
            })
        })
    }
}

impl Symbol {
    pub fn of(cell: &str) -> Self {
        match cell {
            "." => Self::Dot,
            "?" => Self::Question,
            "_" => Self::Underscore,
            "#" => Self::Wall,
            "-" => Self::Gate,
            _ if cell.len() == 1 => Self::Name,
            _ => match tokens(cell).next() {
                Some(token) if token.kind == TokenKind::Word && token.text == cell => Self::Name,
                _ => Self::RunTogether,
            },
        }
    }

    /// Whether the word would be several cells in a compact grid.
    pub fn is_long(word: &str) -> bool {
        word.len() > 1 && Self::characters(word).nth(1).is_some()
    }

    /// The word's grapheme clusters, each of which a reader sees as one character.
    pub fn characters(word: &str) -> impl Iterator<Item = &str> {
        word.graphemes(true)
    }
}
