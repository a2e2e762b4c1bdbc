//! Reads the target statements, looking up their names but not yet their classes. A block's class
//! depends on whether a target mentions it, so `goals.rs` resolves the targets after the blocks.

use std::collections::HashSet;

use slide_model::{Grid, Size};
use slide_syntax::tree::{Condition, Place, Statement, StatementKind, TargetForm};
use slide_syntax::{Edit, Fix, GridLiteral, Keyword, Row, Span, Spanned, Symbol};
use slide_write::removal;

use super::cells::run_together;
use super::context::Lowering;
use super::drawn_board::{DrawnBoard, NameId};
use super::errors::{MAX_UNKNOWN_NAMES, needs_target};
use crate::code::Code;
use crate::diagnostic::Diagnostic;

pub struct UnresolvedTarget<'a> {
    /// The statement's first keyword, or all of it if it draws no grid.
    pub heading: Span,
    pub form: UnresolvedForm<'a>,
}

pub enum UnresolvedForm<'a> {
    Drawn {
        anywhere: bool,
        cells: Grid<Spanned<TargetCell>>,
    },
    Conditions {
        /// Each condition with the name that it is about.
        named: Vec<(NameId, &'a Condition)>,
        /// The words `all out`, if they are among the conditions.
        all_out: Option<Span>,
    },
    Ordered,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TargetCell {
    Name(NameId),
    Empty,
    Wall,
    Anything,
}

impl UnresolvedTarget<'_> {
    /// The names that this target draws or mentions.
    pub fn name_ids(&self) -> Vec<NameId> {
        match &self.form {
            UnresolvedForm::Drawn { cells, .. } => (cells.iter())
                .filter_map(|(_, target_cell)| {
                    if let TargetCell::Name(name_id) = target_cell.value {
                        Some(name_id)
                    } else {
                        None
                    }
                })
                .collect(),
            UnresolvedForm::Conditions { named, .. } => {
                named.iter().map(|&(name_id, _)| name_id).collect()
            }
            UnresolvedForm::Ordered => Vec::new(),
        }
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn read_targets(
        &mut self,
        drawn_board: &DrawnBoard,
    ) -> Option<Vec<UnresolvedTarget<'a>>> {
        let mut statements = self.inherited(Keyword::Target);
        if let [first, ref others @ ..] = statements[..]
            && !others.is_empty()
        {
            return self.fail(self.duplicate_target(first, others));
        }
        let replaced = statements.first().is_some_and(|own| !self.scope.is_default(own.span));
        let alternatives = self.scope.all().filter(|statement| statement.is(Keyword::Or));
        statements.extend(alternatives.filter(|or| !(replaced && self.scope.is_default(or.span))));
        self.used_spans.extend(statements.iter().map(|statement| statement.span));
        if let Some(or) = statements.first().filter(|first| first.is(Keyword::Or)) {
            let spaces =
                self.text[or.keyword.span.end as usize..].chars().take_while(|c| c.is_whitespace());
            let word = Span::new(
                or.span.start,
                or.keyword.span.end + spaces.map(char::len_utf8).sum::<usize>() as u32,
            );
            let error =
                needs_target("`or target`", or.keyword.span).help("the first target has no `or`");
            return self.fail(error.fix(Fix::new("remove the `or`", [Edit::delete(word)])));
        }
        self.without_errors(|this| {
            statements
                .iter()
                .filter_map(|statement| this.read_target(drawn_board, statement))
                .collect()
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
            let removals = others.iter().map(|other| removal(self.text, other.span));
            Fix::new("join them with `and`", removals.chain([addition]))
        });
        let ors = others.iter().map(|other| Edit::insert(other.span.start, "or "));
        error.fixes(joined).fix(Fix::new("write `or target`", ors))
    }

    fn read_target(
        &mut self,
        drawn_board: &DrawnBoard,
        statement: &'a Statement,
    ) -> Option<UnresolvedTarget<'a>> {
        let StatementKind::Target(form) = &statement.kind else { return None };
        let mut reported_names = HashSet::new();
        let form = match form {
            TargetForm::Ordered(_) => UnresolvedForm::Ordered,
            TargetForm::Conditions(conditions) => {
                let named = |condition: &'a Condition| {
                    let mut name_ids = drawn_board.stands_for(&self.text[condition.name]);
                    // Only `out` makes sense for all the blocks of a colour.
                    if name_ids.is_empty() || !matches!(condition.place.value, Place::Out) {
                        name_ids = Vec::from_iter(self.resolve_name(
                            drawn_board,
                            condition.name,
                            &mut reported_names,
                        ));
                    }
                    name_ids.into_iter().map(move |name_id| (name_id, condition))
                };
                let is_all_out = |it: &&Condition| matches!(it.place.value, Place::AllOut);
                UnresolvedForm::Conditions {
                    named: conditions.iter().filter(|it| !is_all_out(it)).flat_map(named).collect(),
                    all_out: conditions.iter().find(is_all_out).map(|it| it.name.to(it.place.span)),
                }
            }
            &TargetForm::Grid { anywhere, ref grid } => {
                let board = drawn_board.board.size();
                let compact = grid.is_compact_target(drawn_board.has_long_names());
                let cells =
                    self.cells(grid, compact, (!anywhere).then_some(board.columns as usize))?;
                // A wrong size may mean that the cells were split wrongly, so check it before
                // looking up names.
                if let Some(error) = size_mismatch(statement, grid, anywhere, cells.size(), board) {
                    return self.fail(self.missing_spaces(drawn_board, grid).unwrap_or(error));
                }
                self.diagnostics.extend(self.dots_beside_questions(&cells));
                let target_cell = |cell| Spanned {
                    value: self.target_cell(drawn_board, cells[cell], &mut reported_names),
                    span: cells[cell],
                };
                UnresolvedForm::Drawn { anywhere, cells: Grid::from_fn(cells.size(), target_cell) }
            }
        };
        Some(UnresolvedTarget {
            heading: if statement.grid().is_some() {
                statement.keyword.span
            } else {
                statement.span
            },
            form,
        })
    }

    /// The error for cells that run together, if the target would otherwise be the size of the
    /// board.
    fn missing_spaces(&self, drawn_board: &DrawnBoard, grid: &GridLiteral) -> Option<Diagnostic> {
        let board = drawn_board.board.size();
        let fits = |row: &Row| row.cells(self.text, true).count() == board.columns as usize;
        let would_fit = grid.rows.len() == board.rows as usize && grid.rows.iter().all(fits);
        let words = grid.rows.iter().flat_map(|row| row.words.iter().copied());
        let is_long = |&word: &Span| Symbol::is_long(&self.text[word]);
        (would_fit && !drawn_board.has_long_names())
            .then(|| run_together(self.text, &words.filter(is_long).collect::<Vec<Span>>()))?
    }

    fn target_cell(
        &mut self,
        drawn_board: &DrawnBoard,
        cell: Span,
        reported_names: &mut HashSet<&'a str>,
    ) -> TargetCell {
        match Symbol::of(&self.text[cell]) {
            Symbol::Name if &self.text[cell] == "0" => {
                drawn_board.lookup("0").map_or(TargetCell::Empty, TargetCell::Name)
            }
            Symbol::Name => self
                .resolve_name(drawn_board, cell, reported_names)
                .map_or(TargetCell::Anything, TargetCell::Name),
            Symbol::Underscore => TargetCell::Empty,
            Symbol::Wall => TargetCell::Wall,
            _ => TargetCell::Anything,
        }
    }

    /// An unknown name is reported once, and each later mention is added to that error's fix.
    fn resolve_name(
        &mut self,
        drawn_board: &DrawnBoard,
        span: Span,
        reported_names: &mut HashSet<&'a str>,
    ) -> Option<NameId> {
        let name = &self.text[span];
        let name_id = drawn_board.lookup(name);
        if name_id.is_none()
            && reported_names.len() < MAX_UNKNOWN_NAMES
            && reported_names.insert(name)
        {
            self.diagnostics.push(drawn_board.unknown_block(name, span));
        } else if name_id.is_none()
            && let Some(earlier) = self
                .diagnostics
                .iter_mut()
                .rev()
                .take(MAX_UNKNOWN_NAMES)
                .find(|error| &self.text[error.span()] == name)
        {
            for fix in &mut earlier.fixes {
                fix.edits.push(Edit { span, ..fix.edits[0].clone() });
            }
        }
        name_id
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
    grid: &GridLiteral,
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
