//! Markdown in which users' text stays text.

/// The text must be on one line.
pub fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if "\\`*_[]<>#|&~!$:@".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
