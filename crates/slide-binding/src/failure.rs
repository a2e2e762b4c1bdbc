//! An error in a form that each language turns into an exception of its own.

use serde::Serialize;

use slide_api::{Diagnostic, Error, ImportError, json_line};

#[derive(Debug, Serialize)]
pub struct Failure {
    /// `invalid`, `import`, `illegal-move`, `wrong-option` or `not-applicable`.
    kind: &'static str,
    pub message: String,
    diagnostics: Vec<Diagnostic>,
}

impl Failure {
    pub fn wrong_option(message: impl ToString) -> Self {
        Error::WrongOption(message.to_string()).into()
    }

    pub fn to_json(&self) -> String {
        json_line(self)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        match error {
            Error::Invalid(diagnostics) => Self { kind: "invalid", message, diagnostics },
            Error::IllegalMove(_) => {
                Self { kind: "illegal-move", message, diagnostics: Vec::new() }
            }
            Error::WrongOption(_) => {
                Self { kind: "wrong-option", message, diagnostics: Vec::new() }
            }
            _ => Self { kind: "not-applicable", message, diagnostics: Vec::new() },
        }
    }
}

impl From<ImportError> for Failure {
    fn from(error: ImportError) -> Self {
        Self { kind: "import", message: error.to_string(), diagnostics: Vec::new() }
    }
}
