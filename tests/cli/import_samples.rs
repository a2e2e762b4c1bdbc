//! The samples in `tests/imports`, and what `import` assumes or asks about files like them.

use std::fs;

use crate::harness::{Folder, ROOT, Run, checked, piped};

pub fn sample(name: &str) -> String {
    fs::read_to_string(format!("{ROOT}/tests/imports/{name}")).unwrap()
}

/// A folder with every sample, each saved in this way.
fn saved(save: fn(&str) -> Vec<u8>) -> Folder {
    let names = fs::read_dir(format!("{ROOT}/tests/imports")).unwrap();
    let names = names.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.fold(Folder::new(), |folder, name| folder.with(&name, save(&sample(&name))))
}

fn import(folder: &Folder, arguments: &str) -> Run {
    let (plain, quoted) = arguments.split_once('\'').unwrap_or((arguments, ""));
    let mut command = folder.command(&format!("import {plain}"));
    command.args(quoted.strip_suffix('\''));
    Run::of(command, "")
}

fn cases() -> Vec<(String, String)> {
    let cases = sample("cases.txt");
    let lines = cases.lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| line.split_once(" | ")).map(|(a, b)| (a.into(), b.into())).collect()
}

#[test]
fn each_sample_gives_its_known_answer_or_is_refused() {
    let folder = saved(|text| text.into());
    for (arguments, wanted) in cases() {
        let run = import(&folder, &arguments);
        if let Some(words) = wanted.strip_prefix("fails") {
            assert!(
                [1, 2].contains(&run.exit) && run.stderr.contains(words.trim()),
                "{arguments}: {run:?}"
            );
            continue;
        }
        let puzzles = checked(run.exits(0).stdout).records("puzzle");
        assert_eq!(puzzles.len(), wanted.split(' ').count(), "{arguments}");
        for (puzzle, wanted) in puzzles.iter().zip(wanted.split(' ')) {
            match wanted.split_once('=') {
                Some((metric, length)) => {
                    assert_eq!(puzzle["moves"][metric].to_string(), length, "{arguments}");
                }
                None => assert_eq!(puzzle["verdict"], wanted, "{arguments}"),
            }
        }
    }
}

#[test]
fn no_sample_drops_a_stray_row_in_silence() {
    let mut dropped = Vec::new();
    for (arguments, _) in cases().into_iter().filter(|(_, wanted)| !wanted.starts_with("fails")) {
        let name = arguments.split(' ').next().unwrap();
        let (text, mut folder) = (sample(name), saved(|text| text.into()));
        let clean = import(&folder, &arguments).stdout;
        let lines = Vec::from_iter(text.lines());
        for at in [0, lines.len() / 2, lines.len()] {
            let strayed = [&lines[..at], &["Q 7 Q"], &lines[at..]].concat().join("\n");
            folder = folder.with(name, strayed);
            let run = import(&folder, &arguments);
            if run.stdout == clean && !run.stderr.contains(&format!(":{}: this line", at + 1)) {
                dropped.push(format!("line {} of {arguments}", at + 1));
            }
        }
    }
    assert!(dropped.is_empty(), "{dropped:?}");
}

/// As a spreadsheet saves a text whose lines it split at spaces or commas.
fn as_cells(text: &str, separator: &str) -> Vec<u8> {
    let cells = |line: &str| {
        Vec::from_iter(line.split([' ', ',', '\t']).filter(|it| !it.is_empty()).map(String::from))
    };
    let rows: Vec<Vec<String>> = text.lines().map(cells).collect();
    // In Sokoban the spaces are cells, so this would make another level.
    if text.contains([':', '"', '$']) || text.contains("784") {
        return text.into();
    }
    let width = rows.iter().map(Vec::len).max().unwrap();
    let line = |mut row: Vec<String>| {
        row.resize(width, String::new());
        row.join(separator) + "\r\n"
    };
    rows.into_iter().map(line).collect::<String>().into()
}

