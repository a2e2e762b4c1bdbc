//! Columns in each encoding, line ends, and odd URIs.

use serde_json::json;

use crate::client::{Client, ClientSupport};
use crate::fixtures::CORNER;
use crate::text::{ENCODINGS, Encoding};

#[test]
fn ranges_and_changes_follow_the_encoding_and_the_line_ends() {
    for encoding in [Encoding::Utf8, Encoding::Utf16, Encoding::Utf32] {
        for end in ["\n", "\r\n", "\r"] {
            let source = "\u{feff}// é\nboard { 🚗 関 . }\ntarget 🚗 at left and 🚕 at right\n";
            let mut client = Client::with_encoding(encoding, &source.replace('\n', end));
            let diagnostics = client.wait_for_codes(&["unknown-block"]);
            assert_eq!(client.slice(&diagnostics[0]["range"]), "🚕");
            client.replace("🚕", "関");
            client.replace(&format!("é{end}"), &format!("{end}{end}"));
            client.wait_for_codes(&[]);
            let hover = client.go_to("関 at").ask("hover");
            assert_eq!(client.slice(&hover["range"]), "関");
        }
    }
}

#[test]
fn a_position_inside_an_emoji_means_that_emoji() {
    for encoding in ENCODINGS {
        let mut client = Client::with_encoding(encoding, "board { 🚗🚕. }\ntarget 🚕 at right\n");
        let inside = json!({ "line": 0, "character": encoding.width("board { 🚗") + 1 });
        let hover = client.ask_with("hover", json!({ "position": inside })).unwrap();
        assert_eq!(client.slice(&hover["range"]), "🚕");

        let change = json!({ "range": { "start": inside, "end": inside }, "text": "." });
        let file = json!({ "uri": client.uri, "version": 2 });
        client.notify(
            "textDocument/didChange",
            json!({ "textDocument": file, "contentChanges": [change] }),
        );
        (client.version, client.text) = (2, client.text.replace("🚗🚕", "🚗.🚕"));
        assert!(client.hover().contains("1×4 board"), "{}", client.hover());
    }
}

#[test]
fn half_of_a_surrogate_pair_is_one_unknown_character() {
    let mut client = Client::with(CORNER);
    let file = json!({ "uri": client.uri, "version": 2 });
    let changes = json!([{ "text": "board { A . }\nnote \"HALVES\" x\ntarget A at right\n" }]);
    let params = json!({ "textDocument": file, "contentChanges": changes });
    let message = json!({ "jsonrpc": "2.0", "method": "textDocument/didChange", "params": params });
    client.wire.send_body(&message.to_string().replace("HALVES", r"\ud83d\ud83d\ude97\ude97"));
    client.version = 2;
    assert_eq!(client.diagnostics()[0]["range"]["start"], json!({ "line": 1, "character": 12 }));
}

#[test]
fn what_is_inserted_has_the_line_ends_of_the_file() {
    for encoding in ENCODINGS {
        let source = "board { 🚗 . }\r\ntarget 🚗 at right // 🚕\r\n";
        let mut client = Client::with_encoding(encoding, source);
        let action = client.action("Insert an optimal solution (unit)");
        assert_eq!(client.choose(&action), Ok(format!("{source}solution unit {{ R }}\r\n")));
    }
}

#[test]
fn any_uri_will_do() {
    let mut client = Client::start(Encoding::Utf16, ClientSupport::ALL, json!({}));
    for (uri, name) in [
        ("untitled:Untitled-1", "Untitled-1"),
        ("file:///a[1]/b[2].slide", "b\\[2\\]"),
        ("file:///c%3A/my%20puzzle.slide", "my puzzle"),
    ] {
        client.uri = uri.to_owned();
        client.open("board { A . }\n");
        client.wait_for_codes(&["no-target"]);
        assert!(client.hover().starts_with(&format!("**{name}**")), "{}", client.hover());
    }
}
