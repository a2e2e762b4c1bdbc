//! What `analyze` prints.

use serde_json::{Value, json};

use crate::harness::{
    EASY, ENDLESS, Folder, KLOTSKI, ROOT, Run, UNSOLVABLE, checked, piped, plain,
};

fn analysis(flags: &str, text: &str) -> Value {
    piped(&format!("analyze - --format json {flags}"), text).exits(0).record("analysis")
}

fn pairs(record: &Value) -> &Vec<Value> {
    record["extremal_pairs"].as_array().unwrap()
}

#[test]
fn klotski_has_its_published_figures() {
    let found = analysis("", KLOTSKI);
    let figures =
        ["configurations", "components", "diameter", "states"].map(|it| plain(&found[it]));
    assert_eq!(figures, ["65880", "898", "190", "25955"]);
    assert_eq!(
        found["component_sizes"].as_array().unwrap()[..2],
        [json!([25955, 2]), json!([248, 4])]
    );
    assert_eq!(pairs(&found).len(), 2);
    assert_eq!(found["target"]["moves"], 116);

    let hardest = plain(&found["target"]["hardest_start"]);
    let harder = checked(format!("board {{ {hardest} }}\ntarget R at 4, 2\n")).exits(0);
    assert_eq!(harder.record("puzzle")["moves"]["unit"], found["target"]["hardest_moves"]);
    assert_eq!(
        found["target"]["hardest_moves"],
        found["target"]["distances"].as_array().unwrap().len() - 1
    );
}

#[test]
fn the_hardest_examples_have_their_published_pairs() {
    let text = std::fs::read_to_string(format!("{ROOT}/examples/hardest.slide")).unwrap();
    for (name, count) in [("Hardest 3x3", 10), ("Second hardest 5x4", 6)] {
        let mut command = Folder::new().command("analyze - --format json --puzzle");
        command.arg(name).current_dir(ROOT);
        assert_eq!(pairs(&Run::of(command, &text).exits(0).record("analysis")).len(), count);
    }
}

#[test]
fn text() {
    insta::assert_snapshot!(
        piped("analyze -", "board { A A . / b c . }\ntarget A at 2, 2").exits(0).stdout
    );
}

#[test]
fn dot_marks_the_start_and_the_target_and_keeps_names_as_text() {
    let text = "puzzle \"a \\\"b\\\" &lt;\"\nboard { & * . }\nlabeled all\ntarget * at right and & at 1, 2";
    assert_eq!(
        piped("analyze - --format dot --reachable", text).exits(0).stdout,
        r#"graph "a \"b\" &amp;lt;" {
  node [shape=box, fontname=monospace];
  edge [dir=forward, fontname=monospace];
  0 [label="&amp; * .\l", penwidth=3];
  0 -- 1 [label="*:R"];
  1 [label="&amp; . *\l"];
  1 -- 2 [label="&amp;:R"];
  2 [label=". &amp; *\l", style=filled, fillcolor=palegreen];
}
"#
    );
}

#[test]
fn blocks_keep_their_names_where_shape_does_not_tell_them_apart() {
    let unlabeled = analysis("", "board { x y . }");
    assert_eq!(unlabeled["extremal_pairs"], json!([[". A B", "A B ."]]));
    let mixed = analysis("", "board { x A . }\nlabeled A");
    assert_eq!(mixed["extremal_pairs"], json!([[". A B", "A B ."]]));
    assert_eq!((&mixed["components"], mixed.get("target")), (&json!(2), None));
}

#[test]
fn the_metric_and_the_scope_are_chosen() {
    assert_eq!(analysis("--metric finger", EASY)["diameter"], 1);
    let reachable = analysis("--reachable", KLOTSKI);
    assert_eq!(
        (&reachable["configurations"], &reachable["components"]),
        (&json!("25955"), &json!(1))
    );
    assert!(piped("analyze - --metric multi", KLOTSKI).exits(2).stderr.contains("tile puzzle"));
}

#[test]
fn an_unsolvable_puzzle_has_a_graph_and_a_broken_one_has_none() {
    let found = analysis("", UNSOLVABLE);
    assert_eq!((&found["diameter"], found.get("target")), (&json!(21), Some(&Value::Null)));
    assert_eq!(piped("analyze -", "board { A A }").exits(1).stdout, "");
}

#[test]
fn a_start_with_a_block_on_a_gate_is_passed_over_and_that_is_said() {
    let text = piped("analyze -", "board { . A - }\ngate A\ntarget A at left").exits(0).stdout;
    assert!(text.contains("hardest start among those that leave the gates empty"), "{text}");
}

#[test]
fn the_eight_puzzle_has_more_pairs_than_are_listed() {
    let found = analysis("--reachable", "board { 1 2 3 / 4 5 6 / 7 . 8 }\ntarget ordered");
    assert_eq!((&found["diameter"], &found["more_extremal_pairs"]), (&json!(31), &json!(true)));
    assert_eq!((pairs(&found).len(), &found["target"]["distances"][31]), (1000, &json!(2)));
}

