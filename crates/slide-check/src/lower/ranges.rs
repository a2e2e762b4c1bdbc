//! Lowers the ranges of rows and columns that `fence`, `exit`, `hole` and `stop` take.

use slide_syntax::tree::Value;
use slide_syntax::{Span, Spanned};

use super::errors::empty_range;
use crate::diagnostic::Diagnostic;

pub enum RangeError {
    /// The number that is 0 or too large.
    OutOfBounds(Span),
    Empty(Box<Diagnostic>),
}

/// The first and the last index, from 0, of a range that may name the numbers from 1 to `count`.
pub fn indices(text: &str, range: Spanned<Value>, count: i16) -> Result<[i16; 2], RangeError> {
    let index = |written: Option<Span>, open_end: i16| {
        let number = written.map_or(Some(open_end), |span| text[span].parse().ok());
        let number = number.filter(|number| (1..=count).contains(number));
        number
            .map(|number| number - 1)
            .ok_or(RangeError::OutOfBounds(written.unwrap_or(range.span)))
    };
    let [first, last] = range.value.ends();
    match [index(first, 1)?, index(last, count)?] {
        [first, last] if first > last => {
            Err(RangeError::Empty(empty_range(range.span, last + 1, first + 1).into()))
        }
        ends => Ok(ends),
    }
}
