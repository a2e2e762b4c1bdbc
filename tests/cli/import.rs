//! `import`, `--position`, and other formats pasted into a file.

use serde_json::{Value, json};

use crate::harness::{Folder, Run, after_each_fix, checked, piped};

const RUSH: &str =
    "03 ooBBoooooCooAAoCoooooDoooooDoooooDoo 39\n02 oooooooooooBAAoooBoooooooooooooooooo 23\n";
const NPUZZLE: &str = "# This puzzle is solvable\n3\n1 2 3\n8 4 0 # a comment\n7 6 5\n";
const GRID: &str = "AAb\nc..\n\n...\n.AA\n";
const KLOTSKI_GRID: &str = "ARRB\nARRB\nCHHD\nCabD\nc  d\n";
const GNOME: &str = "#####\n#*a #\n#*b #\n##-##\n    .\n    .\n";
const JIMSLIDE: &str = "\
! A comment
xsize: 4
ysize: 3
piece: 1 (0,0) (-1,1) (0,1) ! an L
piece: 2 (0,0)
put: 1 (1,0) 'L'
put: 2 (2,0)
put: 2 (2,1)
hwall: 2 (0,1)
locky: 1
win: 1 (3,0)
win: 0 (0,0)
bigmem: 1000
";

/// The text, which must be formatted and check clean.
#[track_caller]
fn imported(flags: &str, input: impl AsRef<[u8]>) -> String {
    let text = piped(&format!("import - {flags}"), input).exits(0).stdout;
    let check = checked(&text);
    assert!(check.is_clean(), "{text}{}", check.stdout);
    assert_eq!(piped("fmt -", &text).stdout, text);
    text
}

fn moves(input: &str) -> Value {
    checked(imported("", input)).record("puzzle")["moves"].clone()
}

#[test]
fn each_format() {
    let samples = ["[[4,1,2],[5,0,3]]", NPUZZLE, RUSH, GRID, JIMSLIDE, GNOME, "1A9BF0C"];
    insta::assert_snapshot!(samples.map(|sample| imported("", sample)).join("\n"));
}

#[test]
fn klotski_is_klotski_in_every_format_that_can_hold_it() {
    let puts = "put: 1 (1,0)\nput: 2 (1,2)\nput: 3 (0,0)\nput: 3 (3,0)\nput: 3 (0,2)\nput: 3 (3,2)\n\
                put: 4 (1,3)\nput: 4 (2,3)\nput: 4 (0,4)\nput: 4 (3,4)\n";
    let pieces = "piece: 1 (0,0) (1,0) (0,1) (1,1)\npiece: 2 (0,0) (1,0);\npiece: 3 (0, 0)(0, 1)\npiece: 4 (0,0)\n";
    let jimslide = format!("XSIZE: 4\nysize: 5\nwin: 1 (1,3)\n{puts}{pieces}");
    let drawn = format!("{KLOTSKI_GRID}\n....\n....\n....\n.RR.\n.RR.");
    for sample in
        ["1A9BF0C", "1a9bf0c00", KLOTSKI_GRID, &drawn, "ARRB/ARRB/CHHD/CabD/c..d", &jimslide]
    {
        let record = piped("check - --stats --format json", imported("", sample)).record("puzzle");
        assert_eq!(
            (&record["moves"]["finger"], &record["states"]),
            (&json!(81), &json!("25955")),
            "{sample}"
        );
    }
}

