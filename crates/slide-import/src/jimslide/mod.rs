//! Jim Leonard's Jimslide: a size, types of piece, where they are put, and where they win.

mod commands;

use std::collections::BTreeMap;

use slide_model::{Axes, BlockSpec, Cell, Grid, Label, Metric, Placement, Terrain};

use self::commands::Command;
pub use self::commands::has_signature;
use crate::builder::{PuzzleBuilder, block};
use crate::context::ImportContext;
use crate::line_message::LineMessage;
use crate::lines::Line;
use crate::outcome::Outcome;

#[derive(Default)]
struct PieceType {
    offsets: Vec<Cell>,
    /// Whether it is locked horizontally, and whether it is locked vertically.
    locks: [bool; 2],
    /// Its blocks that no `win` has taken yet.
    blocks: Vec<usize>,
    /// Where its pieces are, if they are locked both ways and so became walls.
    fixed: Vec<Cell>,
}

struct Interpreter {
    builder: PuzzleBuilder,
    piece_types: BTreeMap<i64, PieceType>,
    is_occupied: Grid<bool>,
}

pub fn read(lines: &[Line], context: &mut ImportContext) -> Outcome {
    let mut commands = commands::read(lines, context)?;
    let line = commands.first().map_or(1, |(line, _)| *line);
    let side = |axis: usize, name: &str| {
        let side = commands.iter().rev().find_map(|(_, command)| match *command {
            Command::Size(given, side) if given == axis => Some(side),
            _ => None,
        });
        side.ok_or_else(|| LineMessage::new(line, format!("`{name}:` is missing")))
    };
    let builder = PuzzleBuilder::new(line, side(1, "ysize")?, side(0, "xsize")?)?;
    let is_occupied = Grid::filled(builder.size(), false);
    let mut interpreter = Interpreter { builder, piece_types: BTreeMap::new(), is_occupied };

    commands.sort_by_key(|(_, command)| command.phase());
    let wins =
        commands.split_off(commands.partition_point(|(_, it)| !matches!(it, Command::Win(..))));
    interpreter.execute_all(commands, context)?;
    interpreter.begin_target();
    interpreter.execute_all(wins, context)?;
    interpreter.builder.finish(Some(Metric::Finger), context)
}

impl Interpreter {
    fn execute_all(
        &mut self,
        commands: Vec<(usize, Command)>,
        context: &mut ImportContext,
    ) -> Result<(), LineMessage> {
        commands.into_iter().try_for_each(|(line, command)| {
            self.execute(command, line, context).map_err(|message| LineMessage::new(line, message))
        })
    }
    fn execute(
        &mut self,
        command: Command,
        line: usize,
        context: &mut ImportContext,
    ) -> Result<(), String> {
        match command {
            Command::Size(..) => {}
            Command::Piece(kind, mut offsets) => {
                offsets.sort_unstable();
                offsets.dedup();
                if kind == 0
                    || self
                        .piece_types
                        .insert(kind, PieceType { offsets, ..PieceType::default() })
                        .is_some()
                {
                    return Err(format!("piece type {kind} is taken"));
                }
            }
            Command::Lock(axis, kind) => self.kind(kind)?.locks[axis] = true,
            Command::Walls(cells) => {
                for cell in cells {
                    self.builder.terrain.get(cell).ok_or("this wall is off the board")?;
                    (self.builder.terrain[cell], self.is_occupied[cell]) = (Terrain::Wall, true);
                }
            }
            Command::Put(kind, origin, name) => self.put(kind, origin, name, line, context)?,
            Command::Win(0, cell) if self.builder.empty.contains(&cell) => {}
            Command::Win(0, cell) => {
                self.occupy(&[cell])?;
                self.builder.empty.push(cell);
            }
            Command::Win(kind, origin) => self.win(kind, origin)?,
        }
        Ok(())
    }

    fn kind(&mut self, kind: i64) -> Result<&mut PieceType, String> {
        self.piece_types.get_mut(&kind).ok_or(format!("no `piece:` defines type {kind}"))
    }

    fn cells(&mut self, kind: i64, origin: Cell) -> Result<Vec<Cell>, String> {
        Ok(self.kind(kind)?.offsets.iter().map(|&offset| origin + offset).collect())
    }

    fn occupy(&mut self, cells: &[Cell]) -> Result<(), String> {
        for &cell in cells {
            let at = format!("({},{})", cell.column, cell.row);
            match self.is_occupied.get(cell) {
                None => return Err(format!("{at} is off the board")),
                Some(true) => return Err(format!("{at} is taken by a wall or another piece")),
                Some(false) => self.is_occupied[cell] = true,
            }
        }
        Ok(())
    }

    fn put(
        &mut self,
        number: i64,
        origin: Cell,
        name: Option<char>,
        line: usize,
        context: &mut ImportContext,
    ) -> Result<(), String> {
        let (cells, next) = (self.cells(number, origin)?, self.builder.blocks.len());
        self.occupy(&cells)?;
        let kind = self.kind(number)?;
        let axes = match kind.locks {
            [false, false] => Axes::Free,
            [true, false] => Axes::Vertical,
            [false, true] => Axes::Horizontal,
            [true, true] => {
                kind.fixed.push(origin);
                cells.into_iter().for_each(|cell| self.builder.terrain[cell] = Terrain::Wall);
                context.notes.push(LineMessage::new(
                    line,
                    "this piece is locked both ways, and became a wall",
                ));
                return Ok(());
            }
        };
        kind.blocks.push(next);
        let mut piece = block(name.map_or(number.to_string(), String::from), cells);
        piece.class.axes = axes;
        self.builder.blocks.push(piece);
        Ok(())
    }

    /// Labels the piece types that differ only in their numbers, and clears the board for the
    /// target.
    fn begin_target(&mut self) {
        self.is_occupied =
            Grid::from_fn(self.builder.size(), |cell| self.builder.terrain[cell] == Terrain::Wall);
        let class = |blocks: &[BlockSpec], kind: &PieceType| {
            kind.blocks.first().map(|&it| blocks[it].class.clone())
        };
        let mut types_per_class = BTreeMap::new();
        for kind in self.piece_types.values() {
            *types_per_class.entry(class(&self.builder.blocks, kind)).or_insert(0) += 1;
        }
        let mut name_counts = BTreeMap::new();
        for block in &self.builder.blocks {
            *name_counts.entry(block.name.clone()).or_insert(0) += 1;
        }
        for (group, kind) in self.piece_types.values().enumerate() {
            if types_per_class[&class(&self.builder.blocks, kind)] > 1 {
                let label = match kind.blocks[..] {
                    [only] if name_counts[&self.builder.blocks[only].name] == 1 => Label::Named,
                    _ => Label::Group(group),
                };
                kind.blocks.iter().for_each(|&block| self.builder.blocks[block].label = label);
            }
        }
    }

    fn win(&mut self, number: i64, origin: Cell) -> Result<(), String> {
        let cells = self.cells(number, origin)?;
        let kind = self.kind(number)?;
        if kind.fixed.contains(&origin) {
            return Ok(());
        }
        let piece = kind
            .blocks
            .pop()
            .ok_or(format!("no piece of type {number} is left that can go there"))?;
        self.occupy(&cells)?;
        self.builder.requirements.push((piece, Placement::Corner(block("", cells).corner)));
        Ok(())
    }
}
