//! Rewrites a default for fewer puzzles than it had, or as a puzzle's own statement.

use slide_syntax::tree::{Names, Statement, StatementKind, Wait};
use slide_syntax::{Edit, Keyword, Span, apply_edits, normalized};

use super::part::Part;
use crate::lower::{AXES, GROUPING, LABELS, MOTION, written_colour};

/// Statements of one family outrank or extend each other, so they are defaults either all or none.
/// `None` for a statement that stands alone.
pub fn family(statement: &Statement) -> Option<Keyword> {
    let keyword = statement.keyword.value?;
    let families = [GROUPING, LABELS, AXES, MOTION, &[Keyword::Target, Keyword::Or]];
    match keyword {
        Keyword::Tag | Keyword::Allow | Keyword::Expect => None,
        _ => Some(families.iter().find(|it| it.contains(&keyword)).map_or(keyword, |it| it[0])),
    }
}

/// Whether a block obeys only one of the two, since they are of a family whose statements outrank each other.
pub fn are_rivals(one: &Statement, other: &Statement) -> bool {
    let ranked = [GROUPING[0], LABELS[0], AXES[0], MOTION[0], Keyword::Colour, Keyword::Push];
    family(one).is_some_and(|it| ranked.contains(&it)) && family(one) == family(other)
}

/// The statement with these edits, and without the names that are not used. `None` if nothing of it is.
pub fn without_unused(
    text: &str,
    statement: &Statement,
    is_used: impl Fn(Span) -> bool,
    mut edits: Vec<Edit>,
) -> Option<String> {
    let names = match statement.names() {
        Some(Names::List(names)) => &names[..],
        Some(Names::All(all)) => std::slice::from_ref(all),
        None => &[],
    };
    let always_applies =
        matches!(statement.kind, StatementKind::Words(_) | StatementKind::Expect(_));
    if !always_applies && !is_used(statement.span) && !names.iter().any(|&name| is_used(name)) {
        return None;
    }
    edits.extend(removals(names, is_used));
    let start = statement.span.start;
    for edit in &mut edits {
        edit.span = Span::new(edit.span.start - start, edit.span.end - start);
    }
    Some(apply_edits(&text[statement.span], &edits))
}

/// What the default does to this puzzle, as one of its own statements. Those may name only blocks that
/// are there, and have the same rank as the puzzle's others.
pub fn as_own(part: &Part, default: &Statement) -> Option<String> {
    let (text, entry) = (part.document.text(), part.entry);
    let is_on_board = |word: Span| {
        let (name, colour) = (normalized(&text[word]), written_colour(&text[word]));
        let mut blocks = entry.puzzle.iter().flat_map(|puzzle| puzzle.blocks());
        blocks.any(|block| block.name == name || colour.is_some() && block.colour == colour)
    };
    let mut edits = match default.wait() {
        Some(Wait::Blocks(Names::List(keys))) => removals(keys, is_on_board),
        _ => Vec::new(),
    };
    // A colour would clash with the puzzle's own rule for one of its blocks, so the others are named.
    if part.document.statements(part.index).iter().any(|own| family(own) == family(default)) {
        let mut ruled =
            Vec::from_iter(entry.ruled_by_colour.iter().filter(|it| default.span.covers(it.0)));
        ruled.sort_by_key(|it| it.0);
        edits.extend(ruled.chunk_by(|a, b| a.0 == b.0).map(|names| {
            Edit::replace(
                names[0].0,
                Vec::from_iter(names.iter().map(|it| it.1.as_str())).join(" "),
            )
        }));
    }
    without_unused(text, default, |span| entry.used_spans.contains(&span), edits)
}

/// Removes some names from a list, each with one of the separators beside it.
fn removals(names: &[Span], is_kept: impl Fn(Span) -> bool) -> Vec<Edit> {
    let first_kept = names.iter().position(|&name| is_kept(name));
    let with_separator = |at: usize| match (first_kept, names.get(at + 1)) {
        (Some(first), _) if first < at => Span::new(names[at - 1].end, names[at].end),
        (_, Some(next)) => Span::new(names[at].start, next.start),
        (_, None) => names[at],
    };
    let unwanted = (0..names.len()).filter(|&at| !is_kept(names[at]));
    unwanted.map(|at| Edit::delete(with_separator(at))).collect()
}
