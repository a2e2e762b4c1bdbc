//! Results as lines of JSON.

use serde::Serialize;

/// A result that is also one of the JSON records of the `slidec` command, with the same fields.
///
/// ```
/// use slide_api::{CheckOptions, Record, Solver, parse};
///
/// let puzzles = parse("board { A . . }\nmoves unit\ntarget A at right")?;
/// let report = Solver::default().check(&puzzles[0], &CheckOptions::default());
/// assert!(report.to_json().contains(r#""verdict":"solvable","moves":{"unit":2}"#));
/// # Ok::<(), slide_api::Error>(())
/// ```
pub trait Record: Serialize + Sized + sealed::Sealed {
    /// The record on one line, without a line end. It is safe to print on a terminal.
    fn to_json(&self) -> String {
        json_line(self)
    }
}

/// Only this crate can name the trait, so `Record` may gain methods without breaking a caller.
pub(crate) mod sealed {
    pub trait Sealed {}
}

/// Any value as a [`Record`] is written. JSON lets through some characters that a terminal would act
/// on, so those are escaped too.
///
/// # Panics
///
/// If the value has a map whose keys are not strings.
pub fn json_line(record: &impl Serialize) -> String {
    escape_controls(serde_json::to_string(record).expect("every key of a record is a string"))
}

fn escape_controls(json: String) -> String {
    if !json.chars().any(slide_syntax::is_control) {
        return json;
    }
    let escaped = |character: char| match slide_syntax::is_control(character) {
        true => format!("\\u{:04x}", character as u32),
        false => character.to_string(),
    };
    json.chars().map(escaped).collect()
}
