//! Says why a puzzle cannot be solved.

use slide_model::{BlockId, ClassId, Puzzle};
use slide_solver::Reason;
use slide_syntax::{Edit, Fix, shortened};

use crate::describe::counted;
use crate::{Code, Diagnostic, Entry};

pub fn in_words(puzzle: &Puzzle, reason: &Reason) -> String {
    match *reason {
        Reason::Exhausted { states: Some(states) } => {
            format!("the start reaches {}, and none matches", counted(states, "state"))
        }
        Reason::Exhausted { states: None } => "a complete search finds no way".to_owned(),
        Reason::Parity { .. } => "the tiles have the wrong parity".to_owned(),
        Reason::Frozen(block) => format!("`{}` can never move", name(puzzle, block)),
        Reason::OutOfReach(class) => {
            format!("`{}` can never get there", name(puzzle, first_of(puzzle, class)))
        }
        Reason::NoGoalFits => "the target fits nowhere that the blocks can reach".to_owned(),
    }
}

pub fn diagnostic(entry: &Entry, reason: &Reason) -> Option<Diagnostic> {
    let (puzzle, target) = (entry.puzzle.as_ref()?, entry.target?);
    let message = format!("no sequence of moves reaches this target: {}", in_words(puzzle, reason));
    let at = |span, label: &str| Diagnostic::new(Code::Unsolvable, message, span, label);
    let error = match *reason {
        Reason::Exhausted { .. } | Reason::NoGoalFits => at(target, "never reached"),
        Reason::Parity { swap } => {
            let error = match swap {
                Some((a, b)) => {
let (a, b) = (a.min(b), a.max(b));
let (here, there) = (entry.block_span(a)?, entry.block_span(b)?);
                    let edits = [(here, b), (there, a)].map(|(span, tile)| Edit::replace(span, &puzzle.blocks()[tile].name));
                    at(here, "swapping this tile")
                        .also(there, "with this one would make it solvable")
                        .fix(Fix::new(format!("swap `{}` and `{}`", name(puzzle, a), name(puzzle, b)), edits))
                }
                None => at(target, "never reached"),
            };
            error.note("with one gap, only half of all arrangements can be reached, and this is in the other half")
        }
        Reason::Frozen(block) => {
            at(entry.block_span(block)?, "stuck here for good").also(target, "but this needs it elsewhere")
        }
        Reason::OutOfReach(class) => at(target, "out of reach")
            .also(entry.block_span(first_of(puzzle, class))?, "it starts here")
            .note("walls, gates, axis locks or blocks that can never move keep it away, whatever the rest do"),
    };
    Some(error.help("if that is the joke, write `expect unsolvable`"))
}

fn name(puzzle: &Puzzle, block: BlockId) -> String {
    shortened(&puzzle.blocks()[block].unique_name()).into_owned()
}

fn first_of(puzzle: &Puzzle, class: ClassId) -> BlockId {
    puzzle.members()[class][0]
}