#[test]
fn each_sample_gives_the_same_however_it_is_saved() {
    let clean = saved(|text| text.into());
    let ways: [fn(&str) -> Vec<u8>; 7] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.replace('\n', "  \n\n").into(),
        |text| text.trim_end().replace(' ', "\u{a0}").into(),
        |text| as_cells(text, ","),
        |text| as_cells(text, ";"),
        |text| as_cells(text, "\t"),
    ];
    let folders = ways.map(saved);
    let mut differences = Vec::new();
    for (arguments, _) in cases() {
        let expected = import(&clean, &arguments);
        for (way, folder) in folders.iter().enumerate() {
            let run = import(folder, &arguments);
            if (run.exit, &run.stdout) != (expected.exit, &expected.stdout) {
                differences.push(format!("way {way} of {arguments}: {}", run.stderr));
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.concat());
}

#[track_caller]
pub fn assert_says(flags: &str, text: &str, exit: i32, words: &[&str]) -> Run {
    let run = piped(&format!("import - {flags}"), text).exits(exit);
    assert!(words.iter().all(|words| run.stderr.contains(words)), "{text}\n{}", run.stderr);
    run
}

#[test]
fn each_assumption_is_noted_once_with_its_flag() {
    let run = assert_says("", "1 2/0 3\n0 2/1 3", 0, &["`ordered` was assumed", "--target"]);
    assert_eq!(run.stderr.lines().count(), 1);
    assert_says("", "1 2 3/8 4 0/7 6 5", 0, &["it can reach `spiral`"]);
    assert_says("", &sample("gap-first-4x4.txt"), 0, &["it can reach `gap-first`"]);
    assert_says("", &sample("rush-red-r.txt"), 0, &["`r` was taken for the red car", "--car"]);
    assert_says("", "AA....\n......\n....B.\n....B.\n......\n......", 0, &["although no car"]);
    assert_says("", &sample("amsterdam.csv"), 0, &["taken to be 6×6"]);
    assert_says("", &sample("toronto-digits.txt"), 0, &["Klotski's was assumed"]);
    assert_says("", &sample("tiles-start-goal.txt"), 0, &["taken for the goal", "--target"]);
    assert_eq!(assert_says("--target ordered", "1 2/0 3", 0, &[]).stderr, "");
    let position = Folder::new().run("solve --position 1,2,0,3").exits(0);
    assert!(position.stderr.contains("`ordered` was assumed"));
}

#[test]
fn each_question_gives_the_readings_and_their_flags() {
    let tie = "......\n......\nBB.CC.\n......\n......\n......\n";
    for (text, flags) in [
        (sample("princeton-3x3.txt").as_str(), ["--target ordered", "--target spiral"]),
        (tie, ["--car B", "--car C"]),
        ("1 2 3 0 4 5 6 7 8 1", ["--extra-number index", "--extra-number length"]),
    ] {
        assert_says("", text, 2, &flags);
        let [first, second] = flags.map(|flag| assert_says(flag, text, 0, &[]).stdout);
        assert_ne!(first, second);
    }
    assert_says("--from npuzzle", &sample("princeton-3x3.txt"), 0, &["`spiral` was assumed"]);
    assert_says(
        "",
        &sample("klotski-letter-per-shape.txt"),
        2,
        &["several Klotski blocks", "--from grid"],
    );
    assert_says("--from grid", &sample("klotski-letter-per-shape.txt"), 0, &[]);
}

#[test]
fn a_file_with_a_signature_gets_its_own_formats_errors() {
    for (name, right, wrong, complaint) in [
        ("jimslide-remarks.txt", "ysize: 1", "ysize: one", "`jimslide`"),
        ("itb-tucil3.txt", "PP..BCK", "PP..BC", "no exit `K`"),
        ("itb-tucil3.txt", "BCK\n.....C", "BC\n.....CK", "not in line"),
        ("amsterdam.csv", "B,V,5,1", "B,V,2,1", "another block is there"),
        ("jams.txt", "4 0 v", "4 0 w", "neither `h` nor `v`"),
        ("jams.txt", "\n.\n", "\n", "cut short"),
        ("toronto-arrows.txt", "2<>2", "2<.2", "not part of a whole block"),
        ("toronto-digits.txt", "4455", "4444", "more cells than one block"),
        ("berkeley-tray.txt", "3 3", "3 3", "--target-file"),
        ("drexel-bricks.txt", "5,4", "5,4", "does not look like"),
        ("jeantimex.json", "mine", "mine", "does not look like"),
    ] {
        assert_says("", &sample(name).replace(right, wrong), 1, &[complaint]);
    }
}

#[test]
fn variants_of_the_formats_give_their_counts() {
    for (flags, text, counts) in [
        ("", "3 3\n0\n K\n...\n.P.\n.P.\n".to_owned(), "1"),
        ("", "3 3\n1\n A..\n A..\nK.PP\n".to_owned(), "1"),
        ("", "3 3\n1\nP..\nP..\nAA.\nK\n".to_owned(), "2"),
        ("--from rush", "...\nAA.\nBB.".to_owned(), "1"),
        ("", "....o.\n....o.\naa..o.\n......\n......\n......".to_owned(), "2"),
        ("", "11.\n11.\n<>2\n\n.11\n.11\n...\n".to_owned(), "1"),
        ("", "3\n1 2 3 8 4 0 7 6 5\n# flat".to_owned(), "1"),
        ("", "1 2 3 4 5 6 7 0 8 1\n1 2 3 4 5 6 0 7 8 2\n".to_owned(), "1 2"),
        ("", "1 2\n0 3\n\n0 2\n1 3\n\n1 0\n3 2\n".to_owned(), "1 2 1"),
        ("", "Start:\n123\n4_5\n786\n\nGoal:\n123\n45_\n786\n".to_owned(), "1"),
        ("", "3 2\n1 2\n3 4\n0 5\n".to_owned(), "1"),
    ] {
        let puzzles = checked(assert_says(flags, &text, 0, &[]).stdout).records("puzzle");
        let own = puzzles
            .iter()
            .map(|it| it["moves"].as_object().unwrap().values().next().unwrap().to_string());
        assert_eq!(Vec::from_iter(own).join(" "), counts, "{text}");
    }
}

#[test]
fn an_amsterdam_board_takes_its_size_from_the_files_name() {
    let run = Folder::new()
        .with("Rushhour9x9_4.csv", sample("amsterdam.csv"))
        .run("import Rushhour9x9_4.csv");
    assert_eq!(
        (checked(&run.stdout).record("puzzle")["rows"].as_u64(), &*run.stderr),
        (Some(9), "")
    );
}

#[test]
fn skip_bad_imports_the_rest_and_reports_each_bad_line() {
    let text = format!("1 2/0 3\n{}0 2/1 3\n", "1 2/0 4\n".repeat(25));
    let run =
        assert_says("--skip-bad", &text, 1, &[":2: there is a tile 4", ":26: there is a tile 4"]);
    assert_eq!(checked(run.stdout).each("puzzle", "name"), ["Puzzle 1", "Puzzle 27"]);
}
