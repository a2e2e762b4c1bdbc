//! The one writer of `.slide` text. What it writes is already formatted.

mod board;
mod sheet;

use std::fmt::Write;

use slide_model::{Claim, Method, Metric, Puzzle, Route, Step};
use slide_syntax::{Edit, Keyword, Span};

pub use self::board::{Anonymizer, board_cells, letter_name, one_line, restart_edits};
pub use self::sheet::PuzzleSource;
use crate::{Count, Document, Entry, Report, Verdict, WrittenSolution, describe};

const LINE_WIDTH: usize = 80;
const STAGE_COMMENT: &str = "// stage ";

/// One word for each move.
pub fn moves(puzzle: &Puzzle, route: &Route, metric: Metric) -> Vec<String> {
    let tiles = puzzle.is_tile_puzzle();
    route
        .moves(metric)
        .map(|steps| if tiles { letters(steps) } else { spell(puzzle, steps) })
        .collect()
}

/// Steps of one block, as `b:D2L`.
pub fn spell(puzzle: &Puzzle, steps: &[Step]) -> String {
    format!("{}:{}", puzzle.blocks()[steps[0].block].unique_name(), letters(steps))
}

fn letters(steps: &[Step]) -> String {
    let mut word = String::new();
    for run in steps.chunk_by(|a, b| a.direction == b.direction) {
        word.push(run[0].direction.letter());
        if run.len() > 1 {
            let _ = write!(word, "{}", run.len());
        }
    }
    word
}

/// The words in lines that are no wider than a screen, once indented.
pub fn wrapped(words: &[String]) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() + 3 <= LINE_WIDTH => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.clone()),
        }
    }
    lines
}

/// The moves as the inside of a `solution`, with a comment above each stage that has any.
pub fn move_lines(puzzle: &Puzzle, route: &Route, metric: Metric) -> Vec<String> {
    let words = moves(puzzle, route, metric);
    if route.stages.is_empty() {
        return wrapped(&words);
    }
    let stages = route.staged_moves(metric).filter(|(_, moves)| !moves.is_empty());
    let mut lines = Vec::new();
    for (number, (stage, moves)) in (1..).zip(stages) {
        lines.push(format!("{STAGE_COMMENT}{number}: {}", describe::stage(puzzle, stage)));
        lines.extend(wrapped(&words[moves]));
    }
    lines
}

/// Strict, so that a comment that an author has added to counts as the author's.
fn is_stage_comment(comment: &str) -> bool {
    let parts = comment.strip_prefix(STAGE_COMMENT).and_then(|rest| rest.split_once(": "));
    parts.is_some_and(|(number, words)| number.parse::<u32>().is_ok() && describe::is_stage(words))
}

/// A whole `solution` statement. It names its metric, so that it outlives a change to `moves`.
/// With no method, it is `by hand`.
pub fn solution(puzzle: &Puzzle, route: &Route, metric: Metric, method: Option<Method>) -> String {
    let header = match method {
        Some(Method::Optimal) => format!("solution {metric}"),
        _ => format!("solution {metric} by {}", method.map_or("hand", Method::name)),
    };
    braced(&header, &move_lines(puzzle, route, metric))
}

fn braced(header: &str, lines: &[String]) -> String {
    match lines {
        [] => format!("{header} {{ }}"),
        [line] if header.len() + line.chars().count() + 5 <= LINE_WIDTH => {
            format!("{header} {{ {line} }}")
        }
        lines => format!("{header} {{\n  {}\n}}", lines.join("\n  ")),
    }
}

/// The written solution that a new one of this kind takes the place of. A sound one comes first.
pub fn solution_to_replace(
    entry: &Entry,
    metric: Metric,
    method: Method,
) -> Option<&WrittenSolution> {
    let same_kind =
        entry.solutions.iter().filter(|old| old.metric == metric && old.method == Some(method));
    same_kind.min_by_key(|old| (!old.solves, old.route.length(metric)))
}

/// Puts the route into the file, unless a solution of its kind that is no longer is there already.
pub fn solution_edit(
    document: &Document,
    entry: &Entry,
    route: &Route,
    metric: Metric,
    method: Method,
) -> Option<Edit> {
    let statement = solution(entry.puzzle.as_ref()?, route, metric, Some(method));
    match solution_to_replace(entry, metric, method) {
        Some(old) if old.solves && old.route.length(metric) <= route.length(metric) => None,
        Some(old) => Some(replacement(document, old.span, &statement)),
        None => Some(insertion_after(document.text(), entry.span, &statement)),
    }
}

/// Adds moves to a solution's sound ones, which keep their spelling. One that thereby falls short
/// of the optimum is marked `by hand`.
pub fn continuation(
    document: &Document,
    old: &WrittenSolution,
    more: &[String],
    is_optimal: bool,
) -> Edit {
    let text = document.text();
    let method = match old.method {
        Some(Method::Optimal) if is_optimal => String::new(),
        Some(Method::Optimal) | None => " by hand".to_owned(),
        Some(method) => format!(" by {method}"),
    };
    let typed =
        old.moves.iter().map(|&(span, _)| text[span].split_whitespace().collect::<String>());
    let words: Vec<String> = typed.chain(more.iter().cloned()).collect();
    let statement = braced(&format!("solution {}{method}", old.metric), &wrapped(&words));
    let formatted =
        slide_syntax::format(&statement, &slide_syntax::parse(&statement)).unwrap_or(statement);
    replacement(document, old.span, formatted.trim_end())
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
        Verdict::Unsolvable if claims().all(|claim| matches!(claim, Claim::Graph(..))) => {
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

/// Replaces a statement. The author's comments inside it move above the new one, and those that
/// only named its stages go.
pub fn replacement(document: &Document, old: Span, statement: &str) -> Edit {
    let comments = &document.tree().comments;
    let inside = comments[comments.partition_point(|comment| comment.start < old.start)..].iter();
    let kept = inside
        .take_while(|comment| comment.end <= old.end)
        .map(|&comment| document.text()[comment].trim_end())
        .filter(|comment| !is_stage_comment(comment));
    Edit::replace(old, kept.chain([statement]).collect::<Vec<&str>>().join("\n"))
}

/// Adds a statement on a new line after the one on which `previous` ends.
pub fn insertion_after(text: &str, previous: Span, statement: &str) -> Edit {
    let rest = &text[previous.end as usize..];
    let line_end = previous.end + rest.find(['\r', '\n']).unwrap_or(rest.len()) as u32;
    let last_line_end = if line_end as usize == text.len() { "\n" } else { "" };
    Edit::insert(line_end, format!("\n{statement}{last_line_end}"))
}

/// Removes a statement, and its line end if nothing else follows it.
pub fn removal(text: &str, statement: Span) -> Edit {
    let rest = text[statement.end as usize..].trim_start_matches([' ', '\t']);
    let rest = ["\r\n", "\r", "\n"].iter().find_map(|end| rest.strip_prefix(end)).unwrap_or(rest);
    Edit::delete(Span::new(statement.start, (text.len() - rest.len()) as u32))
}

pub fn comment(line: &str) -> String {
    format!("// {line}\n")
}
