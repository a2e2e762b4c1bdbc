//! Adds names to the lists of a puzzle's statements, and takes them out.

use slide_syntax::tree::{Names, Statement, StatementKind, Wait};
use slide_syntax::{Edit, Keyword, Span, normalized};

use super::draft::Draft;

/// It gives the words that take the place of one in a list, or `None` to leave it.
pub type Substitute<'a> = &'a dyn Fn(&str) -> Option<Vec<String>>;

fn words_of(names: &Names) -> &[Span] {
    match names {
        Names::All(all) => std::slice::from_ref(all),
        Names::List(words) => words,
    }
}

fn span_of(names: &Names) -> Span {
    let words = words_of(names);
    words[0].to(words[words.len() - 1])
}

/// The new text of the list, if it changes.
fn substituted(text: &str, names: &Names, substitute: Substitute) -> Option<String> {
    let words =
        || words_of(names).iter().map(|&word| (&text[word], substitute(&normalized(&text[word]))));
    let new =
        Vec::from_iter(words().flat_map(|(old, new)| new.unwrap_or_else(|| vec![old.to_owned()])));
    let separator = if text[span_of(names)].contains(',') { ", " } else { " " };
    words().any(|(_, new)| new.is_some()).then(|| new.join(separator))
}

/// Changes the lists of the chosen statements. One that is left with no name goes, except that a hole stays as a hazard.
pub fn substitute_in(
    draft: &mut Draft,
    is_chosen: impl Fn(&Statement) -> bool,
    substitute: Substitute,
) {
    let edit = |statement: &Statement| {
        let names = statement.names()?;
        let (list, span) = (substituted(draft.text(), names, substitute)?, span_of(names));
        Some(match list.is_empty() {
            true if statement.is(Keyword::Hole) => {
                Edit::delete(Span::new(statement.keyword.span.end, span.end))
            }
            true => draft.replacement(statement, &[]),
            false => Edit::replace(span, list),
        })
    };
    let edits = draft.own().iter().filter(|it| is_chosen(it)).filter_map(edit).collect();
    draft.edit(edits);
}

/// Takes a word that stands for no block out of every rule. What waited for that block alone waits no more.
pub fn forget(draft: &mut Draft, word: &str) {
    let dropped: Substitute = &|it| (it == word).then(Vec::new);
    substitute_in(draft, |_| true, dropped);
    let text = draft.text();
    let edit = |statement: &Statement| match (&statement.kind, statement.wait()) {
        (&StatementKind::Hide { outer, .. }, _) => {
            (normalized(&text[outer]) == word).then(|| draft.replacement(statement, &[]))
        }
        (_, Some(Wait::Blocks(keys))) => Some(match substituted(text, keys, dropped)? {
            list if !list.is_empty() => Edit::replace(span_of(keys), list),
            _ if statement.is(Keyword::Lock) => draft.replacement(statement, &[]),
            _ => {
                let through_when = text[..span_of(keys).start as usize].trim_end();
                let before = through_when.trim_end_matches(char::is_alphabetic).trim_end();
                Edit::delete(Span::new(before.len() as u32, statement.span.end))
            }
        }),
        _ => None,
    };
    let edits = draft.own().iter().filter_map(edit).collect();
    draft.edit(edits);
}

/// Gives a new block the rules for which another is named.
pub fn list_beside(draft: &mut Draft, old: &str, new: &str) {
    let text = draft.text();
    let has_old = |it: &Statement| {
        it.names()
            .is_some_and(|names| words_of(names).iter().any(|&word| normalized(&text[word]) == old))
    };
    let is_outranked = |default: &Statement| {
        draft.own().iter().any(|own| slide_check::merge::are_rivals(own, default) && has_old(own))
    };
    let inherited = draft
        .0
        .defaults()
        .iter()
        .filter(|it| has_old(it) && !is_outranked(it) && !it.is(Keyword::Alike));
    let copies = Vec::from_iter(inherited.filter_map(|it| Some(around_names(text, it)?.join(new))));
    substitute_in(draft, |_| true, &|it| (it == old).then(|| vec![old.to_owned(), new.to_owned()]));
    copies.iter().for_each(|statement| draft.add(statement));
}

/// Adds the name to the statement that has these words before and after its list, or writes that statement.
pub fn enlist(draft: &mut Draft, [before, after]: [&str; 2], name: &str) {
    let is_same = |it: &&Statement| {
        matches!(it.names(), Some(Names::List(_)))
            && around_names(draft.text(), it).is_some_and(|it| it.map(str::trim) == [before, after])
    };
    match draft.own().iter().find(is_same).and_then(Statement::names).map(span_of) {
        Some(list) => draft.edit(vec![Edit::insert(list.end, format!(" {name}"))]),
        None => draft.add(format!("{before} {name} {after}").trim_end()),
    }
}

fn around_names<'a>(text: &'a str, statement: &Statement) -> Option<[&'a str; 2]> {
    let (list, whole) = (span_of(statement.names()?), statement.span);
    Some([&text[Span::new(whole.start, list.start)], &text[Span::new(list.end, whole.end)]])
}
