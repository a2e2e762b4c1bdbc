//! Opens a file of answers, and tells whether it is CSV with headings, JSON Lines or one JSON list.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use slide_syntax::{DecodeError, Encoding, MAX_FILE_BYTES, decode, truncated};

use super::csv_form::CsvForm;
use super::input::{InterruptibleInput, read_line};
use super::row::Row;
use super::{csv_rows, json_rows};
use crate::files;

/// The search for the row of headings ends after this many lines or bytes.
const MAX_LINES_TO_HEADINGS: usize = 200;
const MAX_BYTES_TO_HEADINGS: usize = 64 << 10;
const BOM: &[u8] = "\u{FEFF}".as_bytes();

pub struct Answers {
    /// For JSON this is the default.
    pub form: CsvForm,
    pub rows: Box<dyn Iterator<Item = io::Result<Row>>>,
}

impl Answers {
    pub fn none() -> Self {
        Self::of_json(std::iter::empty())
    }

    fn of_json(rows: impl Iterator<Item = io::Result<Row>> + 'static) -> Self {
        Self { form: CsvForm::default(), rows: Box::new(rows) }
    }
}

/// Marks have no column `answer`, so this tells them from what was marked.
pub fn holds_answers(path: &Path) -> bool {
    let first = read(path, Arc::default()).ok().and_then(|mut it| it.rows.next()?.ok());
    first.is_some_and(|row| row.text("answer").is_some())
}

/// A row of standard input is given as soon as it has come. Any wait fails once the flag is set.
pub fn read(path: &Path, interrupt: Arc<AtomicBool>) -> io::Result<Answers> {
    let fail = |why: String| io::Error::other(format!("{}: {why}", files::shown(path)));
    let mut source = BufReader::new(InterruptibleInput::open(path, interrupt)?);
    let is_stream = files::is_stdin(path) && !matches!(source.fill_buf()?, [0xFE | 0xFF, ..]);
    let (mut input, mut encoding): (Box<dyn BufRead>, _) = if is_stream {
        (Box::new(source), Encoding::Utf8)
    } else {
        let mut bytes = Vec::new();
        source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        let (text, encoding) = decode(&bytes).map_err(|error| match error {
            DecodeError::TooLarge => fail(format!("{error}; split it, or pipe it to `-`")),
            _ => fail(format!("{error}; a spreadsheet can save it as \"CSV UTF-8\"")),
        })?;
        (Box::new(Cursor::new(text)), encoding)
    };

    // The lines that tell the format are kept, and then read again as part of the whole.
    let mut start = Vec::new();
    let first = loop {
        let mut line = read_line(&mut input)?;
        if line.is_empty() {
            return Ok(Answers::none());
        }
        if start.is_empty() && line.starts_with(BOM) {
            line.drain(..BOM.len());
            encoding = if is_stream { Encoding::Utf8WithBom } else { encoding };
        }
        start.extend_from_slice(&line);
        if !line.trim_ascii().is_empty() {
            line.truncate(line.len() - line.trim_ascii_start().len() + MAX_BYTES_TO_HEADINGS);
            break String::from_utf8_lossy(&line).trim().to_owned();
        }
    };
    if first.starts_with('[') && (first.contains('{') || csv_rows::form_of(&start).is_none()) {
        return json_rows::list(Cursor::new(start).chain(input))
            .map(Answers::of_json)
            .map_err(fail);
    }
    // A program that sends a bad first line is waiting for a reply to it.
    let is_bad_json = is_stream
        && !first.contains([',', ';', '\t'])
        && first.matches('"').count() % 2 == 0
        && csv_rows::form_of(&start).is_none();
    if first.starts_with('{') || is_bad_json {
        return Ok(Answers::of_json(json_rows::lines(Cursor::new(start).chain(input))));
    }
    for _ in 0..MAX_LINES_TO_HEADINGS {
        if let Some(form) = csv_rows::form_of(&start) {
            let mut form = CsvForm { encoding, ..form };
            let rows = csv_rows::rows(Cursor::new(start).chain(input), &mut form).map_err(fail)?;
            return Ok(Answers { form, rows: Box::new(rows) });
        }
        let line = read_line(&mut input)?;
        if line.is_empty() || start.len() > MAX_BYTES_TO_HEADINGS {
            break;
        }
        start.extend(line);
    }
    Err(fail(format!(
        "a row at the top must have a heading `answer`, or each line must be a JSON object; \
         the first row is `{}`",
        truncated(&first)
    )))
}
