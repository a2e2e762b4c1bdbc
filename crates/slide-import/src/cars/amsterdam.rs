//! The CSV files of Amsterdam's course: a line for each car, counted from 1. `X` leaves on the right.

use slide_model::{BlockSpec, Direction, Metric, Placement};

use super::car::car_at;
use super::red_car::is_horizontal;
use crate::builder::PuzzleBuilder;
use crate::context::ImportContext;
use crate::line_message::LineMessage;
use crate::lines::{Line, backticked, from_header, number};
use crate::options::Setting;
use crate::outcome::Outcome;

const HEADINGS: [&str; 5] = ["car", "orientation", "col", "row", "length"];

/// Which column has each heading.
fn columns(line: &Line) -> Option<[usize; 5]> {
    let words = line.words();
    let column = |heading: &&str| words.iter().position(|word| word.eq_ignore_ascii_case(heading));
    HEADINGS.iter().map(column).collect::<Option<Vec<usize>>>()?.try_into().ok()
}

pub fn has_signature(lines: &[Line]) -> bool {
    from_header(lines, |line| columns(line).is_some()).is_some()
}

pub fn read(lines: &[Line], context: &mut ImportContext) -> Outcome {
    let lines = context.data_lines(lines, |line| columns(line).is_some());
    let (header, rows) =
        lines.split_first().ok_or(LineMessage::new(1, "there are only comments"))?;
    let columns = columns(header)
        .ok_or_else(|| header.message(format!("expected the headings `{}`", HEADINGS.join(","))))?;
    let cars = rows.iter().map(|line| car(line, columns).map_err(|message| line.message(message)));
    let cars = cars.collect::<Result<Vec<BlockSpec>, _>>()?;

    let side = context.options.file_name.as_deref().and_then(side_in_name).unwrap_or_else(|| {
        let cells = cars.iter().flat_map(|car| car.class.shape.cells_at(car.corner));
        let side = cells.map(|cell| cell.row.max(cell.column) as usize + 1).max().unwrap_or(1);
        context.assume(header.message(format!(
            "the board was taken to be {side}×{side}, the least that holds the cars; \
             a size in the file's name, such as `9x9`, changes that"
        )));
        side
    });
    let mut builder = PuzzleBuilder::new(header.number, side, side)?;
    for (line, car) in rows.iter().zip(cars) {
        if builder.blocks.iter().any(|earlier| earlier.name == car.name) {
            return Err(line.message(format!("car {} is there twice", backticked(&car.name))));
        }
        builder.place(car).map_err(|message| line.message(message))?;
    }
    let name = context.options.car.as_deref().unwrap_or("X");
    let red = builder.blocks.iter().position(|car| car.name == name && is_horizontal(car));
    let red = red.ok_or_else(|| {
        header
            .message(format!("there is no horizontal car {}", backticked(name)))
            .changed_by(Setting::Car)
    })?;
    builder.require_placement(red, Placement::Edge(Direction::Right));
    builder.finish(Some(Metric::Straight), context)
}

fn car(line: &Line, columns: [usize; 5]) -> Result<BlockSpec, String> {
    let words = line.words();
    let [Some(name), Some(orientation), Some(column), Some(row), Some(length)] =
        columns.map(|at| words.get(at))
    else {
        return Err("expected a value under each of the five headings".to_owned());
    };
    let positive = |word: &str| {
        number(word)
            .filter(|&it| it > 0)
            .ok_or_else(|| format!("{} is not a number from 1", backticked(word)))
    };
    car_at(name, positive(row)? - 1, positive(column)? - 1, orientation, positive(length)?)
}

/// The 9 of `Rushhour9x9_4.csv`.
fn side_in_name(name: &str) -> Option<usize> {
    let is_not_digit = |character: char| !character.is_ascii_digit();
    name.match_indices(['x', 'X', '×']).find_map(|(at, times)| {
        let rows = name[..at].rsplit(is_not_digit).next()?;
        let columns = name[at + times.len()..].split(is_not_digit).next()?;
        rows.parse().ok().filter(|_| rows == columns)
    })
}
