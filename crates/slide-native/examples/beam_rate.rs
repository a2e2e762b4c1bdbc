//! Measures how many states one beam expands in a second, for `benches/routes.py`.
//!
//! It reads one puzzle from standard input, and prints the states and the seconds.

use std::error::Error;
use std::time::Instant;

use slide_check::Document;
use slide_native::NativeHost;

/// This makes the beam about 30,000 states wide on a board of 15 blocks.
const WORK_PER_LAYER: u64 = 7_000_000;

fn main() -> Result<(), Box<dyn Error>> {
    let entry = Document::new(std::io::read_to_string(std::io::stdin())?, "").entry(0);
    let puzzle = entry.puzzle.as_ref().ok_or("the puzzle is invalid")?;
    let (resources, start) = (NativeHost::new(1, None).resources(2 << 30), Instant::now());
    let states =
        slide_solver::count_beam_states(puzzle, entry.own_metric(), WORK_PER_LAYER, &resources)
            .map_err(|limit| format!("the search stopped: {limit:?}"))?;
    println!("{states} {}", start.elapsed().as_secs_f64());
    Ok(())
}
