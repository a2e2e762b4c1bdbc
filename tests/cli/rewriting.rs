//! `fmt` and `solve --write` change what they should, and nothing else.

use crate::harness::{EASY, Folder, piped};

const UNTIDY: &str = "// Café\nboard   {A . .}\ntarget A at right\n";
/// Each command, with what it makes of `UNTIDY`.
const REWRITES: [(&str, &str); 2] = [
    ("fmt", "// Café\nboard { A . . }\ntarget A at right\n"),
    ("solve --write", "// Café\nboard   {A . .}\ntarget A at right\nsolution unit { A:R A:R }\n"),
];

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn line_ends_and_encodings_are_kept_and_a_second_run_changes_nothing() {
    let savings: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{FEFF}{text}").into(),
        |text| utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
    ];
    for (command, rewritten) in REWRITES {
        for saved in savings {
            let folder = Folder::new().with("a.slide", saved(UNTIDY));
            for _ in 0..2 {
                folder.run(&format!("{command} a.slide")).exits(0);
                assert_eq!(folder.bytes("a.slide"), saved(rewritten), "{command}");
            }
        }
    }
}

#[cfg(unix)]
#[test]
fn permissions_and_links_are_kept_and_no_draft_is_left() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    for (command, rewritten) in REWRITES {
        let folder = Folder::new().with("real", UNTIDY);
        fs::set_permissions(folder.path("real"), fs::Permissions::from_mode(0o640)).unwrap();
        symlink("real", folder.path("link.slide")).unwrap();
        folder.run(&format!("{command} link.slide")).exits(0);
        assert_eq!(folder.text("real"), rewritten);
        assert!(folder.path("link.slide").is_symlink());
        assert_eq!(fs::metadata(folder.path("real")).unwrap().permissions().mode() & 0o777, 0o640);
        assert_eq!(fs::read_dir(folder.path(".")).unwrap().count(), 2);
    }
}

#[test]
fn a_file_that_cannot_be_parsed_is_left_alone() {
    let unclosed = format!("puzzle \"a\"\n{UNTIDY}puzzle \"b\"\nboard {{ A .\n");
    for (command, _) in REWRITES {
        for bytes in [unclosed.as_bytes(), b"board   { A . }\n// Caf\xE9\ntarget A at right\n"] {
            let folder = Folder::new().with("a.slide", bytes);
            folder.run(&format!("{command} a.slide")).exits(1);
            assert_eq!(folder.bytes("a.slide"), bytes);
        }
    }
}

#[test]
fn standard_input_is_printed_whole_or_not_at_all() {
    for (command, rewritten) in REWRITES {
        let command = format!("{command} -");
        assert_eq!(piped(&command, UNTIDY).exits(0).stdout, rewritten);
        assert_eq!(piped(&command, b"board { A . }\n// Caf\xE9\n").exits(1).stdout, "");
    }
}

#[test]
fn check_and_diff_only_look() {
    let folder = Folder::new().with("a.slide", UNTIDY).with("b.slide", EASY);
    assert_eq!(folder.run("fmt --check").exits(1).stdout, "would reformat a.slide\n");
    assert!(
        folder.run("fmt --diff").exits(1).stdout.contains("-board   {A . .}\n+board { A . . }\n")
    );
    assert_eq!(folder.text("a.slide"), UNTIDY);
    folder.run("fmt --check b.slide").exits(0);
}

#[test]
fn a_long_or_broken_solution_is_replaced_but_the_authors_own_are_kept() {
    let written = |old: &str| piped("solve --write -", format!("{EASY}{old}\n")).exits(0).stdout;
    let new = "solution unit { A:R A:R }\n";
    assert_eq!(written("solution { A:R A:L A:R2 }"), format!("{EASY}{new}"));
    assert_eq!(written("solution { // mine\n  A:U }"), format!("{EASY}// mine\n{new}"));
    assert_eq!(written("solution { A:R2 }"), format!("{EASY}solution {{ A:R2 }}\n"));
    assert_eq!(written("solution { A:R }"), format!("{EASY}// solution {{ A:R }}\n{new}"));
    let by_hand = "solution by hand { A:R A:L A:R2 }";
    assert_eq!(written(by_hand), format!("{EASY}{by_hand}\n{new}"));
}
