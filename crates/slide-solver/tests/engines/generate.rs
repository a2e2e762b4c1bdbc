//! Generated levels, idle blocks and the nearest approach, against plain search.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use slide_model::{
    Axes, CanonicalForm, Cell, Class, Metric, Motion, Placement, Position, Puzzle, Size,
};
use slide_solver::generate::{Measure, Pack, Quota, Request, Selection, Variety, generate};
use slide_solver::idle::idle_blocks;
use slide_solver::{Findings, NearestApproach, Question, search};

use crate::drawing::{picture, puzzle, puzzle_with};
use crate::engine::Engine;
use crate::random_rules::{self, ALL_MOTIONS};
use crate::random_targets;
use crate::reference::{self, ReachableStates};
use crate::rng::{Rng, for_all};

static NO_VARIETY: std::sync::LazyLock<Variety> = std::sync::LazyLock::new(Variety::default);

fn request(template: &Puzzle, metric: Metric, selection: Selection) -> Request<'_> {
    let (has_same_blocks, seed, effort) = (false, 1, 1);
    Request {
        template,
        metric,
        selection,
        measure: Measure::Moves,
        variety: &NO_VARIETY,
        has_same_blocks,
        seed,
        effort,
        excluded: &[],
        is_usable: &|_| true,
    }
}

fn grades(ranges: &[RangeInclusive<u32>], count: usize) -> Selection {
    Selection::Grades(ranges.iter().map(|moves| Quota { moves: moves.clone(), count }).collect())
}

fn run(request: &Request, threads: usize) -> Pack {
    let engine = Engine::new(threads, 1 << 30);
    generate(request, &engine.resources, &engine.budget, &|_| ())
}

fn reach(puzzle: &Puzzle, metric: Metric) -> ReachableStates {
    ReachableStates::of(puzzle, metric, 1_000_000).unwrap()
}

fn optimum(puzzle: &Puzzle, metric: Metric) -> Option<u32> {
    reach(puzzle, metric).optimum(puzzle)
}

fn cars() -> Puzzle {
    puzzle_with("AA.B./XX.B./C..DD/C.EEE/.....", "...../...XX", |class: &mut Class| {
        let size = class.shape.size();
        class.axes = if size.rows == 1 { Axes::Horizontal } else { Axes::Vertical };
    })
}

/// Each length is right, each block is needed, and no level can be turned into another.
#[track_caller]
fn assert_sound(pack: &Pack, metric: Metric) {
    let mut seen = HashSet::new();
    for level in &pack.levels {
        let (puzzle, shown) = (&level.puzzle, picture(&level.puzzle));
        assert_eq!(optimum(puzzle, metric), Some(level.moves), "{shown}");
        for smaller in (0..puzzle.blocks().len()).filter_map(|block| puzzle.without(block)) {
            assert_ne!(optimum(&smaller, metric), Some(level.moves), "{shown}");
        }
        let mut starts = reach(puzzle, metric).0;
        starts.truncate(if puzzle.is_reversible() { usize::MAX } else { 1 });
        let form =
            |(start, _): (Position, u32)| CanonicalForm::of(&puzzle.starting_from(start), metric);
        let forms: HashSet<CanonicalForm> = starts.into_iter().map(form).collect();
        assert!(forms.is_disjoint(&seen), "{shown}");
        seen.extend(forms);
    }
}

#[test]
fn a_pack_of_cars_is_sound_and_the_same_on_any_number_of_threads() {
    let template = cars();
    let request = request(&template, Metric::Straight, grades(&[3..=5, 6..=9, 10..=u32::MAX], 4));
    let (pack, again) = (run(&request, 1), run(&request, 3));
    assert_sound(&pack, Metric::Straight);
    let grade = |moves| [5, 9, u32::MAX].iter().position(|&most| moves <= most).unwrap();
    let found = Vec::from_iter(pack.levels.iter().map(|level| grade(level.moves)));
    assert_eq!(found, [[0; 4], [1; 4], [2; 4]].concat());
    for (level, other) in pack.levels.iter().zip(&again.levels) {
        assert_eq!(level.puzzle, other.puzzle);
        let wanted = level.puzzle.blocks().iter().position(|block| block.name == "X").unwrap();
        assert_eq!(level.puzzle.start()[wanted].row, 1, "the wanted car keeps its lane");
    }
}

#[test]
fn packs_of_free_blocks_and_of_gliders_are_sound() {
    let gliders =
        puzzle_with("A..#/..../b.../...c", "..../.A..", |class| class.motion = Motion::Glide);
    for (template, metric) in
        [(puzzle("AAb/cdd/c.e/..f", ".../.../.../.AA"), Metric::Finger), (gliders, Metric::Unit)]
    {
        let pack = run(&request(&template, metric, grades(&[3..=4, 5..=u32::MAX], 3)), 2);
        assert_eq!(pack.levels.len(), 6);
        assert_sound(&pack, metric);
    }
}

