//! The blocks that a level may be made of: the template's own, and the variations of them that are allowed.

use std::collections::BTreeSet;

use slide_model::{Axes, BlockSpec, CellSet, Class, Colour, Exit, Symmetry};

use super::request::Variety;
use crate::rng::Rng;

/// How many variations of a block are tried, in search of one that fits its exit.
const TRIES: usize = 30;

/// A colour with its ways out.
type Suit = (Option<Colour>, Vec<Exit>, CellSet);

pub struct Kit<'a> {
    variety: &'a Variety,
    /// The blocks of which a level may have any number. There are none if it keeps the same blocks.
    pub optional: Vec<BlockSpec>,
    suits: Vec<Suit>,
    /// Whether fewer than half of the blocks go one way. An arrow is then a feature of a level, as a lock is.
    has_few_arrows: bool,
}

fn has_arrow(spec: &BlockSpec) -> bool {
    matches!(spec.class.axes, Axes::OneWay(_))
}

impl<'a> Kit<'a> {
    /// Whether the block has a lock, is a key, hides another or has one of a few arrows. A level has just one
    /// of each such block, since a lock needs its key, and the template shows how many its author wants.
    pub fn is_special(&self, spec: &BlockSpec) -> bool {
        !spec.class.locks.is_empty()
            || spec.class.key.is_some()
            || spec.inner.is_some()
            || self.has_few_arrows && has_arrow(spec)
    }
    /// The blocks are those of the template that its target does not name.
    pub fn new(mut blocks: Vec<BlockSpec>, has_same_blocks: bool, variety: &'a Variety) -> Self {
        let layers = blocks.iter().flat_map(BlockSpec::layers).filter(|it| it.class.can_leave());
        let suits = BTreeSet::from_iter(
            layers.map(|it| (it.colour, it.class.exits.clone(), it.class.holes.clone())),
        );
        let has_few_arrows = 2 * blocks.iter().filter(|it| has_arrow(it)).count() < blocks.len();
        let kit = Self {
            variety,
            optional: Vec::new(),
            suits: suits.into_iter().collect(),
            has_few_arrows,
        };
        for spec in blocks.iter_mut().filter(|_| variety.rules) {
            (spec.class.locks, spec.class.key, spec.inner) = Default::default();
            if has_few_arrows && has_arrow(spec) {
                spec.class.axes = Axes::Free;
            }
        }
        blocks.retain(|spec| !has_same_blocks && !kit.is_special(spec));
        Self { optional: blocks, ..kit }
    }

    pub fn draw(&self, rng: &mut Rng) -> Option<BlockSpec> {
        self.varied(rng.pick(&self.optional)?, rng)
    }

    /// `None` if no variation was found that could leave the board.
    pub fn varied(&self, original: &BlockSpec, rng: &mut Rng) -> Option<BlockSpec> {
        if !self.variety.changes_blocks_or_board() {
            return Some(original.clone());
        }
        (0..TRIES)
            .map(|_| self.any_variation(original, rng))
            .find(|spec| spec.layers().all(|it| fits_way_out(&it.class)))
    }

    fn any_variation(&self, original: &BlockSpec, rng: &mut Rng) -> BlockSpec {
        let mut spec = original.clone();
        if let Some(mut other) =
            self.variety.rules.then(|| rng.pick(&self.optional).cloned()).flatten()
        {
            if self.is_special(original) {
                swap_rules(&mut spec, &mut other);
                if self.has_few_arrows && has_arrow(original) {
                    other.class.axes = original.class.axes;
                }
                spec = BlockSpec { name: spec.name, ..other };
            } else {
                swap_arrows(&mut spec.class, &mut other.class);
            }
        }
        let turns =
            Vec::from_iter(Symmetry::all().take(if self.variety.turns { usize::MAX } else { 1 }));
        let turn = turns[rng.below(turns.len())];
        let (shape, mut outer_suit) = (turn.shape(&spec.class.shape), None);
        spec.for_each_layer(&mut |layer| {
            (layer.class.shape, layer.class.axes) =
                (shape.clone(), layer.class.axes.mirrored(turn));
            if self.variety.colours && layer.class.can_leave() {
                // A layer of the same colour would just follow the outer one out.
                let others = Vec::from_iter(self.suits.iter().filter(|&it| Some(it) != outer_suit));
                outer_suit = rng.pick(&others).copied().or(outer_suit);
                if let Some(suit) = outer_suit {
                    (layer.colour, layer.class.exits, layer.class.holes) = suit.clone();
                }
            }
        });
        spec
    }

    /// Deals the locks, the keys, the layers and the arrows of these blocks out again, if they may vary.
    pub fn deal_rules(&self, blocks: &mut [&mut BlockSpec], rng: &mut Rng) {
        for last in (1..blocks.len()).filter(|_| self.variety.rules) {
            if let Ok([a, b]) = blocks.get_disjoint_mut([last, rng.below(last + 1)]) {
                swap_rules(a, b);
                swap_arrows(&mut a.class, &mut b.class);
            }
        }
    }
}

/// The inner blocks keep their old shapes, which [`Kit::varied`] puts right.
fn swap_rules(a: &mut BlockSpec, b: &mut BlockSpec) {
    std::mem::swap(&mut a.class.locks, &mut b.class.locks);
    std::mem::swap(&mut a.class.key, &mut b.class.key);
    std::mem::swap(&mut a.inner, &mut b.inner);
}

fn swap_arrows(a: &mut Class, b: &mut Class) {
    if [a.axes, b.axes].iter().all(|axes| matches!(axes, Axes::Free | Axes::OneWay(_))) {
        std::mem::swap(&mut a.axes, &mut b.axes);
    }
}

/// Whether the block could go through one of its exits or holes, if it has any.
fn fits_way_out(class: &Class) -> bool {
    let fits = |exit: &Exit| {
        let size = class.shape.size();
        let breadth = if exit.edge.is_horizontal() { size.rows } else { size.columns };
        class.axes.allow(exit.edge) && breadth <= exit.last - exit.first + 1
    };
    match class.holes.is_empty() {
        true => class.exits.is_empty() || class.exits.iter().any(fits),
        false => class.shape.is_single(),
    }
}
