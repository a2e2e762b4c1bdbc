//! Resolves which rule, such as `horizontal` or `alike`, applies to each name.

use slide_syntax::tree::{Names, Statement};
use slide_syntax::{Keyword, Span, truncated};

use super::context::Lowering;
use super::drawn_board::{DrawnBoard, NameId};
use super::errors::MAX_UNKNOWN_NAMES;
use crate::code::Code;
use crate::diagnostic::Diagnostic;

pub const GROUPING: &[Keyword] = &[Keyword::Tiles, Keyword::Joined];
pub const LABELS: &[Keyword] = &[Keyword::Labeled, Keyword::Unlabeled, Keyword::Alike];
pub const AXES: &[Keyword] = &[
    Keyword::Horizontal,
    Keyword::Vertical,
    Keyword::Lengthwise,
    Keyword::Free,
    Keyword::Upward,
    Keyword::Downward,
    Keyword::Leftward,
    Keyword::Rightward,
];
pub const MOTION: &[Keyword] = &[Keyword::Stepwise, Keyword::Glide, Keyword::Dock];

/// A rule as it applies to one name.
#[derive(Clone, Copy)]
pub struct ResolvedRule {
    pub keyword: Keyword,
    pub statement: Span,
    /// The name in the statement, or its `all`.
    pub mention: Span,
}

impl Lowering<'_> {
    /// For each name, the rule of this family with the highest rank. A puzzle's own rules outrank
    /// the defaults, and within each a list of names outranks `all`.
    pub(super) fn resolve_rules(
        &mut self,
        drawn_board: &DrawnBoard,
        family: &[Keyword],
    ) -> Vec<Option<ResolvedRule>> {
        let mut winners: Vec<Option<ResolvedRule>> = vec![None; drawn_board.names.len()];
        for (statements, all) in
            [self.scope.own, self.scope.defaults].into_iter().flat_map(|s| [(s, false), (s, true)])
        {
            let mut in_rank: Vec<Option<ResolvedRule>> = Vec::new();
            for statement in statements {
                let Some(keyword) =
                    statement.keyword.value.filter(|keyword| family.contains(keyword))
                else {
                    continue;
                };
                if matches!(statement.names(), Some(Names::All(_))) != all {
                    continue;
                }
                in_rank.resize(winners.len(), None);
                let (mut conflict, mut is_used) = (None, false);
                for (name_id, mention) in self.covered(drawn_board, statement) {
                    let rule = ResolvedRule { keyword, statement: statement.span, mention };
                    let first = *in_rank[name_id].get_or_insert(rule);
                    if first.statement != statement.span {
                        conflict.get_or_insert_with(|| {
                            conflicting_rules(&drawn_board.names[name_id].name, first, rule)
                        });
                    } else if winners[name_id].get_or_insert(rule).statement == statement.span {
                        self.used_spans.push(mention);
                        is_used = true;
                        if !all
                            && self.scope.is_default(mention)
                            && drawn_board.lookup(&self.text[mention]).is_none()
                        {
                            self.ruled_by_colour
                                .push((mention, drawn_board.names[name_id].name.to_string()));
                        }
                    }
                }
                if is_used {
                    self.note_rule_in_use(statement);
                }
                self.diagnostics.extend(conflict);
            }
        }
        winners
    }

    /// For each name, whether its blocks may enter gates. `None` if there is no `gate` line at all.
    pub(super) fn gate_passes(&mut self, drawn_board: &DrawnBoard) -> Option<Vec<bool>> {
        let mut passes = None;
        for statement in self.scope.all().filter(|statement| statement.is(Keyword::Gate)) {
            let passes = passes.get_or_insert_with(|| vec![false; drawn_board.names.len()]);
            for (name_id, mention) in self.covered(drawn_board, statement) {
                passes[name_id] = true;
                self.used_spans.push(mention);
            }
        }
        passes
    }

    /// Each name that the rule covers, with the word that does so.
    pub(super) fn covered(
        &mut self,
        drawn_board: &DrawnBoard,
        statement: &Statement,
    ) -> Vec<(NameId, Span)> {
        statement.names().map(|names| self.listed_names(drawn_board, names)).unwrap_or_default()
    }

    pub(super) fn listed_names(
        &mut self,
        drawn_board: &DrawnBoard,
        names: &Names,
    ) -> Vec<(NameId, Span)> {
        let words = match names {
            Names::All(all) => return (0..drawn_board.names.len()).map(|it| (it, *all)).collect(),
            Names::List(words) => words,
        };
        let (max_diagnostics, mut found) = (self.diagnostics.len() + MAX_UNKNOWN_NAMES, Vec::new());
        for &word in words {
            let name_ids = drawn_board.stands_for(&self.text[word]);
            if name_ids.is_empty()
                && !self.scope.is_default(word)
                && self.diagnostics.len() < max_diagnostics
            {
                self.diagnostics.push(drawn_board.unknown_block(&self.text[word], word));
            }
            found.extend(name_ids.into_iter().map(|name_id| (name_id, word)));
        }
        found
    }
}

fn conflicting_rules(name: &str, first: ResolvedRule, second: ResolvedRule) -> Diagnostic {
    let message = format!("two rules of the same rank apply to `{}`", truncated(name));
    Diagnostic::new(Code::ConflictingRules, message, second.mention, format!("`{}` here", second.keyword))
        .also(first.mention, format!("`{}` here", first.keyword))
        .help("keep one of them; to make an exception, name the block in one and write `all` in the other")
}
