//! Sentences that give the rules which a diagram does not show by itself.

use std::collections::{BTreeMap, BTreeSet};

use slide_model::{
    Axes, BlockId, Cell, Class, Condition, Exit, Motion, NO_PUSH_LIMIT, Terrain, Wrap,
};

use crate::openings::{first_of_each_name, hole_users};
use crate::scene::Scene;

/// The limit for the exits, and for the holes.
const MAX_SENTENCES: usize = 12;

impl Scene<'_> {
    /// There are none for a puzzle without those rules.
    pub fn legend(&self) -> Vec<String> {
        let (puzzle, mut sentences) = (self.puzzle, Vec::new());
        if self.has_picture && !puzzle.board().fences().is_empty() {
            sentences
                .push("No block can cross a fence, which is a bold line between cells.".to_owned());
        }
        sentences.extend(self.lane_rules());
        sentences.extend(self.block_rules());
        sentences.extend(self.ground_rules());
        let blocks = first_of_each_name(puzzle);
        let mut users: BTreeMap<Exit, Vec<BlockId>> = BTreeMap::new();
        for &block in &blocks {
            let exits = &puzzle.class_of(block).exits;
            exits
                .iter()
                .filter(|exit| exit.when.is_none())
                .for_each(|&exit| users.entry(exit).or_default().push(block));
        }
        let exits = users.iter().take(self.max_sentences());
        sentences.extend(
            exits.map(|(exit, users)| format!("{} may leave at {exit}.", self.listed(users))),
        );
        sentences.extend(
            (users.len() > self.max_sentences())
                .then(|| "The picture shows the other exits.".to_owned()),
        );
        sentences
    }

    fn max_sentences(&self) -> usize {
        if self.has_picture { MAX_SENTENCES } else { usize::MAX }
    }

    /// Which blocks keep to a lane.
    fn lane_rules(&self) -> Vec<String> {
        if self.puzzle.classes().iter().all(Class::is_lengthwise) {
            return Vec::from_iter(
                self.sentence(Class::is_lengthwise, "may slide only lengthwise"),
            );
        }
        let rule = |axes: Axes| format!("may slide only {}", axes.ways());
        let limited = Axes::ALL.into_iter().filter(|&axes| axes != Axes::Free);
        limited.filter_map(|axes| self.sentence(|class| class.axes == axes, &rule(axes))).collect()
    }

    /// What the holes and the rough ground do.
    fn ground_rules(&self) -> Vec<String> {
        let board = self.puzzle.board();
        let mut holes: BTreeMap<Vec<BlockId>, Vec<Cell>> = BTreeMap::new();
        board
            .holes()
            .iter()
            .for_each(|hole| holes.entry(hole_users(self.puzzle, hole)).or_default().push(hole));
        let sentence = |(users, holes): (Vec<BlockId>, Vec<Cell>)| {
            let place = match holes[..] {
                [only] => format!("the hole at {only}"),
                [first, second] => format!("the holes at {first} and at {second}"),
                _ if !self.has_picture => format!("the holes at {}", places(holes)),
                _ => format!("{} holes, the first at {}", holes.len(), holes[0]),
            };
            match users.is_empty() {
                true => format!("No block may come onto {place}."),
                false => format!(
                    "{} may leave by {place}, and no other block may come onto it.",
                    self.listed(&users)
                ),
            }
        };
        let stops = (!board.stops().is_empty()).then(|| match self.has_picture {
            true => "A glide ends on rough ground, which is dotted.".to_owned(),
            false => format!(
                "A glide ends when the block comes onto rough ground, which is at {}.",
                places(board.stops().iter())
            ),
        });
        holes.into_iter().take(self.max_sentences()).map(sentence).chain(stops).collect()
    }

    /// Which blocks are locked, which exits are sometimes closed, and which blocks are hidden.
    fn waiting_rules(&self) -> Vec<String> {
        let puzzle = self.puzzle;
        let in_words = |condition| match condition {
            Condition::KeysOut(keys) if !self.has_picture => {
                format!("every block named {} has left", puzzle.key_names(keys).join(" or "))
            }
            _ => puzzle.condition_in_words(condition, &str::to_owned),
        };
        let locks = BTreeSet::from_iter(puzzle.classes().iter().flat_map(|class| &class.locks));
        let locks = locks.into_iter().take(self.max_names).filter_map(|lock| {
            let verb = if lock.is_monotone() { "cannot move until" } else { "can move only while" };
            self.sentence(
                |class| class.locks.contains(lock),
                &format!("{verb} {}", in_words(*lock)),
            )
        });
        let doors = BTreeSet::from_iter(
            puzzle.classes().iter().flat_map(|it| &it.exits).filter(|it| it.when.is_some()),
        );
        let doors = doors.into_iter().take(self.max_names).filter_map(|exit| {
            let rule = format!("may leave at {exit}, but only when {}", in_words(exit.when?));
            self.sentence(|class| class.exits.contains(exit), &rule)
        });
        let layers = puzzle.blocks().iter().enumerate().filter_map(|(outer, block)| {
            let (outer, inner) = (&self.short_names[outer], &self.short_names[block.inner?]);
            Some(format!("When {outer} leaves, {inner} is left where it stood."))
        });
        locks.chain(doors).chain(layers.take(self.max_names)).collect()
    }

    /// What moves besides the chosen block.
    fn group_rules(&self) -> Vec<String> {
        let (board, classes) = (self.puzzle.board(), self.puzzle.classes());
        let tilt = board.tilts().then(|| {
            "A move tilts the board, and every block that can go that way does so at once."
                .to_owned()
        });
        let edges = match board.wrap() {
            Wrap { rows: true, columns: true } => Some("any edge"),
            Wrap { rows: true, .. } => Some("the left or the right edge"),
            Wrap { columns, .. } => columns.then_some("the top or the bottom edge"),
        };
        let wrap = edges
            .map(|edges| format!("A block that goes over {edges} comes back on the other side."));
        let limits =
            BTreeSet::from_iter(classes.iter().map(|class| class.push_limit).filter(|&it| it > 0));
        let pushes = limits.into_iter().take(self.max_names).map(|limit| {
            let rule = match limit {
                1 => "may push one block at a time".to_owned(),
                NO_PUSH_LIMIT => "may push all that are in its way".to_owned(),
                _ => format!("may push up to {limit} blocks at a time"),
            };
            self.sentence(|class| class.push_limit == limit, &rule)
        });
        let others = [
            self.sentence(|class| class.is_passive, "cannot be moved directly"),
            self.sentence(
                |class| class.falls.is_some(),
                "will fall after each step, as far as there is room",
            ),
            self.sentence(
                |class| class.matches,
                "will vanish on coming to rest beside another of the same name",
            ),
        ];
        [tilt, wrap].into_iter().chain(pushes).chain(others).flatten().collect()
    }

    /// Which blocks push, fall, match, pass gates, glide or dock, are in several pieces, wait for others, or may stand in for
    /// each other.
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
        self.group_rules()
            .into_iter()
            .map(Some)
            .chain([gates])
            .chain(motions)
            .chain([joined])
            .flatten()
            .chain(self.waiting_rules())
            .chain(stand_ins)
            .collect()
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
    pub(crate) fn blocks_where(&self, has_rule: impl Fn(&Class) -> bool) -> Vec<BlockId> {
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

/// Each cell has a comma of its own, so semicolons part them.
pub(crate) fn places(cells: impl IntoIterator<Item = Cell>) -> String {
    Vec::from_iter(cells.into_iter().map(|cell| cell.to_string())).join("; ")
}
