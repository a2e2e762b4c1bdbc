//! Random boards with fences, regions, exits, gliders and dockers, and no target yet.

use slide_model::{Cell, Class, Direction, Exit, Fences, Motion, Puzzle, Shape, Size, Symmetry};

use crate::random_boards::{self, cell, orbit};
use crate::rng::Rng;

pub const ALL_MOTIONS: &[Motion] =
    &[Motion::Stepwise, Motion::Stepwise, Motion::Glide, Motion::Dock];

/// Blocks choose among two sets of rules, so that some of them are interchangeable.
pub fn any(
    rng: &mut Rng,
    size: Size,
    symmetries: &[Symmetry],
    motions: &[Motion],
    has_exits: bool,
) -> Puzzle {
    let rule_sets = [(); 2].map(|()| {
        let mut exits =
            Vec::from_iter((0..if has_exits { rng.below(3) } else { 0 }).map(|_| exit(rng, size)));
        exits.sort_unstable();
        exits.dedup();
        Class {
            motion: rng.pick(motions),
            closed: (0..rng.pick(&[0, 0, 1, 3])).map(|_| cell(rng, size)).collect(),
            exits,
            ..Class::free(Shape::rectangle(Size::new(1, 1)))
        }
    });
    let fences = fences(rng, size, symmetries);
    random_boards::with_rules(rng, size, symmetries, fences, |rng| {
        let Class { shape, axes, passes_gates, .. } = random_boards::class(rng);
        Class { shape, axes, passes_gates, ..rng.pick(&rule_sets) }
    })
}

fn exit(rng: &mut Rng, size: Size) -> Exit {
    let whole = Exit::whole_edge(rng.pick(&Direction::ALL), size);
    let first = rng.within(0..=whole.last);
    if rng.one_in(3) {
        whole
    } else {
        Exit { first, last: rng.within(first..=whole.last), ..whole }
    }
}

fn fences(rng: &mut Rng, size: Size, symmetries: &[Symmetry]) -> Fences {
    let mut fences = Fences::default();
    for _ in 0..rng.pick(&[0, 1, 1, 3]) {
        let first = cell(rng, size);
        let pair = [first, first.step(rng.pick(&Direction::ALL))];
        let image = |pair: &[Cell; 2], symmetry: Symmetry| pair.map(|it| symmetry.cell(it, size));
        for [a, b] in orbit(pair, symmetries, image).into_iter().filter(|_| size.contains(pair[1]))
        {
            let cells = if a.row == b.row { &mut fences.right_of } else { &mut fences.below };
            cells.insert_rectangle(a.min(b), a.min(b));
        }
    }
    fences
}
