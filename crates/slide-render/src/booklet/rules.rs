//! The page of rules, with the blocks and a legend. It explains only what the book's challenges use.

use std::collections::BTreeSet;

use askama::Template;
use slide_model::{Axes, Cell, Metric, Motion, Terrain};

use super::challenge::Challenge;
use super::page::Page;
use super::palette::{PhysicalBlock, by_shape};
use crate::svg::ground::{HOLE, ROUGH_GROUND};
use crate::svg::locks::KEY;
use crate::svg::outline;
use crate::svg::units::point;
use crate::task::what_one_move_does;

/// More kinds of block than this would not fit on the page.
const MAX_KINDS: usize = 20;

const BADGE_SAMPLE: &str = concat!(
    r#"<rect class="badge" x="8" y="12" width="24" height="16" rx="5"/>"#,
    r#"<text class="name on-dark" x="20" y="24" font-size="12">2</text>"#
);

/// What holds for every challenge, and so stands once.
pub struct CommonRules {
    pub sentences: Vec<String>,
    pub metric: Option<Metric>,
}

impl CommonRules {
    pub fn of(challenges: &[Challenge]) -> Self {
        let each = challenges.iter().map(Challenge::rules);
        let shared =
            each.reduce(|all, one| all.into_iter().filter(|it| one.contains(it)).collect());
        let metrics = metrics(challenges);
        let metric = metrics.first().copied().filter(|_| metrics.len() == 1);
        Self { sentences: shared.unwrap_or_default(), metric }
    }
}

fn metrics(challenges: &[Challenge]) -> BTreeSet<Metric> {
    challenges.iter().map(|it| it.solution.metric).collect()
}

#[derive(Template)]
#[template(path = "booklet/rules.html")]
struct RulesPage<'a> {
    common: &'a CommonRules,
    metrics: BTreeSet<Metric>,
    kinds: &'a [PhysicalBlock],
    /// Each picture with its meaning.
    legend: Vec<(&'static str, &'static str)>,
    has_drawn_target: bool,
    has_alternatives: bool,
    has_unproved_par: bool,
    has_named_blocks: bool,
    has_unnamed_blocks: bool,
    has_lanes: bool,
    has_gliders: bool,
    has_tilts: bool,
    has_only_choices: bool,
    can_lose_blocks: bool,
    has_solutions: bool,
}

pub fn page(
    challenges: &[Challenge],
    block_set: &[PhysicalBlock],
    common: &CommonRules,
    has_solutions: bool,
) -> Page {
    let any = |test: &dyn Fn(&Challenge) -> bool| challenges.iter().any(test);
    let by_shape = by_shape(challenges);
    let page = RulesPage {
        common,
        metrics: metrics(challenges),
        kinds: if block_set.len() <= MAX_KINDS { block_set } else { &by_shape },
        legend: legend(challenges),
        has_drawn_target: any(&|it| {
            it.side_diagrams().iter().any(|(caption, _)| caption.starts_with("target"))
        }),
        has_alternatives: any(&|it| it.scene.targets.len() > 1),
        has_unproved_par: any(&|it| !it.solution.is_optimal),
        has_named_blocks: any(&|it| it.scene.shows_name.contains(&true)),
        has_unnamed_blocks: any(&|it| it.scene.shows_name.contains(&false)),
        has_lanes: any(&has_lanes),
        has_gliders: any(&|it| {
            it.scene.puzzle.classes().iter().any(|class| class.motion != Motion::Stepwise)
        }),
        has_tilts: any(&|it| it.scene.puzzle.board().tilts()),
        has_only_choices: any(&|it| it.has_bare_moves() && !it.scene.puzzle.board().tilts()),
        can_lose_blocks: any(&|it| it.scene.puzzle.can_lose_blocks()),
        has_solutions,
    };
    Page { section: "Rules", html: page.to_string() }
}

fn has_lanes(challenge: &Challenge) -> bool {
    challenge.scene.puzzle.classes().iter().any(|class| class.axes != Axes::Free)
}

fn picture(PhysicalBlock { shape, colour, .. }: &PhysicalBlock) -> String {
    let size = shape.size();
    let [width, height] = point(Cell::new(size.rows, size.columns));
    // Blocks are drawn to one scale, unless that would make them larger than their place.
    let cell = (18.0 / f64::from(size.rows)).min(26.0 / f64::from(size.columns)).min(7.0);
    format!(
        r#"<svg viewBox="0 0 {width} {height}" style="width: {:.1}mm"><path {} d="{}"/></svg>"#,
        cell * f64::from(size.columns),
        colour.fill("piece"),
        outline::path(shape, 2, 6)
    )
}

