//! What follows from a move, in words: the blocks that are pushed, that fall, and that leave or appear.

use slide_model::{Cause, Effect, Puzzle, Shift};

/// More blocks than this are counted, and not named.
const MAX_NAMES: usize = 6;

/// A sentence for each run of like shifts. The player chose none of their blocks.
pub fn sentences(puzzle: &Puzzle, shifts: &[Shift]) -> Vec<String> {
    let kind = |it: &Shift| (it.cause, it.direction, it.effect == Effect::Matches);
    let runs = shifts.chunk_by(|a, b| kind(a) == kind(b));
    runs.flat_map(|run| {
        [
            motion(puzzle, run),
            leaving(puzzle, run, Effect::Drops),
            leaving(puzzle, run, Effect::Exits),
        ]
    })
    .flatten()
    .collect()
}

fn motion(puzzle: &Puzzle, run: &[Shift]) -> Option<String> {
    let (first, names) = (run[0], names(puzzle, run));
    Some(match (first.cause, first.effect) {
        (Cause::Choice | Cause::Tilt, _) => return None,
        (Cause::Push, _) => format!("That pushes {names} {}.", first.direction.name()),
        (_, Effect::Appears) => format!("That leaves {names} in its place."),
        (_, Effect::Matches) => format!("Then {names} match, and vanish."),
        _ if run.len() > 1 => format!("Then {names} fall."),
        _ if first.distance > 1 && !first.leaves() => {
            format!("Then {names} falls {} cells.", first.distance)
        }
        _ => format!("Then {names} falls."),
    })
}

fn leaving(puzzle: &Puzzle, run: &[Shift], effect: Effect) -> Option<String> {
    let leaving = Vec::from_iter(run.iter().copied().filter(|shift| shift.effect == effect));
    let verb = match (effect, leaving.len()) {
        (_, 0) => return None,
        (Effect::Drops, 1) => "drops into its hole",
        (Effect::Drops, _) => "drop into a hole",
        (_, 1) => "leaves through its exit",
        _ => "leave through an exit",
    };
    Some(format!("On the way, {} {verb}.", names(puzzle, &leaving)))
}

/// "A", "A and B", or "2 of a and 3 of b".
fn names(puzzle: &Puzzle, shifts: &[Shift]) -> String {
    let mut names =
        Vec::from_iter(shifts.iter().map(|shift| puzzle.blocks()[shift.block].name.as_str()));
    names.sort_unstable_by_key(|name| (slide_model::number_in(name), *name));
    let counted = |same: &[&str]| {
        if let [only] = same {
            (*only).to_owned()
        } else {
            format!("{} of {}", same.len(), same[0])
        }
    };
    match &Vec::from_iter(names.chunk_by(|a, b| a == b).map(counted))[..] {
        [only] => only.clone(),
        [others @ .., last] if others.len() < MAX_NAMES => {
            format!("{} and {last}", others.join(", "))
        }
        _ => format!("{} blocks", shifts.len()),
    }
}
