use slide_syntax::{format, parse};

#[track_caller]
fn assert_formats(text: &str, expected: &str) {
    assert_eq!(format(text, &parse(text)).as_deref(), Some(expected));
    assert_eq!(format(expected, &parse(expected)).as_deref(), Some(expected), "the second time");
}

#[test]
fn keywords_spaces_and_commas_become_canonical() {
    assert_formats(
        "  MOVES Finger,unit\nLabelled  A,b ,\nfree ALL\ntag  a-b,c\nnote  \"a \\\"b\\\\\"\n",
        "moves finger unit\nlabeled A b\nfree all\ntag a-b c\nnote \"a \\\"b\\\\\"\n",
    );
    assert_formats(
        "Target A AT 4 ,2 AND b at TOP\nOR target Ordered\nexpect 5,Unit 2 .. 3 ,states ..9,1..,",
        "target A at 4, 2 and b at top\nor target ordered\nexpect 5, unit 2..3, states ..9, 1..\n",
    );
}

#[test]
fn numbers_align_right_and_names_left() {
    assert_formats("board\n{1 2 3\n\n10,11,.}", "board {\n   1  2  3\n  10 11  .\n}\n");
    assert_formats("board {\nred a\n. b}", "board {\n  red a\n  .   b\n}\n");
    assert_formats("board {\ngeneral a b\n. c d}", "board {\n  general a b\n  .       c d\n}\n");
}

#[test]
fn wide_characters_take_two_columns() {
    assert_formats(
        "board {\n曹 曹 a\n. 🟥 e\u{301}\n}",
        "board {\n  曹 曹 a\n  .  🟥 e\u{301}\n}\n",
    );
}

#[test]
fn one_line_grids_stay_on_one_line_and_compact_ones_stay_compact() {
    assert_formats("board{10,1/2  .}", "board { 10 1 / 2 . }\n");
    assert_formats("board\n{AAB/..B}", "board { AAB / ..B }\n");
    assert_formats("board {AAB/..B\n#-.}", "board {\n  AAB\n  ..B\n  #-.\n}\n");
    assert_formats("target anywhere{}", "target anywhere { }\n");
}

#[test]
fn a_trailing_comma_stays_only_where_it_means_something() {
    assert_formats("board {\n1, 2,\n3, .,\n}", "board {\n  1 2\n  3 .\n}\n");
    assert_formats("board {\nred,\n.\n}", "board {\n  red,\n  .,\n}\n");
}

#[test]
fn solutions_keep_their_line_breaks_and_the_case_of_names() {
    assert_formats(
        "solution Finger BY Hand {a:d2,o.2 : r\n\nrdl2 5}",
        "solution finger by hand {\n  a:D2 o.2:R\n  RDL2 5\n}\n",
    );
}

#[test]
fn comments_stay_where_they_were() {
    assert_formats(
        "//top  \nboard { // open\n// above\n1 2   // row\n\n    // below\n} // close\n// last",
        "//top\nboard { // open\n  // above\n  1 2 // row\n  // below\n} // close\n// last\n",
    );
}

#[test]
fn comments_before_a_brace_move_above_the_statement() {
    assert_formats(
        "tag a\nboard // one\n// two\n{ 1 . }",
        "tag a\n// one\n// two\nboard { 1 . }\n",
    );
}

#[test]
fn blank_lines_collapse_and_one_leads_each_puzzle() {
    assert_formats(
        "\n\nfree all\n\n\n\ntag a\n// About A.\npuzzle \"A\"\npuzzle \"B\"\n\n\n",
        "free all\n\ntag a\n\n// About A.\npuzzle \"A\"\n\npuzzle \"B\"\n",
    );
    assert_formats(" \n\n", "");
}

#[test]
fn the_first_line_end_is_used_throughout() {
    assert_formats("// a\r\nboard {\r\n1 .\n}", "// a\r\nboard {\r\n  1 .\r\n}\r\n");
    assert_formats("// a\rboard {\r1 .\r}", "// a\rboard {\r  1 .\r}\r");
}

#[test]
fn text_with_a_syntax_error_is_not_formatted() {
    for text in ["board { 1 .", "bored { 1 . }", "solution { A:X }"] {
        assert_eq!(format(text, &parse(text)), None);
    }
}
