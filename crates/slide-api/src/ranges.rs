//! Ranges of numbers as options write them.

use std::ops::RangeInclusive;

/// "10", "8..12" or "33..".
pub(crate) fn range_text(lengths: &RangeInclusive<u32>) -> String {
    match (*lengths.start(), *lengths.end()) {
        (least, most) if least == most => least.to_string(),
        (least, u32::MAX) => format!("{least}.."),
        (least, most) => format!("{least}..{most}"),
    }
}

/// A number of moves, or a range of them with either end left open.
///
/// # Errors
///
/// If it is neither, or the range is empty.
pub fn range_from_text(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let end = |word: &str, open| match word.trim() {
        "" if text.contains("..") => Ok(open),
        number => number.parse(),
    };
    match (end(least, 0), end(most, u32::MAX)) {
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        (Ok(_), Ok(_)) => Err("this range is empty; write the smaller number first"),
        _ => Err("expected a number of moves such as 10, or a range such as 8..12"),
    }
}
