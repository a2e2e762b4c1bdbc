//! One numbered challenge, and what a player must be told about it.

use std::collections::{BTreeMap, BTreeSet};

use slide_model::{Axes, BlockId, Label, Shape};

use crate::listing::{Listing, Solution};
use crate::paint::Paint;
use crate::partial_position::PartialPosition;
use crate::scene::Scene;

pub struct Challenge<'a> {
    pub number: usize,
    pub page: usize,
    pub listing: &'a Listing,
    pub solution: &'a Solution,
    pub scene: Scene<'a>,
}

impl<'a> Challenge<'a> {
    /// `None` if the listing has no solution.
    pub fn new(number: usize, page: usize, listing: &'a Listing) -> Option<Self> {
        let solution = listing.solution.as_ref()?;
        let scene = Scene::for_challenge(&solution.route.play(&listing.puzzle).ok()?);
        Some(Self { number, page, listing, solution, scene })
    }

    /// In `pushes`, a walk after the last push is listed among the moves, but is free.
    pub fn par(&self) -> u32 {
        self.solution.route.length(self.solution.metric)
    }

    /// The diagrams to set beside the start, with their captions. A target that is only to leave
    /// the frame needs none.
    pub fn side_diagrams(&self) -> Vec<(String, &PartialPosition)> {
        let skipped = usize::from(self.goal_in_words().is_some());
        self.scene.captioned_targets().skip(skipped).collect()
    }

    fn goal_in_words(&self) -> Option<String> {
        let (scene, is_named) = (&self.scene, &self.scene.shows_name);
        let [target] = &scene.targets[..] else { return None };
        let is_only_to_leave = target.blocks.is_empty() && target.empty.is_empty();
        let has_lane_exit = scene.lane_exit().is_some();
        match scene.main_block() {
            Some(main)
                if has_lane_exit
                    || is_only_to_leave && scene.puzzle.class_of(main).holes.is_empty() =>
            {
                let verb = if has_lane_exit { "to" } else { "out through" };
                let of_its_colour = scene.colours.iter().filter(|&&it| it == scene.colours[main]);
                let class = &scene.puzzle.members()[scene.puzzle.blocks()[main].class];
                let block = match (is_named[main], of_its_colour.count()) {
                    (true, _) if class.len() == 1 => scene.short_names[main].as_str(),
                    (false, 1) => "the block of the exit’s colour",
                    (false, count) if count == class.len() => "any one block of the exit’s colour",
                    _ => return None,
                };
                Some(format!("Bring {block} {verb} the exit."))
            }
            _ if is_only_to_leave && target.out.len() == scene.puzzle.blocks().len() => {
                let has_holes = scene
                    .puzzle
                    .classes()
                    .iter()
                    .any(|class| !class.holes.is_empty() || class.matches);
                Some(format!(
                    "Take every block {}.",
                    if has_holes { "off the board" } else { "out through an exit" }
                ))
            }
            _ => None,
        }
    }

    /// The sentences that a player needs besides the diagrams.
    pub fn rules(&self) -> Vec<String> {
        self.goal_in_words().into_iter().chain(self.scene.block_rules()).collect()
    }

    /// Whether a move needs no name, since the player has only one choice among several blocks.
    pub fn has_bare_moves(&self) -> bool {
        let puzzle = self.scene.puzzle;
        puzzle.board().tilts() || puzzle.blocks().len() > 1 && puzzle.only_choice().is_some()
    }

    /// A short name that no other block has.
    pub fn name_in_moves(&self, block: BlockId) -> String {
        let name = &self.scene.short_names[block];
        self.scene.puzzle.blocks()[block].ordinal.map_or(name.clone(), |it| format!("{name}.{it}"))
    }

    /// Decides which blocks must show their names, once their colours are settled.
    pub fn choose_names(&mut self) {
        let (puzzle, mut is_named) = (self.scene.puzzle, self.scene.blocks_known_by_name());
        let look = |block: BlockId| {
            let class = puzzle.class_of(block);
            (&class.shape, class.axes, self.scene.colours[block])
        };
        let mut classes: BTreeMap<(&Shape, Axes, Paint), BTreeSet<usize>> = BTreeMap::new();
        for (id, block) in puzzle.blocks().iter().enumerate() {
            classes.entry(look(id)).or_default().insert(block.class);
        }
        for (id, block) in puzzle.blocks().iter().enumerate() {
            is_named[id] |= block.label != Label::Unlabeled && classes[&look(id)].len() > 1;
        }
        // Unless the goal is in words, a caption says by name which blocks must leave.
        self.scene.shows_name = is_named;
        if self.goal_in_words().is_none() {
            let leaving = self.scene.targets.iter().flat_map(|target| &target.out);
            let classes = BTreeSet::from_iter(leaving.map(|&block| puzzle.blocks()[block].class));
            for (block, shows_name) in puzzle.blocks().iter().zip(&mut self.scene.shows_name) {
                *shows_name |= classes.contains(&block.class);
            }
        }
    }
}
