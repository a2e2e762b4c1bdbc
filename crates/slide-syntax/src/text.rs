//! Text that users wrote: normalizing it, and quoting it safely in messages and in `.slide` text.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// The name in Unicode NFC, which is the form in which names are compared.
pub fn normalized(name: &str) -> Cow<'_, str> {
    if name.is_ascii() || is_nfc(name) {
        name.into()
    } else {
        name.nfc().collect::<String>().into()
    }
}

/// A string literal with this value.
pub fn quoted(value: &str) -> String {
    format!("\"{}\"", value.replace('\\', "\\\\").replace('"', "\\\""))
}

/// Whether a terminal or an editor would act on the character, rather than show it.
pub fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// The text with a visible substitute for each control character.
pub fn printable(text: &str) -> Cow<'_, str> {
    let substitute = |character: char| match character {
        '\t' => Some(' '),
        '\0'..' ' => char::from_u32(0x2400 + character as u32),
        _ => is_control(character).then_some('\u{FFFD}'),
    };
    if text.chars().any(|character| substitute(character).is_some()) {
        text.chars().map(|character| substitute(character).unwrap_or(character)).collect()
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

/// Joins the items as "a, b or c". A long list is cut short.
pub fn listed(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    const MAX_ITEMS: usize = 12;
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(MAX_ITEMS).collect();
    match items.count() {
        0 => {}
        rest => shown.push(format!("{rest} more")),
    }
    match shown.split_last() {
        Some((last, earlier @ [_, ..])) => format!("{} {conjunction} {last}", earlier.join(", ")),
        _ => shown.concat(),
    }
}
