//! Decides which car must leave a Rush Hour board that does not say so.
//!
//! Two conventions mark the red car: its name, and its place along the exit row. Where they point
//! to different cars, the caller is asked.

use slide_model::{Axes, BlockSpec, Size};

use crate::line_message::{Choice, LineMessage};
use crate::lines::backticked;
use crate::options::Setting;

/// What the text around a board says about its red car.
#[derive(Clone, Copy, Default)]
pub struct RedCarHints {
    /// Whether it is written as in Michael Fogleman's database, where the red car is `A`.
    pub is_database: bool,
    /// Whether there are other boards, to which a choice of car would apply too.
    pub is_one_of_several: bool,
}

/// Counted from 0.
pub fn exit_row(size: Size) -> i16 {
    (size.rows - 1) / 2
}

pub fn is_horizontal(car: &BlockSpec) -> bool {
    car.class.axes == Axes::Horizontal
}

pub fn is_along_exit_row(car: &BlockSpec, size: Size) -> bool {
    is_horizontal(car) && car.corner.row == exit_row(size)
}

/// The red car, and the reason for choosing it. `cars` are in reading order.
pub fn choose<'a>(
    cars: &[&'a BlockSpec],
    size: Size,
    hints: RedCarHints,
    line: usize,
) -> Result<(&'a BlockSpec, &'static str), LineMessage> {
    let candidates = candidates(cars, size, hints);
    let has_vertical_x = cars.iter().any(|car| car.name == "X" && !is_horizontal(car));
    let question = match candidates[..] {
        [] => return Err(LineMessage::new(line, "no car is horizontal, so none can leave")),
        [only] if is_along_exit_row(only, size) && has_usual_name(only) => {
            return Ok((only, "by its name and its place along the exit row"));
        }
        _ if has_vertical_x => "`X` is vertical, but this format's exit is on the right",
        [only] if is_along_exit_row(only, size) => {
            return Ok((only, "as the only car along the exit row"));
        }
        [only] if only.name == "X" => return Ok((only, "by its name")),
        [only] => return Ok((only, "although no car lies along the exit row")),
        _ => "several cars could be the red one",
    };
    let scope = if hints.is_one_of_several { " on every board" } else { "" };
    Err(candidates.iter().fold(LineMessage::new(line, question), |question, car| {
        let when = format!("if {} is the red car{scope}", backticked(&car.name));
        question.reading(when, Choice::Car(car.name.clone()))
    }))
}

/// The note that says which car was chosen.
pub fn note(red: &BlockSpec, why: &str, line: usize) -> LineMessage {
    let note = format!("{} was taken for the red car, {why}", backticked(&red.name));
    LineMessage::new(line, note).changed_by(Setting::Car)
}

/// The game's own cards call two of the trucks `P` and `R`, so those names need a short car.
fn has_usual_name(car: &BlockSpec) -> bool {
    match car.name.as_str() {
        "X" | "A" => true,
        "x" | "R" | "r" | "P" => is_short(car),
        _ => false,
    }
}

fn is_short(car: &BlockSpec) -> bool {
    car.class.shape.cells().len() == 2
}

fn candidates<'a>(cars: &[&'a BlockSpec], size: Size, hints: RedCarHints) -> Vec<&'a BlockSpec> {
    let horizontal = Vec::from_iter(cars.iter().copied().filter(|car| is_horizontal(car)));
    let named = |name: &str| horizontal.iter().copied().find(|car| car.name == name);
    let (along, elsewhere): (Vec<&BlockSpec>, Vec<&BlockSpec>) =
        horizontal.iter().partition(|car| is_along_exit_row(car, size));
    let likely = Vec::from_iter(along.iter().copied().filter(|car| has_usual_name(car)));
    match (named("X"), named("A")) {
        (Some(x), _) if is_along_exit_row(x, size) => vec![x],
        (_, Some(a)) if hints.is_database && is_along_exit_row(a, size) => vec![a],
        (Some(x), _) if is_short(x) => [vec![x], likely].concat(),
        (Some(x), _) => [vec![x], along].concat(),
        _ if !likely.is_empty() => likely,
        _ => {
            // Cars are often lettered in reading order, and then `A` says nothing.
            let is_first = |car: &BlockSpec| car.name == "A" && cars[0].name == "A";
            let is_rival =
                |car: &&BlockSpec| has_usual_name(car) && (hints.is_database || !is_first(car));
            let all =
                Vec::from_iter(along.into_iter().chain(elsewhere.into_iter().filter(is_rival)));
            if all.is_empty() { horizontal } else { all }
        }
    }
}
