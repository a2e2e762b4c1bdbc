//! A Rush Hour board whose cells are symbols, and the target that its red car or a picture gives it.

use slide_model::{BlockSpec, Cell, Direction, Metric, Placement, Terrain};

use super::car::car_on;
use super::red_car::{self, RedCarHints, exit_row, is_along_exit_row, is_horizontal};
use crate::builder::{PuzzleBuilder, cells_by_name};
use crate::context::ImportContext;
use crate::line_message::LineMessage;
use crate::lines::backticked;
use crate::outcome::Outcome;

/// These are always empty cells. So are `0` and `o`, unless they are cars among these.
pub const EMPTY: [&str; 3] = [".", "-", "_"];

pub struct Lot {
    /// The line of each row.
    lines: Vec<usize>,
    builder: PuzzleBuilder,
    /// Two `x` side by side, which are walls unless they turn out to be a car.
    x_pair: Option<BlockSpec>,
    /// The cells drawn as `#`.
    frame: Vec<Cell>,
}

impl Lot {
    /// `symbols` fill a row for each of the `lines`, of which there is at least one.
    pub fn of(
        lines: Vec<usize>,
        symbols: &[&str],
        context: &mut ImportContext,
    ) -> Result<Self, LineMessage> {
        let mut builder = PuzzleBuilder::new(lines[0], lines.len(), symbols.len() / lines.len())?;
        let size = builder.size();
        let has_dots = symbols.iter().any(|symbol| EMPTY.contains(symbol));
        let (mut x_pair, mut frame) = (None, Vec::new());
        for (name, cells) in cells_by_name(size.cells().zip(symbols.iter().copied())) {
            let error = |message| LineMessage::new(lines[cells[0].row as usize], message);
            if matches!(name, "x" | "#") {
                cells.iter().for_each(|&cell| builder.terrain[cell] = Terrain::Wall);
            }
            match name {
                _ if EMPTY.contains(&name) || name == "0" && !has_dots => {}
                "#" => frame = cells,
                "x" => x_pair = pair_among(cells, exit_row(size)),
                "o" if !has_dots && !symbols.contains(&"0") => {}
                "o" => {
                    if let Ok(car) = car_on(name, cells.iter().copied()) {
                        let note = "`o` was taken for a car, since empty cells are drawn otherwise";
                        context.assume(error(note.to_owned()));
                        builder.blocks.push(car);
                    }
                }
                _ if name.chars().all(|symbol| symbol.is_ascii_alphanumeric()) => {
                    builder.blocks.push(car_on(name, cells.iter().copied()).map_err(error)?);
                }
                _ => return Err(error(not_a_symbol(name))),
            }
        }
        Ok(Self { lines, builder, x_pair, frame })
    }

    pub fn line(&self) -> usize {
        self.lines[0]
    }

    fn cars(&self) -> impl Iterator<Item = &BlockSpec> {
        self.builder.blocks.iter().chain(&self.x_pair)
    }

    pub fn car_count(&self) -> usize {
        self.cars().count()
    }

    /// The index of the car with this name, which `x` becomes if it was a pair of walls.
    fn take_car(&mut self, name: &str) -> Option<usize> {
        if let Some(car) = self.x_pair.take_if(|_| name == "x") {
            let cells = car.class.shape.cells_at(car.corner);
            cells.for_each(|cell| self.builder.terrain[cell] = Terrain::Floor);
            self.builder.blocks.push(car);
        }
        self.builder.blocks.iter().position(|car| car.name == name)
    }

    /// The puzzle in which the red car must reach the right edge.
    pub fn with_red_car(mut self, hints: RedCarHints, context: &mut ImportContext) -> Outcome {
        let line = self.line();
        let name = match &context.options.car {
            Some(name) => name.clone(),
            None => self.likely_red_car(hints, context)?,
        };
        let red = self.take_car(&name).filter(|&car| is_horizontal(&self.builder.blocks[car]));
        let red = red.ok_or_else(|| {
            LineMessage::new(line, format!("there is no horizontal car {}", backticked(&name)))
        })?;
        let corner = self.builder.blocks[red].corner;
        if self.frame.iter().any(|wall| wall.row == corner.row && wall.column > corner.column) {
            let message = format!(
                "a wall stands between {} and the right edge, where this format's exit is",
                backticked(&name)
            );
            return Err(LineMessage::new(self.lines[corner.row as usize], message));
        }
        self.builder.require_placement(red, Placement::Edge(Direction::Right));
        self.builder.finish(Some(Metric::Straight), context)
    }

