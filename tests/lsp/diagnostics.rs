//! What is published, and when.

use serde_json::{Value, json};

use crate::client::{Client, PUBLISH};
use crate::fixtures::{CORNER, TOO_HARD, checked};
use crate::text::{ENCODINGS, Encoding, each, list, number, string};

const INVALID_TEXTS: [&str; 6] = [
    "",
    "board { 🚗 · . }\nexpct 3\nnote \"open\n",
    "board { 🚗 🚕 . }\ntarget { . 🚕 🚗 }\n",
    // The same meaning as the last, so its search is reused under other names.
    "board { 関 b . }\ntarget { . b 関 }\n",
    "board { 🚗 . . }\ntarget 🚗 at right\nexpect unit 1, states 9\nsolution { 🚗:R 🚗:L 🚗:R2 }\nsolution { 🚗:L }\n",
    "horizontal Z\nexpect 7\nmoves multi\ntarget A at right\n\
     puzzle \"é\"\nboard { A . . }\npuzzle \"é\"\nboard { . A . }\npuzzle \"c\"\nboard { A . }\nmoves unit\n",
];

/// A diagnostic of `slidec check`, as the protocol has it.
fn translated(record: &Value, text: &str, encoding: Encoding) -> Value {
    let position = |line: &str, column: &str| {
        let given =
            json!({ "line": number(&record[line]) - 1, "character": number(&record[column]) - 1 });
        encoding.position(text, Encoding::Utf32.offset(text, &given))
    };
    let extra =
        |field| record[field].as_str().map_or(String::new(), |text| format!("\n{field}: {text}"));
    // Only the command line names its flags and commands.
    let help = extra("help")
        .replace(" and `--puzzle`", "")
        .replace("let `slidec solve --write` write a solution", "replace it with a whole solution")
        .replace(
            "`slidec solve --write` replaces it with a shortest; `by hand` keeps it",
            "replace it with an optimal solution, or mark it `by hand` to keep it",
        );
    json!([
        { "start": position("line", "column"), "end": position("end_line", "end_column") },
        if record["severity"] == "error" { 1 } else { 2 },
        record["code"],
        format!("{}{}{help}", string(&record["message"]), extra("note")),
    ])
}

#[test]
fn diagnostics_are_those_of_the_command_line() {
    for encoding in ENCODINGS {
        let mut client = Client::with_encoding(encoding, CORNER);
        for text in INVALID_TEXTS {
            let expected: Vec<Value> =
                checked(text).iter().map(|record| translated(record, text, encoding)).collect();
            assert!(!expected.is_empty());
            client.write(text);

            let key_fields =
                |one: &Value| json!([one["range"], one["severity"], one["code"], one["message"]]);
            // They are published again as each count comes in. This fails if they never agree.
            client.diagnostics_when(|all| list(all).iter().map(key_fields).eq(expected.clone()));
        }
    }
}

#[test]
fn mistakes_do_not_wait_for_searches() {
    let mut client = Client::with(&format!("{TOO_HARD}puzzle \"Typo\"\nbord {{ A . }}\n"));
    assert_eq!(each(&client.diagnostics(), "code"), ["unknown-statement"]);
}

#[test]
fn old_diagnostics_never_arrive_after_new_ones() {
    let mut client = Client::with(&format!("{CORNER}expect unit 1000\n"));
    for claim in 1000..1300 {
        client.replace(&claim.to_string(), &(claim + 1).to_string());
        if claim % 10 == 0 {
            client.ask("foldingRange");
        }
    }
    let mut versions = Vec::new();
    loop {
        let published = client.params_of(PUBLISH);
        versions.push(number(&published["version"]));
        if published["version"] == client.version && published["diagnostics"] != json!([]) {
            assert!(string(&published["diagnostics"][0]["message"]).contains("300"));
            break;
        }
    }
    assert!(versions.is_sorted(), "{versions:?}");
}

#[test]
fn diagnostics_are_cleared_when_a_file_closes_and_return_when_it_opens() {
    let mut client = Client::with("board { A . }\n");
    client.wait_for_codes(&["no-target"]);
    client.close();
    assert_eq!(client.params_of(PUBLISH)["diagnostics"], json!([]));
    // Some editors clear them on closing, however soon the file is open again.
    for _ in 0..3 {
        client.open("board { A . }\n");
        client.wait_for_codes(&["no-target"]);
        client.close();
    }
}

#[test]
fn a_presentation_for_the_go_present_tool_gets_one_diagnostic() {
    let mut client =
        Client::with(&format!("A talk\n\n{}", "* Slide\n\n- point\n.code x.go\n".repeat(99)));
    let diagnostics = client.diagnostics();
    assert_eq!(each(&diagnostics, "code"), ["not-a-puzzle"]);
    assert!(string(&diagnostics[0]["message"]).contains("`present`"));
}

#[test]
fn a_repeated_puzzle_is_marked_until_one_of_the_two_changes() {
    let puzzle =
        |name| format!("puzzle \"{name}\"\nboard {{ {name} . }}\ntarget {name} at right\n");
    let mut client = Client::with(&(puzzle("A") + &puzzle("B")));
    client.wait_for_codes(&["duplicate-puzzle"]);
    client.replace("A .", "A . .");
    client.wait_for_codes(&[]);
}
