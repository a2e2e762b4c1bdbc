//! Every code action, by every way in which an editor can take it.

use serde_json::json;

use crate::client::{Client, ClientSupport};
use crate::fixtures::{CORNER, TOO_HARD, assert_clean_and_formatted, checked};
use crate::text::{ENCODINGS, Encoding, each, list, string};
use crate::wire::eventually;

/// There is one shortest way, round the corner.
pub const BEND: &str = "board { 🚗 . . / # # . }\ntarget 🚗 at 2, 3\n";

#[track_caller]
pub fn assert_gives(source: &str, title: &str, expected: &str) {
    assert_clean_and_formatted(expected);
    for (support, encoding) in ClientSupport::every_combination().zip(ENCODINGS.into_iter().cycle())
    {
        let mut client = Client::start(encoding, support, json!({}));
        client.open(source);
        let action = client.action(title);
        assert_eq!(client.choose(&action).as_deref(), Ok(expected), "{support:?}");
    }
}

#[track_caller]
fn assert_bend_gives(tail: &str, title: &str, expected: &str) {
    assert_gives(&format!("{BEND}{tail}"), title, &format!("{BEND}{expected}\n"));
}

#[test]
fn insert_a_solution_in_each_metric() {
    for (metric, moves) in
        [("unit", "🚗:R 🚗:R 🚗:D"), ("straight", "🚗:R2 🚗:D"), ("finger", "🚗:R2D")]
    {
        let title = format!("Insert an optimal solution ({metric})");
        assert_bend_gives("", &title, &format!("solution {metric} {{ {moves} }}"));
    }
    let tiles = "board { 1 2 . }\ntarget 1 at 1, 2";
    assert_gives(
        tiles,
        "Insert an optimal solution (multi)",
        &format!("{tiles}\nsolution multi {{ R2 }}\n"),
    );
}

#[test]
fn a_long_solution_goes_into_its_own_puzzle() {
    let klotski = "puzzle \"Klotski\"\nboard { A R R B / A R R B / C H H D / C a b D / c . . d }\ntarget R at 4, 2\n";
    let mut client = Client::with(&format!("{klotski}\n// Next\n{CORNER}"));
    let action = client.action("Insert an optimal solution (finger)");
    let text = client.choose(&action).unwrap();
    assert!(text.starts_with(&format!("{klotski}solution finger {{\n")), "{text}");
    assert_clean_and_formatted(&text);
    client.write(&text);
    client.wait_for_counts(2);
    assert!(!each(&client.actions(), "title").contains(&string(&action["title"])));
}

#[test]
fn a_cached_solution_takes_the_new_names() {
    let mut client = Client::with("");
    for board in ["A b . / c . .", "A c . / b . ."] {
        client.write(&format!("board {{ {board} }}\ntarget A at 2, 3\n"));
        let action = client.action("Insert an optimal solution (unit)");
        assert_clean_and_formatted(&client.choose(&action).unwrap());
    }
}

pub const HARDEST: &str = "Replace the board with the hardest start";
pub const HARDEST_ARRANGEMENT: &str =
    "Replace the board with the hardest arrangement of these blocks";

#[test]
fn replace_the_board_with_the_hardest_start() {
    assert_gives(
        "board {\n  .   .   .\n  #   #   car // Mine\n  #   #   .\n}\ntarget car at 3, 3\nexpect unit 1, straight 1, finger 1, states 5\n",
        HARDEST,
        "board {\n  car .   .\n  #   #   . // Mine\n  #   #   .\n}\ntarget car at 3, 3\nexpect unit 4, straight 2, finger 1, states 5\n",
    );
    assert_gives(
        "board { 12/03 }\ntarget ordered\n",
        HARDEST,
        "board { 03 / 21 }\ntarget ordered\n",
    );
}

#[test]
fn the_hardest_start_leaves_gates_empty() {
    let puzzle = |board| format!("board {{ {board} }}\ngate A\ntarget A at right\n");
    assert_gives(&puzzle("- . A ."), HARDEST, &puzzle("- A . ."));
}

