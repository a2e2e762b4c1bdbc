//! `--method astar`.

use crate::harness::{KLOTSKI, UNSOLVABLE, checked, piped};

fn lengths(flags: &str, puzzles: &str) -> Vec<u64> {
    let run = piped(&format!("solve - --format json {flags}"), puzzles).exits(0);
    run.records("solution").iter().map(|it| it["length"].as_u64().unwrap()).collect()
}

#[test]
fn it_is_optimal_or_within_its_weight_of_the_optimum() {
    for size in ["--rows 3 --columns 3", "--rows 2 --columns 5", "--rows 5 --columns 5 --moves 14"]
    {
        let puzzles = piped(&format!("scramble --count 30 --seed 1 {size}"), "").exits(0).stdout;
        let optima = lengths("", &puzzles);
        assert_eq!(lengths("--method astar", &puzzles), optima);
        let weighted = lengths("--method astar --weight 1.5", &puzzles);
        assert!(
            weighted
                .iter()
                .zip(&optima)
                .all(|(&found, &best)| best <= found && 2 * found <= 3 * best)
        );
    }
}

#[test]
fn it_counts_the_nodes_that_it_expands() {
    let solution = |flags: &str, board| {
        piped(
            &format!("solve - --format json --method astar {flags}"),
            format!("board {{ {board} }}\ntarget ordered"),
        )
        .record("solution")
    };
    // Each move brings a tile home, so only the nodes on the route are expanded.
    let direct = solution("", "4 1 2 / 5 . 3");
    assert_eq!(
        (&direct["expanded"], &direct["method"], &direct["optimal"]),
        (&5.into(), &"astar".into(), &true.into())
    );
    assert_eq!(solution("", "1 2 / 3 .")["expanded"], 0);
    let [exact, greedy] = ["", "--weight 5"].map(|flags| solution(flags, "8 6 7 / 2 5 4 / 3 . 1"));
    assert_eq!((&exact["length"], &greedy["optimal"]), (&31.into(), &false.into()));
    assert!(greedy["expanded"].as_u64() < exact["expanded"].as_u64());
}

#[test]
fn a_weighted_solution_is_written_by_quick() {
    let puzzle = "board { 8 6 7 / 2 5 4 / 3 . 1 }\ntarget ordered\n";
    for (flags, header) in [("", "solution unit {"), ("--weight 3", "solution unit by quick {")] {
        let text =
            piped(&format!("solve - --write --method astar {flags}"), puzzle).exits(0).stdout;
        assert!(text.contains(header) && checked(&text).is_clean(), "{text}");
    }
}

#[test]
fn what_it_cannot_do_is_refused_and_running_out_is_no_verdict() {
    let partial = "board { 1 2 / 3 . }\ntarget 1 at right";
    for (flags, puzzle, why) in [
        ("--method astar", KLOTSKI, "needs a rectangle"),
        ("--method astar", partial, "needs distinct tiles"),
        ("--method astar --metric multi", UNSOLVABLE, "counts single steps"),
        ("--method astar --weight 0.5", UNSOLVABLE, "from 1 to 1000"),
        ("--weight 2", UNSOLVABLE, "goes with `--method astar`"),
    ] {
        assert!(piped(&format!("solve - {flags}"), puzzle).exits(2).stderr.contains(why), "{why}");
    }
    piped("solve - --method astar", UNSOLVABLE).exits(1);
    let large = piped("scramble --rows 6 --columns 6 --seed 1", "").stdout;
    let run = piped("solve - --method astar --memory-limit 4M --format json", large).exits(3);
    assert_eq!(run.record("puzzle")["verdict"], "solvable");
}

#[test]
fn compare_has_the_rows_that_are_chosen() {
    let puzzles = piped("scramble --rows 3 --columns 3 --count 5 --seed 1", "").stdout;
    let rows = |flags| piped(&format!("compare - --format json {flags}"), &puzzles).exits(0);
    assert_eq!(rows("").each("comparison", "method"), ["optimal", "quick", "layers", "fringe"]);
    let chosen = rows("--methods astar,optimal").records("comparison");
    assert_eq!(
        (chosen.len(), &chosen[1]["method"], &chosen[1]["to_optimal"]["ratio"]),
        (2, &"astar".into(), &1.0.into())
    );
}
