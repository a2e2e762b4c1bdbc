//! Puts the edits that a command has gathered into their file.

use std::io;

use slide_api::Edit;
use slide_syntax::{counted, printable};

use crate::files::SourceFile;
use crate::output::Reporter;

/// Returns a line about the outcome, unless the text was printed instead or an error was reported.
/// Each edit writes one `noun`.
pub fn save(
    reporter: &mut Reporter,
    file: &SourceFile,
    edits: &[Edit],
    noun: &str,
) -> io::Result<Option<String>> {
    // If only the start of the file was read, that must not be written as if it were the whole.
    if !file.document.is_whole() {
        return Ok(None);
    }
    let text = file.document.edited(edits);
    if file.is_stdin() {
        return reporter.console.print_bytes(&file.document.encode(&text)).map(|()| None);
    }
    let outcome = if file.document.has_syntax_errors() {
        "left alone, because it has syntax errors".to_owned()
    } else if edits.is_empty() {
        "nothing to write".to_owned()
    } else if let Err(error) = file.rewrite(&text) {
        return reporter.failure(&error).map(|()| None);
    } else {
        format!("wrote {}", counted(edits.len(), noun))
    };
    Ok(Some(format!("{}: {outcome}\n", printable(file.document.path()))))
}
