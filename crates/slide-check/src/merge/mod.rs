//! Puts puzzles of any documents into one text, in which each means what it did.
//!
//! The defaults that all of them share stand once, and the others become each puzzle's own statements.
//! The new text is then lowered again and compared with the old, so a slip here cannot change a puzzle.

mod defaults;
mod head;
mod part;

use std::collections::{HashMap, HashSet};

use slide_syntax::tree::StatementKind;
use slide_syntax::{Edit, Keyword, Span, apply_edits, printable, quoted, with_line_feeds};

pub use self::defaults::are_rivals;
use self::head::Head;
pub use self::part::Part;
use crate::document::Document;
use crate::entry::Entry;

/// The formatted text. The error is the index of a part whose meaning could not be kept.
pub fn merge(parts: &[Part]) -> Result<String, usize> {
    // A default that no block uses may still matter, as a `gate` line does to a board with gates.
    checked(&merged(parts, true), parts).or_else(|_| checked(&merged(parts, false), parts))
}

fn merged(parts: &[Part], drops_unused: bool) -> String {
    let (mut heads, mut numbers) = (Vec::new(), HashMap::new());
    let head_numbers = Vec::from_iter(parts.iter().map(|part| {
        *numbers.entry(Head::text_of(part.document)).or_insert_with(|| {
            heads.push(Head::of(part.document));
            heads.len() - 1
        })
    }));
    let Some(first) = heads.first() else { return String::new() };
    let shared = Head::shared_by(&heads);
    // A word is known by the statement that it is in, since that may stand anywhere in each head.
    let mut used = HashSet::new();
    for (part, &number) in parts.iter().zip(&head_numbers) {
        used.extend(part.entry.used_spans.iter().filter_map(|&it| heads[number].place_of(it)));
    }
    let is_used = |span| !drops_unused || first.place_of(span).is_some_and(|it| used.contains(&it));
    let mut text = first.reduced_to(&shared, is_used);

    let mut written_comments: HashSet<&str> = first.comments_within(&text).collect();
    let mut last_comments = HashSet::new();
    for (index, (part, &number)) in parts.iter().zip(&head_numbers).enumerate() {
        let head = &heads[number];
        let with_comments = |default| {
            let own = defaults::as_own(part, default)?;
            let unwritten = |it: Option<_>| it.filter(|&it| written_comments.insert(it));
            let [above, after] = head.comments_on(default).map(unwritten);
            let above = above.map(|it| format!("{it}\n")).unwrap_or_default();
            Some(format!("{above}{own} {}", after.unwrap_or_default()))
        };
        let inherited =
            Vec::from_iter(head.own_statements(&shared).filter_map(with_comments)).join("\n");
        written_comments.extend(head.comments_within(&inherited));
        // A file's heading may say whose its puzzles are, so it stands over each run of them.
        let is_new = |it: &&str| !written_comments.contains(it) && !last_comments.contains(it);
        let introduction =
            String::from_iter(head.comments().filter(is_new).flat_map(|it| [it, "\n"]));
        last_comments = head.comments().collect();
        let own = introduction + own_text(part, &inherited).trim_start();
        text += &format!("\n\n{}", if index == 0 { with_comments_attached(&own) } else { own });
    }
    with_line_feeds(&text)
}

/// Above the first puzzle, a comment that a blank line follows would become the heading of the whole file.
fn with_comments_attached(text: &str) -> String {
    let (mut attached, mut rest) = (String::new(), text);
    while rest.starts_with("//") {
        let (comment, later) = rest.split_once(['\r', '\n']).unwrap_or((rest, ""));
        attached.extend([comment, "\n"]);
        rest = later.trim_start();
    }
    attached + rest
}

/// The puzzle with its comments, a `puzzle` line, and these statements below that line.
fn own_text(&Part { document, index, entry, new_name }: &Part, inherited: &str) -> String {
    let [start, end] = [index, index + 1].map(|it| document.start_of_text(it) as u32);
    let (text, statements) = (document.text(), document.statements(index));
    let name = quoted(&printable(new_name.unwrap_or(&entry.name)));
    let within = |span: Span| Span::new(span.start - start, span.end - start);
    let mut edits = Vec::new();
    match &statements[0].kind {
        StatementKind::Text(old) if statements[0].is(Keyword::Puzzle) => {
            edits.extend(new_name.map(|_| Edit::replace(within(old.span), name)));
            let line = document.lines().line(text, document.lines().line_of(old.span.end));
            let below = (!inherited.is_empty()).then(|| format!("\n{inherited}"));
            edits.extend(below.map(|below| Edit::insert(within(line).end, below)));
        }
        _ => edits.push(Edit::insert(within(statements[0].span).start, format!("puzzle {name}\n"))),
    }
    apply_edits(&text[Span::new(start, end)], &edits)
}

fn checked(text: &str, parts: &[Part]) -> Result<String, usize> {
    let text = slide_syntax::format(text, &slide_syntax::parse(text)).ok_or(0_usize)?;
    let document = Document::new(text, "");
    let is_kept = |index: usize| {
        index < document.puzzle_count()
            && means_the_same(parts[index].entry, &document.entry(index))
    };
    (0..parts.len()).find(|&index| !is_kept(index)).map_or(Ok(document.text().to_owned()), Err)
}

fn means_the_same(old: &Entry, new: &Entry) -> bool {
    fn same_set<T: PartialEq>(these: &[T], those: &[T]) -> bool {
        these.iter().all(|it| those.contains(it)) && those.iter().all(|it| these.contains(it))
    }
    let claims =
        |entry: &Entry| Vec::from_iter(entry.expectations.iter().map(|it| it.claim.clone()));
    let solutions = |entry: &Entry| {
        Vec::from_iter(entry.solutions.iter().map(|it| (it.metric, it.method, it.route.clone())))
    };
    let credits = |entry: &Entry| {
        [&entry.metadata.author, &entry.metadata.source, &entry.metadata.note].map(Clone::clone)
    };
    (&old.puzzle, &old.metrics, solutions(old), credits(old))
        == (&new.puzzle, &new.metrics, solutions(new), credits(new))
        && same_set(&claims(old), &claims(new))
        && same_set(&old.metadata.tags, &new.metadata.tags)
        && same_set(&old.allowed, &new.allowed)
}
