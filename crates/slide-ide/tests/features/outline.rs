use slide_ide::SymbolKind;

use crate::fixture::Fixture;

const TEXT: &str = "// one\n// two\npuzzle \"Row\"\nboard {\n  A .\n}\ntarget A at right\n";

#[test]
fn a_puzzle_is_a_symbol_that_holds_its_parts() {
    let fixture = Fixture::checked(TEXT);
    let [puzzle] = &fixture.ide().symbols()[..] else { panic!() };
    assert_eq!((puzzle.name.as_str(), puzzle.kind), ("Row", SymbolKind::Puzzle));
    assert!(puzzle.detail.as_ref().unwrap().starts_with("1 unit"));
    let parts = Vec::from_iter(puzzle.children.iter().map(|part| part.kind));
    assert_eq!(parts, [SymbolKind::Board, SymbolKind::Target]);
}

#[test]
fn puzzles_braces_and_comments_fold_but_a_closing_brace_stays_visible() {
    let fixture = Fixture::new(TEXT);
    let folds = fixture.ide().folds();
    assert_eq!(
        Vec::from_iter(folds.iter().map(|fold| (fixture.text_at(fold.span), fold.is_comment))),
        [
            ("puzzle \"Row\"\nboard {\n  A .\n}\ntarget A at right", false),
            ("board {\n  A .", false),
            ("// one\n// two", true),
        ]
    );
}
