//! A book of challenges to print.

use slide_render::booklet::{self as book, MAX_PER_PAGE};
use slide_syntax::printable;

use crate::error::Error;
use crate::render::{DEFAULT_TITLE, Listing};

/// A size of paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 × 297 mm.
    #[default]
    A4,
    /// 8½ × 11 inches.
    Letter,
}

/// How [`booklet()`] lays a book out.
#[derive(Clone, Debug)]
pub struct BookletOptions {
    title: Option<String>,
    per_page: usize,
    has_solutions: bool,
    paper: Paper,
}

impl BookletOptions {
    /// The most challenges that fit on a page.
    pub const MAX_PER_PAGE: usize = MAX_PER_PAGE;

    /// The title. The default is the name of the puzzle if there is only one.
    #[must_use]
    pub fn title(self, title: &str) -> Self {
        Self { title: Some(title.to_owned()), ..self }
    }

    /// How many challenges go on a page. The default is 6.
    #[must_use]
    pub fn per_page(self, per_page: usize) -> Self {
        Self { per_page, ..self }
    }

    /// Whether the solutions follow the challenges, as they do by default.
    #[must_use]
    pub fn solutions(self, has_solutions: bool) -> Self {
        Self { has_solutions, ..self }
    }

    /// The paper to print on. The default is A4.
    #[must_use]
    pub fn paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }
}

impl Default for BookletOptions {
    fn default() -> Self {
        Self { title: None, per_page: 6, has_solutions: true, paper: Paper::A4 }
    }
}

/// Writes a book as one HTML page: a title page, the rules, the challenges with their par, and the
/// solutions.
///
/// ```
/// use slide_api::{BookletOptions, SolveOptions, Solver, booklet, parse};
///
/// let puzzles = parse("puzzle \"Tiny\"\nboard { A . . }\ntarget A at right")?;
/// let solved = Solver::default().solve(&puzzles[0], &SolveOptions::default())?;
/// let html = booklet([solved.into_listing()], &BookletOptions::default().title("First steps"))?;
/// assert!(html.contains("Par 2"));
/// # Ok::<(), slide_api::Error>(())
/// ```
///
/// # Errors
///
/// If there is no listing, or the number of challenges on a page is out of
/// range, or a listing has no solution, one of more than 20,000 moves, or a board of more than 32
/// rows or columns.
pub fn booklet(
    listings: impl IntoIterator<Item = Listing>,
    options: &BookletOptions,
) -> Result<String, Error> {
    let &BookletOptions { per_page, has_solutions, paper, .. } = options;
    if !(1..=MAX_PER_PAGE).contains(&per_page) {
        return Err(Error::WrongOption(format!("a page holds 1 to {MAX_PER_PAGE} challenges")));
    }
    let listings = Vec::from_iter(listings.into_iter().map(|Listing(listing)| listing));
    for listing in &listings {
        let named = |why| Error::Unsupported(format!("\"{}\": {why}", listing.title));
        book::check_challenge(listing).map_err(named)?;
    }
    let title = match (&listings[..], &options.title) {
        ([], _) => return Err(Error::Unsupported("there is no puzzle to print".to_owned())),
        (_, Some(title)) => printable(title),
        ([only], None) => only.title.as_str().into(),
        (_, None) => DEFAULT_TITLE.into(),
    };
    let paper = match paper {
        Paper::A4 => book::Paper::A4,
        Paper::Letter => book::Paper::Letter,
    };
    Ok(book::booklet(&title, &listings, &book::Layout { paper, per_page, has_solutions }))
}

impl Listing {
    /// Tests whether the listing can be a challenge, so that a book can go on without it.
    ///
    /// # Errors
    ///
    /// If [`booklet()`] would refuse it.
    pub fn check_challenge(&self) -> Result<(), Error> {
        book::check_challenge(&self.0).map_err(Error::Unsupported)
    }
}
