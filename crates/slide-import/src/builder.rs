//! A puzzle as a format describes it, before its names are known to be usable.

use std::collections::{HashMap, HashSet};

use slide_model::{
    Axes, BlockSpec, Board, Cell, Class, Goal, Grid, Label, MAX_SIDE, Placement, Puzzle,
    Requirement, Shape, Size, Target, Terrain,
};

use crate::lines::cited;
use crate::{LineMessage, Reader};

pub struct Draft {
    line: usize,
    pub terrain: Grid<Terrain>,
    /// They must fit the board and not overlap. Names may be taken twice, or be no names at all.
    pub blocks: Vec<BlockSpec>,
    /// Each names a block by its place in `blocks`.
    pub requirements: Vec<(usize, Placement)>,
    pub empty: Vec<Cell>,
}

/// A free, unlabeled block on these cells, of which there must be one.
pub fn block(name: impl Into<String>, cells: impl IntoIterator<Item = Cell>) -> BlockSpec {
    let (shape, corner) = Shape::from_cells(cells);
    let class = Class { shape, axes: Axes::Free, passes_gates: false };
    BlockSpec { name: name.into(), class, label: Label::Unlabeled, corner }
}

/// Each name with its cells, in the order in which they first come.
pub fn figures<'a>(cells: impl Iterator<Item = (Cell, &'a str)>) -> Vec<(&'a str, Vec<Cell>)> {
    let (mut figures, mut places) = (Vec::<(&str, Vec<Cell>)>::new(), HashMap::new());
    for (cell, name) in cells {
        let place = *places.entry(name).or_insert_with(|| {
            figures.push((name, Vec::new()));
            figures.len() - 1
        });
        figures[place].1.push(cell);
    }
    figures
}

/// The groups of these cells that touch edge to edge.
pub fn parts(cells: &[Cell]) -> Vec<Vec<Cell>> {
    let (shape, corner) = Shape::from_cells(cells.iter().copied());
    let placed = |part: Vec<Cell>| part.into_iter().map(|offset| corner + offset).collect();
    shape.parts().into_iter().map(placed).collect()
}

impl Draft {
    pub fn new(line: usize, rows: usize, columns: usize) -> Result<Self, LineMessage> {
        if rows.min(columns) == 0 || rows.max(columns) > MAX_SIDE {
            let limit = format!("a board has 1 to {MAX_SIDE} rows and columns");
            return Err(LineMessage::new(line, format!("{limit}, and this is {rows}×{columns}")));
        }
        let terrain = Grid::filled(Size::new(rows as i16, columns as i16), Terrain::Floor);
        Ok(Self { line, terrain, blocks: Vec::new(), requirements: Vec::new(), empty: Vec::new() })
    }

    pub fn size(&self) -> Size {
        self.terrain.size()
    }

    /// Gives the block a label of its own, and a place to go.
    pub fn aim(&mut self, block: usize, placement: Placement) {
        self.blocks[block].label = Label::Named;
        self.requirements.push((block, placement));
    }

    /// Klotski's target, if this is a board of 5×4 with one 2×2 block.
    pub fn aim_as_klotski(&mut self) -> bool {
        let square = Shape::rectangle(Size::new(2, 2));
        let mut squares =
            (0..self.blocks.len()).filter(|&it| self.blocks[it].class.shape == square);
        let (Some(only), None) = (squares.next(), squares.next()) else { return false };
        let door = Cell::new(3, 1);
        let fits = self.size() == Size::new(5, 4)
            && square.cells_at(door).all(|cell| self.terrain[cell] == Terrain::Floor);
        if fits {
            self.aim(only, Placement::Corner(door));
        }
        fits
    }

