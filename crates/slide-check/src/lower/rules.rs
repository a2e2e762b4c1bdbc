//! Which statement about blocks governs each name.

use slide_syntax::tree::{Names, Statement, StatementKind};
use slide_syntax::{Keyword, Span, truncated};

use super::board::Picture;
use super::{Lowering, MOST_UNKNOWN_NAMES};
use crate::{Code, Diagnostic};

pub const GROUPING: &[Keyword] = &[Keyword::Tiles, Keyword::Joined];
pub const LABELS: &[Keyword] = &[Keyword::Labeled, Keyword::Unlabeled, Keyword::Alike];
pub const AXES: &[Keyword] =
    &[Keyword::Horizontal, Keyword::Vertical, Keyword::Lengthwise, Keyword::Free];

/// A statement as it applies to one figure.
#[derive(Clone, Copy)]
pub struct Ruling {
    pub keyword: Keyword,
    pub statement: Span,
    /// The figure's name in the statement, or its `all`.
    pub mention: Span,
}

impl Lowering<'_> {
    /// For each figure, the statement of this family that comes first in rank.
    pub(super) fn rulings(&mut self, picture: &Picture, family: &[Keyword]) -> Vec<Option<Ruling>> {
        let mut winners: Vec<Option<Ruling>> = vec![None; picture.figures.len()];
        for (statements, all) in
            [self.scope.own, self.scope.defaults].into_iter().flat_map(|s| [(s, false), (s, true)])
        {
            let mut in_rank: Vec<Option<Ruling>> = Vec::new();
            for statement in statements {
                let Some(keyword) =
                    statement.keyword.value.filter(|keyword| family.contains(keyword))
                else {
                    continue;
                };
                if matches!(statement.kind, StatementKind::Rule(Names::All(_))) != all {
                    continue;
                }
                in_rank.resize(winners.len(), None);
                let mut conflict = None;
                for (figure, mention) in self.covered(picture, statement) {
                    let ruling = Ruling { keyword, statement: statement.span, mention };
                    let first = *in_rank[figure].get_or_insert(ruling);
                    if first.statement != statement.span {
                        conflict.get_or_insert_with(|| {
                            conflicting(&picture.figures[figure].name, first, ruling)
                        });
                    } else if winners[figure].get_or_insert(ruling).statement == statement.span {
                        self.used.push(mention);
                    }
                }
                self.diagnostics.extend(conflict);
            }
        }
        winners
    }

    /// For each figure, whether it may enter gates. `None` if there is no `gate` line at all.
    pub(super) fn gate_passes(&mut self, picture: &Picture) -> Option<Vec<bool>> {
        let mut passes = None;
        for statement in self.scope.all().filter(|statement| statement.is(Keyword::Gate)) {
            let passes = passes.get_or_insert_with(|| vec![false; picture.figures.len()]);
            for (figure, mention) in self.covered(picture, statement) {
                passes[figure] = true;
                self.used.push(mention);
            }
        }
        passes
    }

    fn covered(&mut self, picture: &Picture, statement: &Statement) -> Vec<(usize, Span)> {
        let names = match &statement.kind {
            StatementKind::Rule(Names::All(all)) => {
                return (0..picture.figures.len()).map(|f| (f, *all)).collect();
            }
            StatementKind::Rule(Names::List(names)) => names,
            _ => return Vec::new(),
        };
        let most_diagnostics = self.diagnostics.len() + MOST_UNKNOWN_NAMES;
        let find = |&name: &Span| match picture.figure(&self.text[name]) {
            Some(figure) => Some((figure, name)),
            None if self.scope.is_default(name) || self.diagnostics.len() == most_diagnostics => {
                None
            }
            None => self.fail(picture.unknown_block(&self.text[name], name)),
        };
        names.iter().filter_map(find).collect()
    }
}

fn conflicting(name: &str, first: Ruling, second: Ruling) -> Diagnostic {
    let message = format!("two statements of one rank cover `{}`", truncated(name));
    Diagnostic::new(Code::ConflictingRules, message, second.mention, format!("`{}` here", second.keyword))
        .also(first.mention, format!("`{}` here", first.keyword))
        .help("keep one of them; to make an exception, name the block in one and write `all` in the other")
}
