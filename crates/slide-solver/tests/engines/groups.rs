//! The rules by which a step moves several blocks, mixed with all others, and the engines for their families.

use slide_model::{
    Axes, BlockSpec, Board, Cell, Class, Direction, Game, Goal, Grid, Label, Metric, Motion,
    NO_PUSH_LIMIT, Placement, Puzzle, Requirement, Shape, Size, Target, Terrain, Wrap,
};
use slide_solver::{Answer, Limit};

use crate::agreement::{AnswerLog, assert_agrees};
use crate::drawing::picture;
use crate::engine::Engine;
use crate::reference::ReachableStates;
use crate::rng::{Rng, for_all};
use crate::{random_conditions, random_targets};

fn tile() -> Class {
    Class::free(Shape::rectangle(Size::new(1, 1)))
}

fn settled(puzzle: &Puzzle) -> Option<Puzzle> {
    let mut game = Game::new(puzzle);
    game.redo(&game.settling().ok()?);
    Some(puzzle.starting_from(game.position().clone()))
}

/// A puzzle with any of the other rules, and with some of these that go together.
pub fn mixed(rng: &mut Rng) -> Option<Puzzle> {
    let size = Size::new(rng.within(2..=4), rng.within(2..=3));
    let plain = random_conditions::any(rng, size, &[]);
    let (mut board, mut specs) = (plain.board().clone(), plain.specs_at(plain.start()));
    let (tilts, wraps) =
        [(true, false), (false, true), (false, false), (false, false)][rng.below(4)];
    let [pushes, falls, matches] =
        [wraps, false, false].map(|is_likely| !tilts && (is_likely || !wraps && rng.one_in(2)));
    if wraps {
        board = board
            .with_fences(Default::default())
            .with_wrap(Wrap { rows: !rng.one_in(3), columns: !rng.one_in(3) });
        specs.retain(|spec| spec.class.shape.is_single());
    }
    let matching = Class { matches: true, falls: falls.then_some(Direction::Down), ..tile() };
    for BlockSpec { name, class, label, inner, .. } in &mut specs {
        *inner = None;
        if pushes || tilts && class.motion == Motion::Dock {
            class.motion = Motion::Stepwise;
        }
        class.exits.retain(|_| !wraps);
        class.push_limit = if pushes { rng.pick(&[1, NO_PUSH_LIMIT, 2, 0]) } else { 0 };
        class.is_passive = !tilts && rng.one_in(4);
        class.falls = (falls && !rng.one_in(3)).then_some(Direction::Down);
        if matches && class.shape.is_single() && !class.passes_gates {
            (*name, *label, *class) =
                (rng.pick(&["m", "m", "n"]).to_owned(), Label::Named, matching.clone());
        }
    }
    settled(&Puzzle::new(board.with_tilt(tilts), specs))
}

/// Blocks of these names and classes on random cells of a board with a few walls.
fn scattered(
    rng: &mut Rng,
    size: Size,
    walls: usize,
    blocks: &[(String, Class)],
) -> Option<Puzzle> {
    let mut cells = Vec::from_iter(size.cells());
    rng.shuffle(&mut cells);
    let (walls, floor) = cells.split_at_checked(walls).filter(|it| it.1.len() >= blocks.len())?;
    let terrain =
        Grid::from_fn(
            size,
            |cell| if walls.contains(&cell) { Terrain::Wall } else { Terrain::Floor },
        );
    let spec = |((name, class), &cell): (&(String, Class), &Cell)| {
        BlockSpec::new(name.clone(), class.clone(), Label::Named, cell)
    };
    Some(Puzzle::new(Board::new(terrain), blocks.iter().zip(floor).map(spec).collect()))
}

fn with_goal(puzzle: Puzzle, placements: impl Iterator<Item = (usize, Placement)>) -> Puzzle {
    let requirement = |(block, placement): (usize, _)| Requirement {
        class: puzzle.blocks()[block].class,
        placement,
    };
    let goal = Goal { requirements: placements.map(requirement).collect(), ..Goal::default() };
    puzzle.with_target(Target { goals: vec![goal] })
}

fn torus(rng: &mut Rng, size: Size, names: usize, wanted: usize) -> Puzzle {
    let blocks = Vec::from_iter(
        (0..size.area())
            .map(|it| ((it % names).to_string(), Class { push_limit: NO_PUSH_LIMIT, ..tile() })),
    );
    let flat = scattered(rng, size, 0, &blocks).unwrap();
    let puzzle =
        Puzzle::new(flat.board().clone().with_wrap(Wrap::BOTH), flat.specs_at(flat.start()));
    let mut homes = Vec::from_iter(size.cells());
    rng.shuffle(&mut homes);
    with_goal(puzzle, homes.into_iter().map(Placement::Corner).enumerate().take(wanted))
}

