//! Pictures that are valid grids, but whose authors probably meant something else.

use slide_model::{BlockSpec, Placement, Size};

use crate::builder::PuzzleBuilder;
use crate::format::Format;
use crate::line_message::{Choice, LineMessage};
use crate::lines::backticked;

/// Some people draw Klotski with a letter for each shape, so that blocks which touch look like one.
/// `lines` has the line of each row.
pub fn check_not_fused(builder: &PuzzleBuilder, lines: &[usize]) -> Result<(), LineMessage> {
    let blocks = &builder.blocks;
    let namesakes =
        |block: &BlockSpec| Vec::from_iter(blocks.iter().filter(|other| other.name == block.name));
    let is_large = |block: &&BlockSpec| !block.class.shape.is_single();
    let shares_letters = || blocks.iter().filter(is_large).any(|it| namesakes(it).len() > 1);
    let has_target = !builder.requirements.is_empty();
    if builder.size() != Size::new(5, 4) || has_target && !shares_letters() {
        return Ok(());
    }
    let is_fused = |block: &&BlockSpec| {
        let shape = &block.class.shape;
        let is_smaller = |other: &&BlockSpec| other.class.shape.cells().len() < shape.cells().len();
        !shape.is_rectangle()
            || shape.size().rows.max(shape.size().columns) > 2
            || namesakes(block).iter().any(is_smaller)
    };
    let Some(block) = blocks.iter().find(is_fused) else { return Ok(()) };
    let (name, shape) = (backticked(&block.name), &block.class.shape);
    let message = format!(
        "the touching cells of {name} make one {shape}, which may be several Klotski blocks; \
         if a letter stands for a shape, give each block its own"
    );
    let error = LineMessage::new(lines[block.corner.row as usize], message);
    Err(error.reading("if touching cells are one block", Choice::Format(Format::Grid)))
}

/// Cars keep to their lanes, and the blocks of a grid do not, which makes a far easier puzzle.
pub fn check_not_cars(builder: &PuzzleBuilder, line: usize) -> Result<(), LineMessage> {
    // Other symbols may be a frame round the board.
    let lettered = builder.blocks.iter().filter(|it| it.name.contains(char::is_alphanumeric));
    let (cars, others): (Vec<&BlockSpec>, Vec<&BlockSpec>) = lettered.partition(|it| is_car(it));
    let keeps_lane = |&(block, placement): &(usize, Placement)| {
        let (block, Placement::Corner(to)) = (&builder.blocks[block], placement) else {
            return false;
        };
        let size = block.class.shape.size();
        size.rows == 1 && to.row == block.corner.row
            || size.columns == 1 && to.column == block.corner.column
    };
    let is_square =
        |block: &&BlockSpec| !block.class.shape.is_single() && block.class.shape.is_rectangle();
    if cars.len() < 2.max(3 * others.len())
        || others.iter().any(is_square)
        || !builder.requirements.iter().all(keeps_lane)
    {
        return Ok(());
    }
    if builder.requirements.is_empty() {
        let message = "these blocks look like cars, which `grid` would let slide sideways; draw \
                       a Rush Hour board with a letter for each car, `.` for empty cells and no frame";
        return Err(LineMessage::new(line, message));
    }
    Err([Format::Rush, Format::Grid]
        .into_iter()
        .fold(LineMessage::new(line, "these blocks look like cars"), |question, format| {
            question.reading(format.purpose(), Choice::Format(format))
        }))
}

fn is_car(block: &BlockSpec) -> bool {
    let size = block.class.shape.size();
    size.rows.min(size.columns) == 1 && !block.class.shape.is_single()
}
