//! Numbers as people read them.

use std::fmt::Display;

use crate::text::listed;

/// "1 cell", "25,955 cells", "2 pushes".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    let ending = if noun.ends_with("sh") { "es" } else { "s" };
    format!("{count} {noun}{}", if count == "1" { "" } else { ending })
}

/// "2 to 4, 16 and 17". The numbers must ascend.
pub fn in_runs(numbers: &[u32]) -> String {
    let words = numbers.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{first} to {last}")],
        _ => run.iter().map(u32::to_string).collect(),
    });
    listed(Vec::from_iter(words), "and")
}

/// A whole number for people: in groups of three digits, or rounded if it would fill the line.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    if digits.len() > 30 {
        return format!("{}.{}… × 10^{}", &digits[..1], &digits[1..4], digits.len() - 1);
    }
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}