#[test]
fn a_graph_that_is_too_large_is_refused_with_what_formulas_say() {
    let fifteen = "board { 1 2 3 4 / 5 6 7 8 / 9 10 11 12 / 13 14 . 15 }\ntarget ordered";
    let run = piped("analyze - --format json --time-limit 0", fifteen).exits(3);
    let figures = ["configurations", "components", "states", "complete", "diameter"];
    let found = figures.map(|field| plain(&run.record("analysis")[field]));
    assert_eq!(found, ["20922789888000", "2", "10461394944000", "false", "null"]);
    assert!(run.stderr.contains("too large") && !run.stderr.contains("--reachable"));
    assert_eq!(piped("analyze - --format dot", fifteen).exits(3).stderr, run.stderr);

    for format in ["text", "dot"] {
        let run = piped(&format!("analyze - --time-limit 0 --format {format}"), ENDLESS).exits(3);
        assert!(run.stderr.contains("`--reachable`"), "{run:?}");
    }
}

#[test]
fn irreversible_moves_give_dead_ends_and_no_components() {
    let text = "board { . A . }\nexit A at left\ntarget A at right\n";
    let found = analysis("", text);
    assert_eq!((&found["reachable"], &found["states"]), (&json!(true), &json!("4")));
    assert_eq!(found["target"]["distances"], json!([1, 1, 1]));
    assert_eq!(found["dead_ends"], 1);
    assert!(found.get("components").is_none() && found.get("diameter").is_none(), "{found}");
    assert!(piped("analyze - --format dot", text).stdout.starts_with("digraph"));
}

#[test]
fn only_the_named_figures_are_given() {
    let all = analysis("", KLOTSKI);
    let fields = |value: &Value| Vec::from_iter(value.as_object().unwrap().keys().cloned());
    for (only, own, of_target) in [
        (
            "components",
            &["component_sizes", "components", "configurations", "target_component_sizes"][..],
            &[][..],
        ),
        ("diameter", &["diameter", "extremal_pairs", "more_extremal_pairs"], &[]),
        ("distances", &["target"], &["distances", "moves", "optimal_solutions"]),
        ("hardest", &["target"], &["hardest_moves", "hardest_start", "moves"]),
    ] {
        let found = analysis(&format!("--only {only}"), KLOTSKI);
        let common = ["type", "path", "name", "metric", "reachable", "complete", "states"];
        let mut given = fields(&found);
        given.retain(|field| !common.contains(&field.as_str()));
        given.sort();
        assert_eq!(
            (given, &found["complete"]),
            (own.iter().map(ToString::to_string).collect(), &json!(true))
        );
        assert!(own.iter().all(|&field| field == "target" || found[field] == all[field]), "{only}");
        assert!(
            of_target.iter().all(|&field| found["target"][field] == all["target"][field]),
            "{only}"
        );
        assert_eq!(found["target"].as_object().map_or(0, serde_json::Map::len), of_target.len());
    }
    assert!(all.get("idle_blocks").is_none());
}

#[test]
fn idle_blocks_are_those_that_leave_the_optimum_as_it_is() {
    let text = "board { A b . / . . . / o . o }\ntiles o\nhorizontal A\ntarget A at right\n";
    assert_eq!(analysis("--only idle", text)["idle_blocks"], json!(["o.1", "o.2"]));
    assert!(piped("analyze - --only idle", text).stdout.contains("2 idle blocks"));
    assert_eq!(analysis("--only idle", UNSOLVABLE).get("idle_blocks"), Some(&Value::Null));
    assert!(
        piped("analyze - --only idle", "board { A . }").exits(2).stderr.contains("needs a target")
    );
}

#[test]
fn the_components_of_the_start_and_of_the_target_are_marked() {
    let text = "board { . A . # . . }\ntarget A at right\nexpect unsolvable";
    assert_eq!(analysis("", text)["target_component_sizes"], json!([[2, 1]]));
    let words = piped("analyze - --only components", text).exits(0).stdout;
    assert!(
        words.contains("The start is in one with 3 states.")
            && words.contains("met in 1 component:\n    1 with 2 states."),
        "{words}"
    );
}

#[test]
fn cars_keep_to_their_lanes_unless_every_component_is_asked_for() {
    let cars = std::fs::read_to_string(format!("{ROOT}/examples/rush-hour.slide")).unwrap();
    let found = analysis("", &cars);
    assert_eq!(found, analysis("--reachable", &cars));
    assert_eq!(found["target"]["moves"], 25);
    piped("analyze - --format dot", &cars).exits(0);
    let whole = piped("analyze - --only components --memory-limit 64M --format json", &cars);
    assert_eq!(whole.exits(3).record("analysis")["reachable"], false);

    let one_car = analysis("", "board { X X . / . . . }\nlengthwise X\ntarget X at right");
    assert_eq!((&one_car["reachable"], &one_car["components"]), (&json!(false), &json!(2)));
}

#[test]
fn the_optimum_is_given_even_if_the_graph_is_out_of_reach() {
    let text = "board { .A.BBCC / DA...C. / D.EE.FF / ..EE.FF / GGHHI.. / GGHHI.. / ....... }\n\
                exit F G at top 4..6\nexit A D E H I at left 5..6\nexit B C at right 2..3\n\
                moves finger\ntarget all out\n";
    let run = piped("analyze - --format json --memory-limit 32M", text).exits(3);
    assert_eq!(run.record("analysis")["target"], json!({ "moves": 12 }));
    let words = piped("analyze - --memory-limit 32M", text).exits(3).stdout;
    assert!(words.contains("The start is 12 moves from the target."), "{words}");
}