#[test]
fn a_start_that_is_the_hardest_or_is_shared_is_left_alone() {
    let mut client = Client::with(BEND);
    // The first request starts the search that rules the action out.
    let offered = client.action(HARDEST);
    eventually(|| (!each(&client.actions(), "title").contains(&HARDEST)).then_some(()));
    assert_eq!(
        client.choose(&offered),
        Err("No start that this one can reach is harder.".to_owned())
    );
    client.write("board { . A . }\npuzzle \"a\"\n$0target A at right\n");
    assert!(!each(&client.actions(), "title").contains(&HARDEST));
}

#[test]
fn a_request_for_actions_waits_for_no_search() {
    let mut client = Client::with(TOO_HARD);
    let actions = client.begin("textDocument/codeAction", client.params(json!({})));
    client.begin("textDocument/foldingRange", client.params(json!({})));
    assert_eq!(client.take(|message| message["method"].is_null())["id"], actions);
}

#[test]
fn an_unsolvable_draft_gets_the_hardest_arrangement_of_its_blocks() {
    let puzzle = |board, claim| format!("board {{ {board} }}\ntarget A at right\nexpect {claim}\n");
    assert_gives(
        &puzzle("A b . .", "unsolvable"),
        HARDEST_ARRANGEMENT,
        &puzzle("b A . .", "solvable"),
    );
    assert_gives(&puzzle("b . A .", "unit 1"), HARDEST_ARRANGEMENT, &puzzle("b A . .", "unit 2"));
    let mut client = Client::with(&puzzle("b A . .", "unit 2"));
    let action = client.action(HARDEST_ARRANGEMENT);
    assert_eq!(
        client.choose(&action),
        Err("No harder arrangement of these blocks was found.".to_owned())
    );
}

#[test]
fn finish_a_solution() {
    const TITLE: &str = "Finish this solution from where it stands";
    assert_bend_gives("solution { 🚗:R2 $0}\n", TITLE, "solution unit { 🚗:R2 🚗:D }");
    assert_bend_gives("solution { 🚗:R2 🚗:$0 }\n", TITLE, "solution unit { 🚗:R2 🚗:D }");
    assert_bend_gives("solution { 🚗:RLR2$0 }\n", TITLE, "solution unit by hand { 🚗:RLR2 🚗:D }");
}

#[test]
fn replace_a_broken_or_long_solution() {
    for moves in ["🚗:D", "🚗:R2D 🚗:UD 🚗:U x:L"] {
        assert_bend_gives(
            &format!("solution finger {{ $0{moves} }}\n"),
            "Replace this solution with an optimal one (finger)",
            "solution finger { 🚗:R2D }",
        );
    }
    assert_bend_gives(
        "$0solution straight {\n  🚗:RLR2D // Mine\n}\n",
        "Replace this solution with an optimal one (straight)",
        "// Mine\nsolution straight { 🚗:R2 🚗:D }",
    );
}

#[test]
fn add_expectations() {
    let all = "expect unit 3, straight 2, finger 1";
    assert_bend_gives("", &format!("Add `{all}`"), all);
    let stuck = "board { a b . }\ntarget { . b a }\n";
    assert_gives(stuck, "Add `expect unsolvable`", &format!("{stuck}expect unsolvable\n"));
}

#[test]
fn correct_expectations() {
    assert_bend_gives(
        "expect unit 9, states 9\n",
        "Correct every false expectation",
        "expect unit 3, states 4",
    );
}

#[test]
fn apply_the_fix_of_a_diagnostic() {
    assert_bend_gives("$0expct unit 3\n", "Write `expect`", "expect unit 3");
}

#[test]
fn every_fix_of_the_command_line_is_on_offer() {
    for text in [
        format!("{BEND}expect unit 9\nsolution {{ 🚗:RLR2D }}\n"),
        "board { 🚗 · . }\n".to_owned(),
        "board { o . o }\n".to_owned(),
        format!("vertical Z\n{CORNER}"),
        "target B at right\npuzzle \"One\"\nboard { b . }\n".to_owned(),
    ] {
        let mut client = Client::with(&text);
        let records = checked(&text);
        assert!(records.iter().any(|record| record["fixes"] != json!([])), "{text}");
        for record in records {
            let line = json!({ "line": record["line"].as_u64().unwrap() - 1, "character": 0 });
            client.cursor = client.encoding.offset(&text, &line);
            for title in each(&record["fixes"], "title") {
                let action = client.action(&(title[..1].to_uppercase() + &title[1..]));
                assert_eq!(action["diagnostics"][0]["code"], record["code"]);
                let fixed = checked(&client.choose(&action).unwrap());
                assert!(fixed.iter().all(|left| left["code"] != record["code"]), "{title}");
            }
        }
    }
}

