//! The minimum-cost matching of boxes with goals, by the Hungarian method.
//!
//! A push changes the costs of one box, so a child's matching takes one augmenting path from its
//! parent's. That is why no library's is used.

use super::floor::{Floor, NEVER, Square};

const UNASSIGNED: usize = usize::MAX;

/// More than any sum of costs.
const INFINITY: i32 = i32::MAX / 2;

pub struct Assignment<'a> {
    floor: &'a Floor<'a>,
    boxes: Vec<BoxCosts<'a>>,
    goals: Vec<Goal>,
}

#[derive(Clone, Copy)]
struct BoxCosts<'a> {
    square: Square,
    /// By goal.
    pushes: &'a [u16],
    potential: i32,
}

#[derive(Clone, Copy)]
struct Goal {
    owner: usize,
    potential: i32,
    /// These three are those of the search for an augmenting path.
    slack: i32,
    previous: usize,
    is_visited: bool,
}

impl<'a> Assignment<'a> {
    pub fn new(floor: &'a Floor<'a>) -> Self {
        Self { floor, boxes: Vec::new(), goals: Vec::new() }
    }

    /// `None` if some box is left without a goal that it can reach.
    pub fn solve(&mut self, pusher: Square, boxes: &[Square]) -> Option<()> {
        let costs = |&square: &Square| BoxCosts {
            square,
            pushes: self.floor.pushes(square, pusher),
            potential: 0,
        };
        self.boxes.clear();
        self.boxes.extend(boxes.iter().map(costs));
        self.goals.clear();
        let free =
            Goal { owner: UNASSIGNED, potential: 0, slack: 0, previous: 0, is_visited: false };
        self.goals.resize(self.floor.goal_count(), free);
        (0..boxes.len()).try_for_each(|index| self.augment(index))
    }

    /// The cost once a box of the parent has been pushed. The pusher passes no other box's square, so it
    /// stays on the same side of each.
    pub fn solve_after_push(&mut self, parent: &Self, from: Square, to: Square) -> Option<u32> {
        self.boxes.clone_from(&parent.boxes);
        self.goals.clone_from(&parent.goals);
        let index = self.boxes.iter().position(|it| it.square == from)?;
        self.boxes[index] =
            BoxCosts { square: to, pushes: self.floor.pushes(to, from), potential: 0 };
        self.goals.iter_mut().find(|goal| goal.owner == index)?.owner = UNASSIGNED;
        self.augment(index).map(|()| self.cost())
    }

    pub fn cost(&self) -> u32 {
        self.goals
            .iter()
            .enumerate()
            .map(|(number, goal)| u32::from(self.boxes[goal.owner].pushes[number]))
            .sum()
    }

    /// Gives a box a goal, by Dijkstra's algorithm over the reduced costs.
    fn augment(&mut self, new: usize) -> Option<()> {
        self.goals.iter_mut().for_each(|goal| (goal.slack, goal.is_visited) = (INFINITY, false));
        let (mut current, mut last) = (new, UNASSIGNED);
        while current != UNASSIGNED {
            let BoxCosts { pushes, potential, .. } = self.boxes[current];
            let (mut least, mut nearest) = (INFINITY, None);
            for (number, (goal, &cost)) in
                self.goals.iter_mut().zip(pushes).enumerate().filter(|it| !it.1.0.is_visited)
            {
                let reduced = i32::from(cost) - potential - goal.potential;
                if cost != NEVER && reduced < goal.slack {
                    (goal.slack, goal.previous) = (reduced, last);
                }
                if goal.slack < least {
                    (least, nearest) = (goal.slack, Some(number));
                }
            }
            last = nearest?;
            self.boxes[new].potential += least;
            for goal in &mut self.goals {
                if goal.is_visited {
                    self.boxes[goal.owner].potential += least;
                    goal.potential -= least;
                } else if goal.slack != INFINITY {
                    goal.slack -= least;
                }
            }
            self.goals[last].is_visited = true;
            current = self.goals[last].owner;
        }
        while last != UNASSIGNED {
            let previous = self.goals[last].previous;
            self.goals[last].owner = self.goals.get(previous).map_or(new, |goal| goal.owner);
            last = previous;
        }
        Some(())
    }
}
