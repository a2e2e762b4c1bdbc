//! Random mixes of all the rules under which one block moves at a time.

use slide_model::{
    CanonicalForm, Cell, Game, Goal, Metric, Placement, Position, Puzzle, Requirement, Size,
    Symmetry, Target,
};
use slide_solver::Answer::{self, Unsolvable};
use slide_solver::UnsolvableReason;

use crate::agreement::{AnswerLog, assert_agrees};
use crate::drawing::picture;
use crate::reference::ReachableStates;
use crate::rng::{Rng, for_all};
use crate::{random_conditions, random_targets};

fn is_deep(answer: &Answer) -> bool {
    answer.optimum() >= Some(5)
}

fn any_size(rng: &mut Rng) -> Size {
    Size::new(rng.within(2..=4), rng.within(2..=4))
}

fn reachable(puzzle: &Puzzle) -> Option<ReachableStates> {
    ReachableStates::of(puzzle, Metric::Unit, 600)
}

/// It asks for the whole of each class of which some block is out in this position.
fn classes_out(puzzle: &Puzzle, position: &Position) -> Target {
    let is_out = |members: &Vec<usize>| members.iter().any(|&block| position[block] == Cell::OUT);
    let classes =
        puzzle.members().into_iter().filter(is_out).flatten().map(|it| puzzle.blocks()[it].class);
    let requirements =
        classes.map(|class| Requirement { class, placement: Placement::Out }).collect();
    Target { goals: vec![Goal { requirements, ..Goal::default() }] }
}

#[test]
fn mixed_rules_agree_with_plain_search() {
    let (mut tally, mut with_layers) = (AnswerLog::default(), 0);
    for_all(1500, |rng| {
        let size = any_size(rng);
        let puzzle = random_conditions::any(rng, size, &[]);
        let Some(reach) = reachable(&puzzle) else { return };
        let target = match rng.one_in(2) {
            true => classes_out(&puzzle, &reach.0[reach.0.len() - 1].0),
            false => random_targets::any(rng, &puzzle, &reach),
        };
        let answer = assert_agrees(&puzzle.clone().with_target(target), &reach);
        with_layers += usize::from(is_deep(&answer) && !puzzle.properties().adds_no_blocks);
        tally.add(answer);
    });
    tally.assert_at_least(100, is_deep);
    tally.assert_at_least(10, |it| matches!(it, Unsolvable(UnsolvableReason::Exhausted { .. })));
    assert!(with_layers >= 20, "only {with_layers} had layers");
}

#[test]
fn symmetric_rules_agree_with_plain_search_from_any_position() {
    let mut tally = AnswerLog::default();
    for_all(2200, |rng| {
        let rows = rng.within(2..=4);
        let size = Size::new(rows, if rng.one_in(2) { rows } else { rng.within(2..=4) });
        let symmetries = [rng.pick(&Vec::from_iter(Symmetry::of(size).skip(1)))];
        let puzzle = random_conditions::any(rng, size, &symmetries);
        let Some(reach) = reachable(&puzzle) else { return };
        let target = match puzzle.properties().adds_no_blocks && rng.one_in(2) {
            true => random_targets::symmetric(rng, &puzzle, &reach, &symmetries),
            false => classes_out(&puzzle, &reach.0[reach.0.len() - 1].0),
        };
        let start = reach.0[rng.below(reach.0.len() / 3 + 1)].0.clone();
        let puzzle = puzzle.starting_from(start).with_target(target);
        tally.add(assert_agrees(&puzzle, &reachable(&puzzle).unwrap()));
    });
    tally.assert_at_least(50, is_deep);
}

#[test]
fn every_step_can_be_taken_back() {
    let mut effects = 0;
    for_all(300, |rng| {
        let size = any_size(rng);
        let puzzle = random_conditions::any(rng, size, &[]);
        let (mut game, mut played) = (Game::new(&puzzle), Vec::new());
        while let legal @ [_, ..] =
            &Vec::from_iter(game.legal_steps().filter(|_| played.len() < 30))[..]
        {
            let before = game.position().clone();
            played.push((before, game.play(rng.pick(legal)).unwrap()));
        }
        for (before, transition) in played.into_iter().rev() {
            effects += usize::from(transition.shifts().len() > 1);
            game.undo(&transition);
            assert_eq!(game.position(), &before, "{}", picture(&puzzle));
            assert!(game.gaps().eq(Game::at(&puzzle, before).gaps()), "{}", picture(&puzzle));
        }
    });
    assert!(effects >= 20, "only {effects} steps brought out a hidden block");
}

#[test]
fn puzzles_with_one_canonical_form_have_as_many_states() {
    let (mut known, mut repeats) = (std::collections::HashMap::new(), 0);
    for_all(3000, |rng| {
        let puzzle = random_conditions::any(rng, Size::new(1, 3), &[]);
        let states = reachable(&puzzle).unwrap().0.len();
        if let Some((other, its_states)) =
            known.insert(CanonicalForm::of(&puzzle, Metric::Unit), (puzzle.clone(), states))
        {
            assert_eq!(states, its_states, "{}{}", picture(&puzzle), picture(&other));
            repeats += usize::from(other.key() != puzzle.key());
        }
    });
    assert!(repeats >= 20, "only {repeats} were alike without being the same");
}
