//! Checks Klotski with no thread, file or system clock, and exits with its optimum in the `finger`
//! metric. `.ci/wasm` builds this for WebAssembly and runs it under Node.

use std::process::ExitCode;
use std::time::Duration;

use slide_api::{CheckOptions, Error, Limits, Metric, Solver, parse};

fn main() -> Result<ExitCode, Error> {
    let puzzles = parse("board { ARRB / ARRB / CHHD / CabD / c..d }\ntarget R at 4, 2")?;
    // A clock that stands still never ends a search.
    let solver = Solver::with_clock(Limits::default(), || Duration::ZERO);
    let report = solver.check(&puzzles[0], &CheckOptions::default());
    let optimum = report.moves.get(Metric::Finger).and_then(|moves| u8::try_from(moves).ok());
    Ok(optimum.map_or(ExitCode::FAILURE, ExitCode::from))
}
