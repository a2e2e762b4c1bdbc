//! Reads the rows of an answers file: CSV with headings, JSON Lines, or one JSON list.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use serde_json::{Map, Value};
use slide_api::internal::syntax::{MAX_FILE_BYTES, decode};
use slide_api::internal::text::truncated;

use super::line_feeds::LineFeeds;
use crate::files;

/// The columns that `grade` reads. Their headings may be in any letter case.
const KNOWN_COLUMNS: [&str; 4] = ["answer", "puzzle", "board", "target"];

/// This line is added to CSV. If it ends up inside a cell, a quote was never closed, which the reader
/// would otherwise let pass.
const LAST_LINE: &[u8] = b"\n\0";

pub struct Row {
    /// The line of the file or, in a JSON list, the place in the list. It counts from 1.
    pub number: u64,
    pub fields: Map<String, Value>,
    /// Why the fields cannot be trusted.
    pub fault: Option<String>,
}

pub type Rows = Box<dyn Iterator<Item = io::Result<Row>>>;

/// Standard input is read no further than the row that is asked for.
pub fn read(path: &Path) -> io::Result<Rows> {
    let fail = |why: String| io::Error::other(format!("{}: {why}", files::shown(path)));
    let is_utf8 = |start: &[u8]| !matches!(start.first(), Some(0xFE | 0xFF));
    let input: Box<dyn Read> = if files::is_stdin(path) && is_utf8(io::stdin().lock().fill_buf()?) {
        Box::new(io::stdin().lock())
    } else {
        let text = decode(&files::read_bytes(path)?)
            .map_err(|error| fail(format!("{error}; a spreadsheet can save it as \"CSV UTF-8\"")))?
            .0;
        Box::new(Cursor::new(text))
    };
    let mut input = BufReader::new(LineFeeds { input, is_after_return: false });
    // Spreadsheets may put empty rows, or a line that names the delimiter, above the headings.
    let (mut skipped, mut line) = (0, Vec::new());
    let first = loop {
        line.clear();
        if (&mut input).take(MAX_FILE_BYTES as u64).read_until(b'\n', &mut line)? == 0 {
            return Ok(Box::new(std::iter::empty()));
        }
        let text = String::from_utf8_lossy(&line).trim_start_matches('\u{FEFF}').trim().to_owned();
        let names_delimiter = text.starts_with("sep=") && text.len() <= 5;
        if !names_delimiter && !text.trim_matches([',', ';', '\t', '"']).is_empty() {
            break text;
        }
        skipped += 1;
    };
    let input = Cursor::new(line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&line).to_vec())
        .chain(input);
    let has_answers = |&delimiter: &u8| {
        headings(&mut csv_reader(first.as_bytes(), delimiter)).iter().any(|it| it == "answer")
    };
    match (first.chars().next(), b",;\t".iter().copied().find(has_answers)) {
        (Some('['), _) => json_list(input).map_err(fail),
        (Some('{'), _) => Ok(json_lines(input, skipped)),
        (_, Some(delimiter)) => {
            csv_rows(csv_reader(input.chain(LAST_LINE), delimiter), skipped).map_err(fail)
        }
        _ if files::is_stdin(path) && !first.contains([',', ';', '\t']) => {
            Ok(json_lines(input, skipped))
        }
        _ => Err(fail(format!(
            "the first row must have a heading `answer`, or each line must be a JSON object; \
             the first row is `{}`",
            truncated(&first)
        ))),
    }
}

fn normalized_heading(heading: &str) -> String {
    let known = KNOWN_COLUMNS.into_iter().find(|it| it.eq_ignore_ascii_case(heading.trim()));
    known.unwrap_or(heading.trim()).to_owned()
}

fn json_row(number: u64, value: Result<Value, String>) -> Row {
    let (fields, fault) = match value {
        Ok(Value::Object(fields)) => {
            (fields.into_iter().map(|(key, it)| (normalized_heading(&key), it)).collect(), None)
        }
        Ok(_) => (Map::new(), Some("the row is not a JSON object".to_owned())),
        Err(error) => (Map::new(), Some(format!("the row is not JSON: {error}"))),
    };
    Row { number, fields, fault }
}

fn json_lines(input: impl BufRead + 'static, skipped: u64) -> Rows {
    let lines = (skipped + 1..).zip(input.split(b'\n'));
    let lines = lines.filter(|(_, line)| !line.as_ref().is_ok_and(|it| it.trim_ascii().is_empty()));
    Box::new(lines.map(|(number, line)| {
        Ok(json_row(number, serde_json::from_slice(&line?).map_err(|it| it.to_string())))
    }))
}

fn json_list(input: impl Read) -> Result<Rows, String> {
    let list: Vec<Value> = serde_json::from_reader(input)
        .map_err(|error| format!("this is not a JSON list: {error}"))?;
    Ok(Box::new((1..).zip(list).map(|(number, value)| Ok(json_row(number, Ok(value))))))
}

fn csv_reader<R: Read>(input: R, delimiter: u8) -> csv::Reader<R> {
    csv::ReaderBuilder::new().delimiter(delimiter).flexible(true).from_reader(input)
}

fn headings(reader: &mut csv::Reader<impl Read>) -> Vec<String> {
    let cells = reader.byte_headers().into_iter().flatten();
    cells.map(|cell| normalized_heading(&String::from_utf8_lossy(cell))).collect()
}

fn csv_rows(mut reader: csv::Reader<impl Read + 'static>, skipped: u64) -> Result<Rows, String> {
    let headings = headings(&mut reader);
    let mut seen = std::collections::HashSet::new();
    if let Some(twice) = headings.iter().find(|it| !it.is_empty() && !seen.insert(*it)) {
        return Err(format!("two columns have the heading `{twice}`"));
    }
    let is_blank = |cell: &[u8]| cell.trim_ascii().is_empty() || cell == &LAST_LINE[1..];
    // A record's own position is that of any empty lines before it, so count back from its end.
    let mut records = reader.into_byte_records();
    let records =
        std::iter::from_fn(move || Some((records.next()?, records.reader().position().line())))
            .filter(move |(it, _)| !it.as_ref().is_ok_and(|cells| cells.iter().all(is_blank)));
    Ok(Box::new(records.map(move |(record, next_line)| {
        let (record, mut fields) = (record?, Map::new());
        for (index, heading) in headings.iter().enumerate() {
            let cell = String::from_utf8_lossy(record.get(index).unwrap_or_default());
            match heading.as_str() {
                "" if cell.trim().is_empty() => None,
                "" => fields.insert(format!("column {}", index + 1), cell.into()),
                _ => fields.insert(heading.clone(), cell.into()),
            };
        }
        let is_unclosed = record.as_slice().ends_with(LAST_LINE);
        let fault = if is_unclosed {
            fields.clear();
            Some("a quote in this row is never closed, so neither it nor any later row can be read")
        } else if !record.iter().skip(headings.len()).all(is_blank) {
            Some("the row has more cells than there are headings; put quotes round a cell that has commas")
        } else {
            str::from_utf8(record.as_slice()).err().map(|_| "the row is not UTF-8; save the file as CSV in UTF-8")
        };
        let lines = record.as_slice().split(|&byte| byte == b'\n').count() - usize::from(is_unclosed);
        let number = skipped + next_line - lines as u64;
        Ok(Row { number, fields, fault: fault.map(str::to_owned) })
    })))
}
