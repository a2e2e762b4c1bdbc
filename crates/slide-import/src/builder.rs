//! Builds a puzzle from what a format describes, renaming any block whose name is not valid.

use std::collections::{HashMap, HashSet};

use slide_model::{
    BlockSpec, Board, Cell, Class, Goal, Grid, Label, MAX_SIDE, Metric, Placement, Puzzle,
    Requirement, Shape, Size, Target, Terrain,
};

use crate::context::ImportContext;
use crate::line_message::LineMessage;
use crate::lines::backticked;
use crate::outcome::{ImportedPuzzle, Outcome};

pub struct PuzzleBuilder {
    line: usize,
    pub terrain: Grid<Terrain>,
    /// The blocks must fit the board and not overlap. Their names may be duplicated or invalid.
    pub blocks: Vec<BlockSpec>,
    /// Each requirement refers to a block by its index in `blocks`.
    pub requirements: Vec<(usize, Placement)>,
    pub empty: Vec<Cell>,
    /// The cells of the blocks that [`Self::place`] has added.
    placed: HashSet<Cell>,
}

/// `A` to `Z`, and then `A2` and so on.
pub fn letter_names() -> impl Iterator<Item = String> {
    (1..).flat_map(|round: usize| {
        let suffix = if round == 1 { String::new() } else { round.to_string() };
        ('A'..='Z').map(move |letter| format!("{letter}{suffix}"))
    })
}

/// The cells of a rectangle, from numbers in the text. Rows and columns count from 0.
pub fn rectangle(row: u64, column: u64, rows: u64, columns: u64) -> Result<Vec<Cell>, String> {
    let fits =
        |start: u64, length: u64| length > 0 && start.saturating_add(length) <= MAX_SIDE as u64;
    if !fits(row, rows) || !fits(column, columns) {
        return Err("this block has no cells, or lies off the board".to_owned());
    }
    let shape = Shape::rectangle(Size::new(rows as i16, columns as i16));
    Ok(shape.cells_at(Cell::new(row as i16, column as i16)).collect())
}

/// A free, unlabeled block on these cells. There must be at least one cell.
pub fn block(name: impl Into<String>, cells: impl IntoIterator<Item = Cell>) -> BlockSpec {
    let (shape, corner) = Shape::from_cells(cells);
    let class = Class::free(shape);
    BlockSpec::new(name.into(), class, Label::Unlabeled, corner)
}

/// Each name with its cells, in order of first appearance.
pub fn cells_by_name<'a>(
    cells: impl Iterator<Item = (Cell, &'a str)>,
) -> Vec<(&'a str, Vec<Cell>)> {
    let (mut groups, mut indices) = (Vec::<(&str, Vec<Cell>)>::new(), HashMap::new());
    for (cell, name) in cells {
        let slot = *indices.entry(name).or_insert_with(|| {
            groups.push((name, Vec::new()));
            groups.len() - 1
        });
        groups[slot].1.push(cell);
    }
    groups
}

/// The groups of these cells that touch edge to edge.
pub fn connected_components(cells: &[Cell]) -> Vec<Vec<Cell>> {
    let (shape, corner) = Shape::from_cells(cells.iter().copied());
    let placed = |part: Vec<Cell>| part.into_iter().map(|offset| corner + offset).collect();
    shape.parts().into_iter().map(placed).collect()
}

impl PuzzleBuilder {
    pub fn new(line: usize, rows: usize, columns: usize) -> Result<Self, LineMessage> {
        if rows.min(columns) == 0 || rows.max(columns) > MAX_SIDE {
            let limit = format!("a board has 1 to {MAX_SIDE} rows and columns");
            return Err(LineMessage::new(line, format!("{limit}, and this is {rows}×{columns}")));
        }
        let terrain = Grid::filled(Size::new(rows as i16, columns as i16), Terrain::Floor);
        let (blocks, requirements, empty, placed) = Default::default();
        Ok(Self { line, terrain, blocks, requirements, empty, placed })
    }

