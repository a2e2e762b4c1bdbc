//! What happens along a route, and which blocks matter.

use std::ops::Range;

use slide_model::{BlockId, Cell, Game, Metric, Position, Puzzle, Route, Shift};

/// With more wanted blocks than this, it is news only when one gets home.
const MAX_LEADS: usize = 2;

pub struct Story<'a> {
    pub puzzle: &'a Puzzle,
    pub actions: Vec<Action>,
    pub end: Position,
    pub roles: Vec<Role>,
    /// For each block, how many actions move it, and the last of them.
    pub appearances: Vec<(usize, usize)>,
}

/// What a person does in one go: a finger move, or a walk to a box and a push of it along a line.
/// It is made of whole moves.
pub struct Action {
    pub steps: Range<usize>,
    pub shifts: Vec<Shift>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It is one of the few blocks that the target names.
    Lead,
    /// It is one of many wanted blocks, or of interchangeable ones, and it ends where one is wanted.
    Homing,
    /// It is the one block that can be chosen, and it matters only for what it pushes.
    Pusher,
    Other,
}

impl<'a> Story<'a> {
    pub fn of(puzzle: &'a Puzzle, route: &Route, metric: Metric) -> Self {
        let only_choice = puzzle.only_choice();
        let pusher = only_choice.filter(|_| puzzle.has_pushers() && !puzzle.board().tilts());
        let (mut game, mut actions) = (Game::new(puzzle), Vec::<Action>::new());
        let (mut appearances, mut shifts) = (vec![(0, 0); puzzle.blocks().len()], Vec::new());
        for (done, &step) in (1..).zip(&route.steps) {
            let transition = game.play(step).expect("the route is legal");
            shifts.extend(transition.shifts());
            let goes_on = route.steps.get(done).is_some_and(|&next| match only_choice {
                Some(_) => next == step || pusher.is_some() && !transition.pushes(),
                None => next.block == step.block,
            });
            if goes_on || !route.ends_move(done, metric) {
                continue;
            }
            for &Shift { block, .. } in &shifts {
                let (count, last) = appearances[block];
                let is_new = count == 0 || last < actions.len();
                appearances[block] = (count + usize::from(is_new), actions.len());
            }
            let first = actions.last().map_or(0, |action| action.steps.end);
            actions.push(Action { steps: first..done, shifts: std::mem::take(&mut shifts) });
        }
        Self {
            puzzle,
            actions,
            end: game.position().clone(),
            roles: roles(&game, pusher),
            appearances,
        }
    }

    pub fn steps_of(&self, actions: &Range<usize>) -> Range<usize> {
        self.actions[actions.start].steps.start..self.actions[actions.end - 1].steps.end
    }

    /// Whether this action brings the block home for good.
    pub fn is_homecoming(&self, block: BlockId, action: usize) -> bool {
        self.roles[block] == Role::Homing && self.appearances[block].1 == action
    }

    pub fn is_key(&self, block: BlockId) -> bool {
        self.puzzle.class_of(block).key.is_some()
    }

    pub fn area(&self, block: BlockId) -> usize {
        self.puzzle.class_of(block).shape.cells().len()
    }

    pub fn distance_from_end(&self, block: BlockId, corner: Cell) -> u32 {
        corner.manhattan_distance(self.end[block])
    }
}

fn roles(solved: &Game, pusher: Option<BlockId>) -> Vec<Role> {
    let puzzle = solved.puzzle();
    let mut goals = puzzle.target().into_iter().flat_map(|it| it.pinned_goals(puzzle.board()));
    let goal = goals.find(|goal| solved.meets(goal)).unwrap_or_default();
    let mut roles = vec![Role::Other; puzzle.blocks().len()];
    let has_leads = goal.named_requirements().count() <= MAX_LEADS;
    for block in goal.corners().filter_map(|(class, corner)| solved.block_at(class, corner)) {
        roles[block] = Role::Homing;
    }
    let members = puzzle.members();
    for requirement in goal.named_requirements().filter(|_| has_leads) {
        if let [only] = members[requirement.class][..] {
            roles[only] = Role::Lead;
        }
    }
    if let Some(pusher) = pusher.filter(|&it| roles[it] == Role::Other) {
        roles[pusher] = Role::Pusher;
    }
    roles
}
