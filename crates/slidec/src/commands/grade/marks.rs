//! A row's grade with the cells that are copied, as JSON, CSV or a sentence.

use std::collections::{HashMap, HashSet};
use std::io;

use serde_json::{Map, Value, json};
use slide_api::{Grade, GradeResult, Letters, Metric, json_line};
use slide_syntax::{counted, printable};

use super::csv_form::{Column, CsvForm};
use super::row::{CellValue, Cells, Row, is_copied};

type Fields = Map<String, Value>;

fn fields(grade: &Grade) -> Fields {
    json!(grade).as_object().cloned().unwrap_or_default()
}

/// A column that has the name of one of the record's fields gets `input_` in front.
fn distinct_name(name: &str, own: &Fields, is_taken: impl Fn(&str) -> bool) -> String {
    let mut distinct = name.to_owned();
    while own.contains_key(&distinct) || distinct != name && is_taken(&distinct) {
        distinct.insert_str(0, "input_");
    }
    distinct
}

/// The `grade` record.
pub fn json(row: &Row, grade: &Grade) -> String {
    let own = fields(grade);
    let mut members = Vec::from_iter(own.iter().map(|(key, it)| (key.clone(), json_line(it))));
    let copied = row.copied.iter().map(|(name, cell)| {
        let key = distinct_name(name, &own, |name| row.copied.iter().any(|it| it.0 == name));
        match cell {
            CellValue::Text(text) => (key, json_line(text)),
            CellValue::Json(json) => (key, json_line(json)),
        }
    });
    // They follow `type`.
    members.splice(1..1, copied);
    let members = members.iter().map(|(key, value)| format!("{}:{value}", json_line(key)));
    format!("{{{}}}", Vec::from_iter(members).join(","))
}

/// It has the form's columns and any others that a row has, and then those of the grade.
pub fn csv(form: &CsvForm, marked: &[(Cells, Grade)], has_distances: bool) -> io::Result<Vec<u8>> {
    let mut columns = Vec::from_iter(form.columns.iter().filter(|it| is_copied(&it.name)).cloned());
    let mut names: HashSet<String> = columns.iter().map(|it| it.name.clone()).collect();
    for (name, _) in marked.iter().flat_map(|(cells, _)| cells) {
        if names.insert(name.clone()) {
            columns.push(Column { heading: name.clone(), name: name.clone() });
        }
    }
    let mut own = fields(&Grade::unreadable(String::new()));
    own.extend(has_distances.then(|| ("distances".to_owned(), Value::Null)));
    let heading = |it: &Column| distinct_name(&it.heading, &own, |name| names.contains(name));
    let headings = columns.iter().map(heading).chain(own.keys().skip(1).cloned()).collect();
    let rows = marked.iter().map(|(cells, grade)| {
        let cells: HashMap<&String, &CellValue> =
            cells.iter().map(|(name, it)| (name, it)).collect();
        let copied = columns.iter().map(|it| cells.get(&it.name).map(|it| it.text()));
        let mut figures = fields(grade);
        let figures = own.keys().skip(1).map(|key| match figures.remove(key).unwrap_or_default() {
            Value::Null => None,
            Value::String(text) => Some(text),
            other => Some(other.to_string()),
        });
        copied.chain(figures).map(Option::unwrap_or_default).collect()
    });
    form.write(std::iter::once(headings).chain(rows))
}

pub fn sentence(row: &Row, grade: &Grade) -> String {
    let who = row.copied.iter().map(|(_, cell)| cell.text()).filter(|it| !it.trim().is_empty());
    let who = Vec::from_iter(who);
    let who = if who.is_empty() { format!("row {}", row.number) } else { who.join(", ") };
    let noun = if grade.metric == Some(Metric::Pushes) { "push" } else { "move" };
    let of_gap = if grade.letters == Some(Letters::Gap) { " of the gap" } else { "" };
    let length = counted(grade.length.unwrap_or(0), noun) + of_gap;
    let message = grade.message.as_deref().unwrap_or_default();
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
        (GradeResult::NoSolution, ..) => "rightly says that there is no solution".to_owned(),
        (GradeResult::WrongVerdict, ..) => format!("wrong verdict: {message}"),
        (GradeResult::Undecided, ..) => format!("undecided: {message}"),
        _ => format!("unreadable: {message}"),
    };
    let distances = grade
        .distances
        .iter()
        .flatten()
        .map(|it| it.map_or("?".to_owned(), |left| left.to_string()));
    let distances = Vec::from_iter(distances).join(" ");
    let lead = if distances.is_empty() { "" } else { "; left after each move: " };
    printable(&format!("{who}: {marks}{lead}{distances}")).into_owned()
}
