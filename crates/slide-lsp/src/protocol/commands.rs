//! The commands that the editor sends back to us to have a deferred edit made.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use slide_ide::DeferredEdit;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{Command, Url};

use crate::file_snapshot::{FileSnapshot, FileVersion};

pub const INSERT_SOLUTION: &str = "slide.insertSolution";
pub const APPLY_EDIT: &str = "slide.applyEdit";

/// A deferred edit, tied to the version of the file that it was offered for. It is the argument of
/// both commands, and the data of a code action that has yet to be resolved.
#[derive(Serialize, Deserialize)]
pub struct VersionedEdit {
    pub uri: Url,
    pub version: FileVersion,
    #[serde(flatten)]
    pub edit: DeferredEdit,
}

impl VersionedEdit {
    pub fn new(file: &FileSnapshot, edit: &DeferredEdit) -> Self {
        Self { uri: file.uri.clone(), version: file.version, edit: edit.clone() }
    }

    pub fn from_json(value: Value) -> Result<Self> {
        serde_json::from_value(value).map_err(|error| Error::invalid_params(error.to_string()))
    }

    pub fn to_json(&self) -> Option<Value> {
        serde_json::to_value(self).ok()
    }

    pub fn to_command(&self, title: String) -> Command {
        let name = if self.edit.needs_search() { INSERT_SOLUTION } else { APPLY_EDIT };
        Command::new(title, name.to_owned(), self.to_json().map(|argument| vec![argument]))
    }
}
