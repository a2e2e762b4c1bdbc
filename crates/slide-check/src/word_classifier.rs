//! Classifies each word by its role. It needs only the syntax tree, so it works on invalid puzzles
//! too.

use slide_model::Colour;
use slide_syntax::tree::{Move, Names, Place, Statement, StatementKind, TargetForm, Value, Wait};
use slide_syntax::{GridLiteral, Keyword, Span, Spanned, Symbol, TokenKind, tokens};
use slide_write::gap_symbol;

use crate::lower::written_colour;
use crate::scope::Scope;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Keyword,
    Text,
    Number,
    Directions,
    Block,
    Colour,
    Wall,
    /// An empty cell, or one that a target does not care about.
    Gap,
    Gate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word {
    pub span: Span,
    pub role: Role,
}

type Rows = Vec<Vec<Word>>;

/// The words of one puzzle's own statements, or of the defaults.
pub struct WordClassifier<'a> {
    scope: Scope<'a>,
    board: Option<&'a GridLiteral>,
    zero_is_a_block: bool,
    has_long_names: bool,
    /// The colours that some `colour` statement gives.
    colours: Vec<Colour>,
}

impl<'a> WordClassifier<'a> {
    pub(crate) fn new(scope: Scope<'a>) -> Self {
        let statements = scope.own.iter().chain(scope.defaults);
        let board =
            statements.filter(|statement| statement.is(Keyword::Board)).find_map(Statement::grid);
        let cells = board.iter().flat_map(|board| {
            board.rows.iter().flat_map(|row| row.cells(scope.text, board.looks_compact()))
        });
        let cells: Vec<&str> = cells.map(|cell| &scope.text[cell]).collect();
        let zero_is_a_block = cells.contains(&"0") && gap_symbol(cells.iter().copied()) != "0";
        let colours = scope.all().filter_map(|statement| match &statement.kind {
            StatementKind::Colour(colouring) => written_colour(&scope.text[colouring.colour]),
            _ => None,
        });
        let has_long_names = cells.into_iter().any(Symbol::is_long);
        Self { scope, board, zero_is_a_block, has_long_names, colours: colours.collect() }
    }

    /// In the order of the text.
    pub fn words(&self) -> Vec<Word> {
        self.scope.own.iter().flat_map(|statement| self.words_of(statement)).collect()
    }

    /// The board's cells, even if the board is a default.
    pub fn board_words(&self) -> Rows {
        self.board.map(|board| self.rows(board, board.looks_compact())).unwrap_or_default()
    }

    /// The words that bring a block into the puzzle: its cells on the board, or its `hide`.
    pub fn definitions(&self) -> Vec<Span> {
        let cells =
            self.board_words().into_iter().flatten().filter(|word| word.role == Role::Block);
        cells.map(|word| word.span).chain(hidden_names(self.scope)).collect()
    }

    pub fn colours(&self) -> &[Colour] {
        &self.colours
    }

    /// What a word in a list of names is.
    fn role_in_list(&self, word: Span) -> Role {
        let text = self.scope.text;
        let is_colour =
            written_colour(&text[word]).is_some_and(|colour| self.colours.contains(&colour));
        let is_name = || self.definitions().into_iter().any(|it| text[it] == text[word]);
        match text[word].starts_with('"') {
            true => Role::Text,
            false if is_colour && !is_name() => Role::Colour,
            false => Role::Block,
        }
    }

    /// The grids that can hold names.
    pub fn own_grids(&self) -> Vec<Rows> {
        self.scope
            .own
            .iter()
            .filter(|statement| !statement.is(Keyword::Confine))
            .filter_map(|statement| self.cells_of(statement))
            .collect()
    }

    /// The board, and then the targets that are drawn in the same place as it.
    pub fn grids(&self) -> Vec<Rows> {
        let has_own_board = self.scope.own.iter().any(|statement| statement.is(Keyword::Board));
        let targets = self
            .scope
            .own
            .iter()
            .filter(|statement| has_own_board && !statement.is(Keyword::Board));
        [self.board_words()]
            .into_iter()
            .chain(targets.filter_map(|target| self.cells_of(target)))
            .collect()
    }

