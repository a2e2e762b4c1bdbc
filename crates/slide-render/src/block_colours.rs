//! Chooses a colour for each block.

use crate::colours::COLOURS;
use crate::paint::Paint;
use crate::partial_position::{MAX_OVERLAY_BLOCKS, PartialPosition, suits_overlay};
use slide_model::{Block, BlockId, Puzzle};
use std::collections::BTreeMap;

/// The colour of the first block that the target requires. Other classes avoid it if they can.
pub(crate) const MAIN_BLOCK_COLOUR: usize = 5;
/// The other colours, in an order that keeps similar hues apart.
pub(crate) const OTHER_COLOURS: [usize; COLOURS - 1] = [1, 3, 2, 6, 4, 0, 7];
pub(crate) const GREY: usize = COLOURS - 1;

pub(crate) fn block_colours(puzzle: &Puzzle, targets: &[PartialPosition]) -> Vec<Paint> {
    let required = targets.first().map_or(&[][..], |target| &target.blocks);
    let class_of = |block: BlockId| puzzle.blocks()[block].class;

    let mut by_class = vec![None; puzzle.classes().len()];
    if puzzle.classes().len() > 4
        && required.len() > MAX_OVERLAY_BLOCKS
        && (puzzle.properties().has_only_free_tiles || puzzle.board().wrap().is_any())
    {
        // Tiles that belong in one row share a colour.
        by_class.fill(Some(GREY));
        for &(block, home) in required {
            by_class[class_of(block)] =
                Some(OTHER_COLOURS[home.row as usize % (OTHER_COLOURS.len() - 1)]);
        }
    } else if let [(main_block, _), ..] = *required
        && suits_overlay(puzzle, required)
    {
        by_class[class_of(main_block)] = Some(MAIN_BLOCK_COLOUR);
    }
    let mut others = OTHER_COLOURS.into_iter().cycle();
    if puzzle.has_exits() {
        let main_block = targets.first().and_then(|target| match target.out[..] {
            [only] => Some(only),
            _ => None,
        });
        main_block.into_iter().for_each(|it| by_class[class_of(it)] = Some(MAIN_BLOCK_COLOUR));
        colour_by_exits(puzzle, &mut by_class, &mut others);
    }
    // A colour that was only chosen could be mistaken for one that has a meaning.
    let has_own_colours = puzzle.blocks().iter().any(|block| block.colour.is_some());
    let colour = |block: &Block| match block.colour {
        Some(own) => Paint::Own(own),
        None if has_own_colours => Paint::Swatch(GREY),
        None => {
            Paint::Swatch(*by_class[block.class].get_or_insert_with(|| others.next().unwrap_or(0)))
        }
    };
    puzzle.blocks().iter().map(colour).collect()
}

/// Where blocks have different exits, those with the same ones share a colour with their openings, and
/// those with none are grey.
fn colour_by_exits(
    puzzle: &Puzzle,
    by_class: &mut [Option<usize>],
    unused: &mut impl Iterator<Item = usize>,
) {
    let classes = puzzle.classes();
    if classes.iter().all(|class| class.exits == classes[0].exits) {
        return;
    }
    let mut by_exits = BTreeMap::from([(&[][..], GREY)]);
    let mut unused = unused.filter(|&colour| colour != GREY);
    for (class, colour) in classes.iter().zip(by_class).filter(|(_, colour)| colour.is_none()) {
        *colour =
            Some(*by_exits.entry(&class.exits).or_insert_with(|| unused.next().unwrap_or(GREY)));
    }
}
