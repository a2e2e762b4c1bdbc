//! Tables for the terminal, for Markdown and for spreadsheets. Cells stay text in each.

use std::io;

use slide_syntax::printable;
use unicode_width::UnicodeWidthStr;

use super::style::{self, Palette};

/// One long name does not widen every row.
const MAX_COLUMN_WIDTH: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

#[derive(Default)]
pub struct TextTable {
    /// Each starts with its head, and all are equally long.
    columns: Vec<(Align, Vec<String>)>,
}

impl TextTable {
    pub fn add(&mut self, head: &str, align: Align, cells: impl Iterator<Item = String>) {
        let cells = cells.map(|cell| printable(&cell).into_owned());
        self.columns.push((align, [head.to_owned()].into_iter().chain(cells).collect()));
    }

    fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = &str>> {
        let height = self.columns.first().map_or(0, |(_, cells)| cells.len());
        (0..height).map(|row| self.columns.iter().map(move |(_, cells)| cells[row].as_str()))
    }

    pub fn text(&self, palette: Palette, indent: &str) -> String {
        let width = |cells: &[String]| {
            cells.iter().map(|cell| cell.width()).max().unwrap_or(0).min(MAX_COLUMN_WIDTH)
        };
        let layout: Vec<(Align, usize)> =
            self.columns.iter().map(|(align, cells)| (*align, width(cells))).collect();
        let padded = |(cell, &(align, width)): (&str, &(Align, usize))| {
            let padding = " ".repeat(width.saturating_sub(cell.width()));
            if align == Align::Left { cell.to_owned() + &padding } else { padding + cell }
        };
        let lines = self.rows().enumerate().map(|(row, cells)| {
            let line = cells.zip(&layout).map(padded).collect::<Vec<String>>().join("  ");
            let line = line.trim_end();
            format!(
                "{indent}{}\n",
                if row == 0 { palette.paint(style::STRONG, line) } else { line.to_owned() }
            )
        });
        lines.collect()
    }

    pub fn markdown(&self) -> String {
        let rule = |(align, _): &(Align, _)| if *align == Align::Left { "|---" } else { "|---:" };
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let mut lines: Vec<String> = self
            .rows()
            .map(|row| line(row.map(slide_render::markdown::escaped).collect()))
            .collect();
        lines.insert(1, self.columns.iter().map(rule).collect::<String>() + "|\n");
        lines.concat()
    }

    pub fn csv(&self) -> io::Result<String> {
        // A spreadsheet would run a cell that starts like a formula, but not after an apostrophe.
        let inert = |cell: &str| match cell.trim_start().starts_with(['=', '+', '-', '@']) {
            true => format!("'{cell}"),
            false => cell.to_owned(),
        };
        // Some spreadsheets split cells at semicolons too, unless they are quoted.
        let mut writer = csv::WriterBuilder::new()
            .quote_style(csv::QuoteStyle::NonNumeric)
            .from_writer(Vec::new());
        self.rows().try_for_each(|row| writer.write_record(row.map(inert)))?;
        String::from_utf8(writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
            .map_err(io::Error::other)
    }
}
