//! The formatter, which gives every file one canonical layout.
//!
//! Each statement becomes lines that keep their span in the source, so that the comments can be put
//! back between them.

use unicode_width::UnicodeWidthStr;

use crate::edit::LineEnding;
use crate::grid::{GridLiteral, Symbol};
use crate::keyword::Keyword;
use crate::line_index::LineIndex;
use crate::span::{Span, Spanned};
use crate::text::quoted;
use crate::tree::{
    ExpectItem, FenceItem, Move, Names, Place, Solution, Statement, StatementKind, TargetForm,
    Tree, Value, Wait,
};

const INDENT: &str = "  ";

/// The formatted text, with the line ends of the original. `None` if it has syntax errors.
pub fn format(text: &str, tree: &Tree) -> Option<String> {
    format_part(text, tree, tree)
}

/// The same for statements that are to go into a file, whose rules may decide how they are spelt.
pub fn format_part(text: &str, tree: &Tree, file: &Tree) -> Option<String> {
    if !tree.errors.is_empty() {
        return None;
    }
    let index = LineIndex::new(text);
    let has_pushes = file.statements.iter().any(|statement| statement.is(Keyword::Push));
    let formatter = Formatter { text, index: &index, has_pushes };
    let code = tree.statements.iter().flat_map(|statement| formatter.lines(statement));
    let mut lines = formatter.with_comments(code, &tree.comments);
    separate_puzzles(&mut lines);

    let mut output = String::with_capacity(text.len());
    for line in lines {
        if line.after_blank && !output.is_empty() {
            output.push('\n');
        }
        if line.kind == LineKind::Inside {
            output += INDENT;
        }
        output += &line.text;
        output.push('\n');
    }
    Some(LineEnding::of(text).apply(&output))
}

/// The condition that these blocks are out. A comma keeps their names from being read as keywords.
pub fn names_out(names: &str) -> String {
    let is_ambiguous = match names.split_once(' ') {
        None => Keyword::among(&[Keyword::Odd, Keyword::Even], names).is_some(),
        Some((first, rest)) => {
            Keyword::Any.matches(first) && rest.bytes().all(|it| it.is_ascii_digit())
        }
    };
    format!("{names}{} out", if is_ambiguous { "," } else { "" })
}

/// The rows of a grid with their columns aligned: numbers to the right, and names to the left.
pub fn grid_lines<S: AsRef<str>>(rows: &[Vec<S>]) -> Vec<String> {
    /// Up to this width all columns are equally wide, so that the board keeps its proportions.
    const MAX_UNIFORM_WIDTH: usize = 4;
    /// A wider name overflows its column, since otherwise every row would be padded to it.
    const MAX_COLUMN_WIDTH: usize = 60;
    let mut widths: Vec<usize> = Vec::new();
    for row in rows {
        widths.resize(widths.len().max(row.len()), 0);
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.as_ref().width().clamp(*width, MAX_COLUMN_WIDTH);
        }
    }
    let widest = widths.iter().copied().max().unwrap_or(0);
    if widest <= MAX_UNIFORM_WIDTH {
        widths.fill(widest);
    }
    let numeric = (rows.iter().flatten().map(AsRef::as_ref)).all(|cell| {
        cell.bytes().all(|byte| byte.is_ascii_digit()) || Symbol::of(cell) != Symbol::Name
    });
    let pad = |(cell, &width): (&S, &usize)| {
        let (cell, padding) =
            (cell.as_ref(), " ".repeat(width.saturating_sub(cell.as_ref().width())));
        if numeric { padding + cell } else { cell.to_owned() + &padding }
    };
    let line = |row: &Vec<S>| row.iter().zip(&widths).map(pad).collect::<Vec<String>>().join(" ");
    rows.iter().map(|row| line(row).trim_end().to_owned()).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LineKind {
    Title,
    Statement,
    Comment,
    Inside,
    Closing,
}

struct Line {
    text: String,
    source: Span,
    kind: LineKind,
    after_blank: bool,
}

impl Line {
    fn new(kind: LineKind, source: Span, text: String) -> Self {
        Self { text, source, kind, after_blank: false }
    }
}

/// Puts a blank line before each puzzle, above any comments that lead up to it.
fn separate_puzzles(lines: &mut [Line]) {
    for title in 0..lines.len() {
        if lines[title].kind == LineKind::Title {
            let mut first = title;
            while first > 0
                && !lines[first].after_blank
                && lines[first - 1].kind == LineKind::Comment
            {
                first -= 1;
            }
            lines[first].after_blank = true;
        }
    }
}

struct Formatter<'a> {
    text: &'a str,
    index: &'a LineIndex,
    /// Bare letters then keep their case, by which players of Sokoban tell a walk from a push.
    has_pushes: bool,
}

