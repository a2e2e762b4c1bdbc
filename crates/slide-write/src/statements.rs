//! The text of `solution` statements and of comments.

use slide_model::{Method, Metric, Puzzle, Route};

use crate::moves::moves;
use crate::stage_names::{is_stage, stage_name};
use crate::wrap::{LINE_WIDTH, wrapped};

const STAGE_COMMENT: &str = "// stage ";

/// The moves as the inside of a `solution`, with a comment above each stage that has any.
pub fn move_lines(puzzle: &Puzzle, route: &Route, metric: Metric) -> Vec<String> {
    let words = moves(puzzle, route, metric);
    if route.stages.is_empty() {
        return wrapped(&words);
    }
    let stages = route.staged_moves(metric).filter(|(_, moves)| !moves.is_empty());
    let mut lines = Vec::new();
    for (number, (stage, moves)) in (1..).zip(stages) {
        lines.push(format!("{STAGE_COMMENT}{number}: {}", stage_name(puzzle, stage)));
        lines.extend(wrapped(&words[moves]));
    }
    lines
}

/// Whether [`move_lines`] wrote this comment. The test is strict, so that a comment that the author
/// has changed is kept.
pub fn is_stage_comment(comment: &str) -> bool {
    let parts = comment.strip_prefix(STAGE_COMMENT).and_then(|rest| rest.split_once(": "));
    parts.is_some_and(|(number, words)| number.parse::<u32>().is_ok() && is_stage(words))
}

/// A whole `solution` statement. It names its metric, so that it stays right if `moves` changes.
/// With no method, it is `by hand`.
pub fn solution(puzzle: &Puzzle, route: &Route, metric: Metric, method: Option<Method>) -> String {
    let header = match method {
        Some(Method::Optimal) => format!("solution {metric}"),
        _ => format!("solution {metric} by {}", method.map_or("hand", Method::name)),
    };
    braced(&header, &move_lines(puzzle, route, metric))
}

pub fn braced(header: &str, lines: &[String]) -> String {
    match lines {
        [] => format!("{header} {{ }}"),
        [line] if header.len() + line.chars().count() + 5 <= LINE_WIDTH => {
            format!("{header} {{ {line} }}")
        }
        lines => format!("{header} {{\n  {}\n}}", lines.join("\n  ")),
    }
}

pub fn comment(line: &str) -> String {
    format!("// {line}\n")
}

/// The text as one word of a POSIX shell, for a comment that gives a command.
pub fn shell_word(text: &str) -> String {
    let is_plain = |it: char| it.is_alphanumeric() || "-_./".contains(it);
    match !text.is_empty() && text.chars().all(is_plain) {
        true => text.to_owned(),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
