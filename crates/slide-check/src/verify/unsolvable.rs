//! Says why a puzzle cannot be solved.

use slide_model::{BlockId, Cell, ClassId, Placement, Puzzle};
use slide_solver::{NearestApproach, Obstruction, UnsolvableReason};
use slide_syntax::{Edit, Fix, counted, listed, truncated};

use crate::code::Code;
use crate::describe::quoted_name;
use crate::diagnostic::Diagnostic;
use crate::entry::Entry;
use crate::remedy::Remedy;

const OTHER_HALF: &str =
    "with one gap, only half of all arrangements can be reached, and this is in the other half";

const OTHER_HALF_OF_A_TORUS: &str = "where both sides are odd, turns reach only half of all arrangements, and this is in the other half";

pub fn in_words(puzzle: &Puzzle, reason: &UnsolvableReason) -> String {
    match *reason {
        UnsolvableReason::Exhausted { states: Some(states) } => {
            format!("the start reaches {}, and none matches", counted(states, "state"))
        }
        UnsolvableReason::Exhausted { states: None } => {
            "an exhaustive search finds no solution".to_owned()
        }
        UnsolvableReason::Parity { .. } => "the tiles have the wrong parity".to_owned(),
        UnsolvableReason::Frozen(block) if !puzzle.class_of(block).locks.is_empty() => {
            format!("the lock on `{}` can never open", name(puzzle, block))
        }
        UnsolvableReason::Frozen(block) => format!("`{}` can never move", name(puzzle, block)),
        UnsolvableReason::OutOfReach(class) => {
            format!("`{}` can never get there", name(puzzle, first_of(puzzle, class)))
        }
        UnsolvableReason::NoGoalFits => {
            "the target fits nowhere that the blocks can reach".to_owned()
        }
        UnsolvableReason::Trapped { trap: obstruction, tile, .. } => match obstruction {
            Obstruction::Corridor => "tiles in a corridor cannot pass each other".to_owned(),
            Obstruction::Ring => {
                "tiles can only circle round a ring, and never change order".to_owned()
            }
            Obstruction::Part => format!("`{}` can never get there", name(puzzle, tile)),
            Obstruction::Parity => {
                "the tiles in one part of the board have the wrong parity".to_owned()
            }
        },
        UnsolvableReason::TooFewGaps(cell) => {
            format!("the region around {cell} has too few gaps")
        }
    }
}

pub fn diagnostic(
    entry: &Entry,
    reason: &UnsolvableReason,
    nearest: Option<NearestApproach>,
) -> Option<Diagnostic> {
    let (puzzle, target) = (entry.puzzle.as_ref()?, entry.target?);
    let message = format!("no sequence of moves reaches this target: {}", in_words(puzzle, reason));
    let at = |span, label: &str| Diagnostic::new(Code::Unsolvable, &message, span, label);
    let with_swap =
        |(a, b): (BlockId, BlockId)| swap_diagnostic(entry, a.min(b), a.max(b), &message);
    let error = match *reason {
        UnsolvableReason::Exhausted { .. } | UnsolvableReason::NoGoalFits => at(target, "never reached"),
        UnsolvableReason::Parity { swap } => swap
            .and_then(with_swap)
            .unwrap_or_else(|| at(target, "never reached"))
            .note(if puzzle.board().wrap().is_any() { OTHER_HALF_OF_A_TORUS } else { OTHER_HALF }),
        UnsolvableReason::Trapped { trap: obstruction, tile, swap } => {
            let (label, note) = label_and_note(obstruction);
            let plain = at(target, "never reached").also(entry.block_span(tile)?, label);
            swap.and_then(with_swap).unwrap_or(plain).note(note)
        }
        UnsolvableReason::TooFewGaps(cell) => at(target, "never reached")
            .also(entry.cells.as_ref()?[cell], "one empty cell too many for this region")
            .note("tiles cannot cross walls, so each region keeps its number of gaps"),
        UnsolvableReason::Frozen(block) if !puzzle.class_of(block).locks.is_empty() => {
            let waits = puzzle.class_of(block).locks.iter().map(|&it| puzzle.condition_in_words(it, &quoted_name));
            let note = format!("it waits until {}, which cannot happen while the locked blocks stand where they do", listed(waits, "and"));
            let error = at(entry.block_span(block)?, "this block stays locked").also(target, "but this needs it elsewhere");
            return Some(error.note(note).help("change its `lock`, or the start; if it is meant to be unsolvable, add `expect unsolvable`"));
        }
        UnsolvableReason::Frozen(block) => {
            at(entry.block_span(block)?, "this block can never move").also(target, "but this needs it elsewhere")
        }
        UnsolvableReason::OutOfReach(class) => at(target, "out of reach")
            .also(entry.block_span(first_of(puzzle, class))?, "it starts here")
            .note(match puzzle.properties().is_basic {
                _ if puzzle.classes().iter().any(|class| !class.locks.is_empty()) => {
                    "the board, its own move rules or a block whose lock can never open is in the way"
                }
                false => "the board and its own move rules keep it away, whatever the other blocks do",
                true => "walls, gates, axis locks or blocks that can never move keep it away, whatever the rest do",
            }),
    };
    let error = match walled_edge(puzzle) {
        Some(edge) => error.note(format!(
            "`at {edge}` means the very edge of the grid, which is all wall; give a row and a column"
        )),
        None => error,
    };
    let notes =
        nearest.map(|it| nearest_in_words(puzzle, it)).into_iter().chain(error.note.clone());
    let error =
        Diagnostic { note: notes.reduce(|first, second| format!("{first}; {second}")), ..error };
    Some(match reason {
        UnsolvableReason::Exhausted { .. }
        | UnsolvableReason::Frozen(_)
        | UnsolvableReason::OutOfReach(_) => error.remedy(Remedy::Rearrange),
        _ => error.help("if it is meant to be unsolvable, add `expect unsolvable`"),
    })
}

