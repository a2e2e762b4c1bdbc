//! Sentences that explain the fences, exits, gliders and dockers of a picture.

use std::collections::BTreeMap;

use slide_model::{BlockId, Exit, Motion};

use crate::openings::first_of_each_name;
use crate::scene::Scene;

const MAX_EXITS: usize = 12;
const MAX_NAMES: usize = 12;

impl Scene<'_> {
    /// There are none for a puzzle without those rules.
    pub fn legend(&self) -> Vec<String> {
        let (puzzle, mut sentences) = (self.puzzle, Vec::new());
        if !puzzle.board().fences().is_empty() {
            sentences
                .push("No block can cross a fence, which is a bold line between cells.".to_owned());
        }
        if puzzle.is_reversible() {
            return sentences;
        }
        sentences.extend(self.motion_rules());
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

    /// Which blocks glide, and which dock.
    pub(crate) fn motion_rules(&self) -> Vec<String> {
        let (puzzle, mut sentences) = (self.puzzle, Vec::new());
        let blocks = first_of_each_name(puzzle);
        for (motion, rule) in [
            (Motion::Glide, "must glide on until stopped"),
            (Motion::Dock, "must glide on until stopped, and only by another block"),
        ] {
            let has_motion = |&block: &BlockId| puzzle.class_of(block).motion == motion;
            let these = Vec::from_iter(blocks.iter().copied().filter(has_motion));
            let subject = if these.len() == blocks.len() {
                "Every block".to_owned()
            } else {
                self.listed(&these)
            };
            sentences.extend((!these.is_empty()).then(|| format!("{subject} {rule}.")));
        }
        sentences
    }

    /// "A, B and C".
    pub(crate) fn listed(&self, blocks: &[BlockId]) -> String {
        let mut names =
            Vec::from_iter(blocks.iter().take(MAX_NAMES).map(|&it| &*self.short_names[it]));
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
        let names = users.iter().take(MAX_NAMES).map(|&block| &*self.short_names[block]);
        names.chain((users.len() > MAX_NAMES).then_some("…")).collect()
    }
}