    pub fn finish(mut self, reader: &mut Reader) -> Result<Puzzle, LineMessage> {
        let covered: usize = self.blocks.iter().map(|block| block.class.shape.cells().len()).sum();
        let count = |wanted| self.terrain.values().iter().filter(|&&it| it == wanted).count();
        let (floor_gaps, gates) = (count(Terrain::Floor) - covered, count(Terrain::Gate));
        if floor_gaps + gates == 0 {
            return Err(LineMessage::new(
                self.line,
                "this board has no empty cell, so nothing can move",
            ));
        } else if self.empty.len() > floor_gaps + gates {
            return Err(LineMessage::new(
                self.line,
                "the target has more empty cells than the board",
            ));
        }
        self.rename(floor_gaps > 0, reader);

        let first_cell = |block: &BlockSpec| block.corner + block.class.shape.cells()[0];
        let requirements: Vec<(Cell, Placement)> = self
            .requirements
            .iter()
            .map(|&(block, placement)| (first_cell(&self.blocks[block]), placement))
            .collect();
        let puzzle = Puzzle::new(Board::new(self.terrain), self.blocks);
        let occupants = puzzle.occupants(puzzle.start());
        let want = |(cell, placement)| {
            Some(Requirement { class: puzzle.blocks()[occupants[cell]?].class, placement })
        };
        let requirements: Vec<Requirement> = requirements.into_iter().filter_map(want).collect();
        if requirements.is_empty() && self.empty.is_empty() {
            return Ok(puzzle);
        }
        let goal = Goal { requirements, empty: self.empty, ..Goal::default() };
        Ok(puzzle.with_target(Target { goals: vec![goal] }))
    }

    /// Only 1×1 blocks of one class may share a name. `0` is a name only beside a plain gap.
    fn rename(&mut self, has_plain_gap: bool, reader: &mut Reader) {
        let is_name = |name: &str| (reader.options.is_name)(name) && (has_plain_gap || name != "0");
        let mut taken: HashSet<String> = self.blocks.iter().map(|it| it.name.clone()).collect();
        if taken.len() == self.blocks.len() && taken.iter().all(|name| is_name(name)) {
            return;
        }
        let mut namesakes: Vec<Vec<usize>> = Vec::new();
        let mut places = HashMap::new();
        for (index, block) in self.blocks.iter().enumerate() {
            let place = *places.entry(block.name.clone()).or_insert(namesakes.len());
            namesakes.resize(namesakes.len().max(place + 1), Vec::new());
            namesakes[place].push(index);
        }
        let mut spare = (1..).flat_map(|round: usize| {
            let suffix = if round == 1 { String::new() } else { round.to_string() };
            ('A'..='Z').map(move |letter| format!("{letter}{suffix}"))
        });
        for blocks in namesakes {
            let first = self.blocks[blocks[0]].clone();
            let may_share = blocks.iter().map(|&it| &self.blocks[it]).all(|block| {
                block.class.shape.is_single()
                    && (&block.class, block.label) == (&first.class, first.label)
            });
            let mut is_free = |name: &String| taken.insert(name.clone());
            let stem = match is_name(&first.name) {
                true => first.name.clone(),
                false => spare.find(&mut is_free).unwrap_or_default(),
            };
            // `3` and `32` would not look related.
            let joint = if stem.ends_with(|last: char| last.is_ascii_digit()) { "n" } else { "" };
            let more = (2..).map(|number| format!("{stem}{joint}{number}")).filter(is_free);
            let names = [stem.clone()].into_iter().chain(more).take(if may_share {
                1
            } else {
                blocks.len()
            });
            let names: Vec<String> = names.collect();
            for (&block, name) in blocks.iter().zip(names.iter().cycle()) {
                self.blocks[block].name.clone_from(name);
            }
            let (old, new) =
                (cited(&first.name), names.iter().take(6).map(|it| cited(it)).collect::<Vec<_>>());
            let more = if names.len() > new.len() { ", …" } else { "" };
            let why = match names.len() {
                1 if stem == first.name => continue,
                _ if stem != first.name => "cannot name a block, and became",
                _ => "stands for several blocks, which became",
            };
            reader
                .notes
                .push(LineMessage::new(self.line, format!("{old} {why} {}{more}", new.join(", "))));
        }
    }
}
