use crate::fixture::Fixture;

#[test]
fn only_the_lines_that_change_are_edited() {
    for prefix in ["", "\u{feff}"] {
        for end in ["\n", "\r\n", "\r"] {
            let text = |line| format!("{prefix}// one{end}tag a{end}{line}{end}tag c{end}");
            let fixture = Fixture::new(&text("TAG   b"));
            let edits = fixture.ide().format().unwrap();
            assert_eq!(edits.len(), 1, "{edits:?}");
            assert_eq!(fixture.text_at(edits[0].span), format!("TAG   b{end}"));
            assert_eq!(fixture.text_after(&edits), text("tag b"));
        }
    }
}

#[test]
fn the_edits_to_a_long_file_give_the_formatted_text() {
    let puzzle = |number| format!("puzzle \"{number}\"\nboard {{\n A .\n  . .\n}}\n\n\ntag  a\n");
    let text = String::from_iter((0..5000).map(puzzle));
    let fixture = Fixture::new(&text);
    let formatted = slide_syntax::format(&text, &slide_syntax::parse(&text)).unwrap();
    assert!(fixture.text_after(&fixture.ide().format().unwrap()) == formatted);
}

#[test]
fn a_text_with_a_syntax_error_is_not_formatted() {
    assert_eq!(Fixture::new("board { A .").ide().format(), None);
}
