//! Rewrites the cells of grids, and keeps their layout and their comments.

use slide_syntax::tree::Statement;
use slide_syntax::{Edit, GridLiteral, Keyword, Span, Symbol};

use super::draft::Draft;

/// A grid other than the board is not compact if the board has a long name.
fn is_compact(draft: &Draft, statement: &Statement, grid: &GridLiteral) -> bool {
    let board = draft.own().iter().chain(draft.0.defaults()).find(|it| it.is(Keyword::Board));
    let board = board.filter(|it| it.span != statement.span);
    grid.is_compact_target(
        board.is_some_and(|it| cells(draft, it).iter().flatten().any(|name| Symbol::is_long(name))),
    )
}

pub fn cells(draft: &Draft, statement: &Statement) -> Vec<Vec<String>> {
    let Some(grid) = statement.grid() else { return Vec::new() };
    let (text, compact) = (draft.text(), is_compact(draft, statement, grid));
    grid.rows
        .iter()
        .map(|row| row.cells(text, compact).map(|it| text[it].to_owned()).collect())
        .collect()
}

/// The statement with these rows in its grid, which may have one row more or fewer at either end. The old
/// first row becomes the one with the index `shift`.
pub fn rewriting(draft: &Draft, statement: &Statement, rows: &[Vec<String>], shift: i16) -> Edit {
    let (text, grid) = (draft.text(), statement.grid().expect("the caller has checked"));
    let was_compact = is_compact(draft, statement, grid);
    let stays_compact = was_compact && !rows.iter().flatten().any(|it| Symbol::is_long(it));
    let separator = match grid.rows[0].words[..] {
        _ if stays_compact => "",
        [first, second, ..] if text[Span::new(first.end, second.start)].contains(',') => ", ",
        _ => " ",
    };
    let mut edits = Vec::new();
    for (index, old) in (shift..).zip(&grid.rows) {
        let spans = Vec::from_iter(old.cells(text, was_compact));
        match usize::try_from(index).ok().and_then(|it| rows.get(it)) {
            None => edits.push(row_removal(text, old.span())),
            Some(new) if new.len() == spans.len() && stays_compact == was_compact => {
                edits.extend(
                    spans.into_iter().zip(new).map(|(span, cell)| Edit::replace(span, cell)),
                );
            }
            Some(new) => edits.push(Edit::replace(old.span(), new.join(separator))),
        }
    }
    let (first, last) = (grid.rows[0].span(), grid.rows[grid.rows.len() - 1].span());
    let between_rows = |row: Span| match indentation(text, row) {
        Some(indentation) => format!("\n{indentation}"),
        None => " / ".to_owned(),
    };
    if shift > 0 {
        edits.push(Edit::insert(first.start, rows[0].join(separator) + &between_rows(first)));
    } else if rows.len() > grid.rows.len() {
        // A comment on the last row stays with that row.
        let rest = &text[Span::new(last.end, grid.braces.end)];
        let at = rest.find(['\r', '\n']).filter(|_| indentation(text, last).is_some()).unwrap_or(0);
        edits.push(Edit::insert(
            last.end + at as u32,
            between_rows(last) + &rows[rows.len() - 1].join(separator),
        ));
    }
    draft.rewording(statement, edits)
}

/// `None` unless the row begins its line.
fn indentation(text: &str, row: Span) -> Option<&str> {
    let before = &text[..row.start as usize];
    let trimmed = before.trim_end_matches([' ', '\t']);
    trimmed.ends_with(['\r', '\n']).then(|| &before[trimmed.len()..])
}

/// The row goes with one of the slashes beside it, or else with its line if that has nothing more.
fn row_removal(text: &str, row: Span) -> Edit {
    let before = text[..row.start as usize].trim_end_matches([' ', '\t']);
    let after = text[row.end as usize..].trim_start_matches([' ', '\t', ',']);
    let offset = |rest: &str| (text.len() - rest.len()) as u32;
    let next_row = after.strip_prefix('/').filter(|rest| !rest.starts_with('/'));
    let next_line = ["\r\n", "\r", "\n"].iter().find_map(|end| after.strip_prefix(end));
    Edit::delete(match (next_row, before.strip_suffix('/'), next_line) {
        (Some(rest), ..) => Span::new(row.start, offset(rest.trim_start_matches(' '))),
        (None, Some(earlier), _) => Span::new(earlier.trim_end_matches(' ').len() as u32, row.end),
        (None, None, Some(rest)) if indentation(text, row).is_some() => {
            Span::new(before.len() as u32, offset(rest))
        }
        _ => Span::new(row.start, offset(after)),
    })
}