#[test]
fn mixed_rules_agree_with_plain_search() {
    let (mut tally, mut kinds) = (AnswerLog::default(), [0; 4]);
    for_all(2000, |rng| {
        let Some(puzzle) = mixed(rng) else { return };
        let Some(reach) = ReachableStates::of(&puzzle, Metric::Unit, 120) else { return };
        let answer = assert_agrees(
            &puzzle.clone().with_target(random_targets::any(rng, &puzzle, &reach)),
            &reach,
        );
        let has = [
            puzzle.board().tilts(),
            puzzle.board().wrap().is_any(),
            puzzle.has_pushers(),
            puzzle.settles(),
        ];
        kinds
            .iter_mut()
            .zip(has)
            .for_each(|(count, has)| *count += usize::from(has && answer.optimum() >= Some(2)));
        tally.add(answer);
    });
    tally.assert_at_least(50, |answer| matches!(answer, Answer::Unsolvable(_)));
    assert!(kinds.iter().all(|&count| count >= 20), "{kinds:?}");
}

#[test]
fn a_step_leaves_blocks_apart_and_at_rest_and_can_be_taken_back() {
    let mut groups = 0;
    for_all(1000, |rng| {
        let Some(puzzle) = mixed(rng) else { return };
        let (mut game, shown) = (Game::new(&puzzle), picture(&puzzle));
        for _ in 0..12 {
            let legal @ [_, ..] = &Vec::from_iter(game.legal_steps())[..] else { return };
            let before = game.clone();
            let transition = game.play(rng.pick(legal)).unwrap();
            groups += usize::from(transition.shifts().len() > 1);
            for (block, &corner) in
                game.position().iter().enumerate().filter(|it| it.1.is_on_board())
            {
                let mut cells = puzzle.class_of(block).shape.cells_at(corner);
                assert!(puzzle.board().fits(puzzle.class_of(block), corner), "{shown}");
                assert!(cells.all(|cell| game.occupant(cell) == Some(block)), "{shown}");
            }
            assert_eq!(game.settling().map(|it| it.shifts().len()), Ok(0), "{shown}");
            let mut undone = game.clone();
            undone.undo(&transition);
            assert!(
                undone.position() == before.position() && undone.gaps().eq(before.gaps()),
                "{shown}"
            );
        }
    });
    assert!(groups >= 500, "only {groups} steps moved several blocks");
}

#[test]
fn one_pusher_among_boxes_agrees_with_plain_search() {
    let mut tally = AnswerLog::default();
    let blocks = |boxes| {
        let boxes =
            std::iter::repeat_n(("$".to_owned(), Class { is_passive: true, ..tile() }), boxes);
        Vec::from_iter(boxes.chain([("@".to_owned(), Class { push_limit: 1, ..tile() })]))
    };
    for_all(1200, |rng| {
        let (size, walls, boxes) =
            (Size::new(rng.within(3..=5), rng.within(4..=5)), rng.below(8), 1 + rng.below(4));
        let Some(puzzle) = scattered(rng, size, walls, &blocks(boxes)) else { return };
        let Some(reach) = ReachableStates::of(&puzzle, Metric::Unit, 2500) else { return };
        let mut ends = reach.0[reach.0.len() - 1 - rng.below(reach.0.len().div_ceil(4))].0.clone();
        let boxes = Vec::from_iter((0..ends.len()).filter(|&it| puzzle.class_of(it).is_passive));
        if rng.one_in(4) {
            ends[boxes[0]] = rng.pick(&Vec::from_iter(
                Game::at(&puzzle, ends.clone()).gaps().chain([ends[boxes[0]]]),
            ));
        }
        let puzzle =
            with_goal(puzzle, boxes.into_iter().map(|it| (it, Placement::Corner(ends[it]))));
        let optima = [
            (Metric::Unit, reach.optimum(&puzzle)),
            (Metric::Pushes, crate::reference::fewest_pushes(&puzzle)),
        ];
        for (metric, optimum) in optima {
            let answer = Engine::default().route(&puzzle, metric);
            assert_eq!(
                (answer.optimum(), answer.limit()),
                (optimum, None),
                "{metric} {}",
                picture(&puzzle)
            );
            tally.add(answer);
        }
        if reach.0.len() < 100 {
            assert_agrees(&puzzle, &reach);
        }
    });
    tally.assert_at_least(50, |answer| answer.optimum() >= Some(15));
    tally.assert_at_least(100, |answer| matches!(answer, Answer::Unsolvable(_)));
}

