//! When a puzzle counts as solved.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::block::ClassId;
use crate::board::Board;
use crate::geometry::{Cell, Direction, Size};

/// A set of alternative goals. Meeting any one of them solves the puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Target {
    pub goals: Vec<Goal>,
}

/// Conditions that must hold together, each [`Requirement`] for a different block.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Goal {
    pub requirements: Vec<Requirement>,
    /// The cells that no block may cover.
    pub empty: Vec<Cell>,
    /// The walls that the target draws. They limit the offsets at which a floating goal may lie.
    pub walls: Vec<Cell>,
    /// For `target anywhere`: the size of the pattern, which may lie at any offset.
    pub floating: Option<Size>,
    /// For `all out`: the requirements to be out are one for each block that can leave, whichever
    /// blocks the puzzle is given.
    pub is_all_out: bool,
}

/// Some block of this class must be at this spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Requirement {
    pub class: ClassId,
    pub placement: Placement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Placement {
    Corner(Cell),
    Edge(Direction),
    /// It has left the board.
    Out,
}

impl Target {
    /// The goals, with each floating one pinned at every offset that suits the walls.
    pub fn pinned_goals(&self, board: &Board) -> impl Iterator<Item = Goal> {
        self.goals
            .iter()
            .flat_map(move |goal| goal.offsets(board).map(|offset| goal.pinned_at(offset)))
    }
}

impl Goal {
    /// Where the pattern may lie. A goal that does not float has the one offset of zero.
    pub fn offsets(&self, board: &Board) -> impl Iterator<Item = Cell> {
        let offsets = board.size().corners_for(self.floating.unwrap_or(board.size()));
        offsets.filter(move |&offset| {
            self.walls.iter().all(|&cell| board.is_wall(cell + offset))
                && self.empty.iter().all(|&cell| !board.is_wall(cell + offset))
        })
    }

    pub fn pinned_at(&self, offset: Cell) -> Self {
        let shift = |&Requirement { class, placement }: &Requirement| match placement {
            Placement::Corner(corner) => {
                Requirement { class, placement: Placement::Corner(corner + offset) }
            }
            Placement::Edge(_) | Placement::Out => Requirement { class, placement },
        };
        Self {
            requirements: self.requirements.iter().map(shift).collect(),
            empty: self.empty.iter().map(|&cell| cell + offset).collect(),
            walls: Vec::new(),
            floating: None,
            is_all_out: self.is_all_out,
        }
    }

    /// The requirements other than those of `all out`.
    pub fn named_requirements(&self) -> impl Iterator<Item = &Requirement> {
        self.requirements.iter().filter(|it| !self.is_all_out || it.placement != Placement::Out)
    }

    /// The requirements that name a corner.
    pub fn corners(&self) -> impl Iterator<Item = (ClassId, Cell)> {
        self.requirements.iter().filter_map(|requirement| match requirement.placement {
            Placement::Corner(corner) => Some((requirement.class, corner)),
            Placement::Edge(_) | Placement::Out => None,
        })
    }

    /// For each class of which some blocks must have left the board, how many.
    pub fn out_quotas(&self) -> BTreeMap<ClassId, usize> {
        let mut quotas = BTreeMap::new();
        for requirement in self.requirements.iter().filter(|it| it.placement == Placement::Out) {
            *quotas.entry(requirement.class).or_default() += 1;
        }
        quotas
    }

    /// The requirements that name an edge, restated as counts: `(class, edges, n)` says that `n`
    /// blocks of the class must each touch one of the edges, not counting those required at a
    /// corner.
    ///
    /// By Hall's marriage theorem, each requirement can be met by a different block exactly when
    /// all of these quotas are met.
    pub fn edge_quotas(&self) -> Vec<(ClassId, Vec<Direction>, usize)> {
        let mut demands: BTreeMap<ClassId, [usize; 4]> = BTreeMap::new();
        for requirement in &self.requirements {
            if let Placement::Edge(edge) = requirement.placement {
                demands.entry(requirement.class).or_default()[edge as usize] += 1;
            }
        }
        let mut quotas = Vec::new();
        for (class, demand) in demands {
            for subset in 1..16 {
                let chosen = |edge: &Direction| subset >> *edge as usize & 1 == 1;
                let edges: Vec<Direction> = Direction::ALL.into_iter().filter(chosen).collect();
                if edges.iter().all(|&edge| demand[edge as usize] > 0) {
                    let total = edges.iter().map(|&edge| demand[edge as usize]).sum();
                    quotas.push((class, edges, total));
                }
            }
        }
        quotas
    }
}
