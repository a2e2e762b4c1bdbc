//! Hands tower-lsp only messages that it can read, because it stops reading at the first other one.

use std::io;

use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tower_lsp::jsonrpc::{Request, Response};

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
        match serde_json::from_str::<Request>(&body) {
            Err(error) if serde_json::from_str::<Response>(&body).is_err() => {
                eprintln!("slidec: skipped a message: {error}");
            }
            _ => {
                let frame = format!("Content-Length: {}\r\n\r\n{body}", body.len());
                output.write_all(frame.as_bytes()).await?;
            }
        }
    }
    Ok(())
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
