//! Escaping for XML and HTML.

/// The result is safe both as text and as the value of an attribute.
pub(crate) fn escaped(text: &str) -> String {
    html_escape::encode_quoted_attribute(&text.replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}"))
        .into_owned()
}

/// What the templates do to every value that is not marked as safe.
#[derive(Clone, Copy)]
pub(crate) struct Markup;

impl askama::filters::Escaper for Markup {
    fn write_escaped_str<W: std::fmt::Write>(&self, mut out: W, text: &str) -> std::fmt::Result {
        out.write_str(&escaped(text))
    }
}
