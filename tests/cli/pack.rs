//! `pack`.

use std::fs;

use fastrand::Rng;
use serde_json::Value;
use slide_api::{Document, PackOptions, Puzzle, Solver, parse};

use crate::harness::{EASY, ENDLESS, Folder, checked, piped};
use crate::random_files::{REMARKS, RULES, any_line, board_and_target, is_valid};

const CARS: &str = "\
// Cars, by Ann.

tag world
lengthwise all // as in Rush Hour
// Slides count.
moves straight
target X at right

// The first.
puzzle \"Blocked\"
board { ...A / XX.A / .... / .... } // A is in the way

puzzle \"Open\"
tag easy
board { .... / XX.. }
";
const TILES: &str = "tag  world\ntarget ordered\n\npuzzle \"Five\"\nboard { 4 1 2 / 5 . 3 }\n";

fn names(run_output: &str) -> Vec<String> {
    checked(run_output).each("puzzle", "name")
}

fn collection() -> Folder {
    Folder::new().with("in/cars.slide", CARS).with("in/tiles.slide", TILES).with("in/z.slide", EASY)
}

#[test]
fn shared_defaults_stand_once_and_the_rest_go_to_their_puzzles() {
    let packed = collection().run("pack in/cars.slide in/tiles.slide").exits(0).stdout;
    let expected = "\
tag world

// Cars, by Ann.
// The first.
puzzle \"Blocked\"
lengthwise all // as in Rush Hour
// Slides count.
moves straight
target X at right
board { ...A / XX.A / .... / .... } // A is in the way

puzzle \"Open\"
lengthwise all
moves straight
target X at right
tag easy
board { .... / XX.. }

puzzle \"Five\"
target ordered
board { 4 1 2 / 5 . 3 }
";
    assert_eq!(packed, expected);
    assert!(checked(&packed).is_clean());
    assert_eq!(piped("pack -", &packed).exits(0).stdout, packed);
}

#[test]
fn it_chooses_sorts_and_renames() {
    let folder =
        collection().with("in/zz.slide", "puzzle \"Copy\"\nboard { . . B }\ntarget B at left");
    for (flags, expected) in [
        ("", &["Blocked", "Open", "Five", "z", "Copy"][..]),
        ("--unique --sort name", &["Blocked", "Five", "Open", "z"]),
        ("--moves 2..5 --sort difficulty --reverse", &["Five", "Copy", "z", "Blocked"]),
        ("--moves 1 --metric straight", &["Open", "z", "Copy"]),
        ("--tag easy --name Level", &["Level 1"]),
        ("--puzzle z --puzzle Five", &["Five", "z"]),
    ] {
        let packed = folder.run(&format!("pack in {flags}")).exits(0).stdout;
        assert_eq!(names(&packed), expected, "{flags}");
        assert!(!checked(&packed).codes().contains(&"unused-default".to_owned()), "{packed}");
    }
}

#[test]
fn nothing_is_written_if_anything_could_be_lost() {
    let folder = collection().with("bad.slide", "board { A A / B }").with("out.slide", "// mine");
    for (arguments, exit) in [
        ("in bad.slide", 1),
        ("in missing.slide", 2),
        ("in --moves 99", 2),
        ("in --tag none", 2),
        ("in out.slide", 2),
    ] {
        folder.run(&format!("pack {arguments} -o out.slide")).exits(exit);
        assert_eq!(folder.text("out.slide"), "// mine", "{arguments}");
    }
    folder.run("pack in -o in/cars.slide").exits(2);
    assert_eq!(folder.text("in/cars.slide"), CARS);
}

#[test]
fn an_unproved_optimum_is_in_no_range_by_guesswork() {
    let run = collection()
        .with("in/hard.slide", ENDLESS)
        .run("pack in --moves ..45 --time-limit 1")
        .exits(3);
    assert_eq!(names(&run.stdout), ["Blocked", "Open", "Five", "z"]);
    assert!(run.stderr.contains("\"hard\" is left out"), "{}", run.stderr);
}

#[test]
fn an_order_that_rests_on_a_bound_is_reported() {
    let folder = collection().with("in/hard.slide", ENDLESS);
    let run = folder.run("pack in --sort difficulty --time-limit 1").exits(3);
    assert!(run.stderr.contains("\"hard\" may be out of order"), "{}", run.stderr);
}

#[test]
fn a_heading_never_stands_over_the_puzzles_of_another_file() {
    let puzzle = |name, row| format!("puzzle \"{name}\"\nboard {{ {row} }}\ntarget A at right\n");
    let folder = Folder::new()
        .with("x.slide", format!("// X\n\n{}\n{}", puzzle("x1", "A ."), puzzle("x3", "A . . .")))
        .with("y.slide", format!("// Y\n\n{}", puzzle("y2", "A . .")));
    folder.run("pack x.slide y.slide --sort difficulty -o both.slide").exits(0);
    folder.run("pack both.slide --split out").exits(0);
    for (file, heading) in [("1-x1", "// X"), ("2-y2", "// Y"), ("3-x3", "// X")] {
        let text = folder.text(&format!("out/{file}.slide"));
        assert!(text.starts_with(&format!("{heading}\npuzzle")), "{text}");
    }
}

