//! Rush Hour boards in letters: one drawn as a square, or one on each line as in Michael Fogleman's
//! database, which has the moves before the board and the reachable states after it.

use slide_model::{Cell, Claim, Interval, MAX_SIDE, Metric, Statistic, Terrain};

use super::car::car_on;
use super::red_car::{self, exit_row, is_along_row};
use crate::builder::{PuzzleBuilder, cells_by_name};
use crate::context::ImportContext;
use crate::line_message::LineMessage;
use crate::lines::{Line, MAX_TITLE_LINES, backticked, most_lines_match, number};
use crate::outcome::ImportedPuzzle;

/// A smaller square is more often something else, so it is read only if the format is named.
const MIN_DETECTED_SIDE: usize = 5;
const MIN_SIDE: usize = 3;

/// The test is loose, so that a mistyped board is reported rather than skipped as a title.
fn looks_like_board(word: &str) -> bool {
    let count = |test: fn(&char) -> bool| word.chars().filter(test).count();
    let usual = match word.len() >= 25 && count(|cell| ".-".contains(*cell)) > 2 {
        true => count(|cell| cell.is_ascii_alphabetic() || ".-".contains(*cell)),
        false => count(|cell| cell.is_ascii_uppercase() || "ox.-".contains(*cell)),
    };
    word.len() >= 9
        && word.contains(['o', '.', '-'])
        && word.contains(char::is_alphabetic)
        && 4 * usual >= 3 * word.len()
}

fn is_data(line: &Line) -> bool {
    line.text.split([' ', '\t', ',', ';', '"']).any(looks_like_board)
}

pub fn resembles(lines: &[Line]) -> bool {
    let is_long_or_square = |word: &str| {
        !word.contains(['/', '#']) && (word.len() > 30 || word.len().isqrt().pow(2) == word.len())
    };
    as_square(lines, MIN_DETECTED_SIDE).is_some_and(|(_, board)| is_mostly_cars(&board.text))
        || most_lines_match(lines, |line| {
            line.text
                .split([' ', '\t', ',', ';', '"'])
                .any(|it| looks_like_board(it) && is_long_or_square(it))
        })
}

pub fn read(
    lines: &[Line],
    context: &mut ImportContext,
) -> Vec<Result<ImportedPuzzle, LineMessage>> {
    match as_square(lines, MIN_SIDE) {
        Some((titles, joined)) => {
            titles.into_iter().for_each(|title| context.skip_title(title));
            vec![board(&joined, &joined.text, None, context)]
        }
        None => context
            .data_lines(lines, is_data)
            .into_iter()
            .map(|line| puzzle(line, context))
            .collect(),
    }
}

/// If the text is a single board drawn as a square, its titles, and its rows joined into one line.
fn as_square(lines: &[Line], min_side: usize) -> Option<(Vec<&Line>, Line)> {
    let drawn = lines.iter().filter(|line| !line.is_comment() && !line.compact_row().is_empty());
    let mut titles = Vec::from_iter(drawn.take(MAX_SIDE + MAX_TITLE_LINES + 1));
    let width = titles.last()?.compact_row().len();
    let is_title = |line: &&&Line| line.is_prose() && line.compact_row().len() != width;
    let rows = titles.split_off(titles.iter().take(MAX_TITLE_LINES).take_while(is_title).count());
    let side = rows.len();
    let join = |cells: fn(&Line) -> Vec<char>| {
        let rows: Vec<Vec<char>> = rows.iter().map(|line| cells(line)).collect();
        rows.iter().all(|row| row.len() == side).then(|| String::from_iter(rows.concat()))
    };
    let with_empty_fields = |line: &Line| {
        let cell = |field: String| if field.is_empty() { ".".to_owned() } else { field };
        line.fields().into_iter().map(cell).collect::<String>().chars().collect()
    };
    let text = join(Line::compact_row).or_else(|| join(with_empty_fields))?;
    // Each of nine rows of nine cells could be a whole 3×3 board.
    let may_be_collection = side >= 9 && side.isqrt().pow(2) == side && !is_mostly_cars(&text);
    (side >= min_side && !may_be_collection)
        .then(|| (titles, Line { number: rows[0].number, text }))
}

/// The cells of each symbol on a square board, which must be in ASCII.
fn cells_by_symbol(board: &str) -> Vec<(&str, Vec<Cell>)> {
    let side = board.len().isqrt();
    let cell = |at: usize| Cell::new((at / side) as i16, (at % side) as i16);
    cells_by_name((0..board.len()).map(|at| (cell(at), &board[at..=at])))
}

fn is_mostly_cars(board: &str) -> bool {
    if !board.chars().all(|cell| cell.is_ascii_alphabetic() || ".-".contains(cell)) {
        return false;
    }
    let mut letters = cells_by_symbol(board);
    letters.retain(|(name, _)| !".-o".contains(name));
    let count = letters.len();
    let cars = letters.into_iter().filter_map(|(name, cells)| car_on(name, cells).ok()).count();
    3 * cars >= 2 * count && cars > 0 || cars == 1 && count == 2
}

