//! A board in box-drawing characters, with one outline round each block.

use std::collections::HashMap;

use slide_model::{BlockId, Cell, Direction, Exit, Grid, Position, Terrain};
use unicode_width::UnicodeWidthStr;

use crate::opening_labels::add_opening_labels;
use crate::openings::hole_users;
use crate::partial_position::PartialPosition;
use crate::scene::Scene;
use crate::signs::Waiter;
use crate::styled_text::{CellStyle, Highlight, StyledText, centred};

/// Indexed by four bits that say whether a line leaves the junction up, down, left and right.
const JUNCTIONS: [&str; 16] =
    [" ", "╵", "╷", "│", "╴", "┘", "┐", "┤", "╶", "└", "┌", "├", "─", "┴", "┬", "┼"];

/// The same for fences. There is no double line that ends at a junction.
const FENCE_JUNCTIONS: [&str; 16] =
    [" ", " ", " ", "║", " ", "╝", "╗", "╣", " ", "╚", "╔", "╠", "═", "╩", "╦", "╬"];

pub struct Canvas {
    pub rows: Vec<Vec<StyledText>>,
    /// The columns that one cell takes, with the line beside it.
    pitch: usize,
    /// The columns left of the board, and the lines above it, that the labels of openings take.
    margin: [usize; 2],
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
    /// The symbol on each empty cell.
    symbols: Grid<Option<&'a str>>,
    /// What is written on the blocks and the walls, and whether it holds a name.
    writing: HashMap<Cell, (String, bool)>,
    /// The position, if doors may be shut in this drawing.
    position: Option<&'a [Cell]>,
    highlight: &'a dyn Fn(BlockId) -> Highlight,
    width: usize,
}

impl Canvas {
    /// An empty cell shows a dot, or a ring if the target requires a block there.
    pub fn of(
        scene: &Scene,
        position: &Position,
        highlight: &dyn Fn(BlockId) -> Highlight,
    ) -> Self {
        Self::draw(
            scene,
            &PartialPosition::of_position(position),
            scene.target_overlay(),
            "·",
            highlight,
        )
    }

    /// A diagram of each goal of the target and of each region, with its caption.
    pub fn targets(scene: &Scene) -> Vec<(String, Self)> {
        let draw = |(caption, target)| {
            (caption, Self::draw(scene, target, None, "", &|_| Highlight::None))
        };
        scene.captioned_targets().map(draw).collect()
    }

    pub fn width(&self) -> usize {
        self.rows[0].iter().map(|segment| segment.text.width()).sum()
    }

    /// The cell at or just after this column and line of the canvas.
    pub fn cell_at(&self, column: i32, line: i32) -> Cell {
        let (column, line) = (column - self.margin[0] as i32, line - self.margin[1] as i32);
        Cell::new(line.div_euclid(2) as i16, column.div_euclid(self.pitch as i32) as i16)
    }