#[test]
fn an_excluded_puzzle_is_not_repeated_from_any_start() {
    let template = cars();
    let request = request(&template, Metric::Straight, grades(&[3..=4], 5));
    let first = run(&request, 2);
    let moved =
        |puzzle: &Puzzle| puzzle.starting_from(reach(puzzle, Metric::Unit).0.pop().unwrap().0);
    let excluded = Vec::from_iter(first.levels.iter().map(|level| moved(&level.puzzle)));
    let mut second = run(&Request { excluded: &Vec::from_iter(&excluded), ..request }, 2);
    second.levels.extend(first.levels);
    assert_eq!(second.levels.len(), 10);
    assert_sound(&second, Metric::Straight);
}

fn random_puzzle(rng: &mut Rng) -> Option<(Puzzle, Metric)> {
    let (size, has_exits) = (Size::new(rng.within(2..=3), rng.within(2..=4)), rng.one_in(3));
    let motions = if rng.one_in(2) { ALL_MOTIONS } else { &[Motion::Stepwise] };
    let puzzle = random_rules::any(rng, size, &[], motions, has_exits);
    let target =
        random_targets::any(rng, &puzzle, &ReachableStates::of(&puzzle, Metric::Unit, 300)?);
    Some((puzzle.with_target(target), rng.pick(&[Metric::Unit, Metric::Straight, Metric::Finger])))
}

#[test]
fn the_hardest_arrangement_is_the_hardest_of_all() {
    let mut compared = 0;
    for_all(400, |rng| {
        let Some((template, metric)) = random_puzzle(rng) else { return };
        let Some(all) = reference::configurations(&template, 150) else { return };
        let is_named = template.named_classes();
        let lanes = |position: &Position| {
            let named = template.blocks().iter().zip(position).filter(|it| is_named[it.0.class]);
            let mut lanes = Vec::from_iter(named.map(|(block, corner)| {
                match template.classes()[block.class].axes.lane() {
                    None => (block.class, 0),
                    Some(way) if way.is_horizontal() => (block.class, corner.row),
                    Some(_) => (block.class, corner.column),
                }
            }));
            lanes.sort_unstable();
            lanes
        };
        let starts = all
            .into_iter()
            .filter(|it| template.can_start_at(it) && lanes(it) == lanes(template.start()));
        let hardest = starts.filter_map(|it| optimum(&template.starting_from(it), metric)).max();
        let pack = run(
            &Request { has_same_blocks: true, ..request(&template, metric, Selection::Hardest(1)) },
            1,
        );
        let found = pack.levels.first().map(|level| (level.moves, optimum(&level.puzzle, metric)));
        let expected = hardest.filter(|&moves| moves > 0).map(|moves| (moves, Some(moves)));
        assert_eq!(
            (found, pack.is_exhaustive),
            (expected, true),
            "{metric} {}",
            picture(&template)
        );
        compared += usize::from(hardest > Some(2));
    });
    assert!(compared >= 30, "only {compared} were hard enough to matter");
}

#[test]
fn a_block_is_idle_if_plain_search_finds_the_same_optimum_without_it() {
    let (engine, mut idle, mut needed) = (Engine::default(), 0, 0);
    for_all(500, |rng| {
        let Some((puzzle, metric)) = random_puzzle(rng) else { return };
        let expected = optimum(&puzzle, metric).map(|moves| {
            let removable =
                (0..puzzle.blocks().len()).filter_map(|it| Some((it, puzzle.without(it)?)));
            let (yes, no): (Vec<_>, Vec<_>) =
                removable.partition(|(_, it)| optimum(it, metric) == Some(moves));
            (idle, needed) = (idle + yes.len(), needed + no.len());
            Vec::from_iter(yes.into_iter().map(|(block, _)| block))
        });
        let found = idle_blocks(&puzzle, metric, &engine.resources, &engine.budget);
        assert_eq!(found, Ok(expected), "{metric} {}", picture(&puzzle));
    });
    assert!(idle >= 30 && needed >= 30, "only {idle} idle and {needed} needed blocks");
}

#[test]
fn the_nearest_approach_is_the_nearest_of_all_reachable_states() {
    let nearest = |puzzle: &Puzzle| {
        let (engine, mut findings) = (Engine::default(), Findings::default());
        for question in [Question::Moves(Metric::Unit), Question::NearestApproach] {
            search(puzzle, question, &mut findings, &engine.resources, &engine.budget);
        }
        findings.nearest_approach()
    };
    let Some(NearestApproach::Block { requirement, corner, distance }) =
        nearest(&puzzle("A.bbc.", ".....A"))
    else {
        panic!("A cannot pass the others");
    };
    assert_eq!(
        (requirement.placement, corner, distance),
        (Placement::Corner(Cell::new(0, 5)), Cell::new(0, 2), 3)
    );
    assert_eq!(nearest(&puzzle("AA...B", "..BAA.")), Some(NearestApproach::NotAllAtOnce));
    assert_eq!(nearest(&puzzle("A.", ".A")), None);
}
