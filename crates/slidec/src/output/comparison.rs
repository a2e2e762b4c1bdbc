//! The figures of `slidec compare`, and their table.

use std::collections::BTreeMap;

use slide_check::describe::{counted, grouped};
use slide_model::{Method, Metric};

use super::style::{self, Palette};
use super::table::{Align, Table};

/// The moves that each method took on one puzzle, if it solved it.
pub type Lengths = BTreeMap<Method, u32>;

pub struct Row {
    pub method: Method,
    pub puzzles: usize,
    pub average: f64,
    pub fewest: u32,
    pub most: u32,
    pub to_quick: Option<Ratio>,
    pub to_optimal: Option<Ratio>,
}

/// Of two methods' total moves, over the puzzles that both solved.
#[derive(Clone, Copy)]
pub struct Ratio {
    pub value: f64,
    pub puzzles: usize,
}

/// One for each method that solved any of the puzzles.
pub fn rows(puzzles: &[Lengths]) -> impl Iterator<Item = Row> {
    Method::ALL.into_iter().filter_map(|method| {
        let lengths = || puzzles.iter().filter_map(|lengths| lengths.get(&method).copied());
        let count = lengths().count();
        Some(Row {
            method,
            puzzles: count,
            fewest: lengths().min()?,
            most: lengths().max()?,
            average: lengths().map(f64::from).sum::<f64>() / count as f64,
            to_quick: ratio(puzzles, method, Method::Quick),
            to_optimal: ratio(puzzles, method, Method::Optimal),
        })
    })
}

fn ratio(puzzles: &[Lengths], method: Method, base: Method) -> Option<Ratio> {
    let pairs = || puzzles.iter().filter_map(|one| one.get(&method).zip(one.get(&base)));
    let total: f64 = pairs().map(|(&length, _)| f64::from(length)).sum();
    let base_total: f64 = pairs().map(|(_, &length)| f64::from(length)).sum();
    (base_total > 0.0).then(|| Ratio { value: total / base_total, puzzles: pairs().count() })
}

pub fn table(metric: Metric, puzzles: &[Lengths], palette: Palette) -> String {
    let ratio = |ratio: Option<Ratio>| match ratio {
        Some(Ratio { value, puzzles }) => format!("{value:.2}× on {}", grouped(puzzles)),
        None => "-".to_owned(),
    };
    let heads = ["method", "puzzles", "average", "fewest", "most", "to quick", "to optimal"];
    let lines = Vec::from_iter(rows(puzzles).map(|row| {
        let tenths = (row.average * 10.0).round() as u64;
        [
            row.method.to_string(),
            grouped(row.puzzles),
            format!("{}.{}", grouped(tenths / 10), tenths % 10),
            grouped(row.fewest),
            grouped(row.most),
            ratio(row.to_quick),
            ratio(row.to_optimal),
        ]
    }));

    let title = format!("{}, in {metric} moves", counted(puzzles.len(), "puzzle"));
    let mut table = Table::default();
    for (column, head) in heads.into_iter().enumerate() {
        let align = if column == 0 { Align::Left } else { Align::Right };
        table.add(head, align, lines.iter().map(|line| line[column].clone()));
    }
    format!("{}\n{}", palette.paint(style::STRONG, &title), table.text(palette, "  "))
}
