//! One page that needs no other file: an index, and a player for each puzzle.

use askama::Template;
use serde_json::json;

use crate::instructions::{COORDINATES_NOTE, Instruction, instructions};
use crate::level;
use crate::listing::Listing;
use crate::map::LiveMap;
use crate::player::{self, MAX_MOVES_IN_WORDS, Plan};
use crate::scene::Scene;
use crate::svg::style::board_style;

const STYLES: [&str; 2] = [include_str!("player/page.css"), include_str!("player/player.css")];
const SCRIPTS: [&str; 8] = [
    include_str!("player/model.js"),
    include_str!("player/game.js"),
    include_str!("player/timeline.js"),
    include_str!("player/board.js"),
    include_str!("player/outline.js"),
    include_str!("player/map.js"),
    include_str!("player/player.js"),
    include_str!("player/page.js"),
];

#[derive(Template)]
#[template(path = "listing/page.html")]
struct Page<'a> {
    title: &'a str,
    listings: &'a [Listing],
}

pub fn page(title: &str, listings: &[Listing]) -> String {
    Page { title, listings }.to_string()
}

/// The JSON that starts a player, or why there can be none.
fn player_data(listing: &Listing) -> Result<String, &'static str> {
    let (puzzle, solution) = (&listing.puzzle, listing.solution.as_ref());
    level::check_size(puzzle)?;
    let data = json!({
        "model": player::model(puzzle),
        "metric": solution.map_or(listing.own_metric, |it| it.metric).name(),
        "map": listing.map.as_ref().map(LiveMap::new),
        "plan": solution.map(|it| Plan::new(puzzle, it)),
    });
    // JSON has `<` only inside strings, where it may be written so that it starts no tag.
    Ok(data.to_string().replace('<', "\\u003c"))
}

type NumberedMoves = Vec<(usize, String)>;

#[derive(Template)]
#[template(path = "listing/moves.html")]
struct MovesInWords {
    total: usize,
    has_coordinates: bool,
    /// Each list, with its heading if it is a stage.
    lists: Vec<(Option<String>, NumberedMoves)>,
}

impl MovesInWords {
    fn of(listing: &Listing) -> Option<Self> {
        let solution = listing.solution.as_ref().filter(|it| !it.notation.is_empty())?;
        let (mut has_coordinates, mut lists) = (false, Vec::new());
        let interval = solution.diagram_interval(&listing.puzzle, None, usize::MAX);
        for instruction in instructions(listing, solution, interval) {
            match instruction {
                Instruction::CoordinatesNote => has_coordinates = true,
                Instruction::Stage(name) => lists.push((Some(name), Vec::new())),
                Instruction::ListStart => lists.push((None, Vec::new())),
                Instruction::Move(number, _) if number > MAX_MOVES_IN_WORDS => break,
                Instruction::Move(number, words) => lists.last_mut()?.1.push((number, words)),
                Instruction::Board(_) => {}
            }
        }
        Some(Self { total: solution.notation.len(), has_coordinates, lists })
    }
}
