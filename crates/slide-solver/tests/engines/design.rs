//! The search for hard puzzles, against listing every tiling and measuring every set.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use slide_model::{Cell, Metric, Shape, Size, Statistic, Symmetry};
use slide_solver::Limit;
use slide_solver::design::{
    Checkpoint, Design, DesignError, DesignSearch, DesignSpec, RankedComponent, Shapes, Shard,
    Tiling,
};

use crate::engine::Engine;

fn spec(rows: i16, columns: i16, top: usize) -> DesignSpec {
    DesignSpec {
        size: Size::new(rows, columns),
        gaps: 2,
        top,
        metric: Metric::Unit,
        shapes: Shapes::Rectangles,
    }
}

fn search(spec: DesignSpec, shard: Shard, engine: &Engine) -> Vec<Design> {
    DesignSearch::new(spec, shard, Checkpoint::default(), &engine.resources, &engine.budget)
        .unwrap()
        .run(&engine.resources, &engine.budget)
        .unwrap()
}

/// Each cell is a gap, or of an earlier cell's block, or begins a new one.
fn every_tiling(spec: &DesignSpec) -> Vec<Tiling> {
    let mut partial: Vec<Vec<usize>> = vec![Vec::new()];
    for _ in spec.size.cells() {
        let longer = |labels: &Vec<usize>| {
            let choices = 0..=labels.iter().max().map_or(1, |most| most + 1);
            choices.map(|label| [&labels[..], &[label]].concat()).collect::<Vec<_>>()
        };
        partial = partial.iter().flat_map(longer).collect();
        partial.retain(|labels| labels.iter().filter(|&&label| label == 0).count() <= spec.gaps);
    }
    partial.retain(|labels| labels.iter().filter(|&&label| label == 0).count() == spec.gaps);
    let tiling = |labels: &Vec<usize>| {
        Tiling::new(spec.size, |cell| {
            Some(labels[spec.size.index(cell)]).filter(|&label| label > 0)
        })
    };
    let is_allowed = |(shape, _): (Shape, Cell)| match spec.shapes {
        Shapes::Rectangles => shape.is_rectangle(),
        Shapes::Polyominoes => shape.parts().len() == 1,
    };
    partial.iter().map(tiling).filter(|tiling| tiling.blocks().all(is_allowed)).collect()
}

fn set_of(tiling: &Tiling) -> Vec<Shape> {
    let image = |symmetry: Symmetry| {
        let mirrored = |(shape, _): (Shape, Cell)| {
            Shape::from_cells(shape.cells().iter().map(|&cell| symmetry.cell(cell, shape.size()))).0
        };
        let mut shapes: Vec<Shape> = tiling.blocks().map(mirrored).collect();
        shapes.sort();
        shapes
    };
    Symmetry::of(tiling.size()).map(image).min().unwrap()
}

#[test]
fn every_set_of_a_small_board_gets_its_diameter() {
    let engine = Engine::default();
    for (rows, columns, gaps) in [(3, 3, 2), (3, 3, 1), (3, 3, 5), (2, 4, 3), (4, 2, 2), (1, 6, 2)]
    {
        for shapes in Shapes::ALL {
            let spec = DesignSpec { gaps, shapes, ..spec(rows, columns, usize::MAX) };
            let sets: BTreeMap<_, _> =
                every_tiling(&spec).into_iter().map(|it| (set_of(&it), it)).collect();
            for metric in [Metric::Unit, Metric::Straight, Metric::Finger] {
                let spec = DesignSpec { metric, ..spec };
                let diameter = |tiling: &Tiling| {
                    engine.statistic(
                        &tiling.puzzle(|block| block.to_string()),
                        Statistic::Diameter(metric),
                    )
                };
                let all = search(spec, Shard::WHOLE, &engine);
                let found = all.iter().map(|it| (set_of(&it.start), Some(it.diameter as usize)));
                let wanted = sets.iter().map(|(set, tiling)| (set.clone(), diameter(tiling)));
                assert_eq!(found.collect::<BTreeSet<_>>(), wanted.collect(), "{spec:?}");
                assert_eq!(all.len(), sets.len(), "{spec:?}");
                for top in [1, 3] {
                    assert_eq!(
                        search(DesignSpec { top, ..spec }, Shard::WHOLE, &engine),
                        all[..top],
                        "{spec:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_published_diameters_are_found() {
    for (rows, columns, diameters) in [
        (4, 3, [94, 54]),
        (3, 4, [94, 54]),
        (5, 3, [191, 122]),
        (6, 3, [269, 236]),
        (4, 4, [123, 113]),
    ] {
        let found = search(spec(rows, columns, 2), Shard::WHOLE, &Engine::new(2, 1 << 30));
        assert_eq!(found.iter().map(|design| design.diameter).collect::<Vec<u32>>(), diameters);
    }
}

#[test]
fn a_board_of_32_cells_in_one_line_is_searched() {
    for (rows, columns) in [(1, 32), (32, 1)] {
        let spec = DesignSpec { gaps: 30, ..spec(rows, columns, 2) };
        let found = search(spec, Shard::WHOLE, &Engine::default());
        assert_eq!(found.iter().map(|design| design.diameter).collect::<Vec<u32>>(), [60, 30]);
    }
}

#[test]
fn shards_and_threads_find_what_one_search_does() {
    for spec in [spec(4, 4, 5), DesignSpec { shapes: Shapes::Polyominoes, ..spec(4, 3, 5) }] {
        let whole = search(spec, Shard::WHOLE, &Engine::default());
        assert_eq!(search(spec, Shard::WHOLE, &Engine::new(4, 1 << 30)), whole);
        let part = |number| search(spec, Shard { number, of: 3 }, &Engine::default());
        let mut joined: Vec<Design> = (1..=3).flat_map(part).collect();
        joined.sort_by_key(Design::rank);
        assert_eq!(joined[..5], whole);
    }
}

#[test]
fn a_search_that_is_stopped_again_and_again_ends_the_same() {
    let (spec, engine) = (spec(4, 4, 3), Engine::new(2, 1 << 30));
    let (mut checkpoint, mut time, mut stops) = (Checkpoint::default(), Duration::ZERO, 0);
    let found = loop {
        let design_search =
            DesignSearch::new(spec, Shard::WHOLE, checkpoint, &engine.resources, &engine.budget)
                .unwrap();
        match design_search.run(&engine.resources, &engine.budget.with_time(Some(time))) {
            Ok(found) => break found,
            Err(error) => assert_eq!(error, DesignError::Limit(Limit::Time)),
        }
        (checkpoint, time, stops) =
            (design_search.checkpoint(), time * 2 + Duration::from_micros(200), stops + 1);
    };
    assert!(stops > 0);
    assert_eq!(found, search(spec, Shard::WHOLE, &engine));
}

#[test]
fn a_false_checkpoint_or_too_little_memory_gives_no_answer() {
    let (spec, engine) = (spec(4, 3, 1), Engine::default());
    let tiling = search(spec, Shard::WHOLE, &engine).remove(0).start;
    let checkpoint = Checkpoint {
        best_components: vec![RankedComponent { diameter: 95, tiling }],
        ..Checkpoint::default()
    };
    let run = |checkpoint, engine: &Engine| {
        DesignSearch::new(spec, Shard::WHOLE, checkpoint, &engine.resources, &engine.budget)?
            .run(&engine.resources, &engine.budget)
    };
    assert_eq!(run(checkpoint, &engine), Err(DesignError::WrongDiameter));
    assert_eq!(
        run(Checkpoint::default(), &Engine::new(2, 10_000)),
        Err(DesignError::Limit(Limit::Memory))
    );
}
