//! Remembered results: what is not searched for again, and that they are never wrong.

use std::fs;
use std::path::PathBuf;
use std::process::Stdio;

use fastrand::Rng;
use serde_json::Value;
use slide_syntax::Keyword;

use crate::harness::{CACHE, ENDLESS, Folder, KLOTSKI, ONLY_A_PROOF_SETTLES, RESULTS, Run};
use crate::random_files::{REMARKS, RULES, any_line, board_and_target, is_valid};

/// No search can do anything in this time, so whatever is settled was remembered.
const NO_TIME: &str = "--time-limit 0.000001";
/// The work clock makes every search of these puzzles take noticeable time.
const AMPLE_TIME: &str = "--time-limit 100000";
const MAXI_MA: &str = include_str!("../../benches/yardsticks/maxi-ma.slide");

fn entries(folder: &Folder) -> Vec<PathBuf> {
    let inside =
        |path: PathBuf| fs::read_dir(path).into_iter().flatten().map(|it| it.unwrap().path());
    let mut entries = Vec::from_iter(inside(folder.path(RESULTS)).flat_map(inside));
    entries.sort();
    entries
}

fn with_klotski_proved() -> (Folder, Run) {
    let folder = Folder::remembering().with("a.slide", KLOTSKI);
    let proved = folder.run(&format!("check a.slide {AMPLE_TIME}")).exits(0);
    assert_eq!(entries(&folder).len(), 1);
    (folder, proved)
}

#[test]
fn one_proof_serves_every_command() {
    let folder = Folder::remembering().with("a.slide", MAXI_MA);
    folder.run(&format!("check a.slide {AMPLE_TIME}")).exits(0);
    for command in ["check", "list", "export", "solve", "render --animate", "pack --moves 100.."] {
        let searched = folder.run(&format!("{command} a.slide --no-cache")).exits(0);
        assert_eq!(folder.run(&format!("{command} a.slide {NO_TIME}")), searched, "{command}");
        assert_ne!(folder.run(&format!("{command} a.slide {NO_TIME} --no-cache")), searched);
    }
}

#[test]
fn an_analysis_and_a_disproof_are_remembered_too() {
    let stuck = format!("{KLOTSKI}vertical H\nexpect unsolvable");
    let folder = Folder::remembering().with("a.slide", KLOTSKI).with("b.slide", stuck);
    for (first, second) in
        [("analyze a.slide", "analyze a.slide"), ("check b.slide", "export b.slide")]
    {
        folder.run(&format!("{first} {AMPLE_TIME}")).exits(0);
        let searched = folder.run(&format!("{second} --no-cache")).exits(0);
        assert_eq!(folder.run(&format!("{second} {NO_TIME}")), searched, "{second}");
    }
}

#[test]
fn a_puzzle_is_found_by_its_meaning_and_a_changed_one_is_not() {
    let (folder, _) = with_klotski_proved();
    let text = "puzzle \"Changed\"\nboard { ARRB / ARRB / CHHD / CabD / c.d. }\ntarget R at 4, 2\n\n\
                puzzle \"Renamed\" // and laid out anew\nTARGET Z at 4,2\n\
                board {\n P Z Z Q\n P Z Z Q\n S T T U\n S o p U\n q . . r\n}";
    let run = folder.with("b.slide", text).run(&format!("check b.slide --format json {NO_TIME}"));
    assert_eq!(run.each("puzzle", "verdict"), ["undecided", "solvable"]);
    assert_eq!(run.records("puzzle")[1]["moves"]["finger"], 81);
}

#[test]
fn what_was_not_asked_for_does_not_show() {
    let (folder, _) = with_klotski_proved();
    let folder = folder.with("a.slide", format!("{KLOTSKI}expect finger 3"));
    let command = "solve a.slide --metric straight --method quick --format json";
    assert_eq!(folder.run(command), folder.run(&format!("{command} --no-cache")));
}

