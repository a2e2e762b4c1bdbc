//! One page that needs no other file: an index, and a player for each puzzle.

use std::fmt::Write;

use serde_json::json;

use crate::escape::escaped;
use crate::instructions::{COORDINATES_NOTE, Instruction, instructions};
use crate::level::level;
use crate::listing::{Listing, Solution};
use crate::player;
use crate::scene::Scene;
use crate::svg::style::board_style;

const CONTENT_SECURITY_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
const STYLES: [&str; 2] = [include_str!("player/page.css"), include_str!("player/player.css")];
const SCRIPTS: [&str; 6] = [
    include_str!("player/rules.js"),
    include_str!("player/dead_ends.js"),
    include_str!("player/timeline.js"),
    include_str!("player/board.js"),
    include_str!("player/player.js"),
    include_str!("player/page.js"),
];

pub fn page(title: &str, listings: &[Listing]) -> String {
    let (title, mut body) = (escaped(title), String::new());
    let has_index = listings.len() != 1;
    if has_index {
        let _ = writeln!(body, "<h1>{title}</h1>\n<nav><ol>");
        for (number, Listing { title, summary, .. }) in (1..).zip(listings) {
            let (title, summary) = (escaped(title), escaped(summary));
            let _ = writeln!(
                body,
                r##"<li><a id="entry-{number}" href="#puzzle-{number}">{title}</a> <span class="faint">{summary}</span></li>"##
            );
        }
        body += "</ol></nav>\n";
    }
    body.extend((1..).zip(listings).map(|(number, listing)| section(number, has_index, listing)));
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{CONTENT_SECURITY_POLICY}\">\n\
         <title>{title}</title>\n<style>\n{}{}</style>\n</head>\n<body>\n{body}\
         <script type=\"module\">\n{}</script>\n</body>\n</html>\n",
        STYLES.concat(),
        board_style(),
        SCRIPTS.join("\n")
    )
}

fn section(number: usize, has_index: bool, listing: &Listing) -> String {
    let heading = if has_index { "h2" } else { "h1" };
    let (title, summary, puzzle) =
        (escaped(&listing.title), escaped(&listing.summary), &listing.puzzle);
    let mut html = format!(
        "<section id=\"puzzle-{number}\">\n<{heading}>{title}</{heading}>\n<p class=\"faint\">{summary}</p>\n"
    );
    html.extend(listing.details().iter().map(|line| format!("<p>{}</p>\n", escaped(line))));
    let metric = listing.solution.as_ref().map_or(listing.own_metric, |solution| solution.metric);
    let plan = listing.solution.as_ref().map(|solution| player::plan(puzzle, solution));
    let boards = player::boards(&Scene::new(puzzle));
    let _ = match level(puzzle) {
        Ok(level) => {
            let data = json!({ "level": level, "metric": metric.name(), "plan": plan });
            // JSON has `<` only inside strings, where it may be written so that it starts no tag.
            let data = data.to_string().replace('<', "\\u003c");
            writeln!(
                html,
                "<div class=\"player\">{boards}</div>\n<script type=\"application/json\">{data}</script>"
            )
        }
        Err(why) => {
            writeln!(html, "{boards}\n<p class=\"faint\">There is no player, as {why}.</p>")
        }
    };
    html.extend(listing.solution.as_ref().map(|solution| moves(listing, solution)));
    if has_index {
        let _ = writeln!(
            html,
            r##"<p class="to-index"><a href="#entry-{number}">Back to the index</a></p>"##
        );
    }
    html + "</section>\n"
}

fn moves(listing: &Listing, solution: &Solution) -> String {
    if solution.notation.is_empty() {
        return String::new();
    }
    let mut html = "<details><summary>The moves in words</summary>\n".to_owned();
    let mut list_end = "";
    for instruction in instructions(
        listing,
        solution,
        solution.diagram_interval(&listing.puzzle, None, usize::MAX),
    ) {
        let _ = match instruction {
            Instruction::Move(number, _) if number > player::MAX_MOVES_IN_WORDS => {
                let (shown, all) = (number - 1, solution.notation.len());
                let notice =
                    format!("Only the first {shown} of the {all} moves are given in words.");
                return format!(
                    "<p>{notice} The player plays them all.</p>\n{html}</ol></details>\n"
                );
            }
            Instruction::CoordinatesNote => {
                writeln!(html, "<p class=\"faint\">{}</p>", escaped(COORDINATES_NOTE))
            }
            Instruction::Stage(name) => writeln!(
                html,
                "{}<h3>{}</h3>\n<ol>",
                std::mem::replace(&mut list_end, "</ol>"),
                escaped(&name)
            ),
            Instruction::ListStart => {
                writeln!(html, "{}<ol>", std::mem::replace(&mut list_end, "</ol>"))
            }
            Instruction::Move(number, words) => {
                writeln!(html, "<li value=\"{number}\">{}</li>", escaped(&words))
            }
            Instruction::Board(_) => Ok(()),
        };
    }
    html + list_end + "</details>\n"
}
