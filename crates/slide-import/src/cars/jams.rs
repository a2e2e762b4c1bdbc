//! `jams.txt`: a name, the side, and a line `x y h|v length` for each car, from 0. The first car is
//! the red one, and `.` ends a jam.

use slide_model::{Axes, BlockSpec, Direction, Metric, Placement};

use super::car::car_at;
use crate::builder::{PuzzleBuilder, letter_names};
use crate::context::ImportContext;
use crate::lines::{Line, number, opening_lines};
use crate::outcome::{ImportedPuzzle, Outcome};

fn is_end(line: &Line) -> bool {
    line.compact_row() == ['.']
}

pub fn has_signature(lines: &[Line]) -> bool {
    opening_lines(lines).iter().any(|line| car(line, "").is_ok())
}

pub fn read(lines: &[Line], context: &mut ImportContext) -> Vec<Outcome> {
    let lines = Vec::from_iter(lines.iter().filter(|line| !line.is_blank() && !line.is_comment()));
    lines.split_inclusive(|line| is_end(line)).map(|jam| read_jam(jam, context)).collect()
}

fn read_jam(lines: &[&Line], context: &mut ImportContext) -> Outcome {
    let (last, lines) = lines.split_last().expect("splitting gives no empty part");
    if !is_end(last) {
        return Err(last.message("no `.` ends this jam, so the file may have been cut short"));
    }
    // The name may be a number too, so the side is the last number that stands alone.
    let heading = lines.iter().take_while(|line| car(line, "").is_err());
    let sides = heading.enumerate().filter_map(|(at, line)| Some((at, line.numbers::<1>()?)));
    let (at, [side]) = sides.last().ok_or_else(|| {
        lines.first().unwrap_or(last).message("expected a name, and then the side of the board")
    })?;
    lines[..at.saturating_sub(1)].iter().for_each(|title| context.skip_title(title));

    let mut builder = PuzzleBuilder::new(lines[at].number, side as usize, side as usize)?;
    let names = ["X".to_owned()].into_iter().chain(letter_names().filter(|name| name != "X"));
    for (line, name) in lines[at + 1..].iter().zip(names) {
        car(line, &name)
            .and_then(|car| builder.place(car))
            .map_err(|message| line.message(message))?;
    }
    let red = builder.blocks.first().ok_or_else(|| last.message("this jam has no car"))?;
    let exit = if red.class.axes == Axes::Horizontal { Direction::Right } else { Direction::Down };
    builder.require_placement(0, Placement::Edge(exit));
    let name = lines[..at].last().map(|line| line.words().join(" "));
    Ok(ImportedPuzzle { name, ..builder.finish(Some(Metric::Straight), context)? })
}

fn car(line: &Line, name: &str) -> Result<BlockSpec, String> {
    let words = line.words();
    match (&words[..], &Vec::from_iter(words.iter().map(|word| number(word)))[..]) {
        ([_, _, orientation, _], &[Some(column), Some(row), None, Some(length)]) => {
            car_at(name, row, column, orientation, length)
        }
        _ => Err("expected a car, such as `0 2 h 2`".to_owned()),
    }
}