fn legend(challenges: &[Challenge]) -> Vec<(&'static str, &'static str)> {
    type Entry = (fn(&Challenge) -> bool, &'static str, &'static str);
    let entries: [Entry; 18] = [
        (|_| true, "", "An empty cell."),
        (
            |it| it.scene.puzzle.classes().iter().any(|class| class.is_passive),
            r#"<rect class="piece c7" x="6" y="6" width="28" height="28" rx="6"/><rect class="crate" x="9" y="9" width="22" height="22" rx="6"/>"#,
            "A block that you cannot move directly.",
        ),
        (
            |it| it.scene.puzzle.board().wrap().is_any(),
            r#"<path class="frame" d="M10 0h9v40h-9Z"/><path class="wraps" d="M23 15L28 20L23 25"/>"#,
            "A block that goes over the edge here comes back on the other side.",
        ),
        (
            |it| it.scene.puzzle.classes().iter().any(|class| class.shape.parts().len() > 1),
            r#"<path class="link" d="M4 20H36"/>"#,
            "Dots join the pieces of one block. Other blocks may pass between them.",
        ),
        (
            |it| {
                it.scene.puzzle.classes().iter().any(|class| matches!(class.axes, Axes::OneWay(_)))
            },
            r#"<rect class="piece c7" x="2" y="2" width="36" height="36" rx="6"/><path class="one-way" d="M29 12L37 20L29 28Z"/>"#,
            "This block slides only the way that its arrow points, and never back.",
        ),
        (
            |it| {
                it.scene
                    .puzzle
                    .classes()
                    .iter()
                    .any(|class| matches!(class.axes, Axes::Horizontal | Axes::Vertical))
            },
            r#"<rect class="piece c7" x="2" y="8" width="36" height="24" rx="6"/><path class="lane" d="M29 16L34 20L29 24ZM11 16L6 20L11 24Z"/>"#,
            "This block slides only the ways that its arrowheads point.",
        ),
        (
            |it| !it.scene.openings.is_empty() || it.scene.lane_exit().is_some(),
            r#"<path class="frame" d="M10 0h9v40h-9Z"/><path class="opening c5" d="M10 6H29V12L37 20L29 28V34H10"/>"#,
            "An exit in the frame. If it bears names, only those blocks may use it.",
        ),
        (
            |it| it.scene.puzzle.board().has(Terrain::Wall),
            r#"<rect class="wall" width="40" height="40"/>"#,
            "A wall, which never moves.",
        ),
        (
            |it| it.scene.puzzle.board().has(Terrain::Gate),
            r#"<path class="gate" d="M4 18L18 4M4 36L36 4M22 36L36 22"/>"#,
            "A gate: an empty cell that only some blocks may enter.",
        ),
        (
            |it| !it.scene.puzzle.conditions().is_empty(),
            BADGE_SAMPLE,
            "A locked block or a closed exit. The badge says how many more blocks must leave first, or which.",
        ),
        (
            |it| it.scene.puzzle.classes().iter().any(|class| class.key.is_some()),
            KEY,
            "A key: something is waiting for this block to leave.",
        ),
        (
            |it| !it.scene.puzzle.properties().adds_no_blocks,
            r#"<rect class="piece c7" x="2" y="2" width="36" height="36" rx="6"/><rect class="layer c1" x="8" y="8" width="24" height="24" rx="4"/>"#,
            "A block with another inside it, which stays behind when it leaves.",
        ),
        (
            |it| !it.scene.puzzle.board().holes().is_empty(),
            HOLE,
            "A hole. The blocks that it names leave by it, and no other may come onto it.",
        ),
        (
            |it| !it.scene.puzzle.board().stops().is_empty(),
            ROUGH_GROUND,
            "Rough ground, on which a glide ends.",
        ),
        (
            |it| !it.scene.puzzle.board().fences().is_empty(),
            r#"<path class="fence" d="M20 4V36"/>"#,
            "A fence, which no block can cross.",
        ),
        (
            |it| it.side_diagrams().iter().any(|(_, shown)| !shown.closed.is_empty()),
            r#"<path class="closed" d="M3 3H37V37H3ZM3 37L37 3"/>"#,
            "A cell that the blocks named above the diagram may not enter.",
        ),
        (
            |it| it.scene.targets.iter().any(|target| !target.empty.is_empty()),
            r#"<path class="vacant" d="M14 14L26 26M26 14L14 26"/>"#,
            "In a target, a cell that must be empty.",
        ),
        (
            |it| it.scene.targets.iter().any(|target| !target.edges.is_empty()),
            r#"<path class="exit k5" d="M4 36H36"/>"#,
            "In a target, the block of this colour may be anywhere along this edge.",
        ),
    ];
    let used = entries.into_iter().filter(|(is_used, ..)| challenges.iter().any(is_used));
    used.map(|(_, picture, meaning)| (picture, meaning)).collect()
}
