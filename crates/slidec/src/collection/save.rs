//! Puts the edits that a command has gathered into their file.

use std::io;

use slide_check::Code;
use slide_check::describe::counted;
use slide_syntax::{Edit, apply_edits};

use crate::files::SourceFile;
use crate::output::Reporter;

/// Says what came of it, unless the text was printed instead or an error was reported.
/// Each edit writes one `noun`.
pub fn save(
    reporter: &mut Reporter,
    file: &SourceFile,
    edits: &[Edit],
    noun: &str,
) -> io::Result<Option<String>> {
    let text = apply_edits(file.document.text(), edits);
    let errors = file.document.all_syntax_errors();
    // Only the start of such a file was read, and that must not pass for the whole.
    if errors.iter().any(|error| matches!(error.code, Code::BadEncoding | Code::TooLarge)) {
        return Ok(None);
    }
    if file.is_stdin() {
        return reporter.console.print_bytes(&file.encode(&text)).map(|()| None);
    }
    let outcome = if !errors.is_empty() {
        "left alone, because it has syntax errors".to_owned()
    } else if edits.is_empty() {
        "nothing to write".to_owned()
    } else if let Err(error) = file.rewrite(&text) {
        return reporter.failure(&error).map(|()| None);
    } else {
        format!("wrote {}", counted(edits.len(), noun))
    };
    Ok(Some(format!("{}: {outcome}\n", slide_syntax::printable(&file.name))))
}
