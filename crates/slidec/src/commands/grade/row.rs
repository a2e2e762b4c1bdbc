//! One answer, with the cells that came with it.

use std::collections::{HashMap, HashSet};

use serde_json::value::RawValue;

/// The columns that `grade` reads. Their headings may be in any letter case.
const KNOWN_COLUMNS: [&str; 4] = ["answer", "puzzle", "board", "target"];

pub enum CellValue {
    Text(String),
    /// JSON as it was written, since parsing would round a long number.
    Json(Box<RawValue>),
}

impl CellValue {
    /// A string without its quotes, nothing for `null`, and any other value as JSON.
    pub fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Json(json) => serde_json::from_str::<Option<String>>(json.get())
                .map_or_else(|_| json.get().to_owned(), Option::unwrap_or_default),
        }
    }
}

/// Each cell has the name of its column, and no two names are the same.
pub type Cells = Vec<(String, CellValue)>;

pub struct Row {
    /// The line of the file or, in a JSON list, the place in the list. It counts from 1.
    pub number: u64,
    /// The cells that go to the marks.
    pub copied: Cells,
    consumed: Cells,
    /// Why the cells cannot be trusted.
    pub fault: Option<String>,
}

impl Row {
    pub fn new(number: u64, cells: Cells, fault: Option<String>) -> Self {
        let (copied, consumed) = cells.into_iter().partition(|(name, _)| is_copied(name));
        Self { number, copied, consumed, fault }
    }

    pub fn text(&self, name: &str) -> Option<String> {
        let mut cells = self.consumed.iter().chain(&self.copied);
        cells.find(|(it, _)| it == name).map(|(_, cell)| cell.text())
    }
}

/// The column's name, if it is one that `grade` reads.
pub fn known_column(heading: &str) -> Option<&'static str> {
    KNOWN_COLUMNS.into_iter().find(|it| it.eq_ignore_ascii_case(heading.trim()))
}

pub fn is_copied(name: &str) -> bool {
    name == "puzzle" || !KNOWN_COLUMNS.contains(&name)
}

/// A distinct name for each column. A heading that repeats another gets a number, as in `1.0 (2)`.
/// The error is for a column that `grade` reads, since either of two could be the one that is meant.
pub fn column_names<'a>(headings: impl Iterator<Item = &'a str>) -> Result<Vec<String>, String> {
    let plain_name = |(index, heading): (usize, &str)| match heading.trim() {
        "" => format!("column {}", index + 1),
        heading => known_column(heading).unwrap_or(heading).to_owned(),
    };
    let mut names = Vec::from_iter(headings.enumerate().map(plain_name));
    let taken: HashSet<String> = names.iter().cloned().collect();
    let mut uses: HashMap<String, usize> = HashMap::new();
    for name in &mut names {
        let count = uses.entry(name.clone()).and_modify(|it| *it += 1).or_insert(1);
        if *count == 1 {
            continue;
        }
        if known_column(name).is_some() {
            return Err(format!("two columns have the heading `{name}`; rename one of them"));
        }
        while taken.contains(&format!("{name} ({count})")) {
            *count += 1;
        }
        *name = format!("{name} ({count})");
    }
    Ok(names)
}
