use slide_ide::CompletionKind;

use crate::fixture::{BEND, Fixture};

fn suggested(source: &str) -> Vec<String> {
    let fixture = Fixture::new(source);
    fixture.ide().completions(fixture.cursor).items.into_iter().map(|item| item.text).collect()
}

#[test]
fn the_earlier_words_on_the_line_decide_what_is_suggested() {
    assert_eq!(suggested("board { A b . }\nhorizontal $0"), ["A", "b", "all"]);
    assert_eq!(suggested("board { A b . }\nor $0"), ["target"]);
    assert_eq!(suggested("// $0"), [""; 0]);
}

#[test]
fn in_a_solution_the_legal_moves_replace_what_is_typed() {
    let fixture = Fixture::new(&format!("{BEND}solution {{ A:R2 A:$0 }}"));
    let found = fixture.ide().completions(fixture.cursor);
    assert_eq!(fixture.text_at(found.replaced), "A:");
    let mut moves = Vec::from_iter(found.items.iter().map(|item| item.text.as_str()));
    moves.sort_unstable();
    assert_eq!(moves, ["A:D", "A:L", "A:L2"]);
    assert!(found.items.iter().all(|item| item.kind == CompletionKind::Move));
}

#[test]
fn fences_and_exits_are_completed_word_by_word() {
    for (typed, expected) in [
        ("fence ", &["right", "below"][..]),
        ("fence right ", &["of"]),
        ("fence right of 1, 1 ", &["and"]),
        ("exit all ", &["at"]),
        ("exit A at ", &["top", "bottom", "left", "right"]),
        ("target A ", &["at", "out"]),
        ("target all ", &["out"]),
    ] {
        assert_eq!(suggested(&format!("board {{ A . }}\n{typed}$0")), expected, "{typed}");
    }
}

#[test]
fn a_glide_is_suggested_as_one_step() {
    assert_eq!(
        suggested("board { A . . . }\nglide A\ntarget A at right\nsolution { A:$0 }"),
        ["A:R"]
    );
}

#[test]
fn locks_doors_and_colours_are_completed_word_by_word() {
    for (typed, expected) in [
        ("lock ", &["A", "B", "all", "red"][..]),
        ("lock A ", &["A", "B", "until", "red"]),
        ("lock A until ", &["A", "B", "any", "odd", "even", "red"]),
        ("lock A until any 2 ", &["out"]),
        ("exit A at top 1 of ", &["row"]),
        ("exit A at top 1 of row 2 ", &["when"]),
        ("exit A at top when odd ", &["out"]),
        ("hide C ", &["in"]),
        ("stop ", &["at"]),
    ] {
        assert_eq!(
            suggested(&format!("board {{ A . }}\ncolour red A\nhide B in A\n{typed}$0")),
            expected,
            "{typed}"
        );
    }
    assert!(suggested("board { A . }\ncolour $0").contains(&"purple".to_owned()));
}
