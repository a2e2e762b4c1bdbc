//! Mistakes in the statements above the first puzzle.

use std::collections::HashSet;

use slide_syntax::tree::{Names, Statement, StatementKind};
use slide_syntax::{Edit, Fix, Keyword, Span, truncated};
use slide_write::removal;

use crate::code::Code;
use crate::diagnostic::Diagnostic;
use crate::scope::Scope;

pub fn default_solutions(scope: Scope<'_>) -> impl Iterator<Item = Diagnostic> {
    scope.defaults.iter().filter(|statement| statement.is(Keyword::Solution)).map(|solution| {
        let (message, label) = ("a solution cannot be a default", "above the first `puzzle`");
        Diagnostic::new(Code::DefaultSolution, message, solution.keyword.span, label)
            .help("move it below the `puzzle` line of the puzzle that it solves")
    })
}

/// The defaults, and the names in them, that a puzzle might have no use for.
pub fn optional_defaults(scope: Scope<'_>) -> impl Iterator<Item = Span> {
    scope.defaults.iter().flat_map(optional_parts)
}

fn optional_parts(statement: &Statement) -> Vec<Span> {
    match (statement.names(), &statement.kind) {
        (Some(Names::List(names)), _) => names.clone(),
        (Some(Names::All(all)), _) => vec![*all],
        (_, StatementKind::Words(_) | StatementKind::Expect(_)) => Vec::new(),
        _ => vec![statement.span],
    }
}

pub fn unused_default_warnings(scope: Scope, unused: &HashSet<Span>) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for statement in scope.defaults {
        let parts = optional_parts(statement);
        let unused_parts: Vec<Span> =
            parts.iter().copied().filter(|part| unused.contains(part)).collect();
        // A hole is in the way even if no block drops into it, so only its names can be unused.
        let is_hole = statement.is(Keyword::Hole) && statement.names().is_some();
        if !is_hole && !unused_parts.is_empty() && unused_parts.len() == parts.len() {
            let label = match statement.names() {
                Some(_) => "it has no effect on any block",
                None => "every puzzle has its own",
            };
            let (message, span) = ("no puzzle uses this default", statement.keyword.span);
            let warning = Diagnostic::new(Code::UnusedDefault, message, span, label);
            // A board that has a gate is invalid without this line, so removing it is no safe fix.
            warnings.push(match statement.is(Keyword::Gate) {
                true => warning.help("name the blocks that may enter `-` cells; if no board has one, remove the line"),
                false => warning
                    .help("remove it, or, if it belongs to a puzzle, put a `puzzle` line above it")
                    .fix(Fix::new("remove the default", [removal(scope.text, statement.span)])),
            });
            continue;
        }
        warnings.extend(unused_parts.into_iter().map(|name| {
            let message =
                format!("no puzzle uses this default for `{}`", truncated(&scope.text[name]));
            let at = parts.partition_point(|part| part.start < name.start);
            let with_separator = match parts.get(at + 1) {
                Some(next) => Span::new(name.start, next.start),
                None if at == 0 => name,
                None => Span::new(parts[at - 1].end, name.end),
            };
            Diagnostic::new(Code::UnusedDefault, message, name, "no block takes its rule from here")
                .help("check the spelling, or remove the name")
                .fix(Fix::new("remove the name", [Edit::delete(with_separator)]))
        }));
    }
    warnings
}
