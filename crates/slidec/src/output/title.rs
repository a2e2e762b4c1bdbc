//! The title of a document of several puzzles.

use slide_api::RenderOptions;

/// A document that comes from a single file is named after it.
pub fn file_title(file_stems: &[String]) -> Option<&str> {
    match file_stems {
        [only] if only != "stdin" => Some(only),
        _ => None,
    }
}

pub fn with_title(options: RenderOptions, file_stems: &[String]) -> RenderOptions {
    file_title(file_stems).into_iter().fold(options, RenderOptions::title)
}
