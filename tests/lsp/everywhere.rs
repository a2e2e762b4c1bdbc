//! Every request at every position of awkward texts, and of each of their prefixes.

use serde_json::{Value, json};

use crate::client::Client;
use crate::text::Encoding;
use crate::views::tokens;

const TEXTS: [&str; 4] = [
    "\u{feff}target 🚗 at right\r\npuzzle \"👩‍👩‍👧\"\r\nboard { 🚗e\u{301}. / #🇯🇵. }\r\nsolution { 🇯🇵:R 🚗:D2 } // 🚕",
    "board {\r o, o, .\r 10 - 0 }\rtiles o\rgate all\ror target anywhere { o _ }\rsolution by hand { o.2:R 10 L }",
    "board{1 2/3 .}\ntarget ordered\nexpect multi ..2,states 3..\nsolution multi{D 1 U9,:}\nallow no-",
    "} or or\npuzzle \"🚗\\\nbord { 🚗 · | / {\ntarget { 🚗\u{a0}? } expect\ntarget at at and\nsolution {{ 🚗.:\n",
];
const POSITION_REQUESTS: [&str; 8] = [
    "hover",
    "completion",
    "codeAction",
    "documentHighlight",
    "definition",
    "references",
    "prepareRename",
    "rename",
];
const FILE_REQUESTS: [&str; 7] = [
    "inlayHint",
    "codeLens",
    "documentSymbol",
    "foldingRange",
    "formatting",
    "semanticTokens/full",
    "semanticTokens/range",
];
const REQUEST_FAILED: i32 = -32803;

/// Fails on an error other than a refused rename, and on a range that the text does not have.
fn ask_all(client: &mut Client, methods: &[&str], position: &Value) {
    let range = json!({ "start": position, "end": position });
    let params = client.params(json!({ "position": position, "range": range, "newName": "bus" }));
    let ids: Vec<u32> = methods
        .iter()
        .map(|method| client.begin(&format!("textDocument/{method}"), params.clone()))
        .collect();
    for (&method, id) in methods.iter().zip(ids) {
        match client.answer(id) {
            Ok(answer) if method.starts_with("semanticTokens") => {
                assert!(tokens(client, &answer).iter().all(|(text, _)| !text.is_empty()));
            }
            Ok(answer) => assert_ranges_exist(client, &answer),
            Err(error) => assert!(
                method == "rename" && error["code"] == REQUEST_FAILED,
                "{method} at {position} of {:?}: {error}",
                client.text,
            ),
        }
    }
}

fn assert_ranges_exist(client: &Client, value: &Value) {
    match value {
        Value::Object(range) if range.contains_key("start") => drop(client.slice(value).to_owned()),
        Value::Object(fields) => {
            fields.values().for_each(|field| assert_ranges_exist(client, field));
        }
        Value::Array(items) => items.iter().for_each(|item| assert_ranges_exist(client, item)),
        _ => {}
    }
}

/// Includes positions inside characters and beyond the ends of lines.
fn positions(client: &Client) -> Vec<Value> {
    let text = client.text.replace("\r\n", "\n");
    let columns = |(line, text): (usize, &str)| {
        (0..=client.encoding.width(text) + 1)
            .map(move |column| json!({ "line": line, "character": column }))
    };
    text.split(['\r', '\n']).chain([""]).enumerate().flat_map(columns).collect()
}

/// Whole texts get every position. The seed draws half of the prefixes, and for each a position to
/// try besides its end. With `EXHAUSTIVE` set, every prefix gets every position.
fn ask_everywhere(encoding: Encoding, mut seed: u64) {
    let exhaustive = std::env::var_os("EXHAUSTIVE").is_some();
    let mut client = Client::with_encoding(encoding, "");
    for text in TEXTS {
        for end in (0..=text.len()).filter(|&end| text.is_char_boundary(end)) {
            seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            let is_sampled = end < text.len() && !exhaustive;
            if is_sampled && seed >> 63 == 0 {
                continue;
            }
            client.write(&text[..end]);
            let diagnostics = client.diagnostics();
            assert_ranges_exist(&client, &diagnostics);
            let mut places = positions(&client);
            let drawn = places[(seed >> 33) as usize % places.len()].clone();
            ask_all(&mut client, &FILE_REQUESTS, &drawn);
            if is_sampled {
                places = vec![drawn, encoding.position(&client.text, end)];
            }
            places.iter().for_each(|place| ask_all(&mut client, &POSITION_REQUESTS, place));
            client.inbox.clear();
        }
    }
}

#[test]
fn in_utf_8() {
    ask_everywhere(Encoding::Utf8, 1);
}

#[test]
fn in_utf_16() {
    ask_everywhere(Encoding::Utf16, 2);
}
