//! One numbered challenge, and what a player must be told about it.

use std::collections::{BTreeMap, BTreeSet};

use slide_model::{Axes, BlockId, Label, Shape, Terrain};

use crate::escape::escaped;
use crate::listing::{Listing, Solution};
use crate::openings::first_of_each_name;
use crate::scene::{PartialPosition, Scene};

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
        let (solution, scene) = (listing.solution.as_ref()?, Scene::new(&listing.puzzle));
        Some(Self { number, page, listing, solution, scene })
    }

    pub fn heading(&self) -> String {
        format!("<h3><b>{}</b> <span>{}</span></h3>", self.number, escaped(&self.listing.title))
    }

    /// The diagrams to set beside the start, with their captions. A target that is only to leave
    /// the frame needs none.
    pub fn side_diagrams(&self) -> Vec<(String, &PartialPosition)> {
        let skipped = usize::from(self.goal_in_words().is_some());
        self.scene.captioned_targets().skip(skipped).collect()
    }

    fn goal_in_words(&self) -> Option<String> {
        let (scene, is_named) = (&self.scene, self.blocks_to_name());
        let [target] = &scene.targets[..] else { return None };
        let is_only_to_leave = target.blocks.is_empty() && target.empty.is_empty();
        let has_lane_exit = scene.lane_exit().is_some();
        match scene.main_block() {
            Some(main) if has_lane_exit || is_only_to_leave => {
                let verb = if has_lane_exit { "to" } else { "out through" };
                let of_its_colour = scene.colours.iter().filter(|&&it| it == scene.colours[main]);
                let block = match (is_named[main], of_its_colour.count()) {
                    (true, _) => scene.short_names[main].as_str(),
                    (false, 1) => "the block of the exit’s colour",
                    (false, _) => return None,
                };
                Some(format!("Bring {block} {verb} the exit."))
            }
            _ if is_only_to_leave && target.out.len() == scene.puzzle.blocks().len() => {
                Some("Take every block out through an exit.".to_owned())
            }
            _ => None,
        }
    }

    /// The sentences that a player needs besides the diagrams.
    pub fn rules(&self) -> Vec<String> {
        let (scene, puzzle) = (&self.scene, self.scene.puzzle);
        let mut passing = first_of_each_name(puzzle);
        passing.retain(|&block| puzzle.class_of(block).passes_gates);
        let gates = puzzle.board().has(Terrain::Gate).then(|| match &passing[..] {
            [] => "No block may enter a gate.".to_owned(),
            some => format!("Only {} may enter a gate.", scene.listed(some)),
        });
        self.goal_in_words().into_iter().chain(gates).chain(scene.motion_rules()).collect()
    }

    /// A short name that no other block has.
    pub fn name_in_moves(&self, block: BlockId) -> String {
        let name = &self.scene.short_names[block];
        self.scene.puzzle.blocks()[block].ordinal.map_or(name.clone(), |it| format!("{name}.{it}"))
    }

    /// For each block, whether a challenge must show its name.
    pub fn blocks_to_name(&self) -> Vec<bool> {
        let (puzzle, mut is_named) = (self.scene.puzzle, self.scene.blocks_known_by_name());
        let look = |block: BlockId| {
            let class = puzzle.class_of(block);
            (&class.shape, class.axes, self.scene.colours[block])
        };
        let mut classes: BTreeMap<(&Shape, Axes, usize), BTreeSet<usize>> = BTreeMap::new();
        for (id, block) in puzzle.blocks().iter().enumerate() {
            classes.entry(look(id)).or_default().insert(block.class);
        }
        for (id, block) in puzzle.blocks().iter().enumerate() {
            is_named[id] |= block.label != Label::Unlabeled && classes[&look(id)].len() > 1;
        }
        is_named
    }
}
