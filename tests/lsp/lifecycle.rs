//! Starting, stopping, and staying responsive in between.

use std::time::Instant;

use serde_json::{Value, json};

use crate::client::{Client, ClientSupport};
use crate::fixtures::{CORNER, TOO_HARD};
use crate::text::Encoding;
use crate::wire::Wire;

/// A client that is waiting for a solution which will never come, and that request's id.
fn waiting() -> (Client, u32) {
    let mut client = Client::start(Encoding::Utf16, ClientSupport::RESOLVE_ONLY, json!({}));
    client.open(TOO_HARD);
    let action = client.action("Insert an optimal solution (unit)");
    let id = client.begin("codeAction/resolve", action);
    client.progress_of("Endless");
    (client, id)
}

#[test]
fn exit_ends_the_process_while_input_is_open_and_searches_run() {
    for shutdown in [json!({}), json!({ "params": null }), json!({ "params": {} })] {
        let (mut client, _) = waiting();
        let mut request = shutdown.clone();
        (request["id"], request["method"]) = (999.into(), "shutdown".into());
        client.wire.send(request);
        assert_eq!(client.answer(999), Ok(Value::Null), "{shutdown}");
        client.notify("exit", Value::Null);
        assert_eq!(client.wire.exit_code(), Some(0));
    }
}

#[test]
fn exit_without_shutdown_is_a_failure() {
    let mut client = Client::with(CORNER);
    client.wire.send(json!({ "method": "exit" }));
    assert_eq!(client.wire.exit_code(), Some(1));
}

#[test]
fn the_server_dies_with_the_editor() {
    let (mut client, _) = waiting();
    client.wire.input = None;
    assert_eq!(client.wire.exit_code(), Some(1));
}

#[test]
fn the_options_that_editors_add_are_accepted_and_utf_16_is_the_default() {
    let mut wire = Wire::start(&["--stdio", "--clientProcessId=1"]);
    wire.send(json!({ "id": 1, "method": "initialize", "params": { "capabilities": {} } }));
    let result = &wire.receive(Instant::now())["result"];
    assert_eq!(result["serverInfo"]["name"], "slidec");
    assert_eq!(result["capabilities"]["positionEncoding"], "utf-16");
}

#[test]
fn a_waiting_request_holds_up_no_other_and_can_be_cancelled() {
    let (mut client, id) = waiting();
    assert!(client.hover().contains("searching"));
    client.notify("$/cancelRequest", json!({ "id": id }));
    assert_eq!(client.answer(id).unwrap_err()["code"], -32800);
}

#[test]
fn an_editor_that_never_replies_holds_up_nothing() {
    let mut client = Client::with(CORNER);
    client.replies = false;
    client.wait_for_counts(1);
    let command = client.ask("codeLens")[0]["command"].take();
    for _ in 0..300 {
        assert_eq!(client.request("workspace/executeCommand", command.clone()), Ok(Value::Null));
    }
    client.replace("3, 3", "3, 3\nexpect unit 1");
    client.wait_for_codes(&["expectation-failed"]);
}

#[test]
fn bad_requests_get_errors_and_the_server_goes_on() {
    let mut client = Client::with(CORNER);
    let mut code = |method, params| client.request(method, params).unwrap_err()["code"].take();
    assert_eq!(code("no/suchMethod", json!({})), -32601);
    assert_eq!(code("textDocument/hover", json!({})), -32602);
    assert_eq!(
        code("workspace/executeCommand", json!({ "command": "x", "arguments": [] })),
        -32602
    );
    assert_eq!(code("codeAction/resolve", json!({ "title": "x", "data": 1 })), -32602);
    let unopened = json!({ "textDocument": { "uri": "file:///other.slide" } });
    assert_eq!(client.ask_with("hover", unopened), Ok(Value::Null));
    assert!(client.hover().contains("Corner"));
}

#[test]
fn a_malformed_message_gets_the_error_that_json_rpc_gives_it() {
    let mut client = Client::with(CORNER);
    for (body, id, code) in [
        ("{ not json", json!(null), -32700),
        ("", json!(null), -32700),
        ("[]", json!(null), -32600),
        ("{}", json!(null), -32600),
        (r#"{"jsonrpc":"2.0","id":"a","method":7}"#, json!("a"), -32600),
        (r#"{"jsonrpc":"2.0","id":77}"#, json!(77), -32600),
        (r#"{"jsonrpc":"2.0","id":78,"method":"$/unknown"}"#, json!(78), -32601),
    ] {
        client.wire.send_body(body);
        let answer = client.take(|message| message["error"].is_object());
        assert_eq!(
            (answer.get("id"), &answer["error"]["code"]),
            (Some(&id), &json!(code)),
            "{body}"
        );
    }
    assert!(client.hover().contains("Corner"));
}

#[test]
fn hundreds_of_waiting_requests_hold_up_no_other() {
    let (mut client, _) = waiting();
    let action = client.action("Insert an optimal solution (unit)");
    for _ in 0..500 {
        client.begin("codeAction/resolve", action.clone());
    }
    assert!(client.hover().contains("searching"));
}

#[test]
fn the_server_ends_when_the_editors_process_does() {
    let mut editor = Wire::start(&[]);
    let set_id = |params: &mut Value| params["processId"] = editor.process.id().into();
    let mut client = Client::start_with(Encoding::Utf16, ClientSupport::ALL, json!({}), set_id);
    editor.process.kill().unwrap();
    // Other systems may list a process until its parent has let go of it.
    #[cfg(not(target_os = "linux"))]
    drop(editor);
    assert_eq!(client.wire.exit_code(), Some(1));
}
