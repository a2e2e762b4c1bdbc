//! Random boards with one-way blocks, locks, doors, layers, holes and rough ground, and no target yet.
//! They are mixed more freely than the language allows.

use std::collections::BTreeMap;

use slide_model::{
    Axes, BlockSpec, Board, Cell, CellSet, Class, Condition, Direction, Exit, Game, Keys, Motion,
    Puzzle, Size, Symmetry,
};

use crate::random_boards::{cell, orbit};
use crate::random_rules::{self, ALL_MOTIONS};
use crate::rng::Rng;

pub fn any(rng: &mut Rng, size: Size, symmetries: &[Symmetry]) -> Puzzle {
    let has_layers = rng.one_in(3);
    let motions = if has_layers || rng.one_in(2) { &[Motion::Stepwise] } else { ALL_MOTIONS };
    let plain = random_rules::any(rng, size, symmetries, motions, true);
    let cells = |rng: &mut Rng, among: &[Cell], odds| {
        let chosen = (!among.is_empty() && rng.one_in(odds)).then(|| rng.pick(among));
        CellSet::from_iter(
            chosen.into_iter().flat_map(|it| orbit(it, symmetries, |&at, by| by.cell(at, size))),
        )
    };
    let gaps = Vec::from_iter(Game::new(&plain).gaps().filter(|_| !has_layers));
    let open = Vec::from_iter(plain.board().open_cells());
    let board =
        plain.board().clone().with_holes(cells(rng, &gaps, 3)).with_stops(cells(rng, &open, 3));
    // A block and its images have names that begin alike, and get the same rules.
    let mut families: BTreeMap<String, Vec<BlockSpec>> = BTreeMap::new();
    for spec in plain.specs_at(plain.start()) {
        families.entry(spec.name.split('x').next().unwrap().to_owned()).or_default().push(spec);
    }
    let mut specs = Vec::new();
    for mut family in families.into_values() {
        add_rules(rng, &mut family, &board, symmetries);
        if has_layers && rng.one_in(2) {
            add_layers(rng, &mut family, &board, symmetries);
        }
        specs.extend(family);
    }
    Puzzle::new(board, specs)
}

fn condition(rng: &mut Rng) -> Condition {
    match rng.below(6) {
        0 | 1 => Condition::AnyOut(1 + rng.below(3) as u32),
        2 => Condition::OddOut,
        3 => Condition::EvenOut,
        _ => Condition::KeysOut(Keys::from_iter([rng.below(2) as u8, rng.below(2) as u8])),
    }
}

/// An exit with its images. It is in the rim, or before a wall if one is hit.
fn exits(rng: &mut Rng, board: &Board, symmetries: &[Symmetry]) -> Vec<Exit> {
    let (size, edge) = (board.size(), rng.pick(&Direction::ALL));
    let is_before_wall = |&at: &Cell| size.contains(at.step(edge)) && board.is_wall(at.step(edge));
    let inner = (0..8).map(|_| cell(rng, size)).find(is_before_wall).map(|at| {
        let along = Exit::along(edge, at);
        Exit { line: Some(Exit::across(edge, at)), ..Exit::new(edge, along, along) }
    });
    let exit = inner.filter(|_| rng.one_in(2)).unwrap_or(Exit::whole_edge(edge, size));
    let exit = Exit { when: rng.one_in(3).then(|| condition(rng)), ..exit };
    orbit(exit, symmetries, |exit, symmetry| exit.mirrored(symmetry, size))
}

fn add_rules(rng: &mut Rng, family: &mut [BlockSpec], board: &Board, symmetries: &[Symmetry]) {
    let exits = if rng.one_in(3) { Vec::new() } else { exits(rng, board, symmetries) };
    let locks = Vec::from_iter(rng.one_in(4).then(|| condition(rng)));
    let (key, drops) = (rng.one_in(4).then(|| rng.below(2) as u8), rng.one_in(2));
    let axes = rng.one_in(6).then(|| Axes::OneWay(rng.pick(&Direction::ALL)));
    let first = family[0].clone();
    for BlockSpec { class, corner, .. } in family {
        let is_image = |by: &Symmetry| {
            by.corner(first.corner, first.class.shape.size(), board.size()) == *corner
        };
        let symmetry = Symmetry::of(board.size()).find(is_image).unwrap();
        class.axes = axes.map_or(class.axes, |axes| axes.mirrored(symmetry));
        class.exits.extend(&exits);
        class.exits.sort_unstable();
        class.exits.dedup();
        (class.locks, class.key) = (locks.clone(), key);
        class.holes = board.holes().iter().filter(|_| drops && class.shape.is_single()).collect();
    }
}

fn add_layers(rng: &mut Rng, family: &mut [BlockSpec], board: &Board, symmetries: &[Symmetry]) {
    let mut inner = family.to_vec();
    if rng.one_in(2) {
        inner.iter_mut().for_each(|it| it.class = Class::free(it.class.shape.clone()));
        add_rules(rng, &mut inner, board, symmetries);
    }
    if rng.one_in(4) {
        add_layers(rng, &mut inner, board, symmetries);
    }
    for (outer, inner) in family.iter_mut().zip(inner) {
        outer.inner = Some(Box::new(BlockSpec { name: format!("{}i", inner.name), ..inner }));
    }
}