    fn draw(
        scene: &Scene,
        shown: &PartialPosition,
        target_overlay: Option<&PartialPosition>,
        gap_symbol: &str,
        highlight: &dyn Fn(BlockId) -> Highlight,
    ) -> Self {
        let (puzzle, board) = (scene.puzzle, scene.puzzle.board());
        let mut owners = Grid::from_fn(board.size(), |it| {
            if board.is_wall(it) { Owner::Wall } else { Owner::Nobody }
        });
        let is_gate = |cell| board.terrain(cell) == Terrain::Gate;
        let mut symbols =
            Grid::from_fn(board.size(), |it| Some(if is_gate(it) { "╌" } else { gap_symbol }));
        let cells =
            |&(block, corner): &(BlockId, Cell)| puzzle.class_of(block).shape.cells_at(corner);
        for cell in
            target_overlay.iter().flat_map(|target_overlay| &target_overlay.blocks).flat_map(cells)
        {
            symbols[cell] = Some(if is_gate(cell) { "╌" } else { "○" });
        }
        for cell in board.stops().iter() {
            symbols[cell] =
                Some(if symbols[cell] == Some("○") { "∴○∴" } else { "∴∴∴" });
        }
        // A hole bears the name of the block that drops into it, if there is just one.
        let name_of_user = |hole| match hole_users(puzzle, hole)[..] {
            [only] => scene.short_names[only].as_str(),
            _ => "",
        };
        let holes =
            Vec::from_iter(board.holes().iter().map(|it| (it, format!("●{}", name_of_user(it)))));
        holes.iter().for_each(|(cell, symbol)| symbols[*cell] = Some(symbol));
        shown.empty.iter().for_each(|&cell| symbols[cell] = Some("×"));
        shown.closed.iter().for_each(|cell| symbols[cell] = Some("╱"));
        let (position, mut writing) = (shown.whole.as_deref(), HashMap::new());
        for placed @ &(block, corner) in &shown.blocks {
            cells(placed).for_each(|cell| owners[cell] = Owner::Block(block));
            for (offset, text) in scene.writing_on(block, position) {
                let has_name = text.starts_with(&scene.short_names[block]);
                let is_on_goal = puzzle.class_of(block).is_passive
                    && symbols[corner + offset] == Some("○")
                    && highlight(block) == Highlight::None;
                let text = if is_on_goal && text == scene.short_names[block] {
                    format!("○{text}○")
                } else {
                    text
                };
                writing.insert(corner + offset, (text, has_name));
            }
        }
        // An exit in an inner wall has its label on that wall, if it fits.
        let width = scene.writing_width();
        for opening in scene.openings.iter().filter(|it| it.stretch.line.is_some()) {
            let sign = position
                .and_then(|it| scene.sign(Waiter::Door(opening), it))
                .map(|it| format!("[{it}]"));
            let words =
                scene.opening_label(&opening.users).into_iter().map(String::from).chain(sign);
            let walls =
                opening.stretch.cells(board.size()).map(|cell| cell.step(opening.stretch.edge));
            let words = Vec::from_iter(words);
            if words.len() <= walls.clone().count()
                && words.iter().all(|word| word.width() <= width)
            {
                writing.extend(walls.zip(words).map(|(wall, word)| (wall, (word, false))));
            }
        }
        let painter = Painter { scene, owners, symbols, writing, position, highlight, width };
        let size = board.size();
        let row = |y: i16| (0..=2 * size.columns).map(|x| painter.segment(y, x)).collect();
        let (mut rows, pitch) = (Vec::from_iter((0..=2 * size.rows).map(row)), painter.width + 1);
        let margin = add_opening_labels(scene, position, &mut rows, pitch);
        Self { rows, pitch, margin }
    }
}

