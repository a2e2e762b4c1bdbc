//! What the trainer looks like.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};
use slide_api::internal::Plan;
use slide_model::{BlockId, Cause, Cell, Puzzle, Slide};
use slide_render::{Canvas, CellStyle, Highlight, Scene, StyledText, words};
use slide_syntax::{counted, printable};

use super::trainer::Trainer;
use crate::output::listing::style_of;

const KEYS: [(&str, &str); 13] = [
    ("arrows", "move"),
    ("tab", "choose a block"),
    ("u", "undo"),
    ("y", "redo"),
    ("h", "hint"),
    ("n", "next move"),
    ("s", "next stage"),
    ("a", "autoplay"),
    ("m", "method"),
    ("x", "shuffle"),
    ("r", "restart"),
    ("[ ]", "other puzzles"),
    ("q", "quit"),
];

pub struct BoardArea {
    canvas: Canvas,
    area: Rect,
}

impl BoardArea {
    pub fn cell_at(&self, column: u16, row: u16) -> Cell {
        let inside = |at: u16, start: u16| i32::from(at) - i32::from(start);
        self.canvas.cell_at(inside(column, self.area.x), inside(row, self.area.y))
    }
}

pub fn draw(
    frame: &mut Frame,
    trainer: &Trainer,
    file_error: Option<&str>,
    is_colored: bool,
) -> Option<BoardArea> {
    let (scene, plan) = (Scene::new(trainer.game.puzzle()), trainer.game.plan());
    let highlights = highlights(trainer, plan.as_ref());
    let canvas =
        Canvas::of(&scene, trainer.game.position().position(), &|block: BlockId| highlights[block]);
    let (width, height) = (canvas.width() as u16, canvas.rows.len() as u16);

    let whole = frame.area().inner(Margin::new(1, 0));
    let rows = [Constraint::Length(2), Constraint::Length(height), Constraint::Fill(1)];
    let [top, middle, bottom] = Layout::vertical(rows).areas(whole);
    if whole.width < width || whole.height < height + 4 {
        let advice = format!(
            "This board needs a terminal of {} columns and {} rows. q quits.",
            width + 2,
            height + 4
        );
        frame.render_widget(Paragraph::new(advice).wrap(Wrap { trim: true }), whole);
        return None;
    }
    frame.render_widget(title(trainer), top);
    let columns = [Constraint::Length(width), Constraint::Length(4), Constraint::Fill(1)];
    let [area, _, aside] = Layout::horizontal(columns).areas(middle);
    frame.render_widget(picture(&canvas, is_colored), area);
    let mut place = aside;
    for (caption, target) in Canvas::targets(&scene) {
        if place.width < width {
            break;
        }
        let caption = caption.dim();
        let taken = (width.max(caption.width() as u16) + 2).min(place.width);
        frame.render_widget(caption, Rect { y: place.y - 1, height: 1, ..place });
        frame.render_widget(picture(&target, is_colored), place);
        place = Rect { x: place.x + taken, width: place.width - taken, ..place };
    }

    let mut lines: Vec<Line> =
        status_lines(trainer, plan.as_ref()).into_iter().map(Line::from).collect();
    lines.extend(
        file_error.map(|error| Line::from(format!("The file has an error. {error}")).bold()),
    );
    lines.extend(trainer.message.as_deref().map(|message| Line::from(message).bold()));
    // The keys keep their place while messages come and go, if there is room for that.
    let keys = keys(trainer.game.puzzle(), bottom.width.into());
    let status_height = usize::from(bottom.height).saturating_sub(keys.len()).min(4);
    lines.resize(lines.len().max(status_height), Line::default());
    lines.extend(keys);
    lines.push(Line::default());
    lines.extend(scene.legend().into_iter().map(|sentence| Line::from(sentence).dim()));
    frame.render_widget(Paragraph::new(lines).wrap(Wrap { trim: true }), bottom);
    Some(BoardArea { canvas, area })
}

fn title(trainer: &Trainer) -> Line<'_> {
    let (number, of) = trainer.current.number;
    let place = if of > 1 { format!(" · puzzle {number} of {of}") } else { String::new() };
    Line::from(vec![
        printable(trainer.current.puzzle.name()).into_owned().bold(),
        format!("{place} · method: {}", trainer.game.method()).dim(),
    ])
}

