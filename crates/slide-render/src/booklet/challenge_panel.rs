//! A challenge as it is printed: its start, its target, its own rules and its par.

use std::fmt::Write;

use super::challenge::Challenge;
use super::diagram::Names;
use super::page::reference;
use super::rules::CommonRules;
use crate::escape::escaped;
use crate::listing::Solution;

impl Challenge<'_> {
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