#[test]
fn only_the_kinds_that_are_asked_for_are_offered() {
    let mut client = Client::with(&format!("{BEND}expect unit 9\n"));
    client.wait_for_codes(&["expectation-failed"]);
    for (only, kind) in [("quickfix", "quickfix"), ("refactor", "refactor.rewrite")] {
        let context = json!({ "context": { "diagnostics": [], "only": [only] } });
        let actions = client.ask_with("codeAction", context).unwrap();
        assert!(
            !list(&actions).is_empty() && each(&actions, "kind").iter().all(|found| *found == kind)
        );
    }
}

#[test]
fn a_search_that_runs_out_says_so_or_is_not_offered() {
    for support in ClientSupport::every_combination() {
        let mut client = Client::start(Encoding::Utf16, support, json!({ "timeLimit": 0.02 }));
        client.open(TOO_HARD);
        if support.resolve || support.apply_edit {
            let action = client.action("Insert an optimal solution (unit)");
            assert!(
                client.choose(&action).unwrap_err().starts_with("No solution was found before")
            );
        } else {
            assert_eq!(client.actions(), json!([]));
        }
    }
}

#[test]
fn insert_a_solution_by_each_method() {
    for (title, header) in [
        ("Insert a quick solution", "solution unit by quick {"),
        ("Insert a solution by layers", "solution unit by layers {\n  // stage 1: "),
        ("Insert a solution by fringe", "solution unit by fringe {\n  // stage 1: "),
    ] {
        let mut client = Client::with("board { 8 6 7 / 2 5 4 / 3 . 1 }\ntarget ordered\n");
        let action = client.action(title);
        let text = client.choose(&action).unwrap();
        assert!(text.contains(header), "{text}");
        assert_clean_and_formatted(&text);
    }
    let titles = each(&Client::with(BEND).actions(), "title").join("\n");
    assert!(!titles.contains("layers"), "{titles}");
}

#[test]
fn insert_a_solution_with_its_stages() {
    let mut client = Client::with("board { 8 6 7 / 2 5 4 / 3 . 1 }\ntarget ordered\n");
    let title = "Insert an optimal solution in stages (unit)";
    eventually(|| each(&client.actions(), "title").contains(&title).then_some(()));
    let action = client.action(title);
    let text = client.choose(&action).unwrap();
    assert!(
        text.contains("solution unit {\n  // stage 1: ") && text.contains("// stage 2: "),
        "{text}"
    );
    assert_clean_and_formatted(&text);
}

#[test]
fn divide_a_solution_into_stages_and_keep_its_words() {
    let words = "b:R a:R P:R c:LU2 S:L2 b:DL a:D2 P:R S:U b:L2 a:L2 a:R b:R a:R b:L a:L2 P:D";
    let puzzle = "board { PPa. / PPb. / .cSS }\ntarget P at 2, 3\n";
    let mut client =
        Client::with(&format!("{puzzle}$0solution by hand {{\n  // mine\n  {words}\n}}\n"));
    let action = client.action("Divide this solution into stages");
    let text = client.choose(&action).unwrap();
    assert!(text.contains("  // mine\n  // stage 1: ") && text.contains("// stage 2: "), "{text}");
    let moves = text.lines().filter(|line| line.starts_with("  ") && !line.contains("//"));
    assert_eq!(Vec::from_iter(moves.map(str::trim)).join(" "), words);
    assert_clean_and_formatted(&text);
}

#[test]
fn convert_a_pasted_position() {
    let converted = "puzzle \"Mine\"\nboard {\n  1 2\n  . 3\n}\ntarget ordered\n";
    assert_gives("puzzle \"Mine\"\n$0[[1,2],[0,3]]\n", "Convert it", converted);
}
