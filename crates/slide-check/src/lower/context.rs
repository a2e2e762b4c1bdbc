//! The state that the stages of lowering share.

use slide_model::Exit;
use slide_syntax::tree::Statement;
use slide_syntax::{Keyword, Span};

use super::drawn_board::NameId;
use crate::code::Code;
use crate::diagnostic::Diagnostic;
use crate::scope::Scope;

/// One puzzle being lowered.
pub struct Lowering<'a> {
    pub scope: Scope<'a>,
    pub text: &'a str,
    pub diagnostics: Vec<Diagnostic>,
    /// The statements, and the names in rules, that had an effect on this puzzle.
    pub used_spans: Vec<Span>,
    /// Each colour in a default list, with a name that took its rule from there.
    pub ruled_by_colour: Vec<(Span, String)>,
    /// The names that conditions mention, by [`KeyId`](slide_model::KeyId), each with its first mention.
    pub keys: Vec<(NameId, Span)>,
    /// Each exit with its statement, and the names that may use it.
    pub exits: Vec<(Span, Exit, Vec<NameId>)>,
    /// The first keyword of each rule that some block or cell obeys.
    pub rules_in_use: Vec<(Keyword, Span)>,
}

impl<'a> Lowering<'a> {
    pub fn new(scope: Scope<'a>) -> Self {
        let (diagnostics, used_spans, ruled_by_colour, keys, exits, rules_in_use) =
            Default::default();
        Self {
            scope,
            text: scope.text,
            diagnostics,
            used_spans,
            ruled_by_colour,
            keys,
            exits,
            rules_in_use,
        }
    }

    /// Reports the error, and gives the `None` for the caller to return.
    pub fn fail<T>(&mut self, diagnostic: Diagnostic) -> Option<T> {
        self.diagnostics.push(diagnostic);
        None
    }

    /// Records that some block or cell obeys the statement.
    pub fn note_rule_in_use(&mut self, statement: &Statement) {
        let is_new = |&rule: &Keyword| self.rules_in_use.iter().all(|it| it.0 != rule);
        let rule = statement.keyword.value.filter(is_new);
        self.rules_in_use.extend(rule.map(|rule| (rule, statement.keyword.span)));
    }

    /// Runs the stage, and returns its value unless it reported a diagnostic.
    pub fn without_errors<T>(&mut self, stage: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let before = self.diagnostics.len();
        let value = stage(self);
        (self.diagnostics.len() == before).then_some(value)
    }

    /// The puzzle's own statements of this kind, or else the defaults.
    pub fn inherited(&mut self, keyword: Keyword) -> Vec<&'a Statement> {
        let of_kind =
            |statements: &'a [Statement]| statements.iter().filter(|s| s.is(keyword)).collect();
        let own: Vec<&Statement> = of_kind(self.scope.own);
        let found = if own.is_empty() { of_kind(self.scope.defaults) } else { own };
        self.used_spans.extend(found.iter().map(|statement| statement.span));
        found
    }

    /// Like [`Self::inherited`], for a statement that may occur only once. The outer `None` means
    /// that it occurs twice, which has been reported.
    pub fn inherited_once(
        &mut self,
        keyword: Keyword,
        help: &str,
    ) -> Option<Option<&'a Statement>> {
        match self.inherited(keyword)[..] {
            [first, second, ..] => {
                let message = format!("a puzzle has only one `{keyword}`");
                let error = Diagnostic::new(
                    Code::DuplicateStatement,
                    message,
                    second.keyword.span,
                    "the second",
                );
                self.fail(error.also(first.keyword.span, "the first").help(help))
            }
            ref found => Some(found.first().copied()),
        }
    }
}
