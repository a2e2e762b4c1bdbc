//! One mistake gives one error, and its first fix corrects it.

use slide_syntax::SyntaxErrorKind::{self, *};
use slide_syntax::{Keyword, apply_edits, parse};

use crate::meaning;

const BEFORE: &str = "puzzle \"A\"\n";
const AFTER: &str = "\npuzzle \"B\"\nboard { 1 . }\n";

/// The mistake, its kind, the text that is underlined, and the text after the first fix.
const FIXABLE: &[(&str, SyntaxErrorKind, &str, &str)] = &[
    ("baord { 1 . }", UnknownStatement, "baord", "board { 1 . }"),
    ("goal {\n1 .\n}", UnknownStatement, "goal", "target {\n1 .\n}"),
    ("# it's a remark!", UnknownStatement, "#", "// it's a remark!"),
    ("expect 5 # why?!", UnexpectedToken, "#", "expect 5 // why?!"),
    ("board { 1 . } # a remark", UnknownStatement, "#", "board { 1 . } // a remark"),
    ("board { 1 . }\n}", UnknownStatement, "}", "board { 1 . }\n"),
    ("board { 1 . }}", UnknownStatement, "}", "board { 1 . }"),
    ("board { 1 .", UnclosedBrace, "{", "board { 1 . }"),
    ("board {\n1 .\ntarget ordered", UnclosedBrace, "{", "board {\n1 .\n}\ntarget ordered"),
    ("board {\n1 .\ntarget { . 1 }", UnclosedBrace, "{", "board {\n1 .\n}\ntarget { . 1 }"),
    ("board { 1 . } free 1", UnexpectedToken, "free", "board { 1 . } \nfree 1"),
    ("board: { 1 . }", UnexpectedToken, ":", "board { 1 . }"),
    ("board { 1 · · }", ReservedCharacter, "·", "board { 1 . . }"),
    ("board { 1 2 | 3 . }", ReservedCharacter, "|", "board { 1 2 / 3 . }"),
    ("board { A… }", ReservedCharacter, "…", "board { A... }"),
    ("board { 1,,2 }", BadCell, ",", "board { 1,_,2 }"),
    ("note “hi”", BadString, "“hi”", "note \"hi\""),
    ("note \"hi", BadString, "\"hi", "note \"hi\""),
    ("note \"C:\\x\"", BadString, "\\", "note \"C:\\\\x\""),
    ("author Ma's friend", BadString, "Ma's friend", "author \"Ma's friend\""),
    ("target orderd", UnexpectedToken, "orderd", "target ordered"),
    ("target A at rihgt", UnexpectedToken, "rihgt", "target A at right"),
    ("target A at 4 2", UnexpectedToken, "2", "target A at 4, 2"),
    ("moves fingr", UnexpectedToken, "fingr", "moves finger"),
    ("expect 20-30", UnexpectedToken, "-", "expect 20..30"),
    ("expect unit 3 finger 2", UnexpectedToken, "finger", "expect unit 3, finger 2"),
    ("expect states 25,955", UnexpectedToken, "25,955", "expect states 25955"),
    ("solution { A:left }", BadMove, "A:left", "solution { A:L }"),
];

const UNFIXABLE: &[(&str, SyntaxErrorKind)] = &[
    ("board [1 2 / 3 .]", ReservedCharacter),
    ("board\n1 2\n3 .", UnexpectedToken),
    ("board\n1 2\n3 .\n}", UnexpectedToken),
    ("board { \"a\" . }", BadCell),
    ("board {\n\"a\" .\n\"b\" .\n}", BadCell),
    ("free", UnexpectedToken),
    ("free all A", UnexpectedToken),
    ("expect 81 moves", UnexpectedToken),
    ("solution { A:R0 B:X }", BadMove),
    ("something else entirely\nand more of it", UnknownStatement),
];

/// The text with this mistake in it, which must give one error and leave the next puzzle whole.
#[track_caller]
fn only_error(mistake: &str) -> (String, slide_syntax::SyntaxError) {
    let text = [BEFORE, mistake, AFTER].concat();
    let mut errors = parse(&text).errors;
    assert_eq!(errors.len(), 1, "{mistake}\n{errors:#?}");
    assert!(meaning::statements(&text).ends_with(&meaning::statements(AFTER)), "{mistake}");
    assert!(!errors[0].help.is_empty(), "{mistake}");
    (text, errors.remove(0))
}

#[test]
fn the_first_fix_corrects_the_mistake() {
    for &(mistake, kind, underlined, corrected) in FIXABLE {
        let (text, error) = only_error(mistake);
        assert_eq!((error.kind, &text[error.span.range()]), (kind, underlined), "{mistake}");
        let fixed = apply_edits(&text, &error.fixes.first().expect(mistake).edits);
        assert_eq!(fixed, [BEFORE, corrected, AFTER].concat());
        assert_eq!(parse(&fixed).errors, [], "{mistake}");
    }
}

#[test]
fn a_mistake_with_no_likely_correction_has_no_fix() {
    for &(mistake, kind) in UNFIXABLE {
        let (_, error) = only_error(mistake);
        assert_eq!((error.kind, error.fixes), (kind, Vec::new()), "{mistake}");
    }
}

#[test]
fn fixes_take_on_the_line_ends_of_the_file() {
    let text = "board {\r\n1 .\r\n";
    let fixed = apply_edits(text, &parse(text).errors[0].fixes[0].edits);
    assert_eq!(fixed, "board {\r\n1 .\r\n}\r\n");
}

#[test]
fn keywords_may_name_blocks() {
    let tree = parse("board {\npuzzle target\nfree .\n}\ntarget ordered at top and at at 1, 2");
    assert_eq!(tree.errors, []);
    let keywords: Vec<_> = tree.statements.iter().map(|found| found.keyword.value).collect();
    assert_eq!(keywords, [Some(Keyword::Board), Some(Keyword::Target)]);
}

#[test]
fn a_talk_with_the_same_extension_gets_one_error() {
    let errors = parse("Go Concurrency\n\n* Intro\n\nnote that (this) is; prose\n").errors;
    assert_eq!(errors.iter().map(|error| error.kind).collect::<Vec<_>>(), [NotAPuzzleFile]);
}
