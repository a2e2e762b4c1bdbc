//! Reads answers from CSV.

use std::borrow::Cow;
use std::io::{self, BufRead, Read};

use csv::{ByteRecord, Reader, ReaderBuilder};

use super::csv_form::{Column, CsvForm};
use super::input::LineCounter;
use super::row::{CellValue, Cells, Row, column_names, known_column};

/// This line is added to CSV. If it ends up inside a cell, a quote was never closed, which the reader
/// would otherwise let pass.
const LAST_LINE: &[u8] = b"\n\0";

fn reader<R: Read>(input: R, delimiter: u8) -> Reader<R> {
    ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(input)
}

fn is_headings(record: &ByteRecord) -> bool {
    record.iter().any(|cell| known_column(&String::from_utf8_lossy(cell)) == Some("answer"))
}

/// The form of CSV that begins with these whole lines, if one of them ends a row of headings.
pub fn form_of(start: &[u8]) -> Option<CsvForm> {
    let named = match *start {
        [b's', b'e', b'p', b'=', delimiter, b'\r' | b'\n', ..] => Some(delimiter),
        _ => None,
    };
    let delimiter = named.into_iter().chain(*b",;\t|").find(|&delimiter| {
        let mut records = reader(start.chain(LAST_LINE), delimiter).into_byte_records().flatten();
        records.any(|it| is_headings(&it) && !it.as_slice().ends_with(LAST_LINE))
    })?;
    let line_end = ["\r\n", "\r"].into_iter().find(|it| start.ends_with(it.as_bytes()));
    let (line_end, has_sep_line) = (line_end.unwrap_or("\n"), named == Some(delimiter));
    Some(CsvForm { delimiter, line_end, has_sep_line, ..CsvForm::default() })
}

/// It also fills in the form's columns. Any rows above the headings are a title, and are skipped.
pub fn rows<R: BufRead>(
    input: R,
    form: &mut CsvForm,
) -> Result<impl Iterator<Item = io::Result<Row>> + use<R>, String> {
    let input = LineCounter::new(input.chain(LAST_LINE));
    let mut records = reader(input, form.delimiter).into_byte_records();
    let headings = records.by_ref().flatten().find(is_headings).unwrap_or_default();
    let headings = Vec::from_iter(headings.iter().map(String::from_utf8_lossy));
    let names = column_names(headings.iter().map(AsRef::as_ref))?;
    let column = |(heading, name): (&Cow<str>, &String)| Column {
        heading: heading.to_string(),
        name: name.clone(),
    };
    form.columns = headings.iter().zip(&names).map(column).collect();

    let columns = form.columns.clone();
    let records = std::iter::from_fn(move || {
        Some(records.next()?.map(|record| (record, records.reader().get_ref().count)))
    });
    let records = records.filter(|it| !it.as_ref().is_ok_and(|it| it.0.iter().all(is_blank)));
    Ok(records.map(move |record| {
        let (record, last_line) = record?;
        Ok(row(&record, last_line, &columns))
    }))
}

/// The end of a Markdown code block counts as blank.
fn is_blank(cell: &[u8]) -> bool {
    matches!(cell.trim_ascii(), b"" | b"```") || cell == &LAST_LINE[1..]
}

fn row(record: &ByteRecord, last_line: u64, columns: &[Column]) -> Row {
    let line_breaks = |cell: &[u8]| {
        let pairs = cell.windows(2).filter(|&pair| pair == b"\r\n").count();
        (cell.iter().filter(|byte| b"\r\n".contains(byte)).count() - pairs) as u64
    };
    let number = last_line - record.iter().map(line_breaks).sum::<u64>();
    if record.as_slice().ends_with(LAST_LINE) {
        let fault =
            "a quote in this row is never closed, so neither it nor any later row can be read";
        return Row::new(number, Cells::new(), Some(fault.to_owned()));
    }
    let cells = columns.iter().enumerate().filter_map(|(index, Column { heading, name })| {
        let cell = String::from_utf8_lossy(record.get(index).unwrap_or_default());
        let is_unused = heading.trim().is_empty() && cell.is_empty();
        (!is_unused).then(|| (name.clone(), CellValue::Text(cell.into_owned())))
    });
    // After a space a quote is only text, so the cell was cut at its first comma.
    let is_cut = |cell: &[u8]| cell.starts_with(b" \"") && !cell[2..].contains(&b'"');
    let fault = if record.iter().any(is_cut) {
        Some("a space stands before a quoted cell; remove it, so that the cell can be read whole")
    } else if !record.iter().skip(columns.len()).all(is_blank) {
        Some(
            "the row has more cells than there are headings; put quotes round a cell that has commas",
        )
    } else {
        str::from_utf8(record.as_slice())
            .err()
            .map(|_| "the row is not UTF-8; save the file as CSV in UTF-8")
    };
    Row::new(number, cells.collect(), fault.map(str::to_owned))
}