#[test]
fn every_spelling_of_tiles_gives_one_result() {
    let clean = imported("", "1 2 3\n4 5 6\n0 7 8\n");
    for spelling in [
        "[[1,2,3],[4,5,6],[0,7,8]]",
        "board = [\n  [1, 2, 3],\n  [4, 5, 6],\n  [null, 7, 8],\n];",
        "[[1 2 3]\n [4 5 6]\n [0 7 8]]",
        "[1, 2, 3]\n[4, 5, 6]\n[0, 7, 8]",
        "[1 2 3; 4 5 6; 0 7 8]",
        "(1, 2, 3, 4, 5, 6, 0, 7, 8)",
        "1 2 3 4 5 6 0 7 8",
        "1,2,3,4,5,6,,7,8",
        "1 2 3/4 5 6/_ 7 8",
        "1,2,3 / 4,5,6 / .,7,8",
        "123/456/078",
        "1\t2\t3\n4\t5\t6\n\t7\t8",
        "sep=;\na;b;c;\n1;2;3;\n4;5;6;\n;7;8;\n;;;\n",
        ",\"1.0\",2,3,,\n,4.0,05,6,,\n,,7,8,,",
        "```\n１ ２ ３\n４\u{a0}５\u{3000}６\n０ ７ ８\n```",
    ] {
        assert_eq!(imported("", spelling), clean, "{spelling}");
    }
}

#[test]
fn several_boards_of_tiles() {
    let clean = imported("", "1 2/0 3\n0 2/1 3");
    assert_eq!(checked(&clean).each("puzzle", "name"), ["Puzzle 1", "Puzzle 2"]);
    for spelling in
        ["[[1,2],[0,3]]\n[[0,2],[1,3]]", "[[[1,2],[0,3]],[[0,2],[1,3]]]", "1 2 0 3\n0 2 1 3"]
    {
        assert_eq!(imported("", spelling), clean, "{spelling}");
    }
}

#[test]
fn the_target_of_tiles_is_chosen() {
    for (target, solved) in [
        ("ordered", "1 2 3 4/5 6 7 8/9 10 11 0"),
        ("gap-first", "0 0 1/2 3 4"),
        ("spiral", "1 2 3 4/10 11 0 5/9 8 7 6"),
        ("spiral", "1 2/0 3/5 4"),
    ] {
        assert!(
            imported(&format!("--target {target}"), solved).contains("expect unit 0"),
            "{solved}"
        );
    }
    assert!(piped("import - --target spiral", RUSH).exits(2).stderr.contains("numbered tiles"));
}

#[test]
fn files_as_people_save_them_give_the_clean_result() {
    for sample in [
        "4 1 2\n5 0 3\n",
        "4 1 2/5 0 3\n",
        NPUZZLE,
        RUSH,
        GRID,
        KLOTSKI_GRID,
        JIMSLIDE,
        GNOME,
        "1A9BF0C\n",
    ] {
        let clean = imported("", sample);
        let utf16 =
            "\u{feff}".encode_utf16().chain(sample.encode_utf16()).flat_map(u16::to_le_bytes);
        assert_eq!(imported("", utf16.collect::<Vec<u8>>()), clean);
        for saved in [
            format!("\u{feff}{}", sample.replace('\n', "\r\n")),
            sample.replace('\n', "\r"),
            sample.replace('\n', "\n\n"),
            sample.replace(' ', "\u{a0}"),
            sample.trim_end().to_owned(),
            sample.replace('\n', " \n"),
            format!("\n\n{sample}\n\n"),
            format!("My puzzles\n{sample}"),
            format!("Puzzle 12, from a café\n\n{sample}"),
        ] {
            assert_eq!(imported("", &saved), clean, "{saved:?}");
        }
    }
    let sheet = "moves,board,states\n3,ooBBoooooCooAAoCoooooDoooooDoooooDoo,39\n,,\n23.0,\"...........BAA...B..................\",\"2\"\n";
    assert_eq!(imported("", sheet), imported("", RUSH));
    for spelling in [
        "A,A,b\nc,,\n,,\n.,,\n,A,A\n",
        "  A A b\n  c . .\n\n  . . .\n  . A A\n",
        "AAb\nc\n\n\n AA\n",
    ] {
        assert_eq!(imported("", spelling), imported("", GRID), "{spelling}");
    }
}

#[test]
fn a_on_the_exit_row_outranks_x_in_the_databases_notation() {
    assert!(imported("", "AAooooooooooXXoooooooooooooooooooooo").contains("target X at right"));
    assert!(imported("", "XXooooooooooAAoooooooooooooooooooxoo").contains("target A at right"));
}

