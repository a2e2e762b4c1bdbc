//! The same board and target with other blocks, or with the blocks elsewhere.

use std::collections::{HashMap, HashSet};

use crate::block::{Block, BlockSpec, Class, ClassId, Identity, Label};
use crate::board::Board;
use crate::game::Game;
use crate::geometry::Cell;
use crate::puzzle::{Position, Puzzle};
use crate::rules::terrain::Terrain;
use crate::step::BlockId;
use crate::target::{Goal, Placement, Requirement, Target};

impl Puzzle {
    /// The blocks that are not hidden, by [`BlockId`], as they stand in this position.
    pub fn specs_at(&self, position: &Position) -> Vec<BlockSpec> {
        let visible = position.iter().enumerate().filter(|&(_, &corner)| corner != Cell::HIDDEN);
        let spec = |(block, &corner): (BlockId, &Cell)| {
            let spec = self.spec(block, corner);
            BlockSpec { inner: spec.inner.filter(|_| corner != Cell::OUT), ..spec }
        };
        visible.map(spec).collect()
    }

    fn spec(&self, id: BlockId, corner: Cell) -> BlockSpec {
        let Block { ref name, class, label, colour, inner, .. } = self.blocks()[id];
        let inner = inner.map(|inner| Box::new(self.spec(inner, Cell::HIDDEN)));
        BlockSpec {
            name: name.clone(),
            class: self.classes()[class].clone(),
            label,
            corner,
            colour,
            inner,
        }
    }

    /// `None` if the target names a block that is not among these.
    pub fn with_blocks(&self, specs: Vec<BlockSpec>) -> Option<Self> {
        let changed = Self::new(self.board().clone(), specs);
        let new_ids: HashMap<Identity, ClassId> =
            changed.identities().into_iter().zip(0..).collect();
        let new_ids = Vec::from_iter(self.identities().iter().map(|it| new_ids.get(it).copied()));
        self.pass_target_to(changed, &new_ids)
    }

    /// The same blocks with other rules, on another board of the same size. `change` is given each layer
    /// of each block, and must leave its shape and its corner as they are.
    pub fn with_rules_changed(
        &self,
        board: Board,
        mut change: impl FnMut(&mut BlockSpec),
    ) -> Option<Self> {
        let mut specs = self.specs_at(self.start());
        specs.iter_mut().for_each(|spec| spec.for_each_layer(&mut change));
        let changed = Self::new(board, specs);
        let new_ids =
            Vec::from_iter(self.members().iter().map(|it| Some(changed.blocks()[it[0]].class)));
        self.pass_target_to(changed, &new_ids)
    }

    /// `new_ids` has the other puzzle's id for each of this one's classes.
    fn pass_target_to(&self, other: Self, new_ids: &[Option<ClassId>]) -> Option<Self> {
        let other = if self.allows_shortcuts() { other } else { other.without_shortcuts() };
        let Some(target) = self.target() else { return Some(other) };
        let goals =
            target.goals.iter().map(|goal| other.adopt(goal, new_ids)).collect::<Option<_>>()?;
        Some(other.with_target(Target { goals }))
    }

    /// For `target all out`, how many blocks must leave. Each costs a move, however easy the puzzle is.
    pub fn blocks_to_clear(&self) -> Option<u32> {
        let [goal] = &self.target()?.goals[..] else { return None };
        goal.is_all_out.then(|| goal.out_quotas().into_values().sum::<usize>() as u32)
    }

