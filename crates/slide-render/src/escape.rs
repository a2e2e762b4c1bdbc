//! Escaping for XML and HTML.

/// The result is safe both as text and as the value of an attribute.
pub(crate) fn escaped(text: &str) -> String {
    html_escape::encode_quoted_attribute(&text.replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}"))
        .into_owned()
}
