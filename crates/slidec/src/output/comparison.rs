//! The table of `slidec compare`.

use slide_api::{Comparison, Lengths, Metric, Ratio};
use slide_syntax::{counted, grouped};

use super::style::{self, Palette};
use super::table::{Align, TextTable};

pub fn table(metric: Metric, puzzles: &[Lengths], palette: Palette) -> String {
    let ratio = |ratio: Option<Ratio>| match ratio {
        Some(Ratio { ratio, puzzles, .. }) => format!("{ratio:.2}× on {}", grouped(puzzles)),
        None => "-".to_owned(),
    };
    let heads = ["method", "puzzles", "average", "fewest", "most", "to quick", "to optimal"];
    let lines = Vec::from_iter(Comparison::of(metric, puzzles).into_iter().map(|row| {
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

    let title = format!(
        "{}, in {}",
        counted(puzzles.len(), "puzzle"),
        slide_model::Metric::from(metric).plural()
    );
    let mut table = TextTable::default();
    for (column, head) in heads.into_iter().enumerate() {
        let align = if column == 0 { Align::Left } else { Align::Right };
        table.add(head, align, lines.iter().map(|line| line[column].clone()));
    }
    format!("{}\n{}", palette.paint(style::STRONG, &title), table.text(palette, "  "))
}
