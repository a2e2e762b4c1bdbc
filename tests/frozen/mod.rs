//! What earlier releases promised. See docs/compatibility.md.

use std::path::PathBuf;

use serde_json::Value;

pub fn releases() -> Vec<PathBuf> {
    let entries = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen")).unwrap();
    let folders: Vec<_> = entries.map(|it| it.unwrap().path()).filter(|it| it.is_dir()).collect();
    assert!(!folders.is_empty());
    folders
}

/// An object may have gained fields. Nothing else may differ.
pub fn keeps(found: &Value, promised: &Value) -> bool {
    match (found, promised) {
        (Value::Object(found), Value::Object(promised)) => {
            promised.iter().all(|(key, value)| found.get(key).is_some_and(|it| keeps(it, value)))
        }
        (Value::Array(found), Value::Array(promised)) => {
            found.len() == promised.len() && found.iter().zip(promised).all(|(a, b)| keeps(a, b))
        }
        _ => found == promised,
    }
}
