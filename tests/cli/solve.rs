//! What `solve` prints.

use insta::assert_snapshot;

use crate::harness::{KLOTSKI, UNSOLVABLE, checked, piped, plain};

const CORNER: &str = "board { A . . / # # . }\ntarget A at 2, 3\n";
const TILES: &str = "board { 8 1 3 / 4 . 2 / 7 6 5 }\ntarget ordered\n";
const NAMESAKES: &str = "board { o o 曹 / o . - }\ntiles o\ngate 曹\ntarget 曹 at 1, 1\n";

#[test]
fn moves() {
    let run = piped("solve - --metric finger --format moves", CORNER).exits(0);
    assert_eq!(run.stdout, "stdin: 1 finger move, optimal\n  A:R2D\n");
}

#[test]
fn boards() {
    assert_snapshot!(piped("solve - --format boards", NAMESAKES).exits(0).stdout);
}

#[test]
fn json() {
    assert_snapshot!(piped("solve - --format json --metric straight", CORNER).exits(0).stdout);
}

#[test]
fn every_printed_route_is_an_optimal_solution_when_pasted_back() {
    let block_metrics = ["unit", "straight", "finger"];
    let cases =
        [KLOTSKI, NAMESAKES, TILES].map(|puzzle| block_metrics.map(|metric| (puzzle, metric)));
    for (puzzle, metric) in cases.into_iter().flatten().chain([(TILES, "multi")]) {
        let solve = |format| {
            piped(&format!("solve - --metric {metric} --format {format}"), puzzle).exits(0)
        };
        let record = solve("json").record("solution");
        let moves: Vec<String> = record["moves"].as_array().unwrap().iter().map(plain).collect();

        let (text, boards) = (solve("moves").stdout, solve("boards").stdout);
        assert_eq!(text.lines().skip(1).flat_map(str::split_whitespace).collect::<Vec<_>>(), moves);
        for (number, word) in (1..).zip(&moves) {
            assert!(boards.contains(&format!("{number}. {word}")), "{boards}");
        }

        let pasted = format!("{puzzle}moves {metric}\nsolution {{ {} }}\n", moves.join(" "));
        let run = checked(&pasted);
        assert!(run.is_clean(), "{pasted}{}", run.stdout);
        assert_eq!(run.record("puzzle")["moves"][metric], moves.len());
        assert_eq!(record["length"], moves.len());
    }
}

#[test]
fn an_unsolvable_puzzle_is_an_error_unless_expected() {
    let run = piped("solve -", UNSOLVABLE).exits(1);
    assert_eq!(run.stdout, "stdin: unsolvable: the tiles have the wrong parity\n");
    assert!(run.stderr.starts_with("error[unsolvable]"));
    let expected = piped("solve - --format json", format!("{UNSOLVABLE}expect unsolvable"));
    assert_eq!(expected.exits(0).record("puzzle")["verdict"], "unsolvable");
}

#[test]
fn multi_is_refused_for_blocks() {
    assert!(piped("solve - --metric multi", KLOTSKI).exits(2).stderr.contains("tile puzzle"));
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let puzzles = [KLOTSKI, CORNER, UNSOLVABLE, TILES, NAMESAKES].into_iter().enumerate();
    let collection: String = puzzles.map(|(n, text)| format!("puzzle \"{n}\"\n{text}")).collect();
    for text in [&collection, KLOTSKI, TILES] {
        for command in ["check --stats", "solve", "solve --metric finger"] {
            let with = |threads| piped(&format!("{command} - --threads {threads}"), text);
            let alone = with(1);
            assert!(!alone.stdout.is_empty());
            assert_eq!(alone, with(2));
        }
    }
}
