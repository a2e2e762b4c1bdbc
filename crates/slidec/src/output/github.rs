//! Diagnostics as annotations for GitHub Actions.

use slide_api::{Diagnostic, Range};
use slide_syntax::printable;

pub fn annotation(diagnostic: &Diagnostic) -> String {
    let Diagnostic { path, severity, code, help, range, .. } = diagnostic;
    let message = &diagnostic.standalone_message();
    let Range { line, column, end_line, end_column, .. } = range;
    let escaped = |text: &str| printable(text).replace('%', "%25");
    let path = escaped(path).replace(':', "%3A").replace(',', "%2C");
    // GitHub refuses columns in an annotation of several lines.
    let columns = match line == end_line {
        true => format!(",col={column},endColumn={end_column}"),
        false => String::new(),
    };
    let text = [message].into_iter().chain(help).map(|line| escaped(line));
    let text = text.collect::<Vec<String>>().join("%0A");
    format!(
        "::{severity} file={path},line={line},endLine={end_line}{columns},title={code}::{text}\n"
    )
}
