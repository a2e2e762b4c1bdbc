//! `cut`. `tests/parts` measures the files that it writes.

use crate::harness::{EASY, Folder, KLOTSKI, piped};

#[test]
fn the_ending_of_the_output_chooses_the_format() {
    let folder = Folder::new().with("k.slide", KLOTSKI);
    for name in ["parts.svg", "parts.dxf", "parts.STL"] {
        let run = folder.run(&format!("cut k.slide -o {name}")).exits(0);
        assert_eq!(run.stderr, "note: 12 parts on a sheet of 210 × 192 mm\n");
    }
    assert!(folder.text("parts.svg").contains(r#"width="209.45mm""#));
    assert!(folder.text("parts.dxf").ends_with("EOF\n"));
    let stl = folder.bytes("parts.STL");
    let triangles = u32::from_le_bytes(stl[80..84].try_into().unwrap());
    assert_eq!(stl.len(), 84 + 50 * triangles as usize);
}

#[test]
fn each_rule_that_wood_cannot_enforce_is_named() {
    let cases = [
        ("board { A A . }\nlengthwise A", "lanes"),
        ("board { A - . }\ngate A", "gates"),
        ("board { A . . / b . . }\nconfine b { # # # / . . . }", "regions"),
        ("board { A . . }\nglide A", "glides"),
        ("board { A . . / B . . }\nexit B at left 2", "who uses an exit"),
    ];
    for (puzzle, rule) in cases {
        let run = piped("cut -", format!("{puzzle}\ntarget A at right")).exits(0);
        assert_eq!(run.stderr.matches("cannot enforce").count(), 1, "{}", run.stderr);
        assert!(run.stderr.contains(&format!("cannot enforce {rule}:")), "{}", run.stderr);
    }
}

#[test]
fn what_cannot_be_made_is_refused_and_an_earlier_file_stays() {
    let cases = [
        ("board { A . / . . }\nfence right of 1, 1\ntarget A at right", "", "a fence has no width"),
        ("board { A . A . }\njoined A\ntarget A at right", "", "block `A` is in several pieces"),
        (&piped("scramble --rows 51 --columns 51 --seed 1", "").stdout, "", "up to 2500 blocks"),
        (EASY, "--cell 0", "the cell must be from 5 to 200 mm, not 0"),
        (EASY, "--cell NaN", "not NaN"),
        (EASY, "--cell 2,5", "expected millimetres"),
        (EASY, "--kerf -0.1", "the kerf must be from 0 to 4 mm"),
        (EASY, "--clearance 20", "the clearance must be from 0 to 4 mm"),
        (EASY, "--puzzle Other", "has no puzzle named"),
        (&format!("puzzle \"A\"\n{EASY}puzzle \"B\"\n{KLOTSKI}"), "", "choose one with `--puzzle"),
    ];
    for (puzzle, flags, reason) in cases {
        let folder = Folder::new().with("a.slide", puzzle).with("parts.svg", "earlier");
        let run = folder.run(&format!("cut a.slide -o parts.svg {flags}")).exits(2);
        assert!(run.stderr.contains(reason), "{}", run.stderr);
        assert_eq!(folder.text("parts.svg"), "earlier");
    }
    assert_eq!(piped("cut -", "board { A . .").exits(1).stdout, "");
}

#[test]
fn names_stay_text() {
    let run = piped("cut -", "puzzle \"<a> & b\"\nboard { & . }\ntarget & at right").exits(0);
    assert!(run.stdout.contains("<title>&lt;a&gt; &amp; b</title>"), "{}", run.stdout);
    assert!(run.stdout.contains("<title>block &amp;</title>"));
}
