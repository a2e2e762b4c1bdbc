//! Diagnostics for people. Ariadne draws the marks; the frame around them is ours, because it
//! sees only an excerpt and so knows neither the file's line numbers nor its columns.

use std::cmp::Reverse;
use std::fmt::Write;

use ariadne::{Color, Config, IndexType, Label, Report, ReportKind, Source};
use slide_check::Diagnostic;
use slide_syntax::{Span, printable};

use super::excerpt::Excerpt;
use super::lines::position;
use super::style::{self, Palette};
use crate::files::SourceFile;

pub fn render(file: &SourceFile, diagnostic: &Diagnostic, palette: Palette) -> String {
    let Diagnostic { code, message, note, help, .. } = diagnostic;
    let style = if diagnostic.is_error() { style::ERROR } else { style::WARNING };
    let (line, column) = position(file, diagnostic.span().start);
    let marks_nothing = diagnostic
        .labels
        .iter()
        .all(|label| label.text.is_empty() && label.span.range().is_empty());
    let mut rows = if marks_nothing || file.document.text().is_empty() {
        Vec::new()
    } else {
        marked_lines(file, diagnostic, palette)
    };
    for (title, text) in [("Note:", note), ("Help:", help)] {
        for (index, line) in text.iter().flat_map(|text| text.split('\n')).enumerate() {
            let title = if index == 0 {
                palette.paint(style::STRONG, title)
            } else {
                " ".repeat(title.len())
            };
            rows.push((None, '│', format!(" {title} {}", printable(line))));
        }
    }

    let width = rows.iter().filter_map(|(number, ..)| *number).max().unwrap_or(1).to_string().len();
    let margin = |number: Option<u32>, bar: &str| {
        palette.paint(
            style::FAINT,
            &format!(" {:>width$} {bar}", number.map_or(String::new(), |n| n.to_string())),
        )
    };
    let heading = palette.paint(style, &format!("{}[{code}]:", code.severity().name()));
    let mut text = format!("{heading} {}\n", palette.paint(style::STRONG, &printable(message)));
    let _ = writeln!(
        text,
        "{} {}:{line}:{column} {}",
        margin(None, "╭─["),
        printable(&file.name),
        palette.paint(style::FAINT, "]")
    );
    for (number, bar, rest) in rows {
        let _ = writeln!(text, "{}{}", margin(number, &bar.to_string()), rest.trim_end());
    }
    text + &margin(None, "╰─") + "\n"
}

/// Each row that ariadne draws: its line number if any, its bar, and what follows the bar.
fn marked_lines(
    file: &SourceFile,
    diagnostic: &Diagnostic,
    palette: Palette,
) -> Vec<(Option<u32>, char, String)> {
    let spans: Vec<Span> = diagnostic.labels.iter().map(|label| label.span).collect();
    let mut excerpt = Excerpt::new(&file.document, &spans);
    let config = Config::new().with_index_type(IndexType::Byte).with_color(palette.colored);
    let mut report = Report::build(ReportKind::Error, 0..0).with_config(config);
    let mut labels: Vec<_> = diagnostic.labels.iter().enumerate().collect();
    // Within a line the rightmost arrow is drawn first, so that none crosses another.
    let line_of = |span: Span| file.document.lines().line_of(span.start);
    labels.sort_by_key(|(_, label)| (line_of(label.span), Reverse(label.span.start)));
    for (order, (index, label)) in (0..).zip(labels) {
        let color = match (index, diagnostic.is_error()) {
            (0, true) => Color::Red,
            (0, false) => Color::Yellow,
            _ => Color::Blue,
        };
        let place = excerpt.place(&file.document, label.span);
        report.add_label(
            Label::new(place)
                .with_order(order)
                .with_color(color)
                .with_message(excerpt.disguise(&label.text)),
        );
    }
    let mut drawn = Vec::new();
    // Writing to a vector cannot fail.
    let _ = report.finish().write(Source::from(excerpt.text.as_str()), &mut drawn);

    let drawn = excerpt.restore(&String::from_utf8_lossy(&drawn));
    let rows = drawn.lines().skip(3).filter_map(|row| {
        let (at, bar) = row.char_indices().find(|(_, character)| matches!(character, '│' | '┆'))?;
        let number =
            anstream::adapter::strip_str(&row[..at]).to_string().trim().parse::<usize>().ok();
        let number = number.and_then(|number| excerpt.line_numbers.get(number - 1).copied());
        Some((number, bar, row[at + bar.len_utf8()..].to_owned()))
    });
    rows.collect()
}
