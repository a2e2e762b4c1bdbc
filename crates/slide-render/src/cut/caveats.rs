//! The puzzles that cannot be made as physical parts, and the rules that the parts cannot enforce.

use slide_model::{Axes, Class, Motion, Puzzle, Terrain};

use super::engraving::Engraver;
use crate::scene::Scene;

/// The solids of more blocks than this would take gigabytes, since each may bear a number.
const MAX_BLOCKS: usize = 2500;

pub fn check_can_be_made(puzzle: &Puzzle) -> Result<(), String> {
    if puzzle.blocks().len() > MAX_BLOCKS {
        return Err(format!("a sheet has room for up to {MAX_BLOCKS} blocks"));
    }
    if !puzzle.board().fences().is_empty() {
        let why = "a fence has no width, so it cannot be cut";
        return Err(format!("{why}; draw a wall, `#`, in its place"));
    }
    if puzzle.board().wrap().is_any() {
        return Err("a flat board cannot wrap round".to_owned());
    }
    if let Some(outer) = puzzle.blocks().iter().find(|block| block.inner.is_some()) {
        return Err(format!(
            "block `{}` has another inside it, and the parts are solid",
            outer.name
        ));
    }
    if puzzle.classes().iter().flat_map(|class| &class.exits).any(|exit| exit.line.is_some()) {
        return Err(
            "an exit in an inner wall leads nowhere on a real board; move it to the rim".to_owned()
        );
    }
    match puzzle.blocks().iter().find(|it| puzzle.classes()[it.class].shape.parts().len() > 1) {
        Some(block) => Err(format!(
            "block `{}` is in several pieces, which nothing would hold together",
            block.name
        )),
        None => Ok(()),
    }
}

pub fn caveats(scene: &Scene, engraver: &Engraver) -> Vec<String> {
    let puzzle = scene.puzzle;
    let any = |has_rule: fn(&Class) -> bool| puzzle.classes().iter().any(has_rule);
    let blocks_with = |has_rule: fn(&Class) -> bool| scene.listed(&scene.blocks_where(has_rule));
    let mut caveats = Vec::new();
    let mut unenforced = |applies: bool, rule: &str, advice: &str| {
        caveats.extend(applies.then(|| format!("the parts cannot enforce {rule}: {advice}")));
    };
    unenforced(
        any(|class| class.axes != Axes::Free),
        "lanes",
        "players must slide a block only the ways that its engraved arrows point",
    );
    let allowed = match any(|class| class.passes_gates) {
        true => format!("only {}", blocks_with(|class| class.passes_gates)),
        false => "no block".to_owned(),
    };
    let advice = format!("{allowed} may enter the cells that are hatched on the base");
    unenforced(puzzle.board().has(Terrain::Gate), "gates", &advice);
    let confined = blocks_with(|class| !class.closed.is_empty());
    let advice = format!("players must be told which cells are closed to {confined}");
    unenforced(any(|class| !class.closed.is_empty()), "regions", &advice);
    let gliders = blocks_with(|class| class.motion != Motion::Stepwise);
    let advice = format!("players must slide {gliders} on until stopped");
    unenforced(any(|class| class.motion != Motion::Stepwise), "glides", &advice);
    unenforced(
        puzzle.classes().iter().any(|class| class.exits != puzzle.classes()[0].exits),
        "who uses an exit",
        "any block that fits can leave, so the names of those that may are engraved in the opening",
    );

    unenforced(
        any(|class| class.conditions().next().is_some()),
        "locks and closed exits",
        "players must be told what each waits for, as a booklet does",
    );
    let advice = "players must lift their own blocks off the engraved octagons, and keep the others clear of them";
    unenforced(!puzzle.board().holes().is_empty(), "holes", advice);
    let advice = "players must end a glide on a cell with small engraved crosses";
    unenforced(!puzzle.board().stops().is_empty(), "rough ground", advice);
    let advice = "players must be told which blocks they may move, and how many at once";
    unenforced(any(|class| class.is_passive || class.push_limit > 0), "pushes", advice);
    unenforced(puzzle.board().tilts(), "tilts", "players must move every block at once");
    let advice = "players must slide down the blocks that fall, and lift off those that match";
    unenforced(puzzle.settles(), "falls and matches", advice);

    let goals = puzzle.target().map_or(0, |target| target.goals.len());
    caveats
        .extend((goals > 1).then(|| format!("only the first of the {goals} targets is engraved")));
    if scene.targets.first().is_some_and(|target| target.floats || !target.edges.is_empty()) {
        caveats.push("the target can be met in several places, and one of them is engraved".into());
    }
    let unnamed = engraver.blocks_left_unnamed();
    caveats.extend((!unnamed.is_empty()).then(|| {
        let names = scene.listed(&unnamed);
        format!("the engraving font has no letters for {names}; write such names on by hand")
    }));
    caveats
}
