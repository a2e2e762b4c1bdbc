//! Wraps the moves of a solution into lines.

use textwrap::core::Fragment;
use textwrap::wrap_algorithms::wrap_first_fit;

pub const LINE_WIDTH: usize = 80;
const INDENT_WIDTH: usize = 2;

/// A word that is never split. Its width is its number of characters rather than of terminal
/// columns, so that a solution wraps alike however wide its names are drawn.
#[derive(Debug)]
struct MoveWord<'a>(&'a str);

impl Fragment for MoveWord<'_> {
    fn width(&self) -> f64 {
        self.0.chars().count() as f64
    }

    fn whitespace_width(&self) -> f64 {
        1.0
    }

    fn penalty_width(&self) -> f64 {
        0.0
    }
}

/// The words in lines that fit `LINE_WIDTH` once they are indented.
pub fn wrapped(words: &[String]) -> Vec<String> {
    let words: Vec<MoveWord> = words.iter().map(|word| MoveWord(word)).collect();
    let lines = wrap_first_fit(&words, &[(LINE_WIDTH - INDENT_WIDTH) as f64]);
    let join = |line: &[MoveWord]| Vec::from_iter(line.iter().map(|word| word.0)).join(" ");
    lines.into_iter().filter(|line| !line.is_empty()).map(join).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_holds_78_characters_however_wide_they_are() {
        let lines = |lengths: &[usize]| {
            wrapped(&Vec::from_iter(lengths.iter().map(|&n| "曹".repeat(n)))).len()
        };
        assert_eq!(lines(&[]), 0);
        assert_eq!(lines(&[38, 39]), 1);
        assert_eq!(lines(&[39, 39]), 2);
        assert_eq!(lines(&[100]), 1);
    }
}