    /// `None` if the block is hidden, if the target or a condition asks for it, or if another would then fall.
    pub fn without(&self, block: BlockId) -> Option<Self> {
        let is_all_out = self.goals().any(|goal| goal.is_all_out);
        let is_asked_for = |class: &Class| is_all_out && class.can_leave() || class.key.is_some();
        if self.start()[block] == Cell::HIDDEN
            || self.layers_of(block).any(|it| is_asked_for(self.class_of(it)))
        {
            return None;
        }
        let mut specs = self.specs_at(self.start());
        specs
            .remove(self.start()[..block].iter().filter(|&&corner| corner != Cell::HIDDEN).count());
        self.with_blocks(specs).filter(|it| it.is_at_rest(it.start()))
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
        let identities = self.identities().into_iter().zip(self.named_classes());
        let named: HashSet<Identity> =
            identities.filter_map(|(it, is_named)| is_named.then_some(it)).collect();
        let mut specs = self.specs_at(self.start());
        // The labels of layers are part of the classes around them, and blocks match by theirs.
        for spec in specs.iter_mut().filter(|spec| spec.inner.is_none() && !spec.class.matches) {
            let would_join_a_named_class =
                named.contains(&vec![(&spec.class, Label::Unlabeled, None)]);
            if !named.contains(&spec.identity()) && !would_join_a_named_class {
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

    /// For each block, its number in the other puzzle, if that differs from this one only in its start.
    pub fn numbers_in(&self, other: &Self) -> Option<Vec<BlockId>> {
        if self.board() != other.board() || self.blocks().len() != other.blocks().len() {
            return None;
        }
        let numbers = HashMap::<_, _>::from_iter(
            other.blocks().iter().map(|it| (&it.name, it.ordinal)).zip(0..),
        );
        let number = |(block, it): (BlockId, &Block)| {
            let &twin = numbers.get(&(&it.name, it.ordinal))?;
            let is_alike = self.class_of(block) == other.class_of(twin)
                && self.start()[block].is_on_board() == other.start()[twin].is_on_board();
            is_alike.then_some(twin)
        };
        let numbers: Vec<BlockId> =
            self.blocks().iter().enumerate().map(number).collect::<Option<_>>()?;
        let start = numbers.iter().map(|&twin| other.start()[twin]).collect();
        (self.with_blocks(self.specs_at(&start))?.key() == other.key()).then_some(numbers)
    }

    /// What is left of the puzzle in this position, with no trace of the blocks that have left. `None` if
    /// no target of such a puzzle would mean the same.
    pub fn remainder(&self, position: &Position) -> Option<Self> {
        let departures = self.departures(position);
        let mut catch_up = |layer: &mut BlockSpec| layer.class.count_from(departures);
        let mut specs = self.specs_at(position);
        specs.retain(|spec| spec.corner != Cell::OUT);
        specs.iter_mut().for_each(|spec| spec.for_each_layer(&mut catch_up));
        let rest = Self::new(self.board().clone(), specs);
        let Some(target) = self.target() else { return Some(rest) };

        let (members, ids) =
            (self.members(), HashMap::<_, _>::from_iter(rest.identities().into_iter().zip(0..)));
        let new_ids = Vec::from_iter(members.iter().map(|class| {
            let mut spec =
                self.spec(*class.iter().find(|&&it| position[it] != Cell::OUT)?, Cell::HIDDEN);
            spec.for_each_layer(&mut catch_up);
            ids.get(&spec.identity()).copied()
        }));
        // Once a lock is gone, another block might pass for the one that the target asks for.
        let has_twin = |id: &Option<ClassId>| {
            id.is_some() && new_ids.iter().filter(|&it| it == id).count() > 1
        };
        if new_ids.iter().zip(self.named_classes()).any(|(id, is_named)| is_named && has_twin(id)) {
            return None;
        }
        let unmet_part = |goal: &Goal| {
            let mut gone = Vec::from_iter(
                members
                    .iter()
                    .map(|all| all.iter().filter(|&&it| position[it] == Cell::OUT).count()),
            );
            let mut goal = goal.clone();
            goal.requirements.retain(|it| {
                let is_met = it.placement == Placement::Out && gone[it.class] > 0;
                gone[it.class] -= usize::from(is_met);
                !is_met
            });
            rest.adopt(&goal, &new_ids)
        };
        let goals = Vec::from_iter(target.goals.iter().filter_map(unmet_part));
        (!goals.is_empty()).then(|| rest.clone().with_target(Target { goals }))
    }

    /// Whether a board can show the position. It cannot show a block on a gate, nor one that has left, and
    /// nothing may be about to fall or match.
    pub fn can_start_at(&self, position: &Position) -> bool {
        position.iter().enumerate().all(|(block, &corner)| {
            let mut cells = self.class_of(block).shape.cells_at(corner);
            corner != Cell::OUT && cells.all(|cell| self.board().terrain(cell) != Terrain::Gate)
        }) && self.is_at_rest(position)
    }

    fn is_at_rest(&self, position: &Position) -> bool {
        !self.settles()
            || Game::at(self, position.clone()).settling().is_ok_and(|it| it.shifts().is_empty())
    }

    /// The alternatives of the target, if there is one.
    pub fn goals(&self) -> impl Iterator<Item = &Goal> {
        self.target().into_iter().flat_map(|target| &target.goals)
    }

    /// By [`ClassId`].
    fn identities(&self) -> Vec<Identity<'_>> {
        let layer = |id: BlockId| {
            let block = &self.blocks()[id];
            (
                self.class_of(id),
                block.label,
                (block.label == Label::Named).then_some(block.name.as_str()),
            )
        };
        self.members()
            .iter()
            .map(|members| self.layers_of(members[0]).map(layer).collect())
            .collect()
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
        let leaving = classes.filter(|&it| goal.is_all_out && self.classes()[it].can_leave());
        requirements.extend(leaving.map(|class| Requirement { class, placement: Placement::Out }));
        Some(Goal { requirements, ..goal.clone() })
    }
}
