//! `export`, and the guide that leads up to it.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::harness::{EASY, ENDLESS, Folder, KLOTSKI, NO_TARGET, ROOT, UNSOLVABLE, guide, piped};

#[test]
fn a_level() {
    let text = "puzzle \"Gate\"\nauthor \"A\"\ntag x\nboard { o . o / # - . }\ntiles o\ngate o\nmoves finger\n\
                target { . _ o / # o . }\nor target o at bottom and o at 1, 2\n";
    insta::assert_snapshot!(piped("export -", text).exits(0).stdout);
}

#[test]
fn a_level_with_the_extended_rules_has_its_own_type() {
    let text = "board { A . . / . . b }\nfence below 1, 1\nconfine b { # . . / . . . }\nglide A\n\
                exit A at right 1\nexit b at bottom\ntarget A out and b out\n";
    let run = piped("export -", text).exits(0);
    assert!(run.records("level").is_empty());
    insta::assert_snapshot!(run.stdout);
    assert_eq!(piped("export -", format!("{EASY}stepwise all")).records("level").len(), 1);
}

#[test]
fn a_finger_move_is_several_slides() {
    let level =
        piped("export - --metric finger", "board { A . / # . }\ntarget A at 2, 2").record("level");
    let slide = |direction, notation| json!({ "block": "A", "direction": direction, "distance": 1, "move": 1, "notation": notation });
    assert_eq!(level["solution"]["slides"], json!([slide("right", "A:R"), slide("down", "A:D")]));
}

#[test]
fn a_puzzle_with_no_solution_is_still_a_level_and_a_broken_one_is_not() {
    for (text, exit, verdict) in
        [(UNSOLVABLE, 1, "unsolvable"), (NO_TARGET, 0, "no-target"), (ENDLESS, 3, "undecided")]
    {
        let level = piped("export - --time-limit 0.01", text).exits(exit).record("level");
        assert_eq!((&level["verdict"], &level["solution"]), (&json!(verdict), &Value::Null));
    }
    assert_eq!(piped("export -", "board { A }").exits(1).stdout, "");
    assert_eq!(piped("export - --method fringe", KLOTSKI).exits(2).stdout, "");
}

#[cfg(unix)]
#[test]
fn the_commands_of_the_guide_work() {
    let page = guide("collections.md");
    let folder = Folder::new().with("levels.txt", page.block("text levels.txt"));
    for script in page.blocks("sh").chain(guide("games.md").blocks("sh")) {
        folder.shell(script).exits(0);
    }
    assert_eq!(folder.text("levels.csv").lines().count(), 3);
    assert_eq!(folder.text("levels.jsonl").lines().count(), 2);
}

