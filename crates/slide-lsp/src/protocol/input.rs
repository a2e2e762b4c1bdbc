//! Hands tower-lsp only messages that it can read, because it stops reading at the first other one.
//! Any other message becomes a request that the middleware answers with the right error.

use std::io;

use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tower_lsp::jsonrpc::{Request, Response};

/// No client sends these methods.
pub const NOT_JSON: &str = "$/slidec/notJson";
pub const NOT_A_REQUEST: &str = "$/slidec/notARequest";

const ESCAPE_LENGTH: usize = r"\ud83d".len();

/// Runs until the input ends, or loses its framing.
pub async fn forward_valid_messages(
    input: impl AsyncRead + Unpin,
    mut output: impl AsyncWrite + Unpin,
) -> io::Result<()> {
    let mut input = BufReader::new(input);
    while let Some(length) = content_length(&mut input).await? {
        let mut bytes = Vec::new();
        (&mut input).take(length).read_to_end(&mut bytes).await?;
        let mut body = String::from_utf8_lossy(&bytes).into_owned();
        replace_lone_surrogates(&mut body);
        if !is_readable(&body) {
            body = error_request(&body).to_string();
        }
        output
            .write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())
            .await?;
    }
    Ok(())
}

fn is_readable(body: &str) -> bool {
    serde_json::from_str::<Request>(body).is_ok_and(|request| !request.method().is_empty())
        || serde_json::from_str::<Response>(body).is_ok()
}

/// The error goes to the message's id if it has a valid one, and otherwise to the id `null`.
fn error_request(body: &str) -> Value {
    let message = serde_json::from_str::<Value>(body);
    let id = message
        .as_ref()
        .ok()
        .and_then(|it| it.get("id"))
        .filter(|id| id.is_i64() || id.is_string());
    json!({ "jsonrpc": "2.0", "id": id, "method": if message.is_ok() { NOT_A_REQUEST } else { NOT_JSON } })
}

async fn content_length(input: &mut BufReader<impl AsyncRead + Unpin>) -> io::Result<Option<u64>> {
    let mut length = None;
    loop {
        let mut line = String::new();
        input.read_line(&mut line).await?;
        let Some((name, value)) = line.split_once(':') else { return Ok(length) };
        if name.eq_ignore_ascii_case("Content-Length") {
            length = value.trim().parse().ok();
        }
    }
}

/// An editor that holds text as UTF-16 can send half an emoji. It is replaced with U+FFFD, which
/// is also one UTF-16 unit long, so that positions stay right.
fn replace_lone_surrogates(json: &mut String) {
    let code_unit = |json: &str, at: usize| {
        u16::from_str_radix(json.get(at..at + ESCAPE_LENGTH)?.strip_prefix(r"\u")?, 16).ok()
    };
    let mut at = 0;
    while let Some(gap) = json.get(at..).and_then(|rest| rest.find('\\')) {
        at += gap;
        at += match (code_unit(json, at), code_unit(json, at + ESCAPE_LENGTH)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => 2 * ESCAPE_LENGTH,
            (Some(0xD800..0xE000), _) => {
                json.replace_range(at..at + ESCAPE_LENGTH, r"\ufffd");
                ESCAPE_LENGTH
            }
            _ => 2,
        };
    }
}
