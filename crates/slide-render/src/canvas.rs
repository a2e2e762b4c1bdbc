//! A board in box-drawing characters, with one outline round each block.

use slide_model::{BlockId, Cell, Direction, Grid, Position, Terrain};
use unicode_width::UnicodeWidthStr;

use crate::Scene;
use crate::scene::{Arrangement, label_cells};

/// By which of up, down, left and right have a line, as bits.
const JUNCTIONS: [&str; 16] =
    [" ", "╵", "╷", "│", "╴", "┘", "┐", "┤", "╶", "└", "┌", "├", "─", "┴", "┬", "┼"];

/// What a patch is part of. Each medium has its own colours for these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellStyle {
    Line,
    Ground,
    Block { colour: usize, mark: Highlight },
}

/// Each shows in the characters too, for where there is no colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    None,
    Moving(Direction),
    Chosen,
    BeingPlaced,
    Locked,
}

#[derive(Clone, Debug)]
pub struct StyledText {
    pub text: String,
    pub ink: CellStyle,
}

pub struct Canvas {
    pub rows: Vec<Vec<StyledText>>,
    /// The columns that one cell takes, with the line beside it.
    pitch: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Outside,
    Wall,
    Nobody,
    Block(BlockId),
}

struct Painter<'a> {
    scene: &'a Scene<'a>,
    owners: Grid<Owner>,
    /// What an empty cell shows, or that a block's cell has its name.
    signs: Grid<Option<&'a str>>,
    mark: &'a dyn Fn(BlockId) -> Highlight,
    width: usize,
}

impl Canvas {
    /// An empty cell has a dot, or a ring if the target wants a block there.
    pub fn of(scene: &Scene, position: &Position, mark: &dyn Fn(BlockId) -> Highlight) -> Self {
        Self::draw(scene, &Arrangement::whole(position), scene.ghosts(), "·", mark)
    }

    /// Each picture of the target, with its caption.
    pub fn targets(scene: &Scene) -> Vec<(String, Self)> {
        let draw = |(caption, target)| {
            (caption, Self::draw(scene, target, None, "", &|_| Highlight::None))
        };
        scene.captioned_targets().map(draw).collect()
    }

    pub fn width(&self) -> usize {
        self.rows[0].iter().map(|patch| patch.text.width()).sum()
    }

    /// The cell at or just after this column and line of the picture.
    pub fn cell_at(&self, column: i32, line: i32) -> Cell {
        Cell::new(line.div_euclid(2) as i16, column.div_euclid(self.pitch as i32) as i16)
    }

    fn draw(
        scene: &Scene,
        shown: &Arrangement,
        ghosts: Option<&Arrangement>,
        vacancy: &str,
        mark: &dyn Fn(BlockId) -> Highlight,
    ) -> Self {
        let (puzzle, board) = (scene.puzzle, scene.puzzle.board());
        let mut owners = Grid::from_fn(board.size(), |it| {
            if board.is_wall(it) { Owner::Wall } else { Owner::Nobody }
        });
        let is_gate = |cell| board.terrain(cell) == Terrain::Gate;
        let mut signs =
            Grid::from_fn(board.size(), |it| Some(if is_gate(it) { "╌" } else { vacancy }));
        let cells =
            |&(block, corner): &(BlockId, Cell)| puzzle.class_of(block).shape.cells_at(corner);
        for cell in ghosts.iter().flat_map(|ghosts| &ghosts.blocks).flat_map(cells) {
            signs[cell] = Some(if is_gate(cell) { "╌" } else { "○" });
        }
        shown.empty.iter().for_each(|&cell| signs[cell] = Some("×"));
        for placed @ &(block, corner) in &shown.blocks {
            cells(placed)
                .for_each(|cell| (owners[cell], signs[cell]) = (Owner::Block(block), None));
            for offset in label_cells(&puzzle.class_of(block).shape) {
                signs[corner + offset] = Some(&scene.short_names[block]);
            }
        }
        let longest = scene.short_names.iter().map(|name| name.width()).fold(1, usize::max);
        let painter = Painter { scene, owners, signs, mark, width: longest + 2 };
        let size = board.size();
        let row = |y: i16| (0..=2 * size.columns).map(|x| painter.patch(y, x)).collect();
        Self { rows: (0..=2 * size.rows).map(row).collect(), pitch: painter.width + 1 }
    }
}

impl Painter<'_> {
    /// Odd coordinates are cells, and even ones the lines between them.
    fn patch(&self, y: i16, x: i16) -> StyledText {
        let owner = |y: i16, x: i16| {
            self.owners
                .get(Cell::new(y.div_euclid(2), x.div_euclid(2)))
                .copied()
                .unwrap_or(Owner::Outside)
        };
        let around = [owner(y - 1, x - 1), owner(y - 1, x), owner(y, x - 1), owner(y, x)];
        let [north_west, north_east, south_west, south_east] = around;
        let sides = [
            north_west != north_east,
            south_west != south_east,
            north_west != south_west,
            north_east != south_east,
        ];
        let lines: usize =
            sides.into_iter().enumerate().map(|(bit, is_line)| usize::from(is_line) << bit).sum();
        let width = if x % 2 == 1 { self.width } else { 1 };
        if lines != 0 {
            return StyledText { text: JUNCTIONS[lines].repeat(width), ink: CellStyle::Line };
        }
        let is_cell = x % 2 == 1 && y % 2 == 1;
        let sign = is_cell.then(|| self.signs[Cell::new(y / 2, x / 2)]).flatten();
        match (south_east, sign) {
            (Owner::Block(block), _) => {
                let mark = (self.mark)(block);
                let text = if is_cell { label(sign, mark) } else { String::new() };
                StyledText {
                    text: centred(&text, width),
                    ink: CellStyle::Block { colour: self.scene.colours[block], mark },
                }
            }
            (Owner::Wall, _) => StyledText { text: "▒".repeat(width), ink: CellStyle::Ground },
            (_, Some(gate @ "╌")) => {
                StyledText { text: gate.repeat(width), ink: CellStyle::Ground }
            }
            (_, sign) => StyledText {
                text: centred(sign.unwrap_or_default(), width),
                ink: CellStyle::Ground,
            },
        }
    }
}

fn label(name: Option<&str>, mark: Highlight) -> String {
    match (name, mark) {
        (Some(name), Highlight::Moving(way)) => format!(" {name}{}", arrow(way)),
        (None, Highlight::Moving(way)) => arrow(way).to_owned(),
        (Some(name), Highlight::Chosen) => format!("‹{name}›"),
        (Some(name), Highlight::BeingPlaced) => format!("[{name}]"),
        (Some(name), Highlight::Locked) => format!("░{name}░"),
        (name, _) => name.unwrap_or_default().to_owned(),
    }
}

fn arrow(way: Direction) -> &'static str {
    ["↑", "↓", "←", "→"][way as usize]
}

fn centred(text: &str, width: usize) -> String {
    let spare = width.saturating_sub(text.width());
    format!("{}{text}{}", " ".repeat(spare.div_ceil(2)), " ".repeat(spare / 2))
}