#[test]
fn matching_tiles_agree_with_plain_search() {
    let mut tally = AnswerLog::default();
    let class =
        Class { axes: Axes::Horizontal, falls: Some(Direction::Down), matches: true, ..tile() };
    for_all(1500, |rng| {
        // A tall board has more cells than one word has bits.
        let size = Size::new(if rng.one_in(8) { 14 } else { rng.within(3..=5) }, rng.within(4..=5));
        let names = (0..rng.within(1..=3))
            .flat_map(|kind| vec![kind.to_string(); rng.pick(&[2, 3, 3, 4, 5, 8])]);
        let (blocks, walls) = (
            Vec::from_iter(names.map(|name| (name, class.clone()))),
            size.area() / 6 + rng.below(3),
        );
        let Some(puzzle) = scattered(rng, size, walls, &blocks).as_ref().and_then(settled) else {
            return;
        };
        let Some(reach) = ReachableStates::of(&puzzle, Metric::Unit, 300) else { return };
        tally.add(assert_agrees(
            &with_goal(puzzle, (0..blocks.len()).map(|it| (it, Placement::Out))),
            &reach,
        ));
    });
    tally.assert_at_least(40, |answer| answer.optimum() >= Some(4));
    tally.assert_at_least(100, |answer| matches!(answer, Answer::Unsolvable(_)));
}

#[test]
fn a_torus_agrees_with_plain_search() {
    let mut tally = AnswerLog::default();
    for_all(60, |rng| {
        let (size, names) = rng.pick(&[
            (Size::new(2, 2), 4),
            (Size::new(2, 3), 3),
            (Size::new(3, 2), 4),
            (Size::new(3, 3), 2),
        ]);
        let wanted = size.area() - rng.below(3);
        let puzzle = torus(rng, size, names, wanted);
        // One finger move reaches every state, which the reference can follow only on the smallest board.
        if let Some(reach) = ReachableStates::of(&puzzle, Metric::Unit, 24) {
            assert_agrees(&puzzle, &reach);
        }
        for metric in [Metric::Unit, Metric::Straight] {
            let answer = Engine::default().route(&puzzle, metric);
            let optimum = ReachableStates::of(&puzzle, metric, 200).unwrap().optimum(&puzzle);
            assert_eq!(
                (answer.optimum(), answer.limit()),
                (optimum, None),
                "{metric} {}",
                picture(&puzzle)
            );
            tally.add(answer);
        }
    });
    tally.assert_at_least(15, |answer| answer.optimum() >= Some(3));
}

#[test]
fn a_torus_of_any_size_is_sorted_unless_its_parity_forbids_that() {
    let mut tally = AnswerLog::default();
    for_all(120, |rng| {
        let size = Size::new(rng.pick(&[5, 7, 2, 3, 6]), rng.pick(&[7, 9, 8]));
        let (fewer_names, fewer_wanted) = (rng.pick(&[0, 0, 1]), rng.pick(&[0, 0, 1, 2]));
        let puzzle = torus(rng, size, size.area() - fewer_names, size.area() - fewer_wanted);
        match Engine::default().quick(&puzzle, Metric::Unit) {
            Answer::Unsolvable(slide_solver::UnsolvableReason::Parity {
                swap: Some((one, other)),
            }) => {
                assert!(
                    size.area() % 2 == 1 && fewer_names == 0 && fewer_wanted < 2,
                    "{}",
                    picture(&puzzle)
                );
                // A swap is odd and every turn is even, so if this can be solved then the puzzle cannot.
                let mut start = puzzle.start().clone();
                start.swap(one, other);
                assert!(
                    Engine::default()
                        .quick(&puzzle.starting_from(start), Metric::Unit)
                        .route()
                        .is_some()
                );
                tally.add(Answer::Undecided { at_least: 0, limit: Limit::Work });
            }
            answer => {
                assert_eq!(
                    answer.route().map(|route| route.replay(&puzzle)),
                    Some(Ok(())),
                    "{}",
                    picture(&puzzle)
                );
                tally.add(answer);
            }
        }
    });
    tally.assert_at_least(5, |answer| !answer.is_solvable());
    tally.assert_at_least(60, Answer::is_solvable);
}

#[test]
fn a_finger_move_that_reaches_countless_states_keeps_to_the_memory_limit() {
    for_all(1, |rng| {
        let answer =
            Engine::new(1, 8 << 20).count(&torus(rng, Size::new(4, 4), 16, 16), Metric::Finger);
        assert!(answer.is_solvable() && answer.limit() == Some(Limit::Memory), "{answer:?}");
    });
}
