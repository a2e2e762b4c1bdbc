//! What the drawing tools need to know of a puzzle.

use std::collections::BTreeSet;

use serde::Serialize;
use slide_model::{Colour, Condition, Grid, Metric, Puzzle, Terrain};

use super::gesture::{Edge, Ground, Spot};
use super::rules::SWITCHES;

/// `tools.js` has the same fields.
#[derive(Debug, Serialize)]
pub struct Sketch {
    ground: Vec<Vec<Ground>>,
    fences: Vec<[Spot; 2]>,
    /// The edge, the first cell and the last of each that is in the rim.
    exits: Vec<(Edge, i16, i16)>,
    /// Those on the board, by their numbers.
    blocks: Vec<SketchedBlock>,
    /// The keywords of the board's own rules.
    rules: Vec<&'static str>,
    /// Those that apply to the puzzle.
    metrics: Vec<&'static str>,
    /// Those that have a word.
    colours: Vec<&'static str>,
}

#[derive(Debug, Serialize)]
struct SketchedBlock {
    name: String,
    cells: Vec<Spot>,
    colour: Option<String>,
    /// The keywords of its rules.
    rules: Vec<&'static str>,
    /// The condition of its first lock, without the last word.
    lock: Option<String>,
}

impl Sketch {
    pub fn of(puzzle: &Puzzle) -> Self {
        let board = puzzle.board();
        let ground = Grid::from_fn(board.size(), |cell| match board.terrain(cell) {
            Terrain::Wall => Ground::Wall,
            Terrain::Gate => Ground::Gate,
            Terrain::Floor if board.holes().contains(cell) => Ground::Hole,
            Terrain::Floor if board.stops().contains(cell) => Ground::Stop,
            Terrain::Floor => Ground::Floor,
        });
        let blocks =
            puzzle.blocks().iter().zip(puzzle.start()).filter(|(_, corner)| corner.is_on_board());
        let blocks = blocks.map(|(block, &corner)| {
            let class = &puzzle.classes()[block.class];
            let switches = SWITCHES
                .into_iter()
                .filter(|(_, has)| has(class))
                .map(|(keyword, _)| keyword.text());
            SketchedBlock {
                name: block.name.clone(),
                cells: class.shape.cells_at(corner).map(Spot::from).collect(),
                colour: block.colour.map(|it| it.to_string()),
                rules: [class.axes.name(), class.motion.name()]
                    .into_iter()
                    .chain(switches)
                    .collect(),
                lock: class.locks.first().map(|&lock| match lock {
                    Condition::AnyOut(count) => format!("any {count}"),
                    Condition::OddOut => "odd".to_owned(),
                    Condition::EvenOut => "even".to_owned(),
                    Condition::KeysOut(keys) => puzzle.key_names(keys).join(" "),
                }),
            }
        });
        let exits = BTreeSet::from_iter(puzzle.classes().iter().flat_map(|class| &class.exits));
        Self {
            fences: board.fences().iter().map(|it| it.map(Spot::from)).collect(),
            exits: exits
                .into_iter()
                .filter(|it| it.line.is_none())
                .map(|it| (it.edge.into(), it.first, it.last))
                .collect(),
            ground: ground.rows().map(<[Ground]>::to_vec).collect(),
            blocks: blocks.collect(),
            rules: [board.tilts().then_some("tilt"), board.wrap().is_any().then_some("wrap")]
                .into_iter()
                .flatten()
                .collect(),
            metrics: Metric::ALL
                .into_iter()
                .filter(|it| it.applies_to(puzzle))
                .map(Metric::name)
                .collect(),
            colours: Colour::words().collect(),
        }
    }
}