/// The fields of a line of the database. The generator adds a fourth, which is left out.
fn fields(line: &Line) -> Vec<String> {
    let is_counts = |word: &str| word.chars().all(|it| it.is_ascii_digit() || it == ',');
    let unquoted = line.text.replace('"', "");
    let words = Vec::from_iter(unquoted.split_whitespace().map(String::from));
    if matches!(&words[..], [_, board, _, counts] if looks_like_board(board) && is_counts(counts)) {
        return words[..3].to_vec();
    }
    let mut fields = line.fields();
    fields.retain(|field| !field.is_empty());
    match &fields[..] {
        // A spreadsheet that was given the whole line holds it in one cell.
        [_] => line.words(),
        [_, board, _, counts]
            if looks_like_board(board) && is_counts(counts) && counts.contains(',') =>
        {
            fields[..3].to_vec()
        }
        _ => fields,
    }
}

fn puzzle(line: &Line, context: &mut ImportContext) -> Result<ImportedPuzzle, LineMessage> {
    let fields = fields(line);
    let is_board = |field: &String| field.contains(char::is_alphabetic) || looks_like_board(field);
    let board =
        fields.iter().position(|it| looks_like_board(it)).or(fields.iter().position(is_board));
    let board = board.ok_or_else(|| line.message("there is no board on this line"))?;
    let others = fields[..board].iter().chain(&fields[board + 1..]);
    let count = |field: &String| {
        grouped_number(field)
            .ok_or_else(|| line.message(format!("{} is not a whole number", backticked(field))))
    };
    let (moves, states) = match others.map(count).collect::<Result<Vec<u64>, _>>()?[..] {
        [] => (None, None),
        [moves] if board > 0 => (Some(moves), None),
        [states] => (None, Some(states)),
        // A solution has fewer moves than there are states, however the columns are ordered.
        [a, b] => (Some(a.min(b)), Some(a.max(b))),
        _ => return Err(line.message("expected the moves, the board and the states, and no more")),
    };
    let moves = moves.map(|moves| Claim::Moves(Metric::Straight, Interval::exactly(moves)));
    let states = states.map(|states| Claim::Graph(Statistic::States, Interval::exactly(states)));
    let claims: Vec<Claim> = moves.into_iter().chain(states).collect();
    // The database, which is known by its counts, always calls the red car `A`.
    let red_car = (!claims.is_empty()).then_some("A");
    Ok(ImportedPuzzle { claims, ..self::board(line, &fields[board], red_car, context)? })
}

/// Counts are whole numbers, so punctuation before three digits can only be a thousands separator.
fn grouped_number(field: &str) -> Option<u64> {
    let groups: Vec<&str> = field.split([',', '.', ' ', '\'']).collect();
    let is_grouped = groups[1..].iter().all(|group| group.len() == 3);
    if is_grouped { number(&groups.concat()) } else { number(field) }
}

fn board(
    line: &Line,
    board: &str,
    red_car: Option<&str>,
    context: &mut ImportContext,
) -> Result<ImportedPuzzle, LineMessage> {
    if let Some(invalid) =
        board.chars().find(|&cell| !cell.is_ascii_alphabetic() && !".-".contains(cell))
    {
        return Err(
            line.message(format!("`{invalid}` is not a car's letter, `o`, `.`, `-` or `x`"))
        );
    }
    let side = board.len().isqrt();
    if side * side != board.len() {
        return Err(line.message(format!(
            "the board has {} cells, which is not a square number",
            board.len()
        )));
    }
    let mut builder = PuzzleBuilder::new(line.number, side, side)?;
    let mut walls = Vec::new();
    for (name, cells) in cells_by_symbol(board) {
        match name {
            "." | "-" => {}
            "x" => walls = cells,
            // Where empty cells have another symbol, `o` may be a car like any other letter.
            "o" => {
                let car = car_on(name, cells).ok().filter(|_| board.contains(['.', '-']));
                if car.is_some() {
                    context.assume(
                        line.message(
                            "`o` was taken for a car, since empty cells are drawn otherwise",
                        ),
                    );
                }
                builder.blocks.extend(car);
            }
            _ => builder.blocks.push(car_on(name, cells).map_err(|message| line.message(message))?),
        }
    }
    let row = exit_row(&builder);
    let on_exit_row = Vec::from_iter(walls.iter().copied().filter(|cell| cell.row == row));
    let is_wanted = match &context.options.car {
        Some(name) => name == "x",
        None => !builder.blocks.iter().any(|car| is_along_row(car, row)),
    };
    if is_wanted
        && on_exit_row.len() == 2
        && let Ok(car) = car_on("x", on_exit_row)
    {
        builder.blocks.push(car);
        walls.retain(|cell| cell.row != row);
    }
    walls.into_iter().for_each(|cell| builder.terrain[cell] = Terrain::Wall);
    red_car::add_target(&mut builder, red_car, line.number, context)?;
    builder.finish(Some(Metric::Straight), context)
}