fn nearest_in_words(puzzle: &Puzzle, nearest: NearestApproach) -> String {
    let NearestApproach::Block { requirement, corner, distance } = nearest else {
        return "each block can get to where it is wanted, but the whole target never holds at once".to_owned();
    };
    let name = name(puzzle, first_of(puzzle, requirement.class));
    let wanted = match requirement.placement {
        _ if corner == Cell::HIDDEN => {
            return format!("`{name}` never comes out of the block around it");
        }
        Placement::Out if puzzle.classes()[requirement.class].matches => {
            return format!("`{name}` never comes to rest beside another of its name");
        }
        Placement::Out if distance == 0 => {
            return format!("`{name}` gets to its exit, at {corner}, but never through it");
        }
        Placement::Out if distance == u32::MAX => {
            return format!("`{name}` is too wide for its exits");
        }
        Placement::Out if puzzle.classes()[requirement.class].exits.is_empty() => {
            "its hole".to_owned()
        }
        Placement::Out => "an exit".to_owned(),
        Placement::Edge(edge) => format!("the {} edge", edge.edge_name()),
        Placement::Corner(wanted) => wanted.to_string(),
    };
    format!(
        "the nearest that `{name}` gets is {corner}, which is {} from {wanted}",
        counted(distance, "cell")
    )
}

/// A label for the tile that shows the obstruction, and a note that explains it.
fn label_and_note(obstruction: Obstruction) -> (&'static str, &'static str) {
    match obstruction {
        Obstruction::Corridor => (
            "in this corridor",
            "tiles keep their order along it, however many gaps there are, and each needs a cell",
        ),
        Obstruction::Ring => {
            ("on this ring", "a ring is one cell wide, so no tile can overtake another")
        }
        Obstruction::Part => (
            "it starts here",
            "with one gap, a tile can enter a passage that is one cell wide, but never get through it",
        ),
        Obstruction::Parity => (
            "in this part",
            "with one gap, each part between narrow places keeps its tiles, and reaches only half of their arrangements",
        ),
    }
}

fn swap_diagnostic(entry: &Entry, a: BlockId, b: BlockId, message: &str) -> Option<Diagnostic> {
    let (puzzle, here, there) =
        (entry.puzzle.as_ref()?, entry.block_span(a)?, entry.block_span(b)?);
    let edits = [(here, b), (there, a)]
        .map(|(span, tile)| Edit::replace(span, &puzzle.blocks()[tile].name));
    let pair = format!("`{}` and `{}`", name(puzzle, a), name(puzzle, b));
    let label = format!("swapping {pair} would make it solvable");
    let error = Diagnostic::new(Code::Unsolvable, message, here, label);
    Some(error.also(there, "the other tile").fix(Fix::new(format!("swap {pair}"), edits)))
}

/// An edge that the target names although every cell along it is a wall.
fn walled_edge(puzzle: &Puzzle) -> Option<&'static str> {
    let board = puzzle.board();
    let is_open = |edge| board.open_cells().any(|cell| !board.size().contains(cell.step(edge)));
    let mut requirements = puzzle.goals().flat_map(|goal| &goal.requirements);
    requirements.find_map(|requirement| match requirement.placement {
        Placement::Edge(edge) if !is_open(edge) => Some(edge.edge_name()),
        _ => None,
    })
}

fn name(puzzle: &Puzzle, block: BlockId) -> String {
    truncated(&puzzle.blocks()[block].unique_name()).into_owned()
}

fn first_of(puzzle: &Puzzle, class: ClassId) -> BlockId {
    puzzle.members()[class][0]
}
