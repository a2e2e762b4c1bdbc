//! Line wrapping for captions and footnotes.

use unicode_width::UnicodeWidthChar;

pub(crate) fn wrapped<'a>(words: impl Iterator<Item = &'a str>, width: usize) -> Vec<String> {
    let text = words.collect::<Vec<&str>>().join(" ");
    let lines = textwrap::wrap(&text, width).into_iter().filter(|line| !line.is_empty());
    lines.map(String::from).collect()
}

/// An upper estimate of the width of a text in a proportional font, in the units of the font's size.
/// The reader's font is unknown, so the figures are those of DejaVu Sans Bold, which is a wide one.
pub(crate) fn text_width(text: &str, size: i32) -> i32 {
    let hundredths = |character: char| match character {
        ' ' | '.' | ',' | ':' | ';' | '\'' | 'i' | 'j' | 'l' | 'I' => 40,
        'f' | 'r' | 't' | '-' | '(' | ')' | '/' => 50,
        'M' | 'W' | 'm' | 'w' | '@' | '%' => 111,
        'a'..='z' | '0'..='9' => 72,
        ' '..='~' | '←'..='↓' => 88,
        _ if character.width() == Some(0) => 0,
        _ if character.width() == Some(1) && character.is_lowercase() => 90,
        _ => 130,
    };
    let width = text.chars().map(hundredths).sum::<i64>() * i64::from(size) / 100;
    i32::try_from(width).unwrap_or(i32::MAX)
}

/// Wraps a text so that no line is wider than `width`, in the units of the font's size.
pub(crate) fn wrapped_to_width(text: &str, size: i32, width: i32) -> Vec<String> {
    let mut columns = (2 * width / size).max(1) as usize;
    loop {
        let lines = wrapped(text.split(' '), columns);
        if columns == 1 || lines.iter().all(|line| text_width(line, size) <= width) {
            return lines;
        }
        columns = columns * 19 / 20;
    }
}