fn exported_examples() -> (Folder, Vec<Value>) {
    let read = |name| std::fs::read(format!("{ROOT}/examples/{name}.slide")).unwrap();
    let names =
        ["klotski", "gate", "rush-hour", "tiles-3x3", "fences", "regions", "exits", "glides"];
    let folder = names
        .iter()
        .fold(Folder::new(), |folder, name| folder.with(&format!("{name}.slide"), read(name)));
    let run = folder.run("export .").exits(0);
    (folder.with("levels.jsonl", &run.stdout), run.records("level"))
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python; .ci/run runs it"]
fn the_guides_python_replays_each_solution_to_its_target() {
    let (folder, levels) = exported_examples();
    let run = folder
        .with("replay.py", guide("games.md").block("python replay.py"))
        .shell("python3 replay.py");
    let ends: Vec<Value> =
        run.exits(0).stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(ends.len(), levels.len());
    for (level, end) in levels.iter().zip(&ends) {
        let list = |value: &Value| value.as_array().unwrap().clone();
        let is_met = |want: &Value| {
            let blocks =
                list(&level["blocks"]).into_iter().filter(|block| block["class"] == want["class"]);
            blocks.map(|block| &end[block["id"].as_str().unwrap()]).any(|cells| match want["edge"]
                .as_str()
            {
                Some("right") => {
                    list(cells).iter().any(|cell| cell[1] == level["columns"].as_u64().unwrap() - 1)
                }
                _ => *cells == want["cells"],
            })
        };
        assert!(
            list(&level["targets"]).iter().any(|it| list(&it["blocks"]).iter().all(is_met)),
            "{level}"
        );
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python's jsonschema; .ci/run installs it"]
fn levels_fit_the_schema_and_it_names_every_field() {
    let (folder, mut levels) = exported_examples();
    for text in [UNSOLVABLE, NO_TARGET, ENDLESS, &EASY.replace("A at right", "anywhere { _ A }")] {
        levels.push(piped("export - --time-limit 0.01", text).record("level"));
    }
    let extended = folder.run("export .").records("level-2");
    assert_eq!(extended.len(), 5);
    levels.extend(extended);
    for text in [
        include_str!("../../examples/phone-rules.slide"),
        include_str!("../../examples/group-rules.slide"),
    ] {
        levels.extend(piped("export -", text).exits(0).records("level-3"));
    }
    let schema = piped("export --schema", "").exits(0).stdout;
    let fields =
        |value: &Value| value.as_object().unwrap().keys().cloned().collect::<BTreeSet<String>>();
    assert_eq!(
        levels.iter().flat_map(fields).collect::<BTreeSet<String>>(),
        fields(&serde_json::from_str::<Value>(&schema).unwrap()["properties"])
    );
    let script = "import json, jsonschema\nschema = json.load(open('schema'))\n\
                  for level in json.load(open('levels')): jsonschema.validate(level, schema)";
    let folder = folder.with("schema", schema).with("levels", Value::from(levels).to_string());
    folder.with("validate.py", script).shell("python3 validate.py").exits(0);
}

#[test]
fn a_level_with_later_rules_lists_them_and_what_each_step_does() {
    let text = "board { A K # }\ncolour \"#1E90FF\" A\nhide B in A\nlock A until K out\nexit K at right 1 of column 2\n\
                exit A B at left when any 1 out\ntarget all out";
    let level = &piped("export -", text).exits(0).records("level-3")[0];
    assert_eq!(level["rules"], json!(["exit-when", "hide", "inner-exit", "lock"]));
    let (outer, inner) = (&level["blocks"][0], &level["blocks"][2]);
    assert_eq!(
        [&outer["colour"], &outer["hides"], &inner["cells"]],
        [&json!("#1e90ff"), &json!("B"), &json!([])]
    );
    assert_eq!(outer["locks"], json!([{ "kind": "blocks", "blocks": ["K"] }]));
    assert_eq!(
        inner["exits"],
        json!([{ "edge": "left", "first": 0, "last": 0, "when": { "kind": "any", "count": 1 } }])
    );
    let shift = |block, effect, cause| json!({ "block": block, "from": [0, 0], "direction": "left", "distance": 0, "to": [0, 0], "effect": effect, "cause": cause, "phase": 0 });
    assert_eq!(
        level["solution"]["steps"][1],
        json!({ "notation": "A:L", "move": 2, "shifts": [shift("A", "exits", "choice"), shift("B", "appears", "settling")] })
    );
    let plain = &piped("export -", "board { A . }\ncolour gray A\ntarget A at right")
        .exits(0)
        .records("level")[0];
    assert_eq!((&plain["blocks"][0]["colour"], plain.get("rules")), (&json!("grey"), None));
}

#[test]
fn the_method_hand_exports_the_written_solution() {
    let text = format!("{EASY}solution unit by hand {{ A:R A:L A:R A:R }}\n");
    let level = piped("export - --method hand", text).exits(0).record("level");
    assert_eq!(level["solution"]["method"], "hand");
    assert_eq!(level["solution"]["length"], 4);
    assert_eq!(level["moves"]["unit"], 2);
    piped("export - --method hand", EASY).exits(2);
}