impl Painter<'_> {
    /// Odd coordinates are cells, and even ones the lines between them.
    fn segment(&self, y: i16, x: i16) -> StyledText {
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
        if let Some(opening) = self.opening(y, x, width) {
            return opening;
        }
        let fences = self.fences(y, x);
        let line = if lines & !fences == 0 && fences.count_ones() > 1 {
            FENCE_JUNCTIONS[fences]
        } else {
            JUNCTIONS[lines | fences]
        };
        let line = self.open_rim(y, x).unwrap_or(line);
        if line != " " {
            return StyledText { text: line.repeat(width), style: CellStyle::Line };
        }
        let is_cell = x % 2 == 1 && y % 2 == 1;
        let symbol = is_cell.then(|| self.symbols[Cell::new(y / 2, x / 2)]).flatten();
        match (south_east, symbol) {
            (Owner::Block(block), _) => {
                let highlight = (self.highlight)(block);
                let text = match self.writing.get(&Cell::new(y / 2, x / 2)) {
                    _ if !is_cell => String::new(),
                    Some((marks, false)) => marks.clone(),
                    name => label(name.map(|(name, _)| name.as_str()), highlight),
                };
                StyledText {
                    text: centred(&text, width),
                    style: CellStyle::Block { colour: self.scene.colours[block], highlight },
                }
            }
            (Owner::Wall, _) => {
                let label = self.writing.get(&Cell::new(y / 2, x / 2)).filter(|_| is_cell);
                let text = centred(label.map_or("", |(label, _)| label), width).replace(' ', "▒");
                StyledText { text, style: CellStyle::Ground }
            }
            (_, Some(hatching @ ("╌" | "╱"))) => {
                StyledText { text: hatching.repeat(width), style: CellStyle::Ground }
            }
            (_, symbol) => StyledText {
                text: centred(symbol.unwrap_or_default(), width),
                style: CellStyle::Ground,
            },
        }
    }

    /// The dotted line of an edge that wraps.
    fn open_rim(&self, y: i16, x: i16) -> Option<&'static str> {
        let (wrap, size) = (self.scene.puzzle.board().wrap(), self.scene.puzzle.board().size());
        let is_side = wrap.rows && y % 2 == 1 && x % (2 * size.columns) == 0;
        let is_end = wrap.columns && x % 2 == 1 && y % (2 * size.rows) == 0;
        is_side.then_some("┊").or(is_end.then_some("┈"))
    }

    /// Four bits that say whether a fence leaves this point up, down, left and right.
    fn fences(&self, y: i16, x: i16) -> usize {
        let fences = self.scene.puzzle.board().fences();
        let cell = |y: i16, x: i16| Cell::new(y.div_euclid(2), x.div_euclid(2));
        let upright = |y| x % 2 == 0 && fences.right_of.contains(cell(y, x - 1));
        let flat = |x| y % 2 == 0 && fences.below.contains(cell(y - 1, x));
        let arms = [upright(y - 1), upright(y), flat(x - 1), flat(x)];
        arms.into_iter().enumerate().map(|(bit, is_fence)| usize::from(is_fence) << bit).sum()
    }

    /// An opening, in the colour of a block that may use it. Each cell has an arrow, or a cross if it is shut.
    fn opening(&self, y: i16, x: i16, width: usize) -> Option<StyledText> {
        let size = self.scene.puzzle.board().size();
        self.scene.openings.iter().find_map(|opening| {
            let Exit { edge, first, last, .. } = opening.stretch;
            let [end, _] = opening.stretch.ends(size);
            let line = Exit::across(edge, end + end + Cell::new(1, 1) + edge.offset());
            let (here, along) = (Cell::new(y, x), Exit::along(edge, Cell::new(y, x)));
            (Exit::across(edge, here) == line && (2 * first + 1..=2 * last + 1).contains(&along))
                .then(|| {
                    let sign =
                        self.position.and_then(|it| self.scene.sign(Waiter::Door(opening), it));
                    let symbol = if sign.is_some() { "╳" } else { arrow(edge) };
                    StyledText {
                        text: centred(if along % 2 == 1 { symbol } else { "" }, width),
                        style: CellStyle::Block {
                            colour: self.scene.colour_for(&opening.users),
                            highlight: Highlight::None,
                        },
                    }
                })
        })
    }
}

fn label(name: Option<&str>, highlight: Highlight) -> String {
    match (name, highlight) {
        (Some(name), Highlight::Moving(direction)) => format!(" {name}{}", arrow(direction)),
        (None, Highlight::Moving(direction)) => arrow(direction).to_owned(),
        (Some(name), Highlight::Chosen) => format!("‹{name}›"),
        (Some(name), Highlight::BeingPlaced) => format!("[{name}]"),
        (Some(name), Highlight::Locked) => format!("░{name}░"),
        (name, _) => name.unwrap_or_default().to_owned(),
    }
}

pub(crate) fn arrow(direction: Direction) -> &'static str {
    ["↑", "↓", "←", "→"][direction as usize]
}