#[test]
fn bounds_are_enough_if_they_settle_all_that_was_asked_within_the_same_limits() {
    let folder = Folder::remembering().with("a.slide", format!("{ENDLESS}moves unit"));
    let check = |seconds: f32| {
        folder.run(&format!("check a.slide --threads 1 --format json --time-limit {seconds}"))
    };
    let lower = |run: &Run| run.record("puzzle")["bounds"]["unit"][0].as_u64().unwrap();
    let first = check(20.0).exits(0);
    assert_eq!(check(0.001), first);
    assert_eq!(folder.run(&format!("list a.slide --threads 1 {NO_TIME}")).exit, 0);

    // More threads, like more time, could find out more.
    folder.run(&format!("check a.slide --threads 2 {NO_TIME}")).exits(3);
    fs::write(folder.path("a.slide"), format!("{ENDLESS}moves unit\n{ONLY_A_PROOF_SETTLES}"))
        .unwrap();
    assert!(lower(&check(0.001).exits(3)) < lower(&first));
}

#[test]
fn a_result_with_the_cache_always_equals_the_one_without() {
    let first_words = Vec::from_iter(
        RULES.lines().chain(REMARKS.lines()).map(|it| it.split(' ').next().unwrap()),
    );
    let others = [Keyword::Puzzle, Keyword::Board, Keyword::Target, Keyword::Solution];
    for keyword in Keyword::STATEMENTS.iter().filter(|it| !others.contains(it)) {
        assert!(first_words.contains(&keyword.text()), "no edit has the statement `{keyword}`");
    }

    let (mut rng, mut text, mut count) = (Rng::with_seed(1), String::new(), 0);
    let mut lines = Vec::new();
    while count < 400 {
        let mut edited =
            if count % 10 == 0 { board_and_target(&mut rng) } else { Vec::clone(&lines) };
        match rng.usize(..6) {
            0 => edited[1] = board_and_target(&mut rng).remove(1),
            1 if edited.len() > 2 => drop(edited.remove(rng.usize(2..edited.len()))),
            _ => edited.push(any_line(RULES, &mut rng)),
        }
        if is_valid(&edited.join("\n")) {
            (lines, count) = (edited, count + 1);
            text += &format!("puzzle \"{count}\"\n{}\n\n", lines.join("\n"));
        }
    }
    let folder = Folder::remembering().with("a.slide", text);
    let commands =
        ["solve --method quick", "check", "export", "check --stats", "list", "analyze --reachable"];
    for command in commands {
        let run = |flag| {
            folder.run(&format!("{command} a.slide --format json --threads 1 {AMPLE_TIME} {flag}"))
        };
        let searched = run("--no-cache");
        for remembered in [run(""), run("")] {
            let difference =
                remembered.stdout.lines().zip(searched.stdout.lines()).find(|it| it.0 != it.1);
            assert_eq!(difference, None, "{command}");
            assert!(remembered == searched, "{command}");
        }
    }
    let verdicts = folder.run(&format!("check a.slide --format json {NO_TIME}")).records("puzzle");
    let is_counted = |it: &&Value| it["moves"].as_object().unwrap().values().any(|it| it != 0);
    assert!(verdicts.iter().filter(is_counted).count() > 100, "too little was remembered to tell");
}

#[test]
fn a_damaged_entry_is_ignored_and_replaced() {
    let (folder, proved) = with_klotski_proved();
    let path = entries(&folder).remove(0);
    let whole = fs::read(&path).unwrap();
    let flipped = (0..whole.len()).map(|at| {
        let mut bytes = whole.clone();
        bytes[at] ^= 1;
        bytes
    });
    for damaged in flipped.chain([Vec::new(), whole[..whole.len() - 1].to_vec(), vec![0; 3 << 20]])
    {
        fs::write(&path, damaged).unwrap();
        folder.run(&format!("check a.slide {NO_TIME}")).exits(3);
    }
    assert_eq!(folder.run(&format!("check a.slide {AMPLE_TIME}")), proved);
    assert_eq!(folder.run(&format!("check a.slide {NO_TIME}")), proved);
}

#[test]
fn another_puzzles_entry_is_not_believed() {
    let (folder, _) = with_klotski_proved();
    let own = entries(&folder).remove(0);
    let folder = folder.with("b.slide", KLOTSKI.replace("4, 2", "4, 1"));
    folder.run(&format!("check b.slide {AMPLE_TIME}")).exits(0);
    fs::copy(entries(&folder).iter().find(|it| **it != own).unwrap(), &own).unwrap();
    folder.run(&format!("check a.slide {NO_TIME}")).exits(3);
}

