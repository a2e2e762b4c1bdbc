use crate::fixture::Fixture;

fn renamed(source: &str, new_name: &str) -> Result<String, String> {
    let fixture = Fixture::new(source);
    fixture.ide().rename(fixture.cursor, new_name).map(|edits| fixture.text_after(&edits))
}

#[test]
fn a_block_is_found_only_in_its_own_puzzle() {
    let own = "puzzle \"1\"\nboard { A A . }\ntarget $0A at right\n";
    let fixture = Fixture::new(&format!("{own}puzzle \"2\"\nboard {{ A . }}\n"));
    let found = fixture.ide().references(fixture.cursor).unwrap();
    assert_eq!(found.under_cursor.start, fixture.cursor);
    assert_eq!(found.cells.len(), 2);
    assert_eq!(found.all, [&found.cells[..], &[found.under_cursor]].concat());
}

#[test]
fn a_long_name_spaces_out_a_compact_grid() {
    let source = "board { $0Ab. }\ntarget A at 1, 2";
    assert_eq!(renamed(source, "X").unwrap(), "board { Xb. }\ntarget X at 1, 2");
    assert_eq!(renamed(source, "car").unwrap(), "board { car b . }\ntarget car at 1, 2");
}

#[test]
fn a_name_that_is_taken_or_invalid_is_refused() {
    let source = "board { $0A b . }";
    assert_eq!(renamed(source, "b").unwrap_err(), "Another block is already named `b`.");
    assert!(renamed(source, "all").is_err());
}

#[test]
fn a_rename_reaches_regions_exits_and_glides() {
    let text = |name: &str| {
        format!(
            "board {{ {name} . }}\nconfine {name} {{ . . }}\nexit {name} at right\n\
             glide {name}\ntarget {name} out\n"
        )
    };
    assert_eq!(renamed(&text("A").replacen('A', "$0A", 1), "at").unwrap(), text("at"));
}

#[test]
fn a_key_and_a_hidden_block_are_renamed_everywhere_and_a_colour_is_not() {
    let text = "board { A K . }\ncolour red A\nhide B in A\nlock A B until K out\nexit red B K at left\ntarget B out";
    let renamed = |word: &str, name| {
        let fixture = Fixture::new(&text.replacen(word, &format!("$0{word}"), 1));
        fixture.ide().rename(fixture.cursor, name).map(|edits| fixture.text_after(&edits))
    };
    assert_eq!(renamed("K", "Key"), Ok(text.replace('K', "Key")));
    assert_eq!(renamed("B", "inner"), Ok(text.replace('B', "inner")));
    for (word, name) in [("K", "odd"), ("K", "red"), ("red", "blue")] {
        assert!(renamed(word, name).is_err(), "{word} to {name}");
    }
}
