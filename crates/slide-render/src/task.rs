//! What a solver is asked to do, in words.

use slide_model::{Goal, Metric, Placement};

use crate::scene::Scene;

/// A target that asks for more than this is left to its picture.
const MAX_CONDITIONS: usize = 3;

pub fn what_one_move_does(metric: Metric) -> &'static str {
    match metric {
        Metric::Unit => "takes one block one step",
        Metric::Straight => "takes one block any distance in a straight line",
        Metric::Finger => "takes one block any distance, even round corners",
        Metric::Multi => "pushes a line of one or more tiles into the gap",
        Metric::Pushes => "is one step that pushes another block, and other steps are free",
    }
}

impl Scene<'_> {
    pub fn task(&self, metric: Metric) -> String {
        let goal = match Vec::from_iter(self.puzzle.goals())[..] {
            [] => "There is no target".to_owned(),
            [only] => self
                .goal_in_words(only)
                .map_or("Make the board match the target".to_owned(), |it| format!("Get {it}")),
            _ => "Make the board match any one of the targets".to_owned(),
        };
        let counting = if self.puzzle.board().tilts() {
            "tilts the whole board"
        } else {
            what_one_move_does(metric)
        };
        format!("{goal}. A move {counting}.")
    }

    fn goal_in_words(&self, goal: &Goal) -> Option<String> {
        let mut assigned = goal.assign_blocks(self.puzzle);
        assigned.retain(|&(_, placement)| !goal.is_all_out || placement != Placement::Out);
        let is_simple =
            goal.floating.is_none() && goal.empty.is_empty() && assigned.len() <= MAX_CONDITIONS;
        let conditions = assigned.into_iter().map(|(block, placement)| {
            let name = &self.puzzle.blocks()[block].name;
            match placement {
                Placement::Corner(corner) => {
                    format!("{name} to {}", corner + self.puzzle.class_of(block).shape.cells()[0])
                }
                Placement::Edge(edge) => format!("{name} to the {} edge", edge.edge_name()),
                Placement::Out => format!("{name} off the board"),
            }
        });
        let has_stayers = self.puzzle.classes().iter().any(|class| !class.can_leave());
        let exception = if has_stayers { " (but for those with no way out)" } else { "" };
        let all_out = goal.is_all_out.then(|| format!("every block off the board{exception}"));
        is_simple.then(|| Vec::from_iter(conditions.chain(all_out)).join(", and "))
    }
}