#[cfg(unix)]
#[test]
fn a_cache_that_cannot_be_written_changes_nothing() {
    let proved = with_klotski_proved().1;
    // The superuser may write to a read-only folder, but nobody to one that is a file.
    for obstacle in ["ulimit -f 0", "mkdir -m 555 .cache", "touch .cache"] {
        let folder = Folder::remembering().with("a.slide", KLOTSKI);
        assert_eq!(
            folder.shell(&format!("{obstacle}; slidec check a.slide")),
            proved,
            "{obstacle}"
        );
        if !obstacle.starts_with("mkdir") {
            assert_eq!(entries(&folder), Vec::<PathBuf>::new(), "{obstacle}");
        }
    }
}

fn many_klotskis() -> String {
    let puzzle = |(row, column)| {
        format!(
            "puzzle \"{row} {column}\"\n{}",
            KLOTSKI.replace("4, 2", &format!("{row}, {column}"))
        )
    };
    (2..=4).flat_map(|row| [(row, 1), (row, 2)]).map(puzzle).collect()
}

#[test]
fn eight_processes_share_one_cache() {
    let folder = Folder::remembering().with("a.slide", many_klotskis());
    let commands = ["check", "export", "list", "solve"]
        .map(|it| format!("{it} a.slide --threads 1 {AMPLE_TIME}"));
    let start = |command: &String| {
        folder.command(command).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };
    let running = Vec::from_iter(commands.iter().chain(&commands).map(|it| (it, start(it))));
    for (command, child) in running {
        let together = Run::from(child.wait_with_output().unwrap());
        assert_eq!(together, folder.run(&format!("{command} --no-cache")).exits(0));
        assert_eq!(together, folder.run(command));
    }
    assert_eq!(entries(&folder).len(), 6);
}

#[test]
fn a_kill_in_the_middle_of_a_write_leaves_nothing_that_is_believed() {
    let folder = Folder::remembering().with("a.slide", many_klotskis());
    let searched = folder.run("export a.slide --no-cache").exits(0);
    let mut child = folder.command("export a.slide").stdout(Stdio::null()).spawn().unwrap();
    while entries(&folder).is_empty() && child.try_wait().unwrap().is_none() {}
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(folder.run(&format!("export a.slide {AMPLE_TIME}")), searched);

    // A write is too quick to be hit for certain, so here is what a kill and a power cut would leave.
    let [drafted, cut, ..] = &entries(&folder)[..] else { panic!("nothing was remembered") };
    let half = |path| fs::read(path).map(|bytes| bytes[..bytes.len() / 2].to_vec()).unwrap();
    fs::write(drafted.with_file_name(".tmp000000.result"), half(drafted)).unwrap();
    fs::write(cut, half(cut)).unwrap();
    assert_eq!(folder.run("export a.slide"), searched);
    folder.run("cache clear").exits(0);
    assert_eq!(entries(&folder), Vec::<PathBuf>::new());
}

#[test]
fn the_cache_can_be_found_left_alone_and_cleared() {
    let folder = Folder::remembering().with("a.slide", KLOTSKI).with(".cache/mine.txt", "");
    assert_eq!(
        folder.run("cache path").exits(0).stdout.trim_end(),
        folder.path(CACHE).to_str().unwrap()
    );
    folder.run(&format!("check a.slide --no-cache {AMPLE_TIME}")).exits(0);
    let mut by_variable = folder.command(&format!("check a.slide {AMPLE_TIME}"));
    by_variable.env("SLIDEC_NO_CACHE", "1");
    Run::of(by_variable, "").exits(0);
    assert!(!folder.path(RESULTS).exists());

    folder.run(&format!("check a.slide {AMPLE_TIME}")).exits(0);
    folder.run("cache clear").exits(0);
    folder.run(&format!("check a.slide {NO_TIME}")).exits(3);
    assert!(folder.path(".cache/mine.txt").exists());
}

#[test]
fn the_library_remembers_only_if_it_is_asked_to() {
    use slide_api::{CheckOptions, Limits, Solver, parse};

    let folder = Folder::remembering().with("a.slide", MAXI_MA);
    let (limits, puzzles) =
        (Limits::default().table_folder(folder.path(CACHE)), parse(MAXI_MA).unwrap());
    Solver::new(limits.clone()).check(&puzzles[0], &CheckOptions::default());
    assert!(!folder.path(RESULTS).exists());
    Solver::new(limits.remember(true)).check(&puzzles[0], &CheckOptions::default());
    folder.run(&format!("check a.slide {NO_TIME}")).exits(0);
}
