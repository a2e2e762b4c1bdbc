//! The same board and target with other blocks, or with the blocks elsewhere.

use std::collections::{HashMap, HashSet};

use crate::block::{BlockSpec, Class, ClassId, Label};
use crate::geometry::Cell;
use crate::puzzle::{Position, Puzzle};
use crate::rules::terrain::Terrain;
use crate::step::BlockId;
use crate::target::{Goal, Placement, Requirement, Target};

/// What the blocks of one class have in common, in terms that hold in any puzzle.
type ClassKey<'a> = (&'a Class, Label, Option<&'a str>);

impl Puzzle {
    /// The blocks, by [`BlockId`], as they stand in this position.
    pub fn specs_at(&self, position: &Position) -> Vec<BlockSpec> {
        let each = self.blocks().iter().zip(position);
        each.map(|(block, &corner)| BlockSpec {
            name: block.name.clone(),
            class: self.classes()[block.class].clone(),
            label: block.label,
            corner,
        })
        .collect()
    }

    /// `None` if the target names a block that is not among these.
    pub fn with_blocks(&self, specs: Vec<BlockSpec>) -> Option<Self> {
        let changed = Self::new(self.board().clone(), specs);
        let changed = if self.allows_shortcuts() { changed } else { changed.without_shortcuts() };
        let Some(target) = self.target() else { return Some(changed) };
        let new_ids: HashMap<ClassKey, ClassId> =
            changed.class_keys().into_iter().zip(0..).collect();
        let new_ids = Vec::from_iter(self.class_keys().iter().map(|key| new_ids.get(key).copied()));
        let goals = target.goals.iter().map(|goal| changed.adopt(goal, &new_ids));
        let goals = goals.collect::<Option<_>>()?;
        Some(changed.with_target(Target { goals }))
    }

    /// `None` if the target asks for that block.
    pub fn without(&self, block: BlockId) -> Option<Self> {
        if self.goals().any(|goal| goal.is_all_out) && !self.class_of(block).exits.is_empty() {
            return None;
        }
        let mut specs = self.specs_at(self.start());
        specs.remove(block);
        self.with_blocks(specs)
    }

    /// For each class, the most of its blocks that any one goal names.
    pub fn named_counts(&self) -> Vec<usize> {
        let mut most = vec![0; self.classes().len()];
        for goal in self.goals() {
            let mut counts = vec![0; most.len()];
            goal.named_requirements().for_each(|it| counts[it.class] += 1);
            most.iter_mut().zip(counts).for_each(|(most, count)| *most = count.max(*most));
        }
        most
    }

    /// For each class, whether the target names one of its blocks.
    pub fn named_classes(&self) -> Vec<bool> {
        self.named_counts().into_iter().map(|count| count > 0).collect()
    }

    /// Drops the labels that the target does not need. The optimum stays, and there are fewer states.
    pub fn without_unused_labels(&self) -> Self {
        let (is_named, keys) = (self.named_classes(), self.class_keys());
        let named: HashSet<&ClassKey> =
            keys.iter().zip(&is_named).filter(|it| *it.1).map(|it| it.0).collect();
        let mut specs = self.specs_at(self.start());
        for (spec, block) in specs.iter_mut().zip(self.blocks()) {
            let would_join_a_named_class = named.contains(&(&spec.class, Label::Unlabeled, None));
            if !is_named[block.class] && !would_join_a_named_class {
                spec.label = Label::Unlabeled;
            }
        }
        self.with_blocks(specs).expect("the named classes are unchanged")
    }

    /// Where this puzzle's blocks start in another that has blocks of the same names.
    pub fn position_in(&self, other: &Self) -> Option<Position> {
        let mut corners: HashMap<&str, Vec<Cell>> = HashMap::new();
        for (block, &corner) in other.blocks().iter().zip(other.start()).rev() {
            corners.entry(&block.name).or_default().push(corner);
        }
        self.blocks().iter().map(|block| corners.get_mut(block.name.as_str())?.pop()).collect()
    }

    /// Whether a board can show the position. It cannot show a block on a gate, nor one that has left.
    pub fn can_start_at(&self, position: &Position) -> bool {
        position.iter().enumerate().all(|(block, &corner)| {
            let mut cells = self.class_of(block).shape.cells_at(corner);
            corner != Cell::OUT && cells.all(|cell| self.board().terrain(cell) != Terrain::Gate)
        })
    }

    /// The alternatives of the target, if there is one.
    pub fn goals(&self) -> impl Iterator<Item = &Goal> {
        self.target().into_iter().flat_map(|target| &target.goals)
    }

    /// By [`ClassId`].
    fn class_keys(&self) -> Vec<ClassKey<'_>> {
        let key = |(class, members): (_, Vec<BlockId>)| {
            let first = &self.blocks()[members[0]];
            (class, first.label, (first.label == Label::Named).then_some(first.name.as_str()))
        };
        self.classes().iter().zip(self.members()).map(key).collect()
    }

    /// Restates another puzzle's goal, given this puzzle's id for each of that one's classes.
    fn adopt(&self, goal: &Goal, new_ids: &[Option<ClassId>]) -> Option<Goal> {
        let mut unused = Vec::from_iter(self.members().iter().map(Vec::len));
        let mut requirements = Vec::new();
        for requirement in goal.named_requirements() {
            let class = new_ids[requirement.class]?;
            unused[class] = unused[class].checked_sub(1)?;
            requirements.push(Requirement { class, ..*requirement });
        }
        let classes = self.blocks().iter().map(|block| block.class);
        let leaving = classes.filter(|&it| goal.is_all_out && !self.classes()[it].exits.is_empty());
        requirements.extend(leaving.map(|class| Requirement { class, placement: Placement::Out }));
        Some(Goal { requirements, ..goal.clone() })
    }
}
