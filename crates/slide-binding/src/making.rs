//! The operations that make a collection of puzzles.

use serde_json::json;
use slide_api::{Pack, Puzzle, ScrambleError, Solver, json_line};

use crate::failure::Failure;
use crate::options::Options;

pub struct Inputs<'a> {
    /// The template, or those to pack.
    pub puzzles: &'a [Puzzle],
    pub excluded: &'a [Puzzle],
    /// It is told how many puzzles have been made or measured.
    pub on_progress: &'a (dyn Fn(usize) + Sync),
}

/// The JSON of the `text`, and of a `shortfall` if that is less than was asked for.
pub fn make(
    operation: &str,
    inputs: &Inputs,
    options: &Options,
    solver: &Solver,
) -> Result<String, Failure> {
    let (text, shortfall) = match operation {
        "generate" => generate(inputs, options, solver),
        "scramble" => scramble(inputs, options, solver),
        "pack" => pack(inputs, options, solver),
        _ => unreachable!("the libraries call no other operation"),
    }?;
    Ok(json_line(&json!({ "text": text, "shortfall": shortfall })))
}

/// The JSON of how far the work has come.
pub fn progress(solver: &Solver, puzzles: usize) -> String {
    let states: u64 = solver.progress().iter().map(|search| search.states).sum();
    json_line(&json!({ "puzzles": puzzles, "states": states }))
}

type Made = Result<(String, Option<String>), Failure>;

fn generate(inputs: &Inputs, options: &Options, solver: &Solver) -> Made {
    let options = options.for_generate()?.exclude(inputs.excluded.to_vec());
    let made = solver.generate_with_progress(&inputs.puzzles[0], &options, |now| {
        (inputs.on_progress)(now.found);
    })?;
    let stop = made.limit.map(|limit| format!("{} before the search had ended", limit.cause()));
    Ok((made.text, made.shortfall.or(stop)))
}

fn scramble(inputs: &Inputs, options: &Options, solver: &Solver) -> Made {
    let (options, mut text) =
        (options.for_scramble()?.exclude(inputs.excluded.to_vec()), String::new());
    match solver.scramble_with_progress(&mut text, &options, inputs.on_progress) {
        Ok(()) => Ok((text, None)),
        Err(error @ (ScrambleError::Limit(..) | ScrambleError::NotFound(_))) => {
            Ok((text, Some(error.to_string())))
        }
        Err(error) => Err(Failure::wrong_option(error)),
    }
}

fn pack(inputs: &Inputs, options: &Options, solver: &Solver) -> Made {
    let options = options.for_pack()?;
    let measured = inputs.puzzles.iter().enumerate().map(|(index, puzzle)| {
        (inputs.on_progress)(index);
        (puzzle.clone(), options.measure(solver, puzzle))
    });
    let pack = Pack::of(measured, &options)?;
    let doubts = [
        (&pack.undecided, "is left out, as its optimum is not known to be in the range"),
        (&pack.unproved, "may be out of order, as its optimum is not proved"),
    ];
    let doubts = doubts.into_iter().filter_map(|(all, why)| {
        let others =
            if all.len() > 1 { format!(" (and {} more)", all.len() - 1) } else { String::new() };
        Some(format!("\"{}\" {why}{others}", all.first()?.name()))
    });
    Ok((pack.text()?, doubts.reduce(|first, second| format!("{first}; {second}"))))
}