    fn likely_red_car(
        &self,
        hints: RedCarHints,
        context: &mut ImportContext,
    ) -> Result<String, LineMessage> {
        let (size, cars) = (self.builder.size(), &self.builder.blocks);
        // Those who call the red car `X` or `A` draw walls as `x`.
        let has_x_walls = cars
            .iter()
            .any(|car| car.name == "X" || car.name == "A" && is_along_exit_row(car, size));
        let cars = Vec::from_iter(cars.iter().chain(self.x_pair.iter().filter(|_| !has_x_walls)));
        let (red, why) = red_car::choose(&cars, size, hints, self.line())?;
        if !(hints.is_database && red.name == "A" && is_along_exit_row(red, size)) {
            context.assume(red_car::note(red, why, self.line()));
        }
        Ok(red.name.clone())
    }

    /// Why `goal` cannot be this board's goal, if it cannot.
    pub fn mismatch(&self, goal: &Self) -> Option<LineMessage> {
        let (size, goal_size) = (self.builder.size(), goal.builder.size());
        if size != goal_size {
            let message = format!("the goal is {goal_size}, but the board is {size}");
            return Some(LineMessage::new(goal.line(), message));
        } else if goal.car_count() == 0 {
            return Some(LineMessage::new(goal.line(), "the goal shows no car"));
        }
        let fixed_walls = |lot: &Self| {
            let pair = lot.x_pair.iter().flat_map(|car| car.class.shape.cells_at(car.corner));
            let pair = Vec::from_iter(pair);
            let is_fixed = |cell: &Cell| lot.builder.terrain[*cell] == Terrain::Wall;
            Vec::from_iter(size.cells().filter(is_fixed).filter(|cell| !pair.contains(cell)))
        };
        let walls = fixed_walls(self);
        if !fixed_walls(goal).iter().all(|wall| walls.contains(wall)) {
            let message = "the goal's walls are not where the board's are";
            return Some(LineMessage::new(goal.line(), message));
        }
        let lane = |car: &BlockSpec| car.class.lane(car.corner);
        let stray = goal.cars().find(|shown| {
            let is_same = |car: &BlockSpec| car.name == shown.name && car.class == shown.class;
            !self.cars().any(|car| is_same(car) && lane(car) == lane(shown))
        })?;
        let message = format!("the board has no such car {} in this lane", backticked(&stray.name));
        Some(LineMessage::new(goal.lines[stray.corner.row as usize], message))
    }

    /// Whether `goal` shows a car at the right edge that is elsewhere on this board.
    pub fn lets_car_out(&self, goal: &Self) -> bool {
        let size = self.builder.size();
        let is_out = |car: &&BlockSpec| {
            is_horizontal(car) && car.class.shape.touches(car.corner, Direction::Right, size)
        };
        goal.cars()
            .filter(is_out)
            .any(|out| !self.cars().filter(is_out).any(|it| it.name == out.name))
    }

    /// The puzzle in which each car that `goal` shows must stand where it does there.
    pub fn with_goal(mut self, goal: &Self, context: &mut ImportContext) -> Outcome {
        if let Some(mismatch) = self.mismatch(goal) {
            return Err(mismatch);
        } else if context.options.car.is_some() {
            context.assume(LineMessage::new(goal.line(), "the chosen red car replaces this goal"));
            return self.with_red_car(RedCarHints::default(), context);
        }
        let corner = |lot: &Self| lot.x_pair.as_ref().map(|car| car.corner);
        let moved_pair = goal.x_pair.iter().filter(|_| corner(goal) != corner(&self));
        for shown in Vec::from_iter(goal.builder.blocks.iter().chain(moved_pair)) {
            if let Some(car) = self.take_car(&shown.name) {
                self.builder.require_placement(car, Placement::Corner(shown.corner));
            }
        }
        if self.builder.requirements.is_empty() {
            return Err(LineMessage::new(goal.line(), "the goal shows no car"));
        }
        self.builder.finish(Some(Metric::Straight), context)
    }
}

pub fn not_a_symbol(symbol: &str) -> String {
    format!("{} is not a car's letter or digit, an empty cell or a wall", backticked(symbol))
}

/// The car that these `x` may be: the only two, or else the only two on the exit row.
fn pair_among(mut cells: Vec<Cell>, exit_row: i16) -> Option<BlockSpec> {
    if cells.len() > 2 {
        cells.retain(|cell| cell.row == exit_row);
    }
    (cells.len() == 2).then(|| car_on("x", cells).ok())?.filter(is_horizontal)
}