#[test]
fn names_that_must_change_are_told_of() {
    let run = piped("import -", "aa.aa\n^.o.o\n\n..aa.\n.oo..\n").exits(0);
    assert!(
        run.stderr.contains("`a` stands for several blocks, which became `a`, `a2`"),
        "{run:?}"
    );
    assert!(run.stderr.contains("`^` cannot name a block, and became `A`"), "{run:?}");
    assert!(run.stdout.contains("tiles o\nalike a a2\n"), "{run:?}");
    assert!(checked(&run.stdout).is_clean());
}

#[test]
fn jimslide_types_stay_apart_and_a_fixed_piece_is_a_wall() {
    let swap = "xsize: 3\nysize: 2\npiece: 1 (0,0)\npiece: 2 (0,0)\npiece: 3 (0,0)\nlockx: 3\nlocky: 3\n\
                put: 1 (0,0)\nput: 1 (1,0)\nput: 2 (1,1)\nput: 3 (2,1)\nwin: 2 (2,0)\nwin: 1 (0,1)\n";
    assert_eq!(moves(swap), json!({ "finger": 3 }));
    assert!(imported("", swap).contains(". 2 #"));
}

#[test]
fn jimslide_types_stay_apart_under_one_name() {
    let swap = "xsize: 3\nysize: 2\npiece: 1 (0,0)\npiece: 2 (0,0)\n\
                put: 1 (0,0) 'a'\nput: 2 (1,0) 'a'\nwin: 1 (1,0)\nwin: 2 (0,0)\n";
    assert_eq!(moves(swap), json!({ "finger": 3 }));
    assert_eq!(moves(&swap.replace("win: 2 (0,0)\n", "")), json!({ "finger": 2 }));
}

#[test]
fn a_rush_hour_card_may_be_drawn_as_a_square() {
    let card = "AA...O\nP..Q.O\nPXXQ.O\nP..Q..\nB...CC\nB.RRR.\n";
    assert_eq!(imported("", card), imported("", card.replace('\n', "")));
    assert_eq!(moves(card), json!({ "straight": 8 }));
}

#[test]
fn each_string_of_digits_is_a_board() {
    let run = checked(imported("", "867254301\n123405786\n"));
    assert_eq!(
        Vec::from_iter(run.records("puzzle").iter().map(|it| &it["moves"]["unit"])),
        [31, 2]
    );
}

#[test]
fn oddities_are_declared_and_told_of() {
    let run = piped("import -", "1 2/3 0\n2 1/3 0\n2 1/3 0\n").exits(0);
    for note in [
        ":1: this puzzle starts solved",
        ":2: this puzzle cannot be solved",
        ":3: this puzzle repeats",
    ] {
        assert!(run.stderr.contains(note), "{run:?}");
    }
    assert!(checked(&run.stdout).is_clean());
    assert!(imported("", JIMSLIDE.replace("win", "!")).contains("allow no-target"));
}

