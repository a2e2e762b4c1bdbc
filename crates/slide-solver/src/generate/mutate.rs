//! Random arrangements of a template's blocks, and random changes to an arrangement.

use slide_model::{Motion, Position, Puzzle};

use super::draft::{Draft, DraftBlock};
use super::kit::Kit;
use super::request::{Request, Variety};
use super::variant::variant;
use crate::rng::Rng;

fn gliders(puzzle: &Puzzle) -> usize {
    puzzle
        .blocks()
        .iter()
        .filter(|it| puzzle.classes()[it.class].motion != Motion::Stepwise)
        .count()
}

pub struct Mutator<'a> {
    /// If the walls vary, its blocks may stand on them.
    template: Puzzle,
    variety: &'a Variety,
    kit: Kit<'a>,
    /// A board that is crowded with gliders has few states, so annealing would drift towards it,
    /// although nothing can glide there.
    max_gliders: usize,
}

/// How many blocks every level has, since the target names them or they are special.
pub fn fewest_blocks(template: &Puzzle) -> usize {
    let (blocks, variety) = (Draft::of(template, template.start()).blocks, Variety::default());
    let kit = Kit::new(
        blocks.iter().filter(|it| !it.is_named).map(|it| it.spec.clone()).collect(),
        false,
        &variety,
    );
    blocks
        .iter()
        .filter(|it| it.is_named || kit.is_special(&it.spec))
        .map(|it| it.spec.layers().count())
        .sum()
}

impl<'a> Mutator<'a> {
    /// It has walls and exits of its own if those vary. `None` if it found no room for them.
    pub fn new(request: &Request<'a>, rng: &mut Rng) -> Option<Self> {
        let (mut template, variety) = (request.template.without_unused_labels(), request.variety);
        if variety.walls || variety.exits {
            template = variant(&template, variety, rng)?;
        }
        let unnamed =
            Draft::of(&template, template.start()).blocks.into_iter().filter(|it| !it.is_named);
        let kit = Kit::new(unnamed.map(|it| it.spec).collect(), request.has_same_blocks, variety);
        Some(Self { kit, variety, max_gliders: 2 * gliders(&template) + 1, template })
    }

    /// `None` if a block that must be there found no room. A solved arrangement is sure to have a
    /// solvable component, but is of no use where moves cannot be undone.
    pub fn random(&self, is_solved: bool, rng: &mut Rng) -> Option<Puzzle> {
        let template = &self.template;
        let mut blocks =
            Vec::from_iter(Draft::of(template, template.start()).blocks.into_iter().map(Some));
        let mut draft = Draft::of(template, &Position::new());
        let goals =
            template.target().filter(|_| is_solved).map(|it| it.pinned_goals(template.board()));
        let goals = Vec::from_iter(goals.into_iter().flatten().take(256));
        for example in rng.pick(&goals).map(|goal| goal.example(template)).unwrap_or_default() {
            let Some(corner) = example.corner else { continue };
            let mut block = blocks[example.block].take()?;
            let keeps_lane =
                block.spec.class.lane(corner) == block.spec.class.lane(block.spec.corner);
            block.spec.corner = corner;
            (keeps_lane
                && template.board().fits(&block.spec.class, corner)
                && draft.is_free(&block.spec.class, corner))
            .then(|| draft.put(block))?;
        }
        let is_required =
            |block: &DraftBlock| !self.is_optional(block) || self.kit.optional.is_empty();
        let mut required = Vec::from_iter(blocks.into_iter().flatten().filter(is_required));
        let special_count = required.iter().filter(|it| !it.is_named && self.variety.rules).count();
        let mut unnamed =
            Vec::from_iter(required.iter_mut().filter(|it| !it.is_named).map(|it| &mut it.spec));
        self.kit.deal_rules(&mut unnamed, rng);
        self.put_all_varied(&mut draft, required, rng)?;
        let (usual, placed) =
            (self.kit.optional.len().saturating_sub(special_count), draft.layer_count());
        let count = match &self.variety.blocks {
            None => usual - rng.below(usual / 3 + 1),
            Some(counts) => {
                let most = (*counts.end()).min((*counts.start()).max(template.blocks().len()));
                (counts.start() + rng.below(most - counts.start() + 1)).saturating_sub(placed)
            }
        };
        // A block that finds no room is made up for only where a number of them was asked for.
        let tries = if self.variety.blocks.is_some() { 3 * count } else { count };
        (0..tries).filter_map(|_| self.add(&mut draft, rng)).take(count).for_each(drop);
        draft.finish().filter(|it| self.variety.admits(it))
    }

