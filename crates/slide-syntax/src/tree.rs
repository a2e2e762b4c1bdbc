//! The syntax tree. Names and numbers are spans into the text.

use crate::error::SyntaxError;
use crate::grid::GridLiteral;
use crate::keyword::Keyword;
use crate::span::{Span, Spanned};

#[derive(Clone, Debug, Default)]
pub struct Tree {
    pub statements: Vec<Statement>,
    pub comments: Vec<Span>,
    /// In the order of the text. Each starts within the span of a statement.
    pub errors: Vec<SyntaxError>,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub span: Span,
    /// The first word, or the keyword that a misspelt first word was taken for.
    pub keyword: Spanned<Option<Keyword>>,
    pub kind: StatementKind,
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    /// `puzzle`, `author`, `source` or `note`, with the value of its string.
    Text(Spanned<String>),
    /// `tag` or `allow`.
    Words(Vec<Span>),
    Board(GridLiteral),
    /// `target` or `or target`.
    Target(TargetForm),
    /// A statement about blocks that has nothing but their names.
    Rule(Names),
    Fence(Vec<FenceItem>),
    Confine(Box<Region>),
    Exit(Box<Exit>),
    Colour(Box<Colouring>),
    Lock(Box<Lock>),
    Hide {
        inner: Span,
        outer: Span,
    },
    /// `hole` or `stop`.
    Ground(Box<Ground>),
    Push(Box<Push>),
    /// `tilt` or `wrap`. The second may be for `Rows` or `Columns` alone.
    BoardRule(Option<Keyword>),
    Moves(Vec<Spanned<Keyword>>),
    Expect(Vec<ExpectItem>),
    Solution(Box<Solution>),
    /// A statement with a syntax error.
    Broken,
}

impl Statement {
    pub fn is(&self, keyword: Keyword) -> bool {
        self.keyword.value == Some(keyword)
    }

    pub fn grid(&self) -> Option<&GridLiteral> {
        match &self.kind {
            StatementKind::Board(grid) | StatementKind::Target(TargetForm::Grid { grid, .. }) => {
                Some(grid)
            }
            StatementKind::Confine(region) => Some(&region.grid),
            _ => None,
        }
    }

    /// The blocks that a rule is about.
    pub fn names(&self) -> Option<&Names> {
        match &self.kind {
            StatementKind::Rule(names) => Some(names),
            StatementKind::Confine(region) => Some(&region.names),
            StatementKind::Exit(exit) => Some(&exit.names),
            StatementKind::Colour(colouring) => Some(&colouring.names),
            StatementKind::Lock(lock) => Some(&lock.names),
            StatementKind::Push(push) => Some(&push.names),
            StatementKind::Ground(ground) => ground.names.as_ref(),
            _ => None,
        }
    }

    /// What a lock or an exit waits for.
    pub fn wait(&self) -> Option<&Wait> {
        match &self.kind {
            StatementKind::Lock(lock) => Some(&lock.until),
            StatementKind::Exit(exit) => exit.when.as_ref(),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Names {
    All(Span),
    /// Names, and colours that stand for their blocks.
    List(Vec<Span>),
}

/// `right of 2..4, 1` or `below 3, 2`.
#[derive(Clone, Debug)]
pub struct FenceItem {
    pub span: Span,
    /// `Right` or `Below`.
    pub side: Keyword,
    pub rows: Spanned<Value>,
    pub columns: Spanned<Value>,
}

#[derive(Clone, Debug)]
pub struct Region {
    pub names: Names,
    pub grid: GridLiteral,
}

#[derive(Clone, Debug)]
pub struct Exit {
    pub names: Names,
    pub edge: Keyword,
    /// Without a range, the exit is the whole edge.
    pub range: Option<Spanned<Value>>,
    /// `Row` or `Column` with its number, for an exit in an inner wall.
    pub line: Option<(Spanned<Keyword>, Span)>,
    pub when: Option<Wait>,
}

#[derive(Clone, Debug)]
pub struct Colouring {
    /// A word, or a string with its quotes.
    pub colour: Span,
    pub names: Names,
}

#[derive(Clone, Debug)]
pub struct Lock {
    pub names: Names,
    pub until: Wait,
}

#[derive(Clone, Debug)]
pub struct Push {
    pub names: Names,
    /// The number after `up to`.
    pub limit: Option<Span>,
}

/// The condition of a lock or an exit, without its last word, `out`.
#[derive(Clone, Debug)]
pub enum Wait {
    Any(Span),
    /// `Odd` or `Even`.
    Parity(Keyword),
    Blocks(Names),
}

#[derive(Clone, Debug)]
pub struct Ground {
    /// The blocks that drop into a hole, if any do.
    pub names: Option<Names>,
    /// The rows and the columns of each rectangle.
    pub areas: Vec<[Spanned<Value>; 2]>,
}

#[derive(Clone, Debug)]
pub enum TargetForm {
    Grid { anywhere: bool, grid: GridLiteral },
    Conditions(Vec<Condition>),
    Ordered(Span),
}

#[derive(Clone, Debug)]
pub struct Condition {
    /// A block's name, or the `all` of `all out`.
    pub name: Span,
    pub place: Spanned<Place>,
}

#[derive(Clone, Copy, Debug)]
pub enum Place {
    Cell { row: Span, column: Span },
    Edge(Keyword),
    Out,
    AllOut,
}

/// One item of an `expect`. A verdict has no value, and a bare count has no subject.
#[derive(Clone, Debug)]
pub struct ExpectItem {
    pub span: Span,
    pub subject: Option<Spanned<Keyword>>,
    pub value: Option<Spanned<Value>>,
}

#[derive(Clone, Copy, Debug)]
pub enum Value {
    Exactly(Span),
    Range { min: Option<Span>, max: Option<Span> },
}

impl Value {
    /// The first number and the last, each if it is written.
    pub fn ends(self) -> [Option<Span>; 2] {
        match self {
            Self::Exactly(number) => [Some(number); 2],
            Self::Range { min, max } => [min, max],
        }
    }
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub metric: Option<Spanned<Keyword>>,
    pub method: Option<Spanned<Keyword>>,
    /// From `{` to `}`.
    pub braces: Span,
    pub moves: Vec<Spanned<Move>>,
}

#[derive(Clone, Debug)]
pub enum Move {
    /// `a:D2` or `o.2:R`.
    Block { name: Span, ordinal: Option<Span>, path: Path },
    /// `RDL2`: the tiles beside the gap, or the steps of the player's only choice.
    Tiles(Path),
    /// `5`: that tile, into the gap.
    Number,
    /// A move with a syntax error, which is reported in [`Tree::errors`].
    Broken,
}

/// Direction letters with repeat counts, known to be well formed.
#[derive(Clone, Copy, Debug)]
pub struct Path(pub Span);

impl Path {
    /// Each letter, in capitals, with its count. A count too large for the type is capped.
    pub fn runs(self, text: &str) -> impl Iterator<Item = Spanned<(char, u32)>> {
        let start = self.0.start as usize;
        let path = &text[self.0];
        path.char_indices().filter(|(_, c)| !c.is_ascii_digit()).map(move |(at, letter)| {
            let after = &path[at + 1..];
            let digits = &after[..after.bytes().take_while(u8::is_ascii_digit).count()];
            let count = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(u32::MAX) };
            let span = (start + at..start + at + 1 + digits.len()).into();
            Spanned { value: (letter.to_ascii_uppercase(), count), span }
        })
    }
}