#[test]
fn a_bad_line_is_named_and_nothing_is_written() {
    for (input, complaint) in [
        ("1 2 3\n4 5\n7 8 0".to_owned(), "in:2: a row is 2 wide"),
        ("1 2 y\n4 5 6\n7 8 0".to_owned(), "in:1: `y` is neither"),
        ("1 2/3 0\n\n1 1/3 0".to_owned(), "in:3: tile 1 is there twice"),
        ("1 2/5 0".to_owned(), "a tile 5, but no tile 3"),
        ("1 2/3 4".to_owned(), "no empty cell"),
        ("1 2 3 4 5 0".to_owned(), "do not make a square"),
        ("[[1,2],\n[3,0]".to_owned(), "in:1: a bracket is never closed"),
        (NPUZZLE.replace("7 6 5\n", ""), "in:2: the side is 3"),
        (RUSH.replacen("ooBB", "oBB", 1), "in:1: the board has 35 cells"),
        (RUSH.replace("AAoooB", "AAooBo"), "in:2: car `B` is not a straight line"),
        (RUSH.replace("03", "#N/A"), "in:1: `#N/A` is not a whole number"),
        (format!("3,a board,39\n{RUSH}"), "in:1: ` ` is not a car's letter"),
        ("1,2,3\n#N/A,5,6\n7,8,0".to_owned(), "in:2:"),
        (RUSH.replace("23", "2x"), "in:2: `2x` is not a whole number"),
        (GRID.replace(".AA", ".ZZ"), "in:5: the target's `Z` is not on the board"),
        (GRID.replace("c..", "c."), "in:2: this row is 2 wide"),
        ("AAb\nc..\n".to_owned(), "no target follows"),
        (format!("{JIMSLIDE}xstep: 1 2\n"), "in:14: `xstep` cannot be imported"),
        (JIMSLIDE.replace("(2,1)", "(1,1)"), "in:8: (1,1) is taken"),
        (JIMSLIDE.replace("put: 2 (2,0)", "put: 7 (2,0)"), "in:7: no `piece:` defines type 7"),
        (GNOME.replacen("    .", "   ..", 1), "in:5: the `.` cells do not have the shape"),
        ("1A9BF0C\n3A9BF0C".to_owned(), "in:2: a 2×2 block does not fit"),
        ("1A9BF0C\n1A9BF0G".to_owned(), "in:2: `1A9BF0G` is not 1 to 9 hex digits"),
        ("Dear reader, this is a letter.".to_owned(), "does not look like"),
        (String::new(), "no puzzle here"),
    ] {
        let folder = Folder::new().with("in", &input).with("good", RUSH).with("out", "old");
        let run = folder.run("import good in --output out").exits(1);
        assert!(run.stderr.contains(complaint), "{input}\n{}", run.stderr);
        assert_eq!(folder.text("out"), "old");
    }
}

#[test]
fn two_formats_that_fit_are_both_named() {
    assert!(
        piped("import -", "1023")
            .exits(2)
            .stderr
            .contains("`tiles` or `hrd`; choose with `--from`")
    );
    assert!(imported("--from tiles", "1023").contains("board {\n  1 .\n  2 3\n}"));
    assert!(
        piped("import -", "board { A . }\ntarget A at right").exits(2).stderr.contains("already")
    );
}

fn position(text: &str, flags: &str) -> Run {
    let folder = Folder::new();
    let mut command = folder.command(&format!("solve {flags} --position"));
    command.arg(text);
    Run::of(command, "")
}

#[test]
fn a_position_is_solved_directly() {
    for (text, length) in
        [("[[4,1,2],[5,0,3]]", 5), ("1A9BF0C", 81), (RUSH.lines().next().unwrap(), 3)]
    {
        assert_eq!(position(text, "--format json").exits(0).record("solution")["length"], length);
    }
    assert_eq!(
        position("1 0/2 3", "--target gap-first --format json").record("solution")["moves"],
        json!(["R"])
    );
    assert!(position("2 1/3 0", "").exits(1).stderr.contains("unsolvable"));
    assert!(position("1 1/3 0", "").exits(1).stderr.contains("<position>:1: tile 1"));
    assert!(checked(position("1 2/0 3", "--write").exits(0).stdout).is_clean());
    piped("solve - --from tiles", "1 2/0 3").exits(2);
}

#[test]
fn pasted_text_is_one_error_whose_fix_converts_it() {
    let mut texts = ["[[4,1,2],[5,0,3]]", NPUZZLE, RUSH, GRID, JIMSLIDE, GNOME, "1A9BF0C\n"]
        .map(String::from)
        .to_vec();
    texts.extend([
        "puzzle \"Mine\"\n4 1 2\n5 0 3\ntarget ordered\nexpect unit 5\n".to_owned(),
        "puzzle \"Mine\"\nboard [[4,1,2],[5,0,3]]\n".to_owned(),
        "board { [[4,1,2], [5,0,3]] }\n".to_owned(),
        format!("puzzle \"Mine\"\nboard {{ A . }}\ntarget A at right\n\n{RUSH}"),
    ]);
    for text in texts {
        let run = checked(&text).exits(1);
        assert_eq!(run.codes(), ["foreign-format"], "{text}");
        let fixed = after_each_fix(&text, &run.record("diagnostic")).remove(0);
        assert!(checked(&fixed).is_clean(), "{fixed}");
    }
}
