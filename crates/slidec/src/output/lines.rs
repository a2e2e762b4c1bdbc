//! Diagnostics of one line each, for editors' error lists and for GitHub Actions.

use slide_check::Diagnostic;
use slide_syntax::{ColumnUnit, Location, printable};

use crate::files::SourceFile;

/// The line and the column, counted from 1, the column in code points.
pub fn position(file: &SourceFile, offset: u32) -> (u32, u32) {
    let document = &file.document;
    let Location { line, column } =
        document.lines().location(document.text(), offset, ColumnUnit::CodePoint);
    (line + 1, column + 1)
}

pub fn concise(file: &SourceFile, diagnostic: &Diagnostic) -> String {
    let (line, column) = position(file, diagnostic.span().start);
    let Diagnostic { code, message, .. } = diagnostic;
    printable(&format!(
        "{}:{line}:{column}: {}[{code}]: {message}",
        file.name,
        code.severity().name()
    ))
    .into_owned()
        + "\n"
}

pub fn github(file: &SourceFile, diagnostic: &Diagnostic) -> String {
    let escaped = |text: &str| printable(text).replace('%', "%25");
    let path = escaped(&file.name).replace(':', "%3A").replace(',', "%2C");
    let (line, column) = position(file, diagnostic.span().start);
    let (end_line, end_column) = position(file, diagnostic.span().end);
    // GitHub refuses columns in an annotation of several lines.
    let columns = if line == end_line {
        format!(",col={column},endColumn={end_column}")
    } else {
        String::new()
    };
    let text = [Some(&diagnostic.message), diagnostic.help.as_ref()].into_iter().flatten();
    let text = text.map(|line| escaped(line)).collect::<Vec<String>>().join("%0A");
    let (severity, code) = (diagnostic.code.severity().name(), diagnostic.code);
    format!(
        "::{severity} file={path},line={line},endLine={end_line}{columns},title={code}::{text}\n"
    )
}
