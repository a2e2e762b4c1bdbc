//! Line wrapping for captions and footnotes.

pub(crate) fn wrapped<'a>(words: impl Iterator<Item = &'a str>, width: usize) -> Vec<String> {
    let text = words.collect::<Vec<&str>>().join(" ");
    let lines = textwrap::wrap(&text, width).into_iter().filter(|line| !line.is_empty());
    lines.map(String::from).collect()
}
