//! Decides which car must leave a Rush Hour board that does not say so.

use slide_model::{Axes, BlockSpec, Direction, Placement};

use crate::builder::PuzzleBuilder;
use crate::context::ImportContext;
use crate::line_message::{Choice, LineMessage, Setting};
use crate::lines::backticked;

/// Counted from 0.
pub fn exit_row(builder: &PuzzleBuilder) -> i16 {
    (builder.size().rows - 1) / 2
}

pub fn is_along_row(car: &BlockSpec, row: i16) -> bool {
    car.class.axes == Axes::Horizontal && car.corner.row == row
}

/// Makes the target require the red car at the right edge. `by_format` is the name that the format
/// gives that car, for which no note is needed.
pub fn add_target(
    builder: &mut PuzzleBuilder,
    by_format: Option<&str>,
    line: usize,
    context: &mut ImportContext,
) -> Result<(), LineMessage> {
    let red = match &context.options.car {
        Some(name) => horizontal_car(builder, name).ok_or_else(|| {
            LineMessage::new(line, format!("there is no horizontal car {}", backticked(name)))
        })?,
        None => {
            let (red, why) = likely_red_car(builder, line)?;
            let car = &builder.blocks[red];
            if by_format != Some(&car.name) || !is_along_row(car, exit_row(builder)) {
                let note = format!("{} was taken for the red car, {why}", backticked(&car.name));
                context.assume(LineMessage::new(line, note).changed_by(Setting::Car));
            }
            red
        }
    };
    builder.require_placement(red, Placement::Edge(Direction::Right));
    Ok(())
}

pub fn horizontal_car(builder: &PuzzleBuilder, name: &str) -> Option<usize> {
    builder.blocks.iter().position(|car| car.name == name && car.class.axes == Axes::Horizontal)
}

/// The car, and the reason for choosing it.
fn likely_red_car(
    builder: &PuzzleBuilder,
    line: usize,
) -> Result<(usize, &'static str), LineMessage> {
    let cars = &builder.blocks;
    let candidates =
        Vec::from_iter((0..cars.len()).filter(|&car| is_along_row(&cars[car], exit_row(builder))));
    let named = |name: &str| candidates.iter().copied().find(|&car| cars[car].name == name);
    match candidates[..] {
        [] => horizontal_car(builder, "A")
            .map(|car| (car, "although no car lies along the exit row"))
            .ok_or_else(|| {
                let message = "no car lies along the exit row, and there is no horizontal car `A`";
                LineMessage::new(line, message).changed_by(Setting::Car)
            }),
        [only] => Ok((only, "as the only car along the exit row")),
        _ => named("X").or(named("A")).map(|car| (car, "of those along the exit row")).ok_or_else(
            || {
                let question = LineMessage::new(line, "several cars lie along the exit row");
                candidates.iter().map(|&car| &cars[car].name).fold(question, |question, name| {
                    question.reading(
                        format!("if {} is the red car", backticked(name)),
                        Choice::Car(name.clone()),
                    )
                })
            },
        ),
    }
}
