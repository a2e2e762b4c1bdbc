//! The solutions at the back. Each is a run of panels of one size: a diagram, and the moves that
//! follow from it.

use askama::Template;
use slide_model::{Game, Metric, Slide, Step};

use super::challenge::Challenge;
use super::diagram::Names;
use super::page::{Page, Paper, TEXT_WIDTH};
use crate::canvas::arrow;
use crate::partial_position::PartialPosition;
use crate::wrap::{text_width, wrapped_to_width};

/// Boards with more rows or columns than this need larger panels for their names to be read.
const MAX_SMALL_SIDE: i16 = 8;
/// These are in tenths of a millimetre, as `booklet.css` has them.
const GAP: i32 = 70;
const HEADING_HEIGHT: i32 = 60;
const ROW_HEIGHT: i32 = 40;
const ROW_NUMBER_WIDTH: i32 = 80;
const FONT_SIZE: i32 = 28;
const STAGE_FONT_SIZE: i32 = 22;
const MAX_HEADING_ROWS: usize = 7;
const SPACE_AFTER_MOVE: i32 = 8;
/// The share of a panel's width that the diagram leaves, in hundredths.
const MOVES_SHARE: i32 = 62;

pub struct Solutions {
    first_page: usize,
    /// The columns and the rows of panels on a page.
    grid: [usize; 2],
    panels: Vec<String>,
    /// The index of each challenge's first panel.
    first_panels: Vec<usize>,
}

/// The room for moves in a panel.
#[derive(Clone, Copy)]
struct Room {
    width: i32,
    rows: usize,
}

impl Solutions {
    pub fn new(challenges: &[Challenge], paper: Paper, first_page: usize) -> Self {
        let sizes = challenges.iter().map(|it| it.scene.puzzle.board().size());
        let is_small = sizes.map(|it| it.rows.max(it.columns)).all(|it| it <= MAX_SMALL_SIDE);
        let grid = if is_small { [2, 5] } else { [1, 3] };
        let share = |length: i32, count: usize| (10 * length + GAP) / count as i32 - GAP;
        let room = Room {
            width: share(TEXT_WIDTH, grid[0]) * MOVES_SHARE / 100 - ROW_NUMBER_WIDTH,
            rows: ((share(paper.text_height(), grid[1]) - HEADING_HEIGHT) / ROW_HEIGHT) as usize,
        };
        let (mut all, mut first_panels) = (Vec::new(), Vec::new());
        for challenge in challenges {
            first_panels.push(all.len());
            all.extend(panels(challenge, room));
        }
        Self { first_page, grid, panels: all, first_panels }
    }

    /// The page on which a challenge's solution begins.
    pub fn page_of(&self, challenge: &Challenge) -> usize {
        self.first_page + self.first_panels[challenge.number - 1] / self.per_page()
    }

    pub fn pages(&self) -> impl Iterator<Item = Page> {
        self.panels.chunks(self.per_page()).map(|it| Page::grid("Solutions", self.grid, it))
    }

    fn per_page(&self) -> usize {
        self.grid[0] * self.grid[1]
    }
}

/// The number of a move, and the steps and the text of as much of it as fits one place in a row.
type MoveCell<'a> = (usize, &'a [Step], String);

#[derive(Template)]
#[template(path = "booklet/solution.html")]
struct Panel<'a> {
    challenge: &'a Challenge<'a>,
    is_first: bool,
    shown: PartialPosition,
    columns: usize,
    rows: Vec<Row<'a>>,
}

enum Row<'a> {
    /// A line of the name of a stage.
    Heading(&'a str),
    Moves(&'a [MoveCell<'a>]),
}

/// The cells of one stage, with the lines of its name. A solution that has no stages is one section.
struct Section<'a> {
    heading: Vec<String>,
    cells: &'a [MoveCell<'a>],
}

fn sections<'a>(challenge: &Challenge, mut cells: &'a [MoveCell], room: Room) -> Vec<Section<'a>> {
    let mut sections = Vec::new();
    for (_, stage) in challenge.solution.numbered_stages() {
        let own;
        (own, cells) = cells.split_at(cells.partition_point(|cell| cell.0 <= stage.moves.end));
        let mut heading =
            wrapped_to_width(&stage.name, STAGE_FONT_SIZE, room.width + ROW_NUMBER_WIDTH);
        if heading.len() > MAX_HEADING_ROWS {
            heading.splice(MAX_HEADING_ROWS - 1.., ["…".to_owned()]);
        }
        sections.push(Section { heading, cells: own });
    }
    sections.extend((!cells.is_empty()).then_some(Section { heading: Vec::new(), cells }));
    sections
}

