//! A row's grade with the columns that are passed through, as JSON, CSV or a sentence.

use std::io;

use serde_json::{Map, Value, json};
use slide_api::internal::text::{counted, printable};
use slide_api::{Grade, GradeResult};

use crate::output::table::{Align, TextTable};

pub type Fields = Map<String, Value>;

/// The `grade` record. A column that has the name of one of its fields gets `input_` in front.
pub fn record(passed: &Fields, grade: &Grade) -> Fields {
    let own = json!(grade).as_object().cloned().unwrap_or_default();
    let mut record = Fields::from_iter([("type".to_owned(), own["type"].clone())]);
    for (key, value) in passed {
        let mut name = key.clone();
        while own.contains_key(&name) || name != *key && passed.contains_key(&name) {
            name.insert_str(0, "input_");
        }
        record.insert(name, value.clone());
    }
    record.extend(own);
    record
}

/// A string without its quotes, nothing for `null`, and any other value as JSON.
pub fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// It has every column that any record has, with those of the grade last.
pub fn csv(records: &[Fields]) -> io::Result<String> {
    let own = record(&Fields::new(), &Grade::unreadable(String::new()));
    let passed = records.iter().flatten().filter(|(key, _)| !own.contains_key(*key));
    let passed = Fields::from_iter(passed.map(|(key, _)| (key.clone(), Value::Null)));
    let mut table = TextTable::default();
    for heading in passed.keys().chain(own.keys().filter(|&key| key != "type")) {
        let cells = records.iter().map(|record| record.get(heading).map(plain).unwrap_or_default());
        table.add(&printable(heading), Align::Left, cells);
    }
    table.csv()
}

pub fn sentence(number: u64, passed: &Fields, grade: &Grade) -> String {
    let who = Vec::from_iter(passed.values().map(plain).filter(|it| !it.is_empty()));
    let who = if who.is_empty() { format!("row {number}") } else { who.join(", ") };
    let (length, message) =
        (counted(grade.length.unwrap_or(0), "move"), grade.message.as_deref().unwrap_or_default());
    let marks = match (grade.result, grade.optimum, grade.first_bad_move) {
        (GradeResult::Solved, ..) if grade.optimal == Some(true) => {
            format!("solved in {length}, which is optimal")
        }
        (GradeResult::Solved, Some(optimum), _) => {
            format!("solved in {length}; the optimum is {optimum}")
        }
        (GradeResult::Solved, ..) => format!("solved in {length}"),
        (GradeResult::Incomplete, ..) => {
            let left =
                grade.moves_left.map(|left| format!(", with {left} to go")).unwrap_or_default();
            format!("incomplete after {length}{left}: {message}")
        }
        (GradeResult::Illegal, _, Some(number)) => format!("illegal at move {number}: {message}"),
        _ => format!("unreadable: {message}"),
    };
    printable(&format!("{who}: {marks}")).into_owned()
}
