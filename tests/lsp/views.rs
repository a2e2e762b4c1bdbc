//! Hints, lenses, colours, symbols, folds and formatting.

use serde_json::{Value, json};

use crate::client::Client;
use crate::fixtures::{CORNER, assert_clean_and_formatted, formatted};
use crate::text::{ENCODINGS, each, list, number, string};

const COUNTS: &str = "4 unit, 2 straight, 1 finger move";

/// The text and the type of each semantic token.
pub fn tokens(client: &Client, answer: &Value) -> Vec<(String, String)> {
    let types = &client.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"];
    let (mut line, mut column) = (0, 0);
    let decode = |token: &[Value]| {
        let [down, along, length, kind] = [0, 1, 2, 3].map(|field| number(&token[field]));
        (line, column) = (line + down, if down == 0 { column + along } else { along });
        let at = |character| json!({ "line": line, "character": character });
        let range = json!({ "start": at(column), "end": at(column + length) });
        (client.slice(&range).to_owned(), string(&types[kind]).to_owned())
    };
    list(&answer["data"]).chunks(5).map(decode).collect()
}

#[test]
fn hints_show_the_counts_and_follow_an_edit() {
    let mut client = Client::with(&format!(
        "{CORNER}puzzle \"Stuck\"\nboard {{ 🚗 b . }}\ntarget 🚗 at right\n"
    ));
    let hints = client.wait_for_counts(2);
    assert_eq!(each(&hints, "label"), [COUNTS, "unsolvable"]);
    assert_eq!(hints[0]["position"], json!({ "line": 1, "character": 7 }));
    assert_eq!(hints[1]["position"], json!({ "line": 8, "character": 16 }));
    let first = client.ask_with("inlayHint", json!({ "range": client.range(0, CORNER.len()) }));
    assert_eq!(each(&first.unwrap(), "label"), [COUNTS]);

    client.replace("3, 3", "1, 3");
    assert_eq!(client.wait_for_counts(2)[0]["label"], "2 unit, 1 straight, 1 finger move");
}

#[test]
fn the_lens_shows_the_counts_and_inserts_a_solution() {
    let mut client = Client::with(CORNER);
    client.wait_for_counts(1);
    let lens = client.ask("codeLens")[0].take();
    assert_eq!(lens["command"]["title"], format!("{COUNTS} · insert a solution"));
    let text = client.choose(&lens).unwrap();
    assert!(text.contains("solution unit {"));
    assert_clean_and_formatted(&text);
}

#[test]
fn each_word_has_its_type() {
    for encoding in ENCODINGS {
        let source =
            "note \"é\" // 🚕\r\nboard { 🚗.-# }\r\ntarget 🚗 at 1, 2\r\nsolution { 🚗:R }\r\n";
        let mut client = Client::with_encoding(encoding, source);
        let answer = client.ask("semanticTokens/full");
        let all = tokens(&client, &answer);
        let colour = all[4].1.clone();
        assert!(colour.starts_with("block"));
        let words: Vec<String> = all.iter().map(|(text, kind)| format!("{text}={kind}")).collect();
        assert_eq!(
            words.join(" ").replace(&colour, "block"),
            "note=keyword \"é\"=string // 🚕=comment board=keyword 🚗=block .=gap -=gate #=wall \
             target=keyword 🚗=block at=keyword 1=number 2=number solution=keyword 🚗=block R=operator",
        );
        let range = client.range(source.find("solution").unwrap(), source.len());
        let answer = client.ask_with("semanticTokens/range", json!({ "range": range })).unwrap();
        assert_eq!(tokens(&client, &answer), all[all.len() - 3..]);
    }
}

#[test]
fn touching_blocks_differ_in_colour() {
    const WIDTH: usize = 7;
    let mut client = Client::with("board { AAIQYai / AAqy19B / JRZbjrB / JJ🚗🚕関zB / CKS2ck. }\n");
    let answer = client.ask("semanticTokens/full");
    let cells = &tokens(&client, &answer)[1..];
    assert_eq!(cells.len(), 5 * WIDTH);
    for (at, (name, colour)) in cells.iter().enumerate() {
        let right = cells.get(at + 1).filter(|_| (at + 1) % WIDTH != 0);
        for (other_name, other_colour) in right.into_iter().chain(cells.get(at + WIDTH)) {
            assert_eq!(name == other_name, colour == other_colour, "{name} and {other_name}");
        }
    }
}

#[test]
fn symbols_are_the_puzzles_and_their_parts() {
    let mut client =
        Client::with(&format!("{CORNER}solution {{ A:R2D2 }}\npuzzle \"\"\nboard {{ A\n"));
    client.wait_for_counts(1);
    let symbols = client.ask("documentSymbol");
    assert_eq!(each(&symbols, "name"), ["Corner", "(unnamed)"]);
    assert_eq!(symbols[0]["detail"], COUNTS);
    assert_eq!(each(&symbols[0]["children"], "name"), ["board", "target", "solution"]);
    assert_eq!(client.slice(&symbols[0]["children"][1]["range"]), "target A at 3, 3");
}

#[test]
fn puzzles_braces_and_comments_fold() {
    let folds = Client::with(&format!("// One\n// Two\n{CORNER}")).ask("foldingRange");
    let lines = |fold: &Value| (number(&fold["startLine"]), number(&fold["endLine"]));
    assert_eq!(list(&folds).iter().map(lines).collect::<Vec<_>>(), [(2, 8), (3, 6), (0, 1)]);
}

#[test]
fn formatting_is_that_of_the_command_line() {
    for encoding in ENCODINGS {
        let mut client = Client::with_encoding(encoding, "");
        for end in ["\n", "\r\n", "\r"] {
            for source in
                ["BOARD{\n🚗 bus\n. .}\n\n\n\ntarget   🚗 at right // 🚕", "\u{feff}board{A .}\n\n"]
            {
                client.write(&source.replace('\n', end));
                let text = encoding.apply(&client.text.clone(), &client.ask("formatting"));
                assert_eq!(text, formatted(&client.text));
                client.write(&text);
                assert_eq!(client.ask("formatting"), json!([]));
            }
        }
        client.write("board { A .");
        assert_eq!(client.ask("formatting"), Value::Null);
    }
}