    /// A small change to the template itself, for blocks that are too crowded to be arranged at random.
    pub fn mutated_template(&self, rng: &mut Rng) -> Option<Puzzle> {
        let fits = |block: usize| {
            self.template.board().fits(self.template.class_of(block), self.template.start()[block])
        };
        (0..self.template.blocks().len())
            .all(fits)
            .then(|| self.mutated(&self.template, self.template.start(), rng))?
    }

    pub fn template(&self) -> &Puzzle {
        &self.template
    }

    /// A small change to the puzzle, as it stands in this position. `None` if the change failed.
    pub fn mutated(&self, puzzle: &Puzzle, position: &Position, rng: &mut Rng) -> Option<Puzzle> {
        let mut draft = Draft::of(puzzle, position);
        let choice = if self.kit.optional.is_empty() { None } else { Some(rng.below(12)) };
        match choice {
            Some(0..3) => self.add(&mut draft, rng)?,
            Some(3) => self.remove_optional(&mut draft, rng)?,
            Some(4..6) => {
                self.remove_optional(&mut draft, rng).and_then(|()| self.add(&mut draft, rng))?;
            }
            Some(6) => {
                self.remove_optional(&mut draft, rng)
                    .and_then(|()| self.remove_optional(&mut draft, rng))?;
                self.add(&mut draft, rng)?;
                self.add(&mut draft, rng);
            }
            Some(7) | None => {
                let count = 1 + rng.below(if choice.is_some() { 1 } else { 4 });
                let lifted = (0..count).filter_map(|_| draft.lift(|_| true, rng)).collect();
                self.put_all_varied(&mut draft, lifted, rng)?;
            }
            Some(_) => self.add_in_place_of_others(&mut draft, rng)?,
        }
        draft
            .finish()
            .filter(|changed| gliders(changed) <= self.max_gliders && self.variety.admits(changed))
    }

    fn is_optional(&self, block: &DraftBlock) -> bool {
        !block.is_named && !self.kit.is_special(&block.spec)
    }

    fn remove_optional(&self, draft: &mut Draft, rng: &mut Rng) -> Option<()> {
        draft.lift(|block| self.is_optional(block), rng).map(drop)
    }

    fn put_all_varied(
        &self,
        draft: &mut Draft,
        mut blocks: Vec<DraftBlock>,
        rng: &mut Rng,
    ) -> Option<()> {
        for block in blocks.iter_mut().filter(|block| !block.is_named) {
            block.spec = self.kit.varied(&block.spec, rng)?;
        }
        draft.put_all_anywhere(blocks, rng)
    }

    fn add(&self, draft: &mut Draft, rng: &mut Rng) -> Option<()> {
        let spec = self.kit.draw(rng)?;
        draft.put_anywhere(DraftBlock { spec, is_named: false }, rng)
    }

    fn add_in_place_of_others(&self, draft: &mut Draft, rng: &mut Rng) -> Option<()> {
        let mut block = DraftBlock { spec: self.kit.draw(rng)?, is_named: false };
        block.spec.corner = *rng.pick(&Vec::from_iter(draft.corners_for(&block)))?;
        let cells = Vec::from_iter(block.cells());
        let is_in_the_way = |other: &DraftBlock| {
            self.is_optional(other) && other.cells().any(|it| cells.contains(&it))
        };
        while draft.lift(is_in_the_way, rng).is_some() {}
        draft.is_free(&block.spec.class, block.spec.corner).then(|| draft.put(block))
    }
}
