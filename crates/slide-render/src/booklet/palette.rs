//! Gives each physical block one colour throughout a booklet.
//!
//! A physical block is known by its shape, however it is turned, and by its role if some challenge
//! tells blocks of that shape apart.

use std::collections::{BTreeMap, BTreeSet};

use slide_model::{BlockId, Exit, Label, Shape, is_numbered_tile};

use super::challenge::Challenge;
use crate::block_colours::{GREY, MAIN_BLOCK_COLOUR, OTHER_COLOURS};
use crate::paint::Paint;
use crate::physical::unturned;
use crate::scene::Scene;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Role<'a> {
    /// It is the one block that the target is about.
    Main,
    Plain,
    /// Its author has given it a colour.
    Coloured(Paint),
    Named(&'a str),
    /// It shares a colour with these exits, and with every other block that may use just them.
    UsesExits(&'a [Exit]),
}

/// Blocks that look alike, and the most of them that any challenge needs.
pub struct PhysicalBlock {
    pub shape: Shape,
    pub colour: Paint,
    pub count: usize,
}

/// Recolours the challenges. Returns the blocks that it takes to play them all.
pub fn apply(challenges: &mut [Challenge]) -> Vec<PhysicalBlock> {
    let exits_differ = challenges.iter().any(|challenge| {
        let classes = challenge.scene.puzzle.classes();
        classes.iter().any(|class| class.exits != classes[0].exits)
    });
    let mut kinds =
        Vec::from_iter(challenges.iter().map(|it| kinds_of_blocks(&it.scene, exits_differ)));
    let mut told_apart = BTreeSet::new();
    for blocks in &kinds {
        let distinct = Vec::from_iter(BTreeSet::from_iter(blocks));
        let shared = distinct.windows(2).filter(|pair| pair[0].0 == pair[1].0);
        told_apart.extend(shared.map(|pair| pair[0].0.clone()));
    }
    let was_main = kinds.iter().flatten().find(|kind| kind.1 == Role::Main).map(|it| it.0.clone());
    for (shape, role) in kinds.iter_mut().flatten() {
        if !told_apart.contains(shape) && !matches!(role, Role::UsesExits(_) | Role::Coloured(_)) {
            *role = if was_main.as_ref() == Some(shape) { Role::Main } else { Role::Plain };
        }
    }

    let (mut colours, mut unused) = (BTreeMap::new(), OTHER_COLOURS.into_iter().cycle());
    let mut exit_colours = BTreeMap::from([(&[][..], GREY)]);
    let mut unused_for_exits = OTHER_COLOURS.into_iter().filter(|&it| it != GREY).cycle();
    let mut counts: BTreeMap<(&Shape, Paint), usize> = BTreeMap::new();
    for (challenge, blocks) in challenges.iter_mut().zip(&kinds) {
        let mut here: BTreeMap<(&Shape, Paint), usize> = BTreeMap::new();
        for (colour, kind) in challenge.scene.colours.iter_mut().zip(blocks) {
            *colour = *colours.entry(kind).or_insert_with(|| match kind.1 {
                Role::Main => Paint::Swatch(MAIN_BLOCK_COLOUR),
                Role::Coloured(own) => own,
                Role::UsesExits(exits) => Paint::Swatch(
                    *exit_colours
                        .entry(exits)
                        .or_insert_with(|| unused_for_exits.next().unwrap_or(GREY)),
                ),
                // A numbered tile keeps the colour of its row in the first target that it has.
                Role::Named(name) if is_numbered_tile(name, &kind.0) => *colour,
                Role::Plain | Role::Named(_) => Paint::Swatch(unused.next().unwrap_or(0)),
            });
            *here.entry((&kind.0, *colour)).or_default() += 1;
        }
        for (look, count) in here {
            counts.entry(look).and_modify(|most| *most = count.max(*most)).or_insert(count);
        }
    }
    let mut as_first_drawn = BTreeMap::new();
    for class in challenges.iter().flat_map(|challenge| challenge.scene.puzzle.classes()) {
        as_first_drawn.entry(unturned(&class.shape)).or_insert(&class.shape);
    }
    let kind = |((shape, colour), count): ((&Shape, _), _)| PhysicalBlock {
        shape: as_first_drawn[shape].clone(),
        colour,
        count,
    };
    let mut block_set = Vec::from_iter(counts.into_iter().map(kind));
    block_set
        .sort_by_key(|it| (it.colour != Paint::Swatch(MAIN_BLOCK_COLOUR), it.shape.cells().len()));
    block_set
}

/// The blocks that it takes to play all the challenges, whatever their colours.
pub fn by_shape(challenges: &[Challenge]) -> Vec<PhysicalBlock> {
    let mut most = BTreeMap::new();
    for puzzle in challenges.iter().map(|challenge| challenge.scene.puzzle) {
        let mut here = BTreeMap::new();
        for (class, members) in puzzle.classes().iter().zip(puzzle.members()) {
            *here.entry(unturned(&class.shape)).or_insert(0) += members.len();
        }
        for (shape, count) in here {
            most.entry(shape).and_modify(|most| *most = count.max(*most)).or_insert(count);
        }
    }
    most.into_iter()
        .map(|(shape, count)| PhysicalBlock { shape, colour: Paint::Swatch(GREY), count })
        .collect()
}

fn kinds_of_blocks<'a>(scene: &Scene<'a>, exits_differ: bool) -> Vec<(Shape, Role<'a>)> {
    let (puzzle, members) = (scene.puzzle, scene.puzzle.members());
    // A block that is alone in a challenge to take all blocks out is no different from the rest.
    let is_about_all =
        puzzle.target().is_some_and(|it| it.goals.iter().any(|goal| goal.is_all_out));
    let main_class =
        scene.main_block().filter(|_| !is_about_all).map(|block| puzzle.blocks()[block].class);
    let exits_differ = exits_differ && puzzle.has_exits();
    let has_own_colours = puzzle.blocks().iter().any(|block| block.colour.is_some());
    let role = |id: BlockId| {
        let block = &puzzle.blocks()[id];
        match block.label {
            _ if has_own_colours => Role::Coloured(scene.colours[id]),
            Label::Unlabeled if !exits_differ => Role::Plain,
            _ if Some(block.class) == main_class => Role::Main,
            _ if exits_differ => Role::UsesExits(&puzzle.class_of(id).exits),
            _ => Role::Named(&puzzle.blocks()[members[block.class][0]].name),
        }
    };
    (0..puzzle.blocks().len()).map(|id| (unturned(&puzzle.class_of(id).shape), role(id))).collect()
}
