//! The moves from a position, in any metric.

use std::collections::{HashSet, VecDeque};

use crate::game::Game;
use crate::metric::Metric;
use crate::puzzle::Position;
use crate::step::Step;

impl<'a> Game<'a> {
    /// The steps of each move with the position that it reaches, by a breadth-first search. A position
    /// may come more than once, but first with the fewest steps.
    pub fn moves(&self, metric: Metric) -> impl Iterator<Item = (Vec<Step>, Position)> + use<'a> {
        let (mut game, mut seen) = (self.clone(), HashSet::new());
        let mut queue = VecDeque::from([(Vec::<Step>::new(), self.position().clone())]);
        let all = std::iter::from_fn(move || {
            let (steps, position) = queue.pop_front()?;
            game.set_position(&position);
            let joins = |step: &Step| steps.last().is_none_or(|&last| metric.joins(last, *step));
            for step in game.steps().filter(joins) {
                let Ok(transition) = game.play(step) else { continue };
                if seen.insert((step, game.position().clone())) {
                    queue.push_back(([&steps[..], &[step]].concat(), game.position().clone()));
                }
                game.undo(&transition);
            }
            Some((steps, position))
        });
        all.skip(1)
    }

    /// The same, but a finger move has one way to each position, and in `pushes` a move is a push with the free steps before it.
    /// Free steps that meet the target are a move too.
    pub fn distinct_moves(&self, metric: Metric) -> Vec<(Vec<Step>, Position)> {
        if metric != Metric::Pushes {
            let mut made = HashSet::new();
            let is_new = |(steps, end): &(Vec<Step>, Position)| {
                let way = (metric != Metric::Finger).then_some(steps[0].direction);
                end != self.position() && made.insert((steps[0].block, way, end.clone()))
            };
            return self.moves(metric).filter(is_new).collect();
        }
        let (mut game, mut all) = (self.clone(), Vec::new());
        let mut walked = HashSet::from([self.position().clone()]);
        // A push and a free walk may end alike, and only the walk is then a best move.
        let mut reached = HashSet::from([(self.position().clone(), true)]);
        let mut queue = VecDeque::from([(Vec::new(), self.position().clone())]);
        while let Some((walk, position)) = queue.pop_front() {
            game.set_position(&position);
            for step in game.steps() {
                let Ok(transition) = game.play(step) else { continue };
                let way = ([&walk[..], &[step]].concat(), game.position().clone());
                if transition.pushes() || game.is_solved() {
                    all.extend(reached.insert((way.1.clone(), transition.pushes())).then_some(way));
                } else if walked.insert(way.1.clone()) {
                    queue.push_back(way);
                }
                game.undo(&transition);
            }
        }
        all
    }
}