impl Formatter<'_> {
    fn lines_between(&self, from: u32, to: u32) -> u32 {
        self.index.line_of(to).saturating_sub(self.index.line_of(from))
    }

    fn with_comments(&self, code: impl Iterator<Item = Line>, comments: &[Span]) -> Vec<Line> {
        let mut lines: Vec<Line> = Vec::new();
        let mut comments = comments.iter().copied().peekable();
        let mut reached = 0;
        for next in code.map(Some).chain([None]) {
            let inside = next
                .as_ref()
                .is_some_and(|line| matches!(line.kind, LineKind::Inside | LineKind::Closing));
            let limit = next.as_ref().map_or(u32::MAX, |line| line.source.end);
            let mut push = |lines: &mut Vec<Line>, mut line: Line| {
                line.after_blank = !inside && self.lines_between(reached, line.source.start) > 1;
                reached = reached.max(line.source.end);
                lines.push(line);
            };
            while let Some(span) = comments.next_if(|comment| comment.start < limit) {
                let comment = self.text[span].trim_end();
                match lines.last_mut() {
                    Some(last) if self.lines_between(last.source.end, span.start) == 0 => {
                        last.text = format!("{} {comment}", last.text);
                    }
                    _ => {
                        // A comment between a header and its `{` moves above the header.
                        let start = next
                            .as_ref()
                            .map_or(span.start, |line| line.source.start.min(span.start));
                        let kind = if inside { LineKind::Inside } else { LineKind::Comment };
                        push(
                            &mut lines,
                            Line::new(kind, Span::new(start, span.end), comment.to_owned()),
                        );
                    }
                }
            }
            if let Some(line) = next {
                push(&mut lines, line);
            }
        }
        lines
    }

    fn lines(&self, statement: &Statement) -> Vec<Line> {
        let header = self.header(statement);
        let (braces, inside, separator) = match (&statement.kind, statement.grid()) {
            (StatementKind::Solution(solution), _) => {
                (solution.braces, self.move_lines(solution), " ")
            }
            (_, Some(grid)) => (grid.braces, self.row_lines(grid), " / "),
            _ => {
                let kind = if statement.is(Keyword::Puzzle) {
                    LineKind::Title
                } else {
                    LineKind::Statement
                };
                return vec![Line::new(kind, statement.span, header)];
            }
        };
        if self.lines_between(braces.start, braces.end) == 0 {
            let inside: Vec<String> = inside.into_iter().map(|line| line.text).collect();
            let space = if inside.is_empty() { "" } else { " " };
            let text = format!("{header} {{ {}{space}}}", inside.join(separator));
            return vec![Line::new(LineKind::Statement, statement.span, text)];
        }
        let opening = Line::new(
            LineKind::Statement,
            Span::new(statement.span.start, braces.start + 1),
            header + " {",
        );
        let closing =
            Line::new(LineKind::Closing, Span::new(braces.end - 1, braces.end), "}".to_owned());
        [opening].into_iter().chain(inside).chain([closing]).collect()
    }

    /// The whole statement, or its part before any `{`.
    fn header(&self, statement: &Statement) -> String {
        let mut words: Vec<String> =
            statement.keyword.value.iter().map(Keyword::to_string).collect();
        if statement.is(Keyword::Or) {
            words.push(Keyword::Target.to_string());
        }
        let word = |span: &Span| self.text[*span].to_owned();
        if let StatementKind::Colour(colouring) = &statement.kind {
            words.push(self.text[colouring.colour].to_lowercase());
        }
        words.extend(statement.names().map(|names| self.names(names)));
        match &statement.kind {
            StatementKind::Text(text) => words.push(quoted(&text.value)),
            StatementKind::Words(list) => words.extend(list.iter().map(word)),
            StatementKind::Fence(items) => {
                let each = items.iter().map(|item| self.fence_item(item));
                words.push(each.collect::<Vec<String>>().join(" and "));
            }
            StatementKind::Exit(exit) => {
                words.push(format!("at {}", exit.edge));
                words.extend(exit.range.map(|range| self.range(range.value)));
                words.extend(
                    exit.line.map(|(unit, number)| format!("of {} {}", unit.value, word(&number))),
                );
                words.extend(exit.when.as_ref().map(|wait| format!("when {}", self.wait(wait))));
            }
            StatementKind::Lock(lock) => words.push(format!("until {}", self.wait(&lock.until))),
            StatementKind::Hide { inner, outer } => {
                words.push(format!("{} in {}", word(inner), word(outer)));
            }
            StatementKind::Ground(ground) => {
                let areas =
                    ground.areas.iter().map(|area| area.map(|it| self.range(it.value)).join(", "));
                words.push(format!("at {}", Vec::from_iter(areas).join(" and ")));
            }
            StatementKind::Push(push) => {
                words.extend(push.limit.map(|it| format!("up to {}", word(&it))));
            }
            StatementKind::BoardRule(lines) => words.extend(lines.map(|it| it.to_string())),
            StatementKind::Moves(metrics) => {
                words.extend(metrics.iter().map(|m| m.value.to_string()));
            }
            StatementKind::Expect(items) => {
                words.push(
                    items.iter().map(|item| self.expect_item(item)).collect::<Vec<_>>().join(", "),
                );
            }
            StatementKind::Target(TargetForm::Ordered(_)) => {
                words.push(Keyword::Ordered.to_string());
            }
            StatementKind::Target(TargetForm::Grid { anywhere, .. }) => {
                words.extend(anywhere.then(|| Keyword::Anywhere.to_string()));
            }
            StatementKind::Target(TargetForm::Conditions(conditions)) => {
                let each = conditions.iter().map(|condition| match &condition.place.value {
                    Place::Edge(edge) => format!("{} at {edge}", word(&condition.name)),
                    Place::Out => format!("{} out", word(&condition.name)),
                    Place::AllOut => "all out".to_owned(),
                    Place::Cell { row, column } => {
                        format!("{} at {}, {}", word(&condition.name), word(row), word(column))
                    }
                });
                words.push(each.collect::<Vec<String>>().join(" and "));
            }
            StatementKind::Solution(solution) => {
                words.extend(solution.metric.map(|metric| metric.value.to_string()));
                words.extend(solution.method.map(|method| format!("by {}", method.value)));
            }
            StatementKind::Board(_)
            | StatementKind::Rule(_)
            | StatementKind::Confine(_)
            | StatementKind::Colour(_)
            | StatementKind::Broken => {}
        }
        words.join(" ")
    }

    fn names(&self, names: &Names) -> String {
        match names {
            Names::All(_) => Keyword::All.to_string(),
            Names::List(names) => {
                // A comma keeps two names from being read as the `up to` of a push.
                let needs_comma = |pair: &[Span]| {
                    Keyword::Up.matches(&self.text[pair[0]])
                        && Keyword::To.matches(&self.text[pair[1]])
                };
                let separators = names
                    .windows(2)
                    .map(|pair| if self.has_pushes && needs_comma(pair) { ", " } else { " " });
                names
                    .iter()
                    .zip(separators.chain([""]))
                    .flat_map(|(&name, after)| [&self.text[name], after])
                    .collect()
            }
        }
    }

    fn wait(&self, wait: &Wait) -> String {
        match wait {
            Wait::Any(number) => format!("any {} out", &self.text[*number]),
            Wait::Parity(parity) => format!("{parity} out"),
            Wait::Blocks(names) => names_out(&self.names(names)),
        }
    }

    fn range(&self, value: Value) -> String {
        let number = |span: Option<Span>| span.map_or("", |span| &self.text[span]);
        match value {
            Value::Exactly(span) => self.text[span].to_owned(),
            Value::Range { min, max } => format!("{}..{}", number(min), number(max)),
        }
    }

    fn fence_item(&self, item: &FenceItem) -> String {
        let side = if item.side == Keyword::Right { "right of" } else { "below" };
        format!("{side} {}, {}", self.range(item.rows.value), self.range(item.columns.value))
    }

    fn expect_item(&self, item: &ExpectItem) -> String {
        let value = item.value.map(|value| self.range(value.value));
        let subject = item.subject.map(|subject| subject.value.to_string());
        subject.into_iter().chain(value).collect::<Vec<String>>().join(" ")
    }

    fn row_lines(&self, grid: &GridLiteral) -> Vec<Line> {
        let rows: Vec<Vec<&str>> = (grid.rows.iter())
            .map(|row| row.words.iter().map(|&word| &self.text[word]).collect())
            .collect();
        let texts = if rows.iter().all(|row| row.len() == 1) {
            // Only the comma keeps a column of long names from being read as compact.
            let comma = if grid.has_trailing_comma { "," } else { "" };
            rows.iter().map(|row| row[0].to_owned() + comma).collect()
        } else if self.lines_between(grid.braces.start, grid.braces.end) == 0 {
            rows.iter().map(|row| row.join(" ")).collect()
        } else {
            grid_lines(&rows)
        };
        grid.rows
            .iter()
            .zip(texts)
            .map(|(row, text)| Line::new(LineKind::Inside, row.span(), text))
            .collect()
    }

    /// Moves keep the line breaks that their author chose.
    fn move_lines(&self, solution: &Solution) -> Vec<Line> {
        let spell = |written: &Spanned<Move>| match written.value {
            Move::Block { name, ordinal, path } => {
                let ordinal =
                    ordinal.map_or(String::new(), |span| format!(".{}", &self.text[span]));
                format!("{}{ordinal}:{}", &self.text[name], self.text[path.0].to_ascii_uppercase())
            }
            _ if self.has_pushes => self.text[written.span].to_owned(),
            _ => self.text[written.span].to_ascii_uppercase(),
        };
        (solution.moves.chunk_by(|a, b| self.lines_between(a.span.end, b.span.start) == 0))
            .map(|moves| {
                let text = moves.iter().map(spell).collect::<Vec<String>>().join(" ");
                Line::new(LineKind::Inside, moves[0].span.to(moves[moves.len() - 1].span), text)
            })
            .collect()
    }
}
