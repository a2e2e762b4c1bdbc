//! Users' words: comparing them, and quoting them safely in messages and in `.slide` text.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// The form in which names are compared.
pub fn normalized(name: &str) -> Cow<'_, str> {
    if name.is_ascii() || is_nfc(name) {
        name.into()
    } else {
        name.nfc().collect::<String>().into()
    }
}

/// The candidate that `word` is most likely a slip for, if any is near enough.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    equally_close(word, candidates).first().copied()
}

/// The same, with every candidate that ties for it.
pub fn equally_close<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Vec<&'a str> {
    const LONGEST_WORTH_COMPARING: usize = 64;
    if word.len() > LONGEST_WORTH_COMPARING {
        return Vec::new();
    }
    let word = word.to_lowercase();
    let length = word.chars().count();
    let tolerance = if length < 3 { 0 } else { (length + 1) / 3 };
    let near: Vec<(usize, &str)> = (candidates.into_iter())
        .filter(|candidate| candidate.len() <= LONGEST_WORTH_COMPARING)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= tolerance)
        .collect();
    let least = near.iter().map(|&(distance, _)| distance).min();
    near.into_iter().filter(|it| Some(it.0) == least).map(|(_, candidate)| candidate).collect()
}

/// A string literal with this value.
pub fn quoted(value: &str) -> String {
    format!("\"{}\"", value.replace('\\', "\\\\").replace('"', "\\\""))
}

/// Whether a terminal or an editor would act on the character, rather than show it.
pub fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// The text with a visible stand-in for each character that a terminal would obey.
pub fn printable(text: &str) -> Cow<'_, str> {
    let stand_in = |character: char| match character {
        '\t' => Some(' '),
        '\0'..' ' => char::from_u32(0x2400 + character as u32),
        _ => is_control(character).then_some('\u{FFFD}'),
    };
    if text.chars().any(|character| stand_in(character).is_some()) {
        text.chars().map(|character| stand_in(character).unwrap_or(character)).collect()
    } else {
        text.into()
    }
}

/// The text, cut to a length that suits a message.
pub fn truncated(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("{}…", &text[..cut]).into(),
        None => text.into(),
    }
}

/// "a, b or c", with a long list cut short.
pub fn listed(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    const MOST: usize = 12;
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(MOST).collect();
    match items.count() {
        0 => {}
        rest => shown.push(format!("{rest} more")),
    }
    match shown.split_last() {
        Some((last, earlier @ [_, ..])) => format!("{} {conjunction} {last}", earlier.join(", ")),
        _ => shown.concat(),
    }
}
