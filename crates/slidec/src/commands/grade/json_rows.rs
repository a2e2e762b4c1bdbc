//! Reads answers from JSON Lines, or from one JSON list.

use std::fmt;
use std::io::{self, BufRead, Read};

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::input::read_line;
use super::row::{CellValue, Cells, Row, column_names};

pub fn lines(mut input: impl BufRead) -> impl Iterator<Item = io::Result<Row>> {
    let lines = std::iter::from_fn(move || match read_line(&mut input) {
        Ok(line) if line.is_empty() => None,
        line => Some(line),
    });
    let lines = (1..).zip(lines);
    let lines = lines.filter(|(_, line)| !line.as_ref().is_ok_and(|it| it.trim_ascii().is_empty()));
    lines.map(|(number, line)| Ok(row(number, line?.trim_ascii_end())))
}

pub fn list(input: impl Read) -> Result<impl Iterator<Item = io::Result<Row>>, String> {
    let list: Vec<Box<RawValue>> = serde_json::from_reader(input)
        .map_err(|error| format!("this is not a JSON list: {error}"))?;
    Ok((1..).zip(list).map(|(number, json)| {
        // A record of the marks must fit on one line, and no JSON string spans two.
        let line: String = json.get().split(['\n', '\r']).map(str::trim_ascii).collect();
        Ok(row(number, line.as_bytes()))
    }))
}

fn row(number: u64, json: &[u8]) -> Row {
    match cells(json) {
        Ok(cells) => Row::new(number, cells, None),
        Err(fault) => Row::new(number, Cells::new(), Some(fault)),
    }
}

fn cells(json: &[u8]) -> Result<Cells, String> {
    let not_json = |error| format!("the row is not JSON: {error}");
    let object: &RawValue = serde_json::from_slice(json).map_err(not_json)?;
    let fields = object.deserialize_map(Fields).map_err(|_| "the row is not a JSON object")?;
    let names = column_names(fields.iter().map(|(key, _)| key.as_str()))?;
    Ok(names.into_iter().zip(fields.into_iter().map(|(_, value)| CellValue::Json(value))).collect())
}

/// Reads an object's fields in order. A map would silently keep only the last of two `answer`s.
struct Fields;

impl<'de> Visitor<'de> for Fields {
    type Value = Vec<(String, Box<RawValue>)>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