    pub(crate) fn words_of(&self, statement: &Statement) -> Vec<Word> {
        let mut words: Vec<Word> =
            self.cells_of(statement).into_iter().flatten().flatten().collect();
        let mut add =
            |role, spans: &[Span]| words.extend(spans.iter().map(|&span| Word { span, role }));
        let numbers =
            |range: Spanned<Value>| Vec::from_iter(range.value.ends().into_iter().flatten());
        let mut header = statement.span;
        let keys = statement.wait().and_then(|wait| match wait {
            Wait::Blocks(names) => Some(names),
            Wait::Any(_) | Wait::Parity(_) => None,
        });
        for names in statement.names().into_iter().chain(keys) {
            let Names::List(names) = names else { continue };
            names.iter().for_each(|&name| add(self.role_in_list(name), &[name]));
        }
        if let Some(&Wait::Any(number)) = statement.wait() {
            add(Role::Number, &[number]);
        }
        match &statement.kind {
            StatementKind::Text(text) => add(Role::Text, &[text.span]),
            StatementKind::Words(_) | StatementKind::Broken => header = statement.keyword.span,
            StatementKind::Fence(items) => {
                for range in items.iter().flat_map(|item| [item.rows, item.columns]) {
                    add(Role::Number, &numbers(range));
                }
            }
            StatementKind::Exit(exit) => {
                add(Role::Number, &exit.range.map(numbers).unwrap_or_default());
                add(Role::Number, exit.line.map(|(_, number)| number).as_slice());
            }
            StatementKind::Colour(colouring) => {
                let is_string = self.scope.text[colouring.colour].starts_with('"');
                add(if is_string { Role::Text } else { Role::Colour }, &[colouring.colour]);
            }
            &StatementKind::Hide { inner, outer } => add(Role::Block, &[inner, outer]),
            StatementKind::Ground(ground) => {
                ground.areas.iter().flatten().for_each(|&range| add(Role::Number, &numbers(range)));
            }
            StatementKind::Push(push) => add(Role::Number, push.limit.as_slice()),
            StatementKind::Confine(region) => header.end = region.grid.braces.start,
            StatementKind::Board(grid) | StatementKind::Target(TargetForm::Grid { grid, .. }) => {
                header.end = grid.braces.start;
            }
            StatementKind::Target(TargetForm::Conditions(conditions)) => {
                for condition in
                    conditions.iter().filter(|it| !matches!(it.place.value, Place::AllOut))
                {
                    add(self.role_in_list(condition.name), &[condition.name]);
                    if let Place::Cell { row, column } = condition.place.value {
                        add(Role::Number, &[row, column]);
                    }
                }
            }
            StatementKind::Expect(items) => {
                items
                    .iter()
                    .filter_map(|item| item.value)
                    .for_each(|it| add(Role::Number, &numbers(it)));
            }
            StatementKind::Solution(solution) => {
                header.end = solution.braces.start;
                for written in &solution.moves {
                    match written.value {
                        Move::Block { name, ordinal, path } => {
                            add(Role::Block, &[name]);
                            add(Role::Number, ordinal.as_slice());
                            add(Role::Directions, &[path.0]);
                        }
                        Move::Tiles(path) => add(Role::Directions, &[path.0]),
                        Move::Number => add(Role::Block, &[written.span]),
                        Move::Broken => {}
                    }
                }
            }
            StatementKind::Rule(_)
            | StatementKind::Lock(_)
            | StatementKind::BoardRule(_)
            | StatementKind::Moves(_)
            | StatementKind::Target(TargetForm::Ordered(_)) => {}
        }
        // The tree has no spans for most keywords, so the header is lexed again. A word that
        // already has a role keeps it.
        let spelled = tokens(&self.scope.text[header])
            .filter(|token| {
                token.kind == TokenKind::Word && Keyword::among(Keyword::ALL, token.text).is_some()
            })
            .map(|token| Span::new(header.start + token.span.start, header.start + token.span.end));
        words.extend(spelled.map(|span| Word { span, role: Role::Keyword }));
        words.sort_by_key(|word| word.span);
        words.dedup_by_key(|word| word.span);
        words
    }

    fn cells_of(&self, statement: &Statement) -> Option<Rows> {
        let grid = statement.grid()?;
        let compact = match statement.is(Keyword::Board) || statement.is(Keyword::Confine) {
            true => grid.looks_compact(),
            false => grid.is_compact_target(self.has_long_names),
        };
        Some(self.rows(grid, compact))
    }

    fn rows(&self, grid: &GridLiteral, compact: bool) -> Rows {
        let text = self.scope.text;
        let word = |span: Span| {
            let role = match Symbol::of(&text[span]) {
                Symbol::Name if self.zero_is_a_block || &text[span] != "0" => Role::Block,
                Symbol::Wall => Role::Wall,
                Symbol::Gate => Role::Gate,
                _ => Role::Gap,
            };
            Word { span, role }
        };
        grid.rows.iter().map(|row| row.cells(text, compact).map(word).collect()).collect()
    }
}

fn hidden_names(scope: Scope<'_>) -> impl Iterator<Item = Span> {
    scope.all().filter_map(|statement| match statement.kind {
        StatementKind::Hide { inner, .. } => Some(inner),
        _ => None,
    })
}
