//! The text of `solution` statements and of comments.

use slide_model::{Method, Metric, NamedStage, Puzzle, Route};

use crate::moves::moves;
use crate::stage_comments::stage_comment;
use crate::wrap::{LINE_WIDTH, wrapped};

/// The moves as the inside of a `solution`, with a comment above each stage that has any.
pub fn move_lines(words: &[String], stages: &[NamedStage]) -> Vec<String> {
    if stages.is_empty() {
        return wrapped(words);
    }
    let mut lines = Vec::new();
    for (number, stage) in (1..).zip(stages.iter().filter(|stage| !stage.moves.is_empty())) {
        lines.push(stage_comment(number, &stage.name));
        lines.extend(wrapped(&words[stage.moves.clone()]));
    }
    lines
}

/// A whole `solution` statement. It names its metric, so that it stays right if `moves` changes.
/// With no method, it is `by hand`. Only the stages of a method become comments.
pub fn solution(puzzle: &Puzzle, route: &Route, metric: Metric, method: Option<Method>) -> String {
    let stages = slide_stages::of_method(puzzle, route, metric);
    braced(&header(metric, method), &move_lines(&moves(puzzle, route, metric), &stages))
}

/// The same, with comments for the stages of any long solution.
pub fn solution_in_stages(
    puzzle: &Puzzle,
    route: &Route,
    metric: Metric,
    method: Option<Method>,
) -> String {
    let stages = slide_stages::stages(puzzle, route, metric);
    braced(&header(metric, method), &move_lines(&moves(puzzle, route, metric), &stages))
}

fn header(metric: Metric, method: Option<Method>) -> String {
    match method {
        Some(Method::Optimal) => format!("solution {metric}"),
        _ => format!("solution {metric} by {}", method.map_or("hand", Method::name)),
    }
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
