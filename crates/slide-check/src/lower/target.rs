//! Reads the target statements as far as names. Labels depend on those, and goals on labels.

use std::collections::HashSet;

use slide_model::{Grid, Size};
use slide_syntax::tree::{Condition, Statement, StatementKind, TargetForm};
use slide_syntax::{Edit, Fix, Keyword, Row, Span, Spanned, Symbol};

use super::board::Picture;
use super::cells::run_together;
use super::{Lowering, MOST_UNKNOWN_NAMES};
use crate::{Code, Diagnostic, write};

pub struct Sketch<'a> {
    /// The statement's first keyword, or all of it if it draws no grid.
    pub heading: Span,
    pub form: Form<'a>,
}

pub enum Form<'a> {
    Drawn {
        anywhere: bool,
        cells: Grid<Spanned<Mark>>,
    },
    /// Each with the figure that it names.
    Conditions(Vec<(usize, &'a Condition)>),
    Ordered,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    DrawnBlock(usize),
    Empty,
    Wall,
    Anything,
}

impl Sketch<'_> {
    /// The figures that this shows or names.
    pub fn figures(&self) -> Vec<usize> {
        match &self.form {
            Form::Drawn { cells, .. } => (cells.iter())
                .filter_map(|(_, mark)| {
                    if let Mark::DrawnBlock(figure) = mark.value { Some(figure) } else { None }
                })
                .collect(),
            Form::Conditions(conditions) => conditions.iter().map(|&(figure, _)| figure).collect(),
            Form::Ordered => Vec::new(),
        }
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn target_sketches(&mut self, picture: &Picture) -> Option<Vec<Sketch<'a>>> {
        let mut statements = self.inherited(Keyword::Target);
        if let [first, ref others @ ..] = statements[..]
            && !others.is_empty()
        {
            return self.fail(self.duplicate_target(first, others));
        }
        let replaced = statements.first().is_some_and(|own| !self.scope.is_default(own.span));
        let alternatives = self.scope.all().filter(|statement| statement.is(Keyword::Or));
        statements.extend(alternatives.filter(|or| !(replaced && self.scope.is_default(or.span))));
        self.used.extend(statements.iter().map(|statement| statement.span));
        if let Some(or) = statements.first().filter(|first| first.is(Keyword::Or)) {
            let spaces =
                self.text[or.keyword.span.end as usize..].chars().take_while(|c| c.is_whitespace());
            let word = Span::new(
                or.span.start,
                or.keyword.span.end + spaces.map(char::len_utf8).sum::<usize>() as u32,
            );
            let error = super::needs_target("`or target`", or.keyword.span)
                .help("the first target has no `or`");
            return self.fail(error.fix(Fix::new("remove the `or`", [Edit::delete(word)])));
        }
        self.flawless(|this| {
            statements.iter().filter_map(|statement| this.sketch(picture, statement)).collect()
        })
    }

    fn duplicate_target(&self, first: &Statement, others: &[&Statement]) -> Diagnostic {
        let message = "a second target could mean `and` or `or`";
        let help = "write `or target` if either solves the puzzle; if both must hold, join them in one target";
        let error =
            Diagnostic::new(Code::DuplicateTarget, message, others[0].keyword.span, "the second")
                .also(first.keyword.span, "the first")
                .help(help);
        let conditions = |statement: &Statement| match &statement.kind {
            StatementKind::Target(TargetForm::Conditions(all)) => {
                Some(&self.text[all[0].name.to(statement.span)])
            }
            _ => None,
        };
        let more: Option<Vec<&str>> = others.iter().map(|other| conditions(other)).collect();
        let joined = conditions(first).and(more).map(|more| {
            let addition = Edit::insert(first.span.end, format!(" and {}", more.join(" and ")));
            let removals = others.iter().map(|other| write::removal(self.text, other.span));
            Fix::new("join them with `and`", removals.chain([addition]))
        });
        let ors = others.iter().map(|other| Edit::insert(other.span.start, "or "));
        error.fixes(joined).fix(Fix::new("write `or target`", ors))
    }

    fn sketch(&mut self, picture: &Picture, statement: &'a Statement) -> Option<Sketch<'a>> {
        let StatementKind::Target(form) = &statement.kind else { return None };
        let mut faulted = HashSet::new();
        let form = match form {
            TargetForm::Ordered(_) => Form::Ordered,
            TargetForm::Conditions(conditions) => {
                let named = |condition: &'a Condition| {
                    Some((self.figure(picture, condition.name, &mut faulted)?, condition))
                };
                Form::Conditions(conditions.iter().filter_map(named).collect())
            }
            &TargetForm::Grid { anywhere, ref grid } => {
                let board = picture.board.size();
                let compact = grid.is_compact_target(picture.has_long_names());
                let cells =
                    self.cells(grid, compact, (!anywhere).then_some(board.columns as usize))?;
                // Its names mean little until it is known where its cells are.
                if let Some(error) = size_mismatch(statement, grid, anywhere, cells.size(), board) {
                    return self.fail(self.missing_spaces(picture, grid).unwrap_or(error));
                }
                self.diagnostics.extend(self.dots_beside_questions(&cells));
                let mark = |cell| Spanned {
                    value: self.mark(picture, cells[cell], &mut faulted),
                    span: cells[cell],
                };
                Form::Drawn { anywhere, cells: Grid::from_fn(cells.size(), mark) }
            }
        };
        Some(Sketch {
            heading: if statement.grid().is_some() {
                statement.keyword.span
            } else {
                statement.span
            },
            form,
        })
    }

    /// Some cells run together, in a target that would otherwise be the size of the board.
    fn missing_spaces(&self, picture: &Picture, grid: &slide_syntax::Grid) -> Option<Diagnostic> {
        let board = picture.board.size();
        let fits = |row: &Row| row.cells(self.text, true).count() == board.columns as usize;
        let would_fit = grid.rows.len() == board.rows as usize && grid.rows.iter().all(fits);
        let words = grid.rows.iter().flat_map(|row| row.words.iter().copied());
        let is_long = |&word: &Span| Symbol::is_long(&self.text[word]);
        (would_fit && !picture.has_long_names())
            .then(|| run_together(self.text, &words.filter(is_long).collect::<Vec<Span>>()))?
    }

    fn mark(&mut self, picture: &Picture, cell: Span, faulted: &mut HashSet<&'a str>) -> Mark {
        match Symbol::of(&self.text[cell]) {
            Symbol::Name if &self.text[cell] == "0" => {
                picture.figure("0").map_or(Mark::Empty, Mark::DrawnBlock)
            }
            Symbol::Name => {
                self.figure(picture, cell, faulted).map_or(Mark::Anything, Mark::DrawnBlock)
            }
            Symbol::Underscore => Mark::Empty,
            Symbol::Wall => Mark::Wall,
            _ => Mark::Anything,
        }
    }

    /// An unknown name is reported once, and its fix rewrites that one mention.
    fn figure(
        &mut self,
        picture: &Picture,
        span: Span,
        faulted: &mut HashSet<&'a str>,
    ) -> Option<usize> {
        let name = &self.text[span];
        let figure = picture.figure(name);
        if figure.is_none() && faulted.len() < MOST_UNKNOWN_NAMES && faulted.insert(name) {
            self.diagnostics.push(picture.unknown_block(name, span));
        } else if figure.is_none()
            && let Some(earlier) = self
                .diagnostics
                .iter_mut()
                .rev()
                .take(MOST_UNKNOWN_NAMES)
                .find(|error| &self.text[error.span()] == name)
        {
            for fix in &mut earlier.fixes {
                fix.edits.push(Edit { span, ..fix.edits[0].clone() });
            }
        }
        figure
    }

    fn dots_beside_questions(&self, cells: &Grid<Span>) -> Option<Diagnostic> {
        let written = |symbol| {
            cells.iter().map(|(_, &span)| span).filter(move |&span| &self.text[span] == symbol)
        };
        let (question, dot) = (written("?").next()?, written(".").next()?);
        let rewrite = |symbol| written(".").map(move |span| Edit::replace(span, symbol));
        Some(
            Diagnostic::new(
                Code::AmbiguousTarget,
                "this target has both `.` and `?`",
                dot,
                "empty, or anything?",
            )
            .also(question, "this means anything")
            .help("write `_` for a cell that must be empty, and `?` for one that does not matter")
            .fix(Fix::new("the dots must be empty: write `_`", rewrite("_")))
            .fix(Fix::new("the dots do not matter: write `?`", rewrite("?"))),
        )
    }
}

fn size_mismatch(
    statement: &Statement,
    grid: &slide_syntax::Grid,
    anywhere: bool,
    size: Size,
    board: Size,
) -> Option<Diagnostic> {
    let fits = size.rows <= board.rows && size.columns <= board.columns;
    if size == board || fits && anywhere {
        return None;
    }
    let message = format!("the target is {size}, but the board is {board}");
    let error = Diagnostic::new(
        Code::TargetSize,
        message,
        statement.keyword.span,
        format!("{size}, rows first"),
    );
    Some(if fits {
        let help = "fill it out with `.`, or write `target anywhere` if it may match at any offset";
        error
            .help(help)
            .fix(Fix::new("match it anywhere", [Edit::insert(grid.braces.start, "anywhere ")]))
    } else {
        error.help("a target cannot be larger than its board")
    })
}