    pub fn size(&self) -> Size {
        self.terrain.size()
    }

    /// Adds a block whose cells the format gives as numbers, so that it may not fit.
    pub fn place(&mut self, block: BlockSpec) -> Result<(), String> {
        let cells = block.class.shape.cells_at(block.corner);
        if !cells.clone().all(|cell| self.is_free(cell)) {
            let is_inside = cells.clone().all(|cell| self.size().contains(cell));
            let why = if is_inside { "another block is there" } else { "the board ends" };
            let (shape, row, column) =
                (&block.class.shape, block.corner.row + 1, block.corner.column + 1);
            return Err(format!(
                "a {shape} block does not fit at row {row}, column {column}: {why}"
            ));
        }
        self.placed.extend(cells);
        self.blocks.push(block);
        Ok(())
    }

    /// Whether the cell is on the board, and no block has been placed on it.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.size().contains(cell) && !self.placed.contains(&cell)
    }

    /// Makes the target require a block on each of these groups of cells. Any block of that shape
    /// will do. The error comes with the index of the group that caused it.
    pub fn require_shapes(&mut self, groups: Vec<Vec<Cell>>) -> Result<(), (usize, String)> {
        let mut unused: HashMap<Shape, Vec<usize>> = HashMap::new();
        for (index, block) in self.blocks.iter().enumerate() {
            unused.entry(block.class.shape.clone()).or_default().push(index);
        }
        let mut covered = HashSet::new();
        for (index, cells) in groups.into_iter().enumerate() {
            if !cells.iter().all(|&cell| self.size().contains(cell) && covered.insert(cell)) {
                return Err((
                    index,
                    "this block of the goal lies off the board, or on another".to_owned(),
                ));
            }
            let (shape, corner) = Shape::from_cells(cells);
            let block = unused.get_mut(&shape).and_then(Vec::pop);
            let too_many = || (index, format!("the goal has more {shape} blocks than the board"));
            self.requirements.push((block.ok_or_else(too_many)?, Placement::Corner(corner)));
        }
        Ok(())
    }

    /// Labels the block, and makes the target require it at this placement.
    pub fn require_placement(&mut self, block: usize, placement: Placement) {
        self.blocks[block].label = Label::Named;
        self.requirements.push((block, placement));
    }

    /// Adds Klotski's target if this is a 5×4 board with one 2×2 block, and returns whether it did.
    pub fn add_klotski_target(&mut self) -> bool {
        let square = Shape::rectangle(Size::new(2, 2));
        let mut squares =
            (0..self.blocks.len()).filter(|&it| self.blocks[it].class.shape == square);
        let (Some(only), None) = (squares.next(), squares.next()) else { return false };
        let door = Cell::new(3, 1);
        let fits = self.size() == Size::new(5, 4)
            && square.cells_at(door).all(|cell| self.terrain[cell] == Terrain::Floor);
        if fits {
            self.require_placement(only, Placement::Corner(door));
        }
        fits
    }

    /// As [`Self::add_klotski_target`], for a picture that is followed by no target.
    pub fn assume_klotski_target(
        &mut self,
        last_line: usize,
        context: &mut ImportContext,
    ) -> Result<(), LineMessage> {
        if !self.add_klotski_target() {
            return Err(LineMessage::new(
                last_line,
                "no target follows this board; if its blocks slide every way, draw one after a \
                 blank line",
            ));
        }
        let note = "no target follows, so Klotski's was assumed: the 2×2 goes to the middle of the \
                    bottom edge; draw another after a blank line to change it";
        context.assume(LineMessage::new(last_line, note));
        Ok(())
    }

    /// `metric` is the one that the format counts moves in.
    pub fn finish(self, metric: Option<Metric>, context: &mut ImportContext) -> Outcome {
        Ok(ImportedPuzzle::new(self.line, self.into_puzzle(context)?, metric))
    }

    fn into_puzzle(mut self, context: &mut ImportContext) -> Result<Puzzle, LineMessage> {
        let covered: usize = self.blocks.iter().map(|block| block.class.shape.cells().len()).sum();
        let count = |terrain| self.terrain.values().iter().filter(|&&it| it == terrain).count();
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
        self.assign_valid_names(floor_gaps > 0, context);

        let first_cell = |block: &BlockSpec| block.corner + block.class.shape.cells()[0];
        let requirements: Vec<(Cell, Placement)> = self
            .requirements
            .iter()
            .map(|&(block, placement)| (first_cell(&self.blocks[block]), placement))
            .collect();
        let puzzle = Puzzle::new(Board::new(self.terrain), self.blocks);
        let occupants = puzzle.occupants(puzzle.start());
        let requirement = |(cell, placement)| {
            Some(Requirement { class: puzzle.blocks()[occupants[cell]?].class, placement })
        };
        let requirements: Vec<Requirement> =
            requirements.into_iter().filter_map(requirement).collect();
        if requirements.is_empty() && self.empty.is_empty() {
            return Ok(puzzle);
        }
        let goal = Goal { requirements, empty: self.empty, ..Goal::default() };
        Ok(puzzle.with_target(Target { goals: vec![goal] }))
    }

    /// Renames blocks until every name is valid. Only 1×1 blocks of one class may share a name, and
    /// `0` is a name only if the board has a gap that is not a gate.
    fn assign_valid_names(&mut self, has_plain_gap: bool, context: &mut ImportContext) {
        let is_name = |name: &str| (context.is_name)(name) && (has_plain_gap || name != "0");
        let mut taken: HashSet<String> = self.blocks.iter().map(|it| it.name.clone()).collect();
        if taken.len() == self.blocks.len() && taken.iter().all(|name| is_name(name)) {
            return;
        }
        let mut blocks_by_name: Vec<Vec<usize>> = Vec::new();
        let mut indices = HashMap::new();
        for (index, block) in self.blocks.iter().enumerate() {
            let slot = *indices.entry(block.name.clone()).or_insert(blocks_by_name.len());
            blocks_by_name.resize(blocks_by_name.len().max(slot + 1), Vec::new());
            blocks_by_name[slot].push(index);
        }
        let mut unused_names = letter_names();
        for blocks in blocks_by_name {
            let first = self.blocks[blocks[0]].clone();
            let may_share = blocks.iter().map(|&it| &self.blocks[it]).all(|block| {
                block.class.shape.is_single()
                    && (&block.class, block.label) == (&first.class, first.label)
            });
            let mut is_free = |name: &String| taken.insert(name.clone());
            let stem = match is_name(&first.name) {
                true => first.name.clone(),
                false => unused_names.find(&mut is_free).unwrap_or_default(),
            };
            // A separator is needed after a digit, since `3` and `32` would not look related.
            let separator =
                if stem.ends_with(|last: char| last.is_ascii_digit()) { "n" } else { "" };
            let more = (2..).map(|number| format!("{stem}{separator}{number}")).filter(is_free);
            let names = [stem.clone()].into_iter().chain(more).take(if may_share {
                1
            } else {
                blocks.len()
            });
            let names: Vec<String> = names.collect();
            for (&block, name) in blocks.iter().zip(names.iter().cycle()) {
                self.blocks[block].name.clone_from(name);
            }
            let (old, new) = (
                backticked(&first.name),
                names.iter().take(6).map(|it| backticked(it)).collect::<Vec<_>>(),
            );
            let more = if names.len() > new.len() { ", …" } else { "" };
            let why = match names.len() {
                1 if stem == first.name => continue,
                _ if stem != first.name => "cannot name a block, and became",
                _ => "stands for several blocks, which became",
            };
            context
                .notes
                .push(LineMessage::new(self.line, format!("{old} {why} {}{more}", new.join(", "))));
        }
    }
}
