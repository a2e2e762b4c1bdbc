//! Michael Fogleman's Rush Hour database: moves, a square board by rows, and reachable states.

use slide_model::{
    Axes, BlockSpec, Claim, Direction, Interval, Metric, Placement, Statistic, Terrain,
};

use crate::builder::{PuzzleBuilder, block, cells_by_name};
use crate::context::ImportContext;
use crate::line_message::LineMessage;
use crate::lines::{Line, backticked, most_lines_match, number};
use crate::outcome::ImportedPuzzle;

/// The test is loose, so that a mistyped board is reported rather than skipped as a title.
fn looks_like_board(word: &str) -> bool {
    let usual =
        word.chars().filter(|cell| cell.is_ascii_uppercase() || "ox.".contains(*cell)).count();
    word.len() >= 9 && word.contains(['o', '.']) && 4 * usual >= 3 * word.len()
}

fn is_data(line: &Line) -> bool {
    line.text.split([' ', '\t', ',', ';', '"']).any(looks_like_board)
}

pub fn resembles(lines: &[Line]) -> bool {
    let is_long_or_square = |word: &str| {
        !word.contains(['/', '#']) && (word.len() > 30 || word.len().isqrt().pow(2) == word.len())
    };
    as_one_line(lines).is_some_and(|line| build_board(&line, &line.text).is_ok())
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
    match as_one_line(lines) {
        Some(joined) => vec![puzzle(&joined, context)],
        None => context
            .data_lines(lines, is_data)
            .into_iter()
            .map(|line| puzzle(line, context))
            .collect(),
    }
}

/// Joins the rows of a single board that is drawn as a square, as on a puzzle card. Rows of 9 or
/// more cells are not joined, since each could be a whole board.
fn as_one_line(lines: &[Line]) -> Option<Line> {
    let non_blank = Vec::from_iter(lines.iter().filter(|line| !line.is_blank()).take(9));
    let rows = Vec::from_iter(non_blank.iter().map(|line| line.fields().concat()));
    let is_square = (5..9).contains(&rows.len()) && rows.iter().all(|row| row.len() == rows.len());
    is_square.then(|| Line { number: non_blank[0].number, text: rows.concat() })
}

fn puzzle(line: &Line, context: &mut ImportContext) -> Result<ImportedPuzzle, LineMessage> {
    let mut fields = line.fields();
    fields.retain(|field| !field.is_empty());
    // A spreadsheet that was given the whole line holds it in one cell.
    if let [whole] = &fields[..] {
        fields = whole.split_whitespace().map(String::from).collect();
    }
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
    let puzzle = build_board(line, &fields[board])?.finish(context)?;
    let claims = moves.into_iter().chain(states).collect();
    Ok(ImportedPuzzle { line: line.number, puzzle, metric: Some(Metric::Straight), claims })
}

/// Counts are whole numbers, so punctuation before three digits can only be a thousands separator.
fn grouped_number(field: &str) -> Option<u64> {
    let groups: Vec<&str> = field.split([',', '.', ' ', '\'']).collect();
    let is_grouped = groups[1..].iter().all(|group| group.len() == 3);
    if is_grouped { number(&groups.concat()) } else { number(field) }
}

fn build_board(line: &Line, board: &str) -> Result<PuzzleBuilder, LineMessage> {
    if let Some(invalid) = board.chars().find(|cell| !cell.is_ascii_alphabetic() && *cell != '.') {
        return Err(line.message(format!("`{invalid}` is not a car's letter, `o`, `.` or `x`")));
    }
    let side = board.len().isqrt();
    if side * side != board.len() {
        return Err(line.message(format!(
            "the board has {} cells, which is not a square number",
            board.len()
        )));
    }
    let mut builder = PuzzleBuilder::new(line.number, side, side)?;
    let cells = builder.size().cells().zip((0..board.len()).map(|at| &board[at..=at]));
    for (name, cells) in cells_by_name(cells) {
        match name {
            "o" | "." => {}
            "x" => cells.into_iter().for_each(|cell| builder.terrain[cell] = Terrain::Wall),
            _ => {
                let mut car = block(name, cells);
                let (size, is_rectangle) = (car.class.shape.size(), car.class.shape.is_rectangle());
                car.class.axes = match (size.rows, size.columns) {
                    (1, 2..) if is_rectangle => Axes::Horizontal,
                    (2.., 1) if is_rectangle => Axes::Vertical,
                    _ => {
                        return Err(line.message(format!(
                            "car `{name}` is not a straight line of two or more cells"
                        )));
                    }
                };
                builder.blocks.push(car);
            }
        }
    }
    let find_horizontal = |name: &str, is_placed: &dyn Fn(&BlockSpec) -> bool| {
        let mut cars = builder.blocks.iter();
        cars.position(|car| {
            car.name == name && car.class.axes == Axes::Horizontal && is_placed(car)
        })
    };
    let exit_row = (side as i16 - 1) / 2;
    let main_car =
        find_horizontal("X", &|car| car.corner.row == exit_row).or(find_horizontal("A", &|_| true));
    let main_car = main_car
        .ok_or_else(|| line.message("there is no horizontal car `A`, nor `X` on the exit row"))?;
    builder.require_placement(main_car, Placement::Edge(Direction::Right));
    Ok(builder)
}
