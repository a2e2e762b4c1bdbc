//! One numbered challenge: its start, its target, its own rules and its par.

use std::fmt::Write;

use slide_model::Terrain;

use super::diagram::Names;
use super::page::reference;
use super::rules::CommonRules;
use crate::doors::first_of_each_name;
use crate::escape::escaped;
use crate::listing::{Listing, Solution};
use crate::scene::{PartialPosition, Scene};

pub struct Challenge<'a> {
    pub number: usize,
    pub page: usize,
    pub listing: &'a Listing,
    pub solution: &'a Solution,
    pub scene: Scene<'a>,
}

impl<'a> Challenge<'a> {
    /// `None` if the listing has no solution.
    pub fn new(number: usize, page: usize, listing: &'a Listing) -> Option<Self> {
        let (solution, scene) = (listing.solution.as_ref()?, Scene::new(&listing.puzzle));
        Some(Self { number, page, listing, solution, scene })
    }

    pub fn heading(&self) -> String {
        format!("<h3><b>{}</b> <span>{}</span></h3>", self.number, escaped(&self.listing.title))
    }

    /// The diagrams to set beside the start, with their captions. A target that is only to leave
    /// the frame needs none.
    pub fn side_diagrams(&self) -> Vec<(String, &PartialPosition)> {
        let skipped = usize::from(self.goal_in_words().is_some());
        self.scene.captioned_targets().skip(skipped).collect()
    }

    fn goal_in_words(&self) -> Option<String> {
        let (scene, is_named) = (&self.scene, self.blocks_to_name());
        let [target] = &scene.targets[..] else { return None };
        let is_only_to_leave = target.blocks.is_empty() && target.empty.is_empty();
        let has_lane_exit = scene.lane_exit().is_some();
        match scene.main_block() {
            Some(main) if has_lane_exit || is_only_to_leave => {
                let verb = if has_lane_exit { "to" } else { "out through" };
                let block = match is_named[main] {
                    true => scene.short_names[main].clone(),
                    false
                        if scene
                            .colours
                            .iter()
                            .filter(|&&it| it == scene.colours[main])
                            .count()
                            == 1 =>
                    {
                        "the block of the exit’s colour".to_owned()
                    }
                    false => return None,
                };
                Some(format!("Bring {block} {verb} the exit."))
            }
            _ if is_only_to_leave && target.out.len() == scene.puzzle.blocks().len() => {
                Some("Take every block out through an exit.".to_owned())
            }
            _ => None,
        }
    }

    /// The sentences that a player needs besides the diagrams.
    pub fn rules(&self) -> Vec<String> {
        let (scene, puzzle) = (&self.scene, self.scene.puzzle);
        let mut passing = first_of_each_name(puzzle);
        passing.retain(|&block| puzzle.class_of(block).passes_gates);
        let gates = puzzle.board().has(Terrain::Gate).then(|| match &passing[..] {
            [] => "No block may enter a gate.".to_owned(),
            some => format!("Only {} may enter a gate.", scene.listed(some)),
        });
        self.goal_in_words().into_iter().chain(gates).chain(scene.motion_rules()).collect()
    }

    /// `solution_page` is `None` in a book without solutions.
    pub fn html(&self, common: &CommonRules, solution_page: Option<usize>) -> String {
        let mut html = format!(
            "<article class=\"challenge\">{}\n<div class=\"diagrams\">{}",
            self.heading(),
            self.start(Names::WhereNeeded)
        );
        let side_diagrams = self.side_diagrams();
        if !side_diagrams.is_empty() {
            let _ =
                write!(html, r#"<aside style="--columns: {}">"#, side_diagrams.len().div_ceil(4));
            for (caption, shown) in side_diagrams {
                let (caption, diagram) =
                    (escaped(&caption), self.diagram(shown, Names::WhereNeeded));
                let _ =
                    write!(html, "<figure><figcaption>{caption}</figcaption>{diagram}</figure>");
            }
            html += "</aside>";
        }
        let mut rules = self.rules();
        rules.retain(|rule| !common.sentences.contains(rule));
        let Solution { notation, metric, is_optimal, .. } = self.solution;
        let par = format!(
            "Par {}{}{}",
            notation.len(),
            if *is_optimal { "" } else { "*" },
            if common.metric.is_some() { String::new() } else { format!(", {metric}") }
        );
        let _ = writeln!(
            html,
            "</div>\n<p class=\"own-rules\">{}</p>\n<p class=\"par\"><b>{par}</b> <i>{}</i> <span>{}</span></p></article>",
            escaped(&rules.join(" ")),
            escaped(&self.listing.tags.join(", ")),
            solution_page.map(|page| format!("Solution: {}", reference(page))).unwrap_or_default()
        );
        html
    }
}
