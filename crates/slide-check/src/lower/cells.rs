//! Checks that a written grid is a rectangle, and finds the span of each cell.

use slide_model::{Grid, MAX_SIDE, Size};
use slide_syntax::{Edit, Fix, GridLiteral, Keyword, Span, Symbol, counted, truncated};

use super::context::Lowering;
use crate::code::Code;
use crate::diagnostic::Diagnostic;
use crate::foreign_format;

impl Lowering<'_> {
    /// The span of each cell. If the rows differ in width, those of `likely_width` are taken to be
    /// right.
    pub(super) fn cells(
        &mut self,
        grid: &GridLiteral,
        compact: bool,
        likely_width: Option<usize>,
    ) -> Option<Grid<Span>> {
        let text = self.text;
        let open = Span::new(grid.braces.start, grid.braces.start + 1);
        if grid.rows.is_empty() {
            let error = Diagnostic::new(
                Code::EmptyGrid,
                "this grid has no cells",
                grid.braces,
                "nothing here",
            );
            return self
                .fail(error.help("draw rows between the braces, such as `{ A A . / B . . }`"));
        }
        let widths: Vec<usize> =
            grid.rows.iter().map(|row| row.cells(text, compact).count()).collect();
        let widest = widths.iter().copied().max().unwrap_or(0);
        if widths.len().max(widest) > MAX_SIDE {
            let message = format!("a grid has at most {MAX_SIDE} rows and {MAX_SIDE} columns");
            let label = format!("this one is {}×{widest}", widths.len());
            let error = Diagnostic::new(Code::TooLarge, message, open, label);
            return self.fail(
                error.help(
                    "draw a smaller board, or check that each row ends with `/` or a line end",
                ),
            );
        }

        let cells: Vec<Span> = grid.rows.iter().flat_map(|row| row.cells(text, compact)).collect();
        let is_several = |&cell: &Span| Symbol::of(&text[cell]) == Symbol::RunTogether;
        let words: Vec<Span> = cells.iter().copied().filter(is_several).collect();
        if let Some(error) = run_together(text, &words) {
            return self.fail(error);
        }
        if widths.iter().any(|&width| width != widest) {
            return self.fail(ragged_row_error(text, grid, compact, &widths, likely_width));
        }
        if let Some(&all) = cells.iter().find(|&&cell| Keyword::All.matches(&text[cell])) {
            let error =
                Diagnostic::new(Code::BadCell, "`all` cannot name a block", all, "a keyword");
            return self
                .fail(error.help("rules use it to mean every block, so choose another name"));
        }
        let size = Size::new(widths.len() as i16, widest as i16);
        Some(Grid::from_fn(size, |cell| cells[size.index(cell)]))
    }
}

/// The error for words that are each several cells, if there are any.
pub fn run_together(text: &str, words: &[Span]) -> Option<Diagnostic> {
    let first = *words.first()?;
    let message = format!("`{}` is not one cell", truncated(&text[first]));
    let note = "only a grid with no spaces at all, and no long names on its board, is read letter by letter";
    let error = Diagnostic::new(Code::BadCell, message, first, "these run together").note(note);
    if let Some(help) = foreign_format::advice_for_grid(&text[first.to(*words.last()?)]) {
        return Some(error.help(help));
    }
    Some(error.help("put a space between the cells").fix(spaced_out(text, words)))
}

fn spaced_out(text: &str, words: &[Span]) -> Fix {
    let spaced = |word: Span| Symbol::characters(&text[word]).collect::<Vec<&str>>().join(" ");
    Fix::new(
        "put spaces between the cells",
        words.iter().map(|&word| Edit::replace(word, spaced(word))),
    )
}

fn ragged_row_error(
    text: &str,
    grid: &GridLiteral,
    compact: bool,
    widths: &[usize],
    likely: Option<usize>,
) -> Diagnostic {
    let votes = |&row: &usize| {
        let agreeing = widths.iter().filter(|&&width| width == widths[row]).count();
        (Some(widths[row]) == likely, agreeing, std::cmp::Reverse(row))
    };
    let reference_row = (0..widths.len()).max_by_key(votes).unwrap_or(0);
    let usual_width = widths[reference_row];
    let ragged_rows: Vec<usize> =
        (0..widths.len()).filter(|&row| widths[row] != usual_width).collect();
    let row = &grid.rows[ragged_rows[0]];
    let size = |row: usize| counted(widths[row], "cell");

    let message = format!(
        "this row has {}, but row {} has {usual_width}",
        size(ragged_rows[0]),
        reference_row + 1
    );
    let mut error = Diagnostic::new(Code::RaggedRow, message, row.span(), size(ragged_rows[0]));
    error = error.also(grid.rows[reference_row].span(), size(reference_row));
    error = ragged_rows[1..]
        .iter()
        .fold(error, |error, &other| error.also(grid.rows[other].span(), size(other)));
    let fits_spaced = |row: usize| grid.rows[row].cells(text, true).count() == usual_width;
    if !compact && fits_spaced(ragged_rows[0]) {
        error.help("in a grid with spaces, letters that touch are one name").fix(spaced_out(
            text,
            &ragged_rows
                .iter()
                .filter(|&&row| fits_spaced(row))
                .flat_map(|&row| grid.rows[row].words.clone())
                .collect::<Vec<Span>>(),
        ))
    } else if compact {
        error
            .note("with no spaces in the grid, each character is a cell; a comma at the end of a row turns that off")
            .help("make every row equally long: an empty cell is `.`, and a wall is `#`")
    } else {
        error.help("make every row equally long: an empty cell is `.`, and a wall is `#`")
    }
}
