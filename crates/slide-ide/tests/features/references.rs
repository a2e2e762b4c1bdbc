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
