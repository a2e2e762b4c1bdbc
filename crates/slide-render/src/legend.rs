//! Sentences that give the rules which a diagram does not show by itself.

use std::collections::BTreeMap;

use slide_model::{Axes, BlockId, Class, Exit, Motion, Terrain};

use crate::openings::first_of_each_name;
use crate::scene::Scene;

const MAX_EXITS: usize = 12;

impl Scene<'_> {
    /// There are none for a puzzle without those rules.
    pub fn legend(&self) -> Vec<String> {
        let (puzzle, mut sentences) = (self.puzzle, Vec::new());
        if !puzzle.board().fences().is_empty() {
            sentences
                .push("No block can cross a fence, which is a bold line between cells.".to_owned());
        }
        sentences.extend(self.lane_rules());
        sentences.extend(self.block_rules());
        let blocks = first_of_each_name(puzzle);
        let mut users: BTreeMap<Exit, Vec<BlockId>> = BTreeMap::new();
        for &block in &blocks {
            let exits = &puzzle.class_of(block).exits;
            exits.iter().for_each(|&exit| users.entry(exit).or_default().push(block));
        }
        let exits = users.iter().take(MAX_EXITS);
        sentences.extend(
            exits.map(|(exit, users)| format!("{} may leave at {exit}.", self.listed(users))),
        );
        sentences.extend(
            (users.len() > MAX_EXITS).then(|| "The picture shows the other exits.".to_owned()),
        );
        sentences
    }

    /// Which blocks keep to a lane.
    fn lane_rules(&self) -> Vec<String> {
        let is_lengthwise = |class: &Class| match class.axes {
            Axes::Free | Axes::OneWay(_) => false,
            Axes::Horizontal => class.shape.size().columns > class.shape.size().rows,
            Axes::Vertical => class.shape.size().rows > class.shape.size().columns,
        };
        if self.puzzle.classes().iter().all(is_lengthwise) {
            return Vec::from_iter(self.sentence(is_lengthwise, "may slide only lengthwise"));
        }
        let rule = |axes: Axes| format!("may slide only {}", axes.ways());
        let limited = Axes::ALL.into_iter().filter(|&axes| axes != Axes::Free);
        limited.filter_map(|axes| self.sentence(|class| class.axes == axes, &rule(axes))).collect()
    }

    /// Which blocks pass gates, glide or dock, are in several pieces, or may stand in for each other.
    pub(crate) fn block_rules(&self) -> Vec<String> {
        let gates = self.puzzle.board().has(Terrain::Gate).then(|| {
            match &self.blocks_where(|class| class.passes_gates)[..] {
                [] => "No block may enter a gate.".to_owned(),
                some => format!("Only {} may enter a gate.", self.listed(some)),
            }
        });
        let motions = [
            (Motion::Glide, "must glide on until stopped"),
            (Motion::Dock, "must glide on until stopped, and only by another block"),
        ];
        let motions =
            motions.map(|(motion, rule)| self.sentence(|class| class.motion == motion, rule));
        let joined = self.blocks_where(|class| class.shape.parts().len() > 1);
        let joined = (!joined.is_empty()).then(|| match joined.len() {
            1 => {
                format!("The pieces of {} are one block, and move together.", self.listed(&joined))
            }
            _ => format!(
                "Each of {} is one block, whose pieces move together.",
                self.listed(&joined)
            ),
        });
        let stand_ins = self.stand_ins().into_iter().map(|blocks| {
            format!("{} are interchangeable: the target takes any of them.", self.listed(&blocks))
        });
        [gates].into_iter().chain(motions).chain([joined]).flatten().chain(stand_ins).collect()
    }

    /// For each class that the target asks for by one of several names, a block of each name.
    fn stand_ins(&self) -> Vec<Vec<BlockId>> {
        let (puzzle, mut classes) = (self.puzzle, BTreeMap::<_, Vec<_>>::new());
        let is_named = puzzle.named_classes();
        for block in first_of_each_name(puzzle) {
            let class = puzzle.blocks()[block].class;
            if is_named[class] && self.shows_name[block] {
                classes.entry(class).or_default().push(block);
            }
        }
        classes.into_values().filter(|blocks| blocks.len() > 1).collect()
    }

    /// The first block of each name that has a rule.
    fn blocks_where(&self, has_rule: impl Fn(&Class) -> bool) -> Vec<BlockId> {
        let mut blocks = first_of_each_name(self.puzzle);
        blocks.retain(|&block| has_rule(self.puzzle.class_of(block)));
        blocks
    }

    /// `None` if no block has the rule.
    fn sentence(&self, has_rule: impl Fn(&Class) -> bool, rule: &str) -> Option<String> {
        let blocks = self.blocks_where(&has_rule);
        let subject = match self.puzzle.classes().iter().all(has_rule) {
            true => "Every block".to_owned(),
            false => self.listed(&blocks),
        };
        (!blocks.is_empty()).then(|| format!("{subject} {rule}."))
    }

    /// "A, B and C".
    pub(crate) fn listed(&self, blocks: &[BlockId]) -> String {
        let mut names =
            Vec::from_iter(blocks.iter().take(self.max_names).map(|&it| &*self.short_names[it]));
        let last = match blocks.len() - names.len() {
            0 => names.pop().unwrap_or_default().to_owned(),
            more => format!("{more} more"),
        };
        if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
    }

    /// The words to write beside an opening.
    pub(crate) fn opening_label(&self, users: &[BlockId]) -> Vec<&str> {
        if users.len() > 2 && users.len() == first_of_each_name(self.puzzle).len() {
            return vec!["all"];
        }
        let names = users.iter().take(self.max_names).map(|&block| &*self.short_names[block]);
        names.chain((users.len() > self.max_names).then_some("…")).collect()
    }
}
