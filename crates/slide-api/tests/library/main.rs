//! The library as a program outside the project uses it, on the test harness's ordinary threads.

mod agents;
mod game;
mod grade;
mod operations;

use slide_api::{Limits, Puzzle, Solver, parse};

const KLOTSKI: &str = "board { ARRB / ARRB / CHHD / CabD / c..d }\nmoves finger\ntarget R at 4, 2";

fn puzzle(text: &str) -> Puzzle {
    parse(text).unwrap().remove(0)
}

fn limits() -> Limits {
    Limits::default().table_folder(None)
}

fn solver() -> Solver {
    Solver::new(limits())
}
