//! Designs as `.slide` text and as JSON.

use serde_json::json;
use slide_api::json_line;
use slide_model::{Claim, Goal, Interval, Placement, Requirement, Statistic, Target};
use slide_solver::design::{Design, DesignSpec, SHARDING_VERSION, Shapes, Shard, Tiling};
use slide_write::{PuzzleSource, letter_name};

use crate::spec::{StoredSpec, command_line};

/// The designs under a comment with the command that found them.
pub fn slide_text(spec: &DesignSpec, shard: Option<Shard>, designs: &[Design]) -> String {
    let sources = (1..).zip(designs).map(|(rank, design)| source(spec, rank, design));
    let mut heading = slide_write::comment(&command_line(spec, shard));
    if designs.is_empty() {
        heading += &slide_write::comment("This shard has no set of blocks.");
    }
    [heading].into_iter().chain(sources).collect::<Vec<String>>().join("\n")
}

fn source(spec: &DesignSpec, rank: usize, design: &Design) -> String {
    let puzzle = design.start.puzzle(letter_name);
    let requirement = |(shape, corner)| {
        let class = puzzle.classes().iter().position(|class| class.shape == shape)?;
        Some(Requirement { class, placement: Placement::Corner(corner) })
    };
    let goal = Goal {
        requirements: design.target.blocks().filter_map(requirement).collect(),
        ..Goal::default()
    };
    let diameter = Interval::exactly(design.diameter);
    let name = format!("{} {}, rank {rank}", spec.size, spec.shapes.name());
    let source_text = PuzzleSource {
        metrics: vec![spec.metric],
        claims: vec![
            Claim::Moves(spec.metric, diameter.clone()),
            Claim::Graph(Statistic::Diameter(spec.metric), diameter),
            Claim::Graph(
                Statistic::Configurations,
                Interval::exactly(design.configurations.clone()),
            ),
            Claim::Graph(Statistic::Components, Interval::exactly(design.components.clone())),
        ],
        ..PuzzleSource::new(name, puzzle.with_target(Target { goals: vec![goal] }))
    };
    source_text.text()
}

/// A shard's record comes after its designs, so that a file that was cut short lacks it.
pub fn json(spec: &DesignSpec, shard: Option<Shard>, designs: &[Design]) -> String {
    let design = |(rank, design): (usize, &Design)| {
        json_line(&json!({
            "type": "design",
            "rank": rank,
            "diameter": design.diameter,
            "configurations": design.configurations.to_string(),
            "components": u64::try_from(&design.components).ok(),
            "source": source(spec, rank, design),
            "start": picture(&design.start),
            "target": picture(&design.target),
        }))
    };
    let shard = shard.map(|shard| {
        let search = StoredSpec::new(spec, shard);
        json_line(&json!({ "type": "shard", "search": search, "deal": SHARDING_VERSION, "designs": designs.len() }))
    });
    (1..).zip(designs).map(design).chain(shard).map(|line| line + "\n").collect()
}

/// `A A . / B . .`
pub fn picture(tiling: &Tiling) -> String {
    slide_write::one_line(&slide_write::board_cells(&slide_model::Game::new(
        &tiling.puzzle(letter_name),
    )))
}

/// `None` unless the picture shows blocks that this search could have placed.
pub fn tiling(picture: &str, spec: &DesignSpec) -> Option<Tiling> {
    let cells: Vec<&str> = picture.split_whitespace().filter(|&word| word != "/").collect();
    let gaps = cells.iter().filter(|&&cell| cell == ".").count();
    ((cells.len(), gaps) == (spec.size.area(), spec.gaps)).then_some(())?;
    let tiling = Tiling::new(spec.size, |cell| {
        Some(cells[spec.size.index(cell)]).filter(|&name| name != ".")
    });
    let is_allowed = tiling.blocks().all(|(shape, _)| match spec.shapes {
        Shapes::Rectangles => shape.is_rectangle(),
        Shapes::Polyominoes => shape.parts().len() == 1,
    });
    is_allowed.then_some(tiling)
}
