//! Jim Leonard's Jimslide: a size, types of piece, where they are put, and where they win.

mod commands;

use std::collections::BTreeMap;

use slide_model::{Axes, BlockSpec, Cell, Grid, Label, Metric, Placement, Terrain};

use self::commands::Command;
pub use self::commands::resembles;
use crate::draft::{Draft, block};
use crate::lines::Line;
use crate::{ImportedPuzzle, LineMessage, Reader};

#[derive(Default)]
struct Kind {
    offsets: Vec<Cell>,
    /// Whether it may not move across, and not up or down.
    locks: [bool; 2],
    /// Its blocks that no `win` has taken yet.
    blocks: Vec<usize>,
    /// Where its pieces are, if they are locked both ways and so became walls.
    fixed: Vec<Cell>,
}

struct Builder {
    draft: Draft,
    kinds: BTreeMap<i64, Kind>,
    is_taken: Grid<bool>,
}

pub fn read(lines: &[Line], reader: &mut Reader) -> Result<ImportedPuzzle, LineMessage> {
    let mut commands = commands::read(lines, reader)?;
    let line = commands.first().map_or(1, |(line, _)| *line);
    let side = |axis: usize, name: &str| {
        let side = commands.iter().rev().find_map(|(_, command)| match *command {
            Command::Size(given, side) if given == axis => Some(side),
            _ => None,
        });
        side.ok_or_else(|| LineMessage::new(line, format!("`{name}:` is missing")))
    };
    let draft = Draft::new(line, side(1, "ysize")?, side(0, "xsize")?)?;
    let is_taken = Grid::filled(draft.size(), false);
    let mut builder = Builder { draft, kinds: BTreeMap::new(), is_taken };

    commands.sort_by_key(|(_, command)| command.stage());
    let wins =
        commands.split_off(commands.partition_point(|(_, it)| !matches!(it, Command::Win(..))));
    builder.obey_all(commands, reader)?;
    builder.begin_target();
    builder.obey_all(wins, reader)?;
    let puzzle = builder.draft.finish(reader)?;
    Ok(ImportedPuzzle { line, puzzle, metric: Some(Metric::Finger), claims: Vec::new() })
}

impl Builder {
    fn obey_all(
        &mut self,
        commands: Vec<(usize, Command)>,
        reader: &mut Reader,
    ) -> Result<(), LineMessage> {
        commands.into_iter().try_for_each(|(line, command)| {
            self.obey(command, line, reader).map_err(|message| LineMessage::new(line, message))
        })
    }
    fn obey(&mut self, command: Command, line: usize, reader: &mut Reader) -> Result<(), String> {
        match command {
            Command::Size(..) => {}
            Command::Piece(kind, mut offsets) => {
                offsets.sort_unstable();
                offsets.dedup();
                if kind == 0
                    || self.kinds.insert(kind, Kind { offsets, ..Kind::default() }).is_some()
                {
                    return Err(format!("piece type {kind} is taken"));
                }
            }
            Command::Lock(axis, kind) => self.kind(kind)?.locks[axis] = true,
            Command::Walls(cells) => {
                for cell in cells {
                    self.draft.terrain.get(cell).ok_or("this wall is off the board")?;
                    (self.draft.terrain[cell], self.is_taken[cell]) = (Terrain::Wall, true);
                }
            }
            Command::Put(kind, origin, name) => self.put(kind, origin, name, line, reader)?,
            Command::Win(0, cell) if self.draft.empty.contains(&cell) => {}
            Command::Win(0, cell) => {
                self.take(&[cell])?;
                self.draft.empty.push(cell);
            }
            Command::Win(kind, origin) => self.win(kind, origin)?,
        }
        Ok(())
    }

    fn kind(&mut self, kind: i64) -> Result<&mut Kind, String> {
        self.kinds.get_mut(&kind).ok_or(format!("no `piece:` defines type {kind}"))
    }

    fn cells(&mut self, kind: i64, origin: Cell) -> Result<Vec<Cell>, String> {
        Ok(self.kind(kind)?.offsets.iter().map(|&offset| origin + offset).collect())
    }

    fn take(&mut self, cells: &[Cell]) -> Result<(), String> {
        for &cell in cells {
            let at = format!("({},{})", cell.column, cell.row);
            match self.is_taken.get(cell) {
                None => return Err(format!("{at} is off the board")),
                Some(true) => return Err(format!("{at} is taken by a wall or another piece")),
                Some(false) => self.is_taken[cell] = true,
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
        reader: &mut Reader,
    ) -> Result<(), String> {
        let (cells, next) = (self.cells(number, origin)?, self.draft.blocks.len());
        self.take(&cells)?;
        let kind = self.kind(number)?;
        let axes = match kind.locks {
            [false, false] => Axes::Free,
            [true, false] => Axes::Vertical,
            [false, true] => Axes::Horizontal,
            [true, true] => {
                kind.fixed.push(origin);
                cells.into_iter().for_each(|cell| self.draft.terrain[cell] = Terrain::Wall);
                reader.notes.push(LineMessage::new(
                    line,
                    "this piece is locked both ways, and became a wall",
                ));
                return Ok(());
            }
        };
        kind.blocks.push(next);
        let mut piece = block(name.map_or(number.to_string(), String::from), cells);
        piece.class.axes = axes;
        self.draft.blocks.push(piece);
        Ok(())
    }

    /// Labels the types that only their numbers tell apart, and clears the board for the target.
    fn begin_target(&mut self) {
        self.is_taken =
            Grid::from_fn(self.draft.size(), |cell| self.draft.terrain[cell] == Terrain::Wall);
        let class = |blocks: &[BlockSpec], kind: &Kind| {
            kind.blocks.first().map(|&it| blocks[it].class.clone())
        };
        let mut rivals = BTreeMap::new();
        for kind in self.kinds.values() {
            *rivals.entry(class(&self.draft.blocks, kind)).or_insert(0) += 1;
        }
        let mut namesakes = BTreeMap::new();
        for block in &self.draft.blocks {
            *namesakes.entry(block.name.clone()).or_insert(0) += 1;
        }
        for (group, kind) in self.kinds.values().enumerate() {
            if rivals[&class(&self.draft.blocks, kind)] > 1 {
                let label = match kind.blocks[..] {
                    [only] if namesakes[&self.draft.blocks[only].name] == 1 => Label::Named,
                    _ => Label::Group(group),
                };
                kind.blocks.iter().for_each(|&block| self.draft.blocks[block].label = label);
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
        self.take(&cells)?;
        self.draft.requirements.push((piece, Placement::Corner(block("", cells).corner)));
        Ok(())
    }
}
