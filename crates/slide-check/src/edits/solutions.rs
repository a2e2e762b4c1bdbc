//! Edits that put solutions and expectations into a file.

use slide_model::{Claim, Method, Metric, Route};
use slide_syntax::tree::StatementKind;
use slide_syntax::{Edit, Keyword, Span, with_line_feeds};
use slide_write::{
    braced, commenting_out, insertion_after, is_generated_stage_comment, solution, wrapped,
};

use crate::count::Count;
use crate::document::Document;
use crate::entry::{Entry, WrittenSolution};
use crate::report::{Report, Verdict};

/// The written solution that a new one with this metric and method replaces. A valid one is
/// preferred.
pub fn solution_to_replace(
    entry: &Entry,
    metric: Metric,
    method: Method,
) -> Option<&WrittenSolution> {
    let same_kind =
        entry.solutions.iter().filter(|old| old.metric == metric && old.method == Some(method));
    same_kind.min_by_key(|old| (!old.solves, old.route.length(metric)))
}

/// What becomes of the moves of a solution that has the metric and the method of a new one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OldMoves {
    /// The new solution goes after it, unless it has no moves yet.
    Keep,
    /// One that names no method and gets part of the way may be the author's work in hand, so it
    /// becomes comments. Any other is overwritten.
    Replace,
}

/// Puts the route into the file, unless the file has a solution with this metric and method that is
/// at least as short.
pub fn solution_edit(
    document: &Document,
    entry: &Entry,
    route: &Route,
    metric: Metric,
    method: Method,
    old_moves: OldMoves,
) -> Option<Edit> {
    let statement = solution(entry.puzzle.as_ref()?, route, metric, Some(method));
    let has_moves = |old: &WrittenSolution| {
        let kind = document.statement_at(old.braces.start).map(|statement| &statement.kind);
        !matches!(kind, Some(StatementKind::Solution(written)) if written.moves.is_empty())
    };
    let old = solution_to_replace(entry, metric, method);
    if old.is_some_and(|old| old.solves && old.route.length(metric) <= route.length(metric)) {
        return None;
    }
    Some(match old.filter(|old| old_moves == OldMoves::Replace || !has_moves(old)) {
        Some(old) if method == Method::Optimal && !old.solves && !old.route.steps.is_empty() => {
            let comments = commenting_out(document.text(), old.span).text;
            Edit::replace(old.span, format!("{}\n{statement}", comments.trim_end()))
        }
        Some(old) => replacement(document, old.span, &statement),
        None => insertion_after(document.text(), entry.span, &statement),
    })
}

/// Appends moves to the legal moves of a solution, which keep their spelling, their lines and their
/// comments. `dropped` is a last move that was only begun. A solution that is then not optimal is
/// marked `by hand`.
pub fn continuation(
    document: &Document,
    old: &WrittenSolution,
    dropped: Option<Span>,
    more: &[String],
    is_optimal: bool,
) -> Edit {
    let text = document.text();
    let method = match old.method {
        Some(Method::Optimal) if is_optimal => String::new(),
        Some(Method::Optimal) | None => " by hand".to_owned(),
        Some(method) => format!(" by {method}"),
    };
    let header = format!("solution {}{method}", old.metric);
    let statement = if text[old.braces].contains(['\r', '\n']) {
        let dropped = dropped.unwrap_or(Span::at(old.braces.end));
        let [before, after] =
            [Span::new(old.braces.start, dropped.start), Span::new(dropped.end, old.braces.end)];
        let kept = with_line_feeds(&[&text[before], &text[after]].concat());
        let kept = kept.strip_suffix('}').unwrap_or(&kept).trim_end().to_owned();
        format!("{header} {}\n}}", [vec![kept], wrapped(more)].concat().join("\n  "))
    } else {
        let typed =
            old.moves.iter().map(|&(span, _)| text[span].split_whitespace().collect::<String>());
        braced(&header, &wrapped(&Vec::from_iter(typed.chain(more.iter().cloned()))))
    };
    let formatted =
        slide_syntax::format_part(&statement, &slide_syntax::parse(&statement), document.tree())
            .unwrap_or(statement);
    let old_header = Span::new(old.span.start, old.braces.start);
    Edit { span: old.span, ..replacement(document, old_header, formatted.trim_end()) }
}

/// An `expect` line with the settled facts that the puzzle does not expect yet, and where it goes.
pub fn expect_edit(document: &Document, entry: &Entry, report: &Report) -> Option<(String, Edit)> {
    let claims = || entry.expectations.iter().map(|expectation| &expectation.claim);
    let count = |&(metric, count): &(Metric, Count)| {
        let is_expected =
            claims().any(|claim| matches!(claim, Claim::Moves(expected, _) if *expected == metric));
        (matches!(count, Count::Optimal(_)) && !is_expected).then(|| format!("{metric} {count}"))
    };
    let items: Vec<String> = match report.verdict {
        Verdict::Unsolvable if !claims().any(Claim::is_about_target) => {
            vec!["unsolvable".to_owned()]
        }
        _ => report.counts.iter().filter_map(count).collect(),
    };
    let statement = (!items.is_empty()).then(|| format!("expect {}", items.join(", ")))?;
    let statements = document.statements(document.puzzle_at(entry.span.start)?);
    let before = statements.iter().rfind(|statement| !statement.is(Keyword::Solution));
    let edit = insertion_after(
        document.text(),
        before.map_or(entry.span, |before| before.span),
        &statement,
    );
    Some((statement, edit))
}

/// Replaces a statement. The author's comments inside it move above the new one, and generated
/// stage comments are dropped.
pub fn replacement(document: &Document, old: Span, statement: &str) -> Edit {
    let inside = document.comments_within(old).iter().map(|&it| document.text()[it].trim_end());
    let kept = inside.filter(|comment| !is_generated_stage_comment(comment));
    Edit::replace(old, kept.chain([statement]).collect::<Vec<&str>>().join("\n"))
}
