//! Finds each level's title and author in the text between the levels of a collection.

use std::collections::BTreeSet;

use crate::context::ImportContext;
use crate::lines::Line;

/// A title may take a line for its number and another for its name.
const MAX_TITLE_LINES: usize = 2;

pub struct Credit {
    pub name: Option<String>,
    pub author: Option<String>,
}

/// Some words, with the number of their line.
type Words<'a> = (usize, &'a str);

/// The text between two levels, by which of them it touches.
struct Between<'a> {
    after_previous: &'a [&'a Line],
    /// These touch both levels or neither, so the habit of the collection decides.
    unattached: &'a [&'a Line],
    before_next: &'a [&'a Line],
}

impl<'a> Between<'a> {
    fn new(text: &'a [&'a Line], has_previous: bool, has_next: bool) -> Self {
        let first_blank = text.iter().position(|line| line.is_blank());
        let last_blank = text.iter().rposition(|line| line.is_blank());
        let (mut start, mut end) = (0, text.len());
        if first_blank.is_some() || has_previous != has_next {
            start = if has_previous { first_blank.unwrap_or(end) } else { start };
            end = if has_next { last_blank.unwrap_or(start) } else { end };
        }
        let unattached = &text[start..end];
        Self { after_previous: &text[..start], unattached, before_next: &text[end..] }
    }
}

/// There is one of the `texts`, perhaps empty, before each level and after the last.
pub fn of_levels(texts: &[Vec<&Line>], context: &mut ImportContext) -> Vec<Credit> {
    let count = texts.len() - 1;
    let between = |(at, text)| Between::new(Vec::as_slice(text), at > 0, at < count);
    let between = Vec::from_iter(texts.iter().enumerate().map(between));
    // Some collections put the details of a level after it, and so the last level has them there too.
    let side_of = |key: &str| usize::from(field(&texts[count], key).is_some());
    let (title_side, author_side) = (side_of("title"), side_of("author"));
    let has_titles_after =
        texts[1..].iter().all(|text| text.first().is_some_and(|line| is_bare_title(line)))
            && texts[0].last().is_none_or(|line| line.is_blank());
    let mut header_author = field(between[0].unattached, "author");
    let (mut used, mut credits) = (BTreeSet::new(), Vec::new());
    for level in 0..count {
        let (before, after) = (between[level].before_next, between[level + 1].after_previous);
        let attached = |key| field(after, key).or_else(|| field(before, key));
        let bare = match has_titles_after {
            true => bare_title(texts[level + 1].split(|it| it.is_blank())),
            false => bare_title(texts[level].rsplit(|it| it.is_blank())),
        };
        // A title above the first level's own is that of the collection.
        let unattached = field(between[level + title_side].unattached, "title")
            .filter(|_| level + title_side > 0 || bare.is_empty());
        let author =
            attached("author").or_else(|| field(between[level + author_side].unattached, "author"));
        let title = attached("title").or(unattached).map_or(bare, |title| vec![title]);
        let author = author.or(header_author);
        if level + title_side == 0 && unattached.is_some() {
            header_author = None;
        }
        used.extend(title.iter().chain(&author).map(|(line, _)| *line));
        credits.push(Credit {
            name: (!title.is_empty())
                .then(|| Vec::from_iter(title.iter().map(|it| it.1)).join(" ")),
            author: author.map(|(_, author)| author.to_owned()),
        });
    }
    for line in texts.iter().flatten().filter(|it| !it.is_blank() && !used.contains(&it.number)) {
        context.assume(
            line.message("this line and others like it were taken for comments, and left out"),
        );
    }
    credits
}

/// The value of the last line such as `Title: Duh`.
fn field<'a>(text: &[&'a Line], key: &str) -> Option<Words<'a>> {
    text.iter().rev().find_map(|line| {
        let (own, value) = words_of(line).split_once(':')?;
        (own.trim().eq_ignore_ascii_case(key) && !value.trim().is_empty())
            .then(|| (line.number, value.trim()))
    })
}

/// The lines of the nearest paragraph, if that is short enough to be a title.
fn bare_title<'a: 'p, 'p>(mut paragraphs: impl Iterator<Item = &'p [&'a Line]>) -> Vec<Words<'a>> {
    let lines = paragraphs.find(|it| !it.is_empty()).unwrap_or_default();
    let title = lines.iter().filter(|line| is_bare_title(line));
    let title = Vec::from_iter(title.map(|&line| (line.number, words_of(line))));
    if title.len() > MAX_TITLE_LINES { Vec::new() } else { title }
}

fn is_bare_title(line: &Line) -> bool {
    !line.text.contains(':') && line.text.contains(char::is_alphanumeric)
}

/// The line without the marks of a comment, or quotes around the whole of it.
fn words_of(line: &Line) -> &str {
    let words = line.text.trim_matches([' ', '\t', ';', ',', '#']);
    let unquoted = |quote| words.strip_prefix(quote)?.strip_suffix(quote);
    unquoted('"').or(unquoted('\'')).unwrap_or(words)
}
