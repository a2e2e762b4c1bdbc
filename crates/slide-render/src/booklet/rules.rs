//! The page of rules, with the blocks and a legend. It explains only what the book's challenges use.

use std::collections::BTreeSet;
use std::fmt::Write;

use slide_model::{Axes, Cell, Metric, Terrain};

use super::challenge::Challenge;
use super::page::Page;
use super::palette::{PhysicalBlock, by_shape};
use crate::escape::escaped;
use crate::svg::outline;
use crate::svg::units::point;

/// More kinds of block than this would not fit on the page.
const MAX_KINDS: usize = 20;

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

pub fn page(
    challenges: &[Challenge],
    block_set: &[PhysicalBlock],
    common: &CommonRules,
    has_solutions: bool,
) -> Page {
    let any = |test: &dyn Fn(&Challenge) -> bool| challenges.iter().any(test);
    let mut html =
        "<div class=\"rules\">\n<h2>How to play</h2>\n<p>Set out the blocks as a challenge \
        shows them, and then slide them about the frame. Never lift or turn one. "
            .to_owned();
    if any(&|it| it.side_diagrams().iter().any(|(caption, _)| caption.starts_with("target"))) {
        html += "You have won when the blocks of the small diagram marked “target” stand as it shows \
            them. Those that it leaves out may be anywhere. ";
    }
    if any(&|it| it.scene.targets.len() > 1) {
        html += "A diagram marked “or” shows another way to win. ";
    }
    html += &escaped(&common.sentences.join(" "));
    html += "</p>\n<p><b>Par</b> is the fewest moves that solve a challenge. ";
    if any(&|it| !it.solution.is_optimal) {
        html += "A par with a star is the best that is known, and you may beat it. ";
    }
    for metric in metrics(challenges) {
        let _ = match common.metric {
            Some(_) => write!(html, "One move {}.", what_one_move_does(metric)),
            None => {
                write!(html, "Where it says “{metric}”, one move {}. ", what_one_move_does(metric))
            }
        };
    }

    html += "</p>\n<h2>The blocks</h2>\n";
    html += &blocks(challenges, block_set);

    let _ = write!(
        html,
        "<h2>Reading a diagram</h2>\n<ul class=\"legend\">\n{}</ul>\n",
        legend(challenges)
    );
    if has_solutions {
        html += "<h2>Reading a solution</h2>\n<p>Each diagram names the blocks, and shows where they \
            stand before the moves beside it. Read those along each row; each row begins with the \
            number of its first move. <b>A↓2←</b> slides block A two cells down and then one to the left.";
        if any(&|it| it.scene.puzzle.has_exits()) {
            html += " <b>A→out</b> takes it out through the exit on the right.";
        }
        if any(&|it| it.solution.metric == Metric::Multi) {
            html += " A tile that is not beside the gap pushes those ahead of it.";
        }
        html += "</p>\n";
    }
    Page { section: "Rules", html: html + "</div>" }
}

fn blocks(challenges: &[Challenge], block_set: &[PhysicalBlock]) -> String {
    let is_named = Vec::from_iter(challenges.iter().flat_map(|it| it.scene.shows_name.clone()));
    let by_shape = by_shape(challenges);
    let kinds = if block_set.len() <= MAX_KINDS { block_set } else { &by_shape };
    let mut html = String::new();
    if kinds.len() <= MAX_KINDS {
        let kinds = String::from_iter(kinds.iter().map(kind));
        let _ = writeln!(html, "<ul class=\"block-set\">{kinds}</ul>");
    }
    if !is_named.contains(&false) {
        return html + "<p>Each block is known by its name or its number.</p>\n";
    }
    let which = if is_named.contains(&true) {
        "Unless they bear names or numbers, blocks"
    } else {
        "Blocks"
    };
    let lanes = if challenges.iter().any(has_lanes) { " and have the same arrowheads" } else { "" };
    let _ = writeln!(
        html,
        "<p>A block has the same colour in every challenge, whichever way round it lies. {which} of \
         one colour and shape that lie the same way{lanes} are interchangeable: it does not matter \
         which of them goes where.</p>"
    );
    html
}

fn has_lanes(challenge: &Challenge) -> bool {
    challenge.scene.puzzle.classes().iter().any(|class| class.axes != Axes::Free)
}

fn what_one_move_does(metric: Metric) -> &'static str {
    match metric {
        Metric::Unit => "takes one block one step",
        Metric::Straight => "takes one block any distance in a straight line",
        Metric::Finger => "takes one block any distance, even round corners",
        Metric::Multi => "pushes a line of one or more tiles into the gap",
    }
}

fn kind(PhysicalBlock { shape, colour, count }: &PhysicalBlock) -> String {
    let size = shape.size();
    let [width, height] = point(Cell::new(size.rows, size.columns));
    // Blocks are drawn to one scale, unless that would make them larger than their place.
    let cell = (18.0 / f64::from(size.rows)).min(26.0 / f64::from(size.columns)).min(7.0);
    format!(
        r#"<li><svg viewBox="0 0 {width} {height}" style="width: {:.1}mm"><path class="piece c{colour}" d="{}"/></svg>×&nbsp;{count}</li>"#,
        cell * f64::from(size.columns),
        outline::path(shape, 2, 6)
    )
}

fn legend(challenges: &[Challenge]) -> String {
    type Entry = (fn(&Challenge) -> bool, &'static str, &'static str);
    let entries: [Entry; 10] = [
        (|_| true, "", "An empty cell."),
        (
            |it| it.scene.puzzle.classes().iter().any(|class| class.shape.parts().len() > 1),
            r#"<path class="link" d="M4 20H36"/>"#,
            "Dots join the pieces of one block. Other blocks may pass between them.",
        ),
        (
            has_lanes,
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
    let item = |(_, picture, meaning): Entry| {
        format!(
            "<li><svg viewBox=\"0 0 40 40\"><rect class=\"floor\" width=\"40\" height=\"40\"/>{picture}</svg>{meaning}</li>\n"
        )
    };
    used.map(item).collect()
}
