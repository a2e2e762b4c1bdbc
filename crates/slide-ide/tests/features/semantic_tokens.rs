use slide_ide::TokenKind;

use crate::fixture::Fixture;

#[test]
fn each_word_has_its_kind_and_touching_blocks_differ_in_colour() {
    let fixture = Fixture::new("board { A A b . # } // note");
    let tokens = fixture.ide().semantic_tokens(fixture.whole_text());
    let words = Vec::from_iter(tokens.iter().map(|token| fixture.text_at(token.span)));
    assert_eq!(words, ["board", "A", "A", "b", ".", "#", "// note"]);
    let kinds = Vec::from_iter(tokens.iter().map(|token| token.kind));
    assert_eq!(kinds[0], TokenKind::Keyword);
    assert!(matches!(kinds[1], TokenKind::Block { .. }));
    assert_eq!(kinds[1], kinds[2]);
    assert_ne!(kinds[2], kinds[3]);
    assert_eq!(kinds[4..], [TokenKind::Gap, TokenKind::Wall, TokenKind::Comment]);
}

#[test]
fn only_the_tokens_within_the_span_are_returned() {
    let fixture = Fixture::new("puzzle \"1\"\nboard { A . }\n$0puzzle \"2\"");
    let within = slide_ide::Span::new(fixture.cursor, fixture.whole_text().end);
    let tokens = fixture.ide().semantic_tokens(within);
    let words = Vec::from_iter(tokens.iter().map(|token| fixture.text_at(token.span)));
    assert_eq!(words, ["puzzle", "\"2\""]);
}

#[test]
fn a_coloured_block_and_its_colour_have_that_hue() {
    let fixture = Fixture::new("board { A B C . }\ncolour red A B\nexit red at left");
    let hue_of = |word: &str| {
        let tokens = fixture.ide().semantic_tokens(fixture.whole_text());
        match tokens.iter().rfind(|token| fixture.text_at(token.span) == word).unwrap().kind {
            slide_ide::TokenKind::Block { colour } => slide_ide::block_hues()[colour].to_string(),
            other => panic!("{other:?}"),
        }
    };
    assert_eq!(["A", "B", "red", "C"].map(hue_of), ["red", "red", "red", "cyan"]);
}