fn panels(challenge: &Challenge, room: Room) -> Vec<String> {
    let mut game = Game::new(challenge.scene.puzzle);
    // A move that is too long for a row goes on in the next, so a cell may hold only part of one.
    let mut cells: Vec<MoveCell> = Vec::new();
    for (number, steps) in (1..).zip(challenge.solution.route.moves(challenge.solution.metric)) {
        let mut slides = game.play_move(steps).expect("the route is legal");
        slides.retain(Slide::is_chosen);
        cells.extend(
            slides.is_empty().then(|| (number, steps, arrow(steps[0].direction).to_string())),
        );
        let (mut slides, mut rest) = (&slides[..], steps);
        while !slides.is_empty() {
            let (count, text) = fitting_part(challenge, slides, room.width);
            let text = if rest.len() < steps.len() { format!("…{text}") } else { text };
            let played =
                slides[..count].iter().map(|slide| slide.steps).sum::<usize>().min(rest.len());
            cells.push((number, &rest[..played], text));
            (slides, rest) = (&slides[count..], &rest[played..]);
        }
    }

    let sections = sections(challenge, &cells, room);
    let (mut game, mut panels) = (Game::new(challenge.scene.puzzle), Vec::new());
    // These count the cells that have a place, in all and of the first section that is not finished.
    let (mut sections, mut done, mut begun) = (&sections[..], 0, 0);
    while done < cells.len() || panels.is_empty() {
        let fits = |&columns: &usize| {
            let is_narrow =
                |(.., text): &(_, _, String)| width_of(text) * columns as i32 <= room.width;
            cells[done..].iter().take(columns * room.rows).all(is_narrow)
        };
        let columns = [10, 5, 4, 3, 2].into_iter().find(fits).unwrap_or(1);
        let (mut rows, first) = (Vec::new(), done);
        while let [Section { heading, cells }, later @ ..] = sections {
            let heading = if begun == 0 { &heading[..] } else { &[] };
            let needed = heading.len() + (cells.len() - begun).div_ceil(columns);
            // A stage that does not fit begins a panel, whose diagram then shows the end of the one before.
            if !rows.is_empty() && rows.len() + needed > room.rows {
                break;
            }
            rows.extend(heading.iter().map(|line| Row::Heading(line)));
            let count = (cells.len() - begun).min((room.rows - rows.len()) * columns);
            rows.extend(cells[begun..][..count].chunks(columns).map(Row::Moves));
            (done, begun) = (done + count, begun + count);
            if begun == cells.len() {
                (sections, begun) = (later, 0);
            }
        }
        let (is_first, shown) = (panels.is_empty(), PartialPosition::of_position(game.position()));
        panels.push(Panel { challenge, is_first, shown, columns, rows }.to_string());
        cells[first..done]
            .iter()
            .for_each(|(_, steps, _)| game.play_all(steps).expect("the route is legal"));
    }
    panels
}

/// As much of a move as fits a width: the count of its slides, and its text, such as "A↓2←".
fn fitting_part(challenge: &Challenge, slides: &[Slide], width: i32) -> (usize, String) {
    let (first, last) = (slides[0].shift, slides[slides.len() - 1].shift);
    if last.block != first.block && challenge.solution.metric == Metric::Multi {
        return (
            slides.len(),
            format!("{}{}", challenge.name_in_moves(last.block), arrow(last.direction)),
        );
    }
    let slides = slides.chunk_by(|a, b| a.shift.block == b.shift.block).next().unwrap_or(slides);
    let mut text = if challenge.has_bare_moves() {
        String::new()
    } else {
        challenge.name_in_moves(first.block)
    };
    for (count, &Slide { shift, .. }) in slides.iter().enumerate() {
        let slide = match shift.distance {
            _ if shift.leaves() => format!("{}out", arrow(shift.direction)),
            1 => arrow(shift.direction).to_string(),
            cells => format!("{}{cells}", arrow(shift.direction)),
        };
        if count > 0 && width_of(&format!("…{text}{slide}")) > width {
            return (count, text);
        }
        text += &slide;
    }
    (slides.len(), text)
}

fn width_of(text: &str) -> i32 {
    text_width(text, FONT_SIZE) + SPACE_AFTER_MOVE
}
