//! A book of challenges, as an HTML page laid out for print.
//!
//! Every page is a box of the paper's size, and this code decides what goes on each. So the page
//! numbers are known here, and do not depend on the browser or its fonts.

mod challenge;
mod challenge_panel;
mod cover;
mod credits;
mod diagram;
mod page;
mod palette;
mod rules;
mod solutions;

use slide_model::Size;

use self::challenge::Challenge;
use self::credits::Credits;
pub use self::page::Paper;
use self::page::{Document, Page};
use self::solutions::Solutions;
use crate::listing::Listing;
use crate::player::MAX_MOVES_IN_WORDS;
use crate::scene::{MAX_REGIONS, Scene};

pub const MAX_PER_PAGE: usize = 12;
/// The cells of a larger board would be too small to read.
const MAX_SIDE: i16 = 32;
/// The title page and the rules come before the challenges.
const FIRST_CHALLENGE_PAGE: usize = 3;

pub struct Layout {
    pub paper: Paper,
    /// From 1 to [`MAX_PER_PAGE`].
    pub per_page: usize,
    pub has_solutions: bool,
}

/// Fails, with the reason, unless the listing can be a challenge.
pub fn check_challenge(listing: &Listing) -> Result<(), String> {
    let Size { rows, columns } = listing.puzzle.board().size();
    match &listing.solution {
        None => Err("a challenge needs a solution, and this puzzle has none".to_owned()),
        Some(_) if rows.max(columns) > MAX_SIDE => {
            Err(format!("a booklet has room for boards of up to {MAX_SIDE} rows and columns"))
        }
        Some(solution) if solution.notation.len() > MAX_MOVES_IN_WORDS => {
            Err(format!("a booklet has room for solutions of up to {MAX_MOVES_IN_WORDS} moves"))
        }
        Some(_) if Scene::new(&listing.puzzle).regions.len() > MAX_REGIONS => {
            Err(format!("a challenge has room for up to {MAX_REGIONS} different regions"))
        }
        Some(_) => Ok(()),
    }
}

/// Every listing must have passed [`check_challenge`].
pub fn booklet(title: &str, listings: &[Listing], layout: &Layout) -> String {
    // A few challenges are drawn larger, so that they fill their one page.
    let per_page = layout.per_page.min(listings.len()).max(1);
    let page_of = |index: usize| FIRST_CHALLENGE_PAGE + index / per_page;
    let mut challenges = Vec::from_iter(
        listings.iter().enumerate().filter_map(|(it, of)| Challenge::new(it + 1, page_of(it), of)),
    );
    let block_set = palette::apply(&mut challenges);
    challenges.iter_mut().for_each(Challenge::choose_names);
    let first_solution_page = FIRST_CHALLENGE_PAGE + challenges.len().div_ceil(per_page);
    let solutions = layout
        .has_solutions
        .then(|| Solutions::new(&challenges, layout.paper, first_solution_page));
    let (credits, common) = (Credits::new(listings), rules::CommonRules::of(&challenges));

    let mut later = Vec::new();
    for group in challenges.chunks(per_page) {
        let cell = |it: &Challenge| it.html(&common, solutions.as_ref().map(|all| all.page_of(it)));
        let columns = per_page.isqrt();
        let grid = [columns, per_page.div_ceil(columns)];
        later.push(Page::grid("Challenges", grid, &Vec::from_iter(group.iter().map(cell))));
    }
    later.extend(solutions.iter().flat_map(Solutions::pages));
    later.extend(credits.pages());

    let rules = rules::page(&challenges, &block_set, &common, layout.has_solutions);
    let sections = Vec::from_iter([&rules].into_iter().chain(&later).map(|page| page.section));
    let cover = cover::page(title, &challenges, &credits.on_cover, &sections);
    let pages = [cover, rules].into_iter().chain(later).collect();
    Document { title, paper: layout.paper, pages }.to_string()
}