fn highlights(trainer: &Trainer, plan: Option<&Plan>) -> Vec<Highlight> {
    let mut highlights = vec![Highlight::None; trainer.game.puzzle().blocks().len()];
    if let Some((over, Some(stage))) = plan.map(Plan::stages) {
        over.iter()
            .flat_map(|stage| &stage.locks)
            .for_each(|&tile| highlights[tile] = Highlight::Locked);
        stage.blocks.iter().for_each(|&tile| highlights[tile] = Highlight::BeingPlaced);
    }
    trainer.selected.into_iter().for_each(|block| highlights[block] = Highlight::Chosen);
    let hint = plan.filter(|_| trainer.shows_hint).and_then(|it| it.moves().next());
    let slides = hint.and_then(|steps| trainer.game.position().clone().play_move(steps).ok());
    for Slide { shift, .. } in
        slides.into_iter().flatten().rev().filter(|it| it.shift.cause != Cause::Settling)
    {
        highlights[shift.block] = Highlight::Moving(shift.direction);
    }
    highlights
}

fn status_lines(trainer: &Trainer, plan: Option<&Plan>) -> Vec<String> {
    let (game, metric) = (trainer.game.position(), trainer.game.metric());
    let moves = |count: u32| counted(count, metric.noun());
    if let Some(count) = game.is_solved().then(|| trainer.game.moves_to_solve()).flatten() {
        return vec![format!("Solved in {}.", moves(count))];
    }
    let played = moves(trainer.game.played().length(metric));
    let ahead = |plan: &Plan| {
        let is_partway = plan.continues_last_move();
        let count = plan.length() - u32::from(is_partway);
        (count, if is_partway { ", after this move" } else { "" })
    };
    let left = match (plan, trainer.game.last_route_search()) {
        _ if trainer.game.puzzle().target().is_none() => "There is no target.".to_owned(),
        (Some(it), _) if it.chosen.is_optimal => {
            let (count, proviso) = ahead(it);
            format!("Fewest left: {count}{proviso}.")
        }
        (Some(it), Some(_)) => {
            let fewest = trainer.game.finished_count().map(|it| format!(" {}", it.fewest_left()));
            let ((count, proviso), method) = (ahead(it), it.chosen.method_name());
            format!("{count} to go by {method}{proviso}.{}", fewest.unwrap_or_default())
        }
        (None, Some(search)) if search.is_lost() => search.fewest_left(),
        (None, Some(_)) => "No solution was found within the limits.".to_owned(),
        (_, None) => "Planning…".to_owned(),
    };
    let stage = plan.and_then(|it| it.stages().1).map(|it| match &it.lesson {
        Some(lesson) => format!("Stage: {}, for {}. {}", it.name, lesson.line, lesson.why),
        None => format!("Stage: {}", it.name),
    });
    let hint = plan.filter(|_| trainer.shows_hint).and_then(|it| it.moves().next());
    let hint = hint.map(|steps| format!("Hint: {}", words::of_move(game, steps)));
    [format!("{played} played. {left}")].into_iter().chain(stage).chain(hint).collect()
}

/// Lines break only between keys, so that each stays beside what it does.
fn keys(puzzle: &Puzzle, width: usize) -> Vec<Line<'static>> {
    let applies = |&(key, _): &(&str, &str)| match key {
        "tab" => puzzle.only_choice().is_none(),
        "x" => puzzle.is_tile_puzzle(),
        _ => true,
    };
    let mut lines = vec![Line::default()];
    for (key, effect) in KEYS.into_iter().filter(applies) {
        if lines.last().is_some_and(|line| line.width() + key.len() + 1 + effect.len() > width) {
            lines.push(Line::default());
        }
        let spans = [key.bold(), format!(" {effect}   ").dim()];
        lines.last_mut().into_iter().for_each(|line| line.extend(spans.clone()));
    }
    lines
}

fn picture(canvas: &Canvas, is_colored: bool) -> Paragraph<'_> {
    let style = |cell: CellStyle| {
        let indexed = |color| match color {
            Some(anstyle::Color::Ansi256(color)) => Color::Indexed(color.0),
            _ => Color::Reset,
        };
        let (ours, plain) = (style_of(cell), Style::new());
        let colored = plain.fg(indexed(ours.get_fg_color())).bg(indexed(ours.get_bg_color()));
        let style = if is_colored { colored } else { plain };
        if ours.get_effects().contains(anstyle::Effects::BOLD) { style.bold() } else { style }
    };
    let line = |row| {
        Line::from_iter(
            <[StyledText]>::iter(row).map(|it| Span::styled(it.text.as_str(), style(it.style))),
        )
    };
    Paragraph::new(canvas.rows.iter().map(|row| line(&row[..])).collect::<Vec<Line>>())
}
