//! How a spreadsheet saved its CSV, so that the marks can be written in the same way.

use std::io;

use slide_syntax::{Encoding, printable};

#[derive(Clone)]
pub struct Column {
    /// As it was written. It may be empty, or repeat another.
    pub heading: String,
    pub name: String,
}

pub struct CsvForm {
    pub encoding: Encoding,
    pub delimiter: u8,
    pub line_end: &'static str,
    /// Whether a first line such as `sep=;` names the delimiter.
    pub has_sep_line: bool,
    pub columns: Vec<Column>,
}

impl Default for CsvForm {
    fn default() -> Self {
        let (encoding, has_sep_line, columns) = Default::default();
        Self { encoding, delimiter: b',', line_end: "\n", has_sep_line, columns }
    }
}

impl CsvForm {
    pub fn write(&self, rows: impl Iterator<Item = Vec<String>>) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if self.has_sep_line {
            bytes = [b"sep=", &[self.delimiter][..], self.line_end.as_bytes()].concat();
        }
        let terminator = match *self.line_end.as_bytes() {
            [byte] => csv::Terminator::Any(byte),
            _ => csv::Terminator::CRLF,
        };
        // Some spreadsheets split cells at any delimiter, unless they are quoted.
        let mut writer = csv::WriterBuilder::new()
            .delimiter(self.delimiter)
            .terminator(terminator)
            .quote_style(csv::QuoteStyle::NonNumeric)
            .from_writer(bytes);
        for row in rows {
            writer.write_record(row.iter().map(|cell| inert(cell)))?;
        }
        let bytes = writer.into_inner().map_err(csv::IntoInnerError::into_error)?;
        Ok(self.encoding.encode(str::from_utf8(&bytes).map_err(io::Error::other)?))
    }
}

/// The cell as it came, unless a spreadsheet would run it or a terminal would act on it.
fn inert(cell: &str) -> String {
    let mut text = String::from(if is_formula(cell.trim()) { "'" } else { "" });
    for character in cell.chars() {
        match character.is_control() && !character.is_whitespace() {
            true => text.push_str(&printable(&character.to_string())),
            false => text.push(character),
        }
    }
    text
}

/// A sign alone is no formula, and nor is one before a number such as `1.5`, `1,5`, `2e-3` or `10%`.
fn is_formula(cell: &str) -> bool {
    let Some(signed) = cell.strip_prefix(['+', '-']) else {
        return cell.starts_with(['=', '@']);
    };
    let digits = signed.strip_suffix('%').unwrap_or(signed).replace([',', '.'], "");
    let is_number =
        digits.starts_with(|it: char| it.is_ascii_digit()) && digits.parse::<f64>().is_ok();
    !is_number && !signed.is_empty()
}
