//! Diagnostics for people, drawn by ariadne with the lines that they concern.

mod display_text;

use std::cmp::Reverse;
use std::fmt::{Debug, Display};

use ariadne::{Cache, Color, Config, Label, Report, ReportKind, Source};
use slide_api::{Diagnostic, Document, Range};
use slide_syntax::printable;

use self::display_text::DisplayText;
use super::style::Palette;

/// Ariadne visits every line between two labels of a section, so labels that are farther apart
/// than this get a section each.
const MAX_LINES_BETWEEN_LABELS: u32 = 100;

/// Draws the diagnostics of one document.
#[derive(Default)]
pub struct Snippets {
    /// Made for the first diagnostic, and kept for the rest.
    whole_document: Option<DisplayText>,
}

impl Snippets {
    pub fn render(
        &mut self,
        document: &Document,
        diagnostic: &Diagnostic,
        palette: Palette,
    ) -> String {
        let ranges = Vec::from_iter(diagnostic.labels.iter().map(|label| label.range));
        let mut excerpt = DisplayText::around_far_columns(document, &ranges);
        let text = match &mut excerpt {
            Some(excerpt) => excerpt,
            None => self.whole_document.get_or_insert_with(|| DisplayText::whole(document)),
        };
        let drawn = draw(text, diagnostic);
        // Ariadne colours a heading of our own even when it is told to use no colour.
        if palette.colored { drawn } else { anstream::adapter::strip_str(&drawn).to_string() }
    }
}

fn draw(text: &mut DisplayText, diagnostic: &Diagnostic) -> String {
    let Diagnostic { path, severity, code, message, note, help, .. } = diagnostic;
    let color = if diagnostic.is_error() { Color::Red } else { Color::Yellow };
    let mut labels = Vec::from_iter(diagnostic.labels.iter().enumerate());
    // Within a line the rightmost arrow is drawn first, so that none crosses another.
    labels.sort_by_key(|(_, label)| (label.range.line, Reverse(label.range.column)));

    let (mut section, mut last_line) = (0, labels[0].1.range.line);
    let (mut drawn_labels, mut primary) = (Vec::new(), (0, 0..0));
    for (order, (index, label)) in (0..).zip(labels) {
        let Range { line, .. } = label.range;
        section +=
            u32::from(line - std::mem::replace(&mut last_line, line) > MAX_LINES_BETWEEN_LABELS);
        let span = (section, text.span(label.range));
        if index == 0 {
            primary = span.clone();
        }
        let drawn = Label::new(span).with_order(order);
        let drawn = drawn.with_color(if index == 0 { color } else { Color::Blue });
        drawn_labels.push(match label.text.as_str() {
            "" => drawn,
            words => drawn.with_message(text.encode(words)),
        });
    }

    let heading = format!("{severity}[{code}]");
    let mut report = Report::build(ReportKind::Custom(&heading, color), primary)
        .with_config(Config::new())
        .with_message(text.encode(message))
        .with_labels(drawn_labels);
    let mut paragraph =
        |lines: &String| Vec::from_iter(lines.split('\n').map(|it| text.encode(it))).join("\n");
    report.with_notes(note.iter().map(&mut paragraph));
    report.with_helps(help.iter().map(&mut paragraph));

    let mut drawn = Vec::new();
    let file = OneFile { path: text.encode(&printable(path)), source: text.source() };
    report.finish().write(file, &mut drawn).expect("writing to a vector cannot fail");
    text.decode(&String::from_utf8_lossy(&drawn))
}

/// The one file that every section of a report is from.
struct OneFile<'a> {
    path: String,
    source: &'a Source,
}

impl Cache<u32> for OneFile<'_> {
    type Storage = String;

    fn fetch(&mut self, _section: &u32) -> Result<&Source, impl Debug> {
        Ok::<_, ()>(self.source)
    }

    fn display<'a>(&self, _section: &'a u32) -> Option<impl Display + 'a> {
        Some(self.path.clone())
    }
}
