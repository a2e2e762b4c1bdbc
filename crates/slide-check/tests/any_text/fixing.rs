//! A fix that is applied unasked gives back what the author meant.

use slide_check::{Document, apply_fixes};

const CLEAN: &str = "\
puzzle \"Ma's 2nd\"
source \"https://example.com/a//b?c=1#d\"
note \"Left, then right\" // Bob's “remark”
// A longer remark
board { a b . / c . . }
unlabeled a b
horizontal c
moves finger unit
target c at 2, 3
solution { c:R2 }
";

/// Each replaces a part of the clean text with a way to get it wrong. Some of those ways mean
/// something else, and must be left alone.
pub const SLIPS: &[(&str, &str)] = &[
    ("\"Ma's 2nd\"", "Ma's 2nd"),
    ("\"Ma's 2nd\"", "Ma's 2nd\""),
    ("\"Ma's 2nd\"", "\"Ma's 2nd"),
    ("\"Ma's 2nd\"", "“Ma's 2nd”"),
    ("\"https://example.com/a//b?c=1#d\"", "https://example.com/a//b?c=1#d"),
    ("\"https://example.com/a//b?c=1#d\"", "https://example.com/a//b?c=1#d // mine"),
    ("\"https://example.com/a//b?c=1#d\"", "'https://example.com/a//b?c=1#d'"),
    ("\"Left, then right\"", "“Left, then right”"),
    ("\"Left, then right\" //", "Left, then right #"),
    ("// A longer", "# A longer"),
    ("c . . }", "c . ."),
    ("b . /", "b · /"),
    ("board ", "start "),
    ("target ", "goal: "),
    ("unlabeled", "unlike"),
    ("unlabeled", "nolabeled"),
    ("horizontal", "nonhorizontal"),
    ("finger", "fringe"),
    ("2, 3", "(2, 3)"),
    ("c:R2", "c:right c:right"),
];

fn meaning(text: &str) -> Option<String> {
    let document = Document::new(text.to_owned(), "");
    let entry = document.entry(0);
    let routes = Vec::from_iter(entry.solutions.iter().map(|solution| &solution.route));
    let meaning = (&entry.name, &entry.metadata, &entry.puzzle, &entry.metrics, routes);
    document.tree().errors.is_empty().then(|| format!("{meaning:?}"))
}

pub fn assert_fixed_to_the_same_meaning(slips: &[(&str, &str)]) {
    let slip = |text: String, (right, wrong): &(&str, &str)| text.replacen(right, wrong, 1);
    let text = slips.iter().fold(CLEAN.to_owned(), slip);
    let fixed = apply_fixes(&Document::new(text.clone(), ""), |_| true).map_or(text, |it| it.0);
    if let Some(found) = meaning(&fixed) {
        assert_eq!(Some(found), meaning(CLEAN), "{fixed}");
    }
}

#[test]
fn a_url_is_quoted_whole() {
    let fixed = apply_fixes(&Document::new(CLEAN.replace(SLIPS[4].0, SLIPS[4].1), ""), |_| true);
    assert_eq!(fixed, Some((CLEAN.to_owned(), 1)));
}
