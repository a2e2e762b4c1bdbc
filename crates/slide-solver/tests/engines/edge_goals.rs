//! The model restates edge requirements as quotas. This compares that with trying every matching.

use slide_model::{BlockId, Cell, Direction, Game, Goal, Placement, Requirement, Target};

use crate::drawing::picture;
use crate::random_boards;
use crate::rng::for_all;

fn can_be_matched(game: &Game, requirements: &[Requirement], taken: &[BlockId]) -> bool {
    let [requirement, others @ ..] = requirements else { return true };
    let puzzle = game.puzzle();
    puzzle.members()[requirement.class].iter().filter(|block| !taken.contains(block)).any(
        |&block| {
            let (shape, at) = (&puzzle.class_of(block).shape, game.position()[block]);
            let is_there = match requirement.placement {
                Placement::Corner(corner) => at == corner,
                Placement::Edge(edge) => shape.touches(at, edge, puzzle.board().size()),
                Placement::Out => at == Cell::OUT,
            };
            is_there && can_be_matched(game, others, &[taken, &[block]].concat())
        },
    )
}

#[test]
fn edge_quotas_hold_just_when_each_requirement_can_have_a_block_of_its_own() {
    let (mut met, mut short_of_blocks) = (0, 0);
    for_all(3000, |rng| {
        let puzzle = random_boards::any(rng, 4);
        let mut requirements = Vec::new();
        for (block, &corner) in puzzle.blocks().iter().zip(puzzle.start()) {
            let placement = match rng.below(4) {
                0 | 1 => continue,
                2 => Placement::Corner(corner),
                _ => Placement::Edge(rng.pick(&Direction::ALL)),
            };
            requirements.push(Requirement { class: block.class, placement });
        }
        let goals = vec![Goal { requirements: requirements.clone(), ..Goal::default() }];
        let puzzle = puzzle.with_target(Target { goals });
        let game = Game::new(&puzzle);
        let matched = can_be_matched(&game, &requirements, &[]);
        assert_eq!(game.is_solved(), matched, "{}", picture(&puzzle));
        let each_alone =
            requirements.iter().all(|&requirement| can_be_matched(&game, &[requirement], &[]));
        met += usize::from(matched && requirements.len() > 2);
        short_of_blocks += usize::from(each_alone && !matched);
    });
    assert!(met >= 50 && short_of_blocks >= 10, "{met} met, {short_of_blocks} short of blocks");
}