#[test]
fn split_gives_safe_names_and_replaces_no_file() {
    let text = ["../../Up", "CON", "con", "", &"ü".repeat(300)]
        .map(|it| format!("puzzle \"{it}\"\n{EASY}"))
        .concat();
    let folder = Folder::new().with("a.slide", text).with("out/2-con.slide", "// mine");
    let run = folder.run("pack a.slide --split out").exits(0);
    assert!(run.stderr.contains("out also holds 1 other `.slide` file"), "{run:?}");
    let listed = || {
        let entries = fs::read_dir(folder.path("out")).unwrap();
        let mut names =
            Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    };
    let long = format!("5-{}.slide", "ü".repeat(48));
    let expected = ["1-up.slide", "2-con-2.slide", "2-con.slide", "3-con.slide", "4.slide", &long];
    assert_eq!(listed(), expected);
    assert_eq!(folder.text("out/2-con.slide"), "// mine");
    folder.run("pack a.slide --split out").exits(0);
    assert_eq!(listed(), expected);
}

#[test]
fn a_file_is_packed_alike_however_it_was_saved() {
    let utf16 = Vec::from_iter(format!("\u{FEFF}{CARS}").encode_utf16().flat_map(u16::to_le_bytes));
    let pack =
        |bytes: Vec<u8>| collection().with("in/cars.slide", bytes).run("pack in").exits(0).stdout;
    for saved in [
        CARS.replace('\n', "\r\n").into(),
        CARS.replace('\n', "\r").into(),
        CARS.trim_end().into(),
        utf16,
    ] {
        assert_eq!(pack(saved), pack(CARS.into()));
    }
}

/// Three puzzles under random defaults, with numbered comments all over.
fn random_file(shared: &[String], rng: &mut Rng) -> String {
    let mut defaults = shared.to_vec();
    defaults.extend(board_and_target(rng).into_iter().filter(|_| rng.bool()));
    defaults.extend([RULES, RULES, RULES, RULES, REMARKS].map(|it| any_line(it, rng)));
    rng.shuffle(&mut defaults);
    let commented = |lines: &[String], rng: &mut Rng| {
        String::from_iter(lines.iter().map(|line| match (rng.usize(..8), rng.u32(..)) {
            (0, number) => format!("// {number}\n{line}\n"),
            (1, number) => format!("{line} // {number}\n"),
            (2, number) => format!("{line}\n\n// {number}\n\n"),
            (3, number) => line.replacen(" / ", &format!(" // {number}\n"), 1) + "\n",
            _ => format!("{line}\n"),
        }))
    };
    let mut text = commented(&defaults, rng);
    for _ in 0..3 {
        let mut own = vec![format!("puzzle \"{}\"", rng.u32(..))];
        own.extend(board_and_target(rng).into_iter().filter(|_| rng.usize(..4) > 0));
        own.extend([RULES, RULES, REMARKS].map(|it| any_line(it, rng)));
        let longer = format!("{text}{}", commented(&own, rng));
        text = if is_valid(&longer) { longer } else { text };
    }
    text
}

/// All that `export` says of each puzzle, which is worked out apart from `pack`'s own comparison.
fn meanings(puzzles: &[Puzzle]) -> Vec<Value> {
    let solver = Solver::with_clock(Default::default(), || std::time::Duration::ZERO);
    let meaning = |puzzle| {
        let exported = solver.export(puzzle, &Default::default()).unwrap();
        let mut level = serde_json::to_value(&exported.level).unwrap();
        level["path"].take();
        level["tags"].as_array_mut().unwrap().sort_by_key(Value::to_string);
        level
    };
    puzzles.iter().map(meaning).collect()
}

#[test]
fn each_puzzle_keeps_its_meaning_and_no_comment_is_lost() {
    let (mut rng, solver) = (Rng::with_seed(3), Solver::default());
    for _ in 0..150 {
        let shared = [RULES, REMARKS].map(|it| any_line(it, &mut rng));
        let files = std::iter::repeat_with(|| random_file(&shared[..rng.usize(..=2)], &mut rng));
        let files =
            Vec::from_iter(files.filter(|it| it.contains("puzzle \"") && is_valid(it)).take(3));
        let mut puzzles = Vec::from_iter(files.iter().flat_map(|it| parse(it).unwrap()));
        rng.shuffle(&mut puzzles);
        let shown = files.join("\n=====\n");

        let pack = solver.pack(&puzzles, &PackOptions::default()).unwrap();
        let merged = pack.text().unwrap_or_else(|error| panic!("{error}\n{shown}"));
        let split =
            Vec::from_iter(pack.files().unwrap().into_iter().flat_map(|it| parse(&it.1).unwrap()));
        let rejoined = solver.pack(&split, &PackOptions::default()).unwrap().text().unwrap();
        let expected = meanings(&puzzles);
        for text in [merged, rejoined] {
            assert!(meanings(&parse(&text).unwrap()) == expected, "{shown}\n=====>\n{text}");
            assert_eq!(Document::new("", &text).format().unwrap(), text);
            for comment in shown.lines().filter_map(|line| Some(&line[line.find("//")?..])) {
                assert!(text.contains(comment), "{comment} is lost:\n{shown}\n=====>\n{text}");
            }
        }
    }
}
