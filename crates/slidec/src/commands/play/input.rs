//! What keys and the mouse do.

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use slide_model::{BlockId, Cell, Direction, Step};

use super::trainer::Trainer;
use super::view::BoardArea;
use crate::status::Status;

pub enum Action {
    Continue,
    SwitchPuzzle(isize),
    Quit(Status),
}

#[derive(Default)]
pub struct InputState {
    /// Where the board was last drawn, if it fitted.
    pub board: Option<BoardArea>,
    drag: Option<Drag>,
    /// Where a swipe began that has not yet tilted the board.
    swipe_start: Option<Cell>,
}

struct Drag {
    block: BlockId,
    /// From the block's corner to the cell by which it is held.
    offset: Cell,
    has_moved: bool,
}

impl InputState {
    pub fn handle(&mut self, event: Event, trainer: &mut Trainer) -> Action {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                self.drag = None;
                return handle_key(key, trainer);
            }
            Event::Mouse(mouse) => self.handle_mouse(mouse, trainer),
            _ => {}
        }
        Action::Continue
    }

    fn handle_mouse(&mut self, mouse: MouseEvent, trainer: &mut Trainer) {
        let Some(cell) = self.board.as_ref().map(|board| board.cell_at(mouse.column, mouse.row))
        else {
            return;
        };
        // The file may have changed during the drag.
        self.drag.take_if(|drag| trainer.selected != Some(drag.block));
        match (mouse.kind, &mut self.drag) {
            (MouseEventKind::Down(MouseButton::Left), _) => {
                let game = trainer.game.position();
                let drag =
                    |block| Drag { block, offset: cell - game.position()[block], has_moved: false };
                self.drag = game.occupant(cell).map(drag);
                self.swipe_start = game.puzzle().board().tilts().then_some(cell);
                trainer.selected = self.drag.as_ref().map(|drag| drag.block);
                (trainer.message, trainer.is_autoplaying) = (None, false);
            }
            (MouseEventKind::Drag(MouseButton::Left), _)
                if trainer.game.puzzle().board().tilts() =>
            {
                let Some(from) = self.swipe_start.take_if(|from| *from != cell) else { return };
                let nearest = Direction::ALL
                    .into_iter()
                    .min_by_key(|&way| from.step(way).manhattan_distance(cell));
                nearest.into_iter().for_each(|direction| push(direction, trainer));
                (self.drag, trainer.selected) = (None, None);
            }
            (MouseEventKind::Drag(MouseButton::Left), Some(drag)) => {
                let (block, goal) = (drag.block, cell - drag.offset);
                drag.has_moved |= trainer.game.position().position()[drag.block] != goal;

                if let Some(direction) =
                    Direction::between(trainer.game.position().position()[block], goal)
                {
                    let step = Step { block, direction };
                    let is_refused = trainer.game.steps_for(step).is_empty();
                    trainer.message =
                        trainer.game.position().refusal_sentence(step).filter(|_| is_refused);
                }
                while let Some(step) = step_towards(trainer, block, goal) {
                    let ahead = trainer.game.position().position()[block].step(step.direction);
                    slide(step, trainer);
                    // A block that glides, wraps or falls has left the pointer, which would then pull it back.
                    if trainer.game.position().position()[block] != ahead {
                        self.drag = None;
                        break;
                    }
                }
            }
            (MouseEventKind::Up(MouseButton::Left), drag @ Some(_)) => {
                // A click moves a block that has only one way to go.
                let clicked = drag.take().filter(|drag| !drag.has_moved);
                let Some(Drag { block, .. }) = clicked else { return };
                match ways(trainer, block)[..] {
                    [] => trainer.message = Some(trainer.game.position().why_stuck(block)),
                    [only] => slide(only, trainer),
                    _ => {}
                }
            }
            _ => {}
        }
    }
}

fn legal(trainer: &Trainer, is_wanted: impl FnMut(&Step) -> bool) -> Vec<Step> {
    trainer.game.position().legal_steps().filter(is_wanted).collect()
}

/// The steps that the player may ask of a block.
fn ways(trainer: &Trainer, block: BlockId) -> Vec<Step> {
    let steps = Direction::ALL.into_iter().map(|direction| Step { block, direction });
    steps.filter(|&step| !trainer.game.steps_for(step).is_empty()).collect()
}

fn step_towards(trainer: &Trainer, block: BlockId, goal: Cell) -> Option<Step> {
    let corner = trainer.game.position().position()[block];
    let helps = |step: &Step| {
        corner.step(step.direction).manhattan_distance(goal) < corner.manhattan_distance(goal)
    };
    ways(trainer, block).into_iter().find(helps)
}

fn slide(step: Step, trainer: &mut Trainer) {
    let steps = trainer.game.steps_for(step);
    if steps.is_empty() || !trainer.play(&steps) {
        trainer.message = trainer.game.position().refusal_sentence(step);
    }
}

fn handle_key(key: KeyEvent, trainer: &mut Trainer) -> Action {
    let was_autoplaying = std::mem::take(&mut trainer.is_autoplaying);
    trainer.message = None;
    match key.code {
        KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => {
            return Action::Quit(Status::Interrupted);
        }
        _ if key.modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT) => {}
        KeyCode::Char('q') | KeyCode::Esc => return Action::Quit(Status::Success),
        KeyCode::Char('[') | KeyCode::PageUp => return Action::SwitchPuzzle(-1),
        KeyCode::Char(']') | KeyCode::PageDown => return Action::SwitchPuzzle(1),
        KeyCode::Up => push(Direction::Up, trainer),
        KeyCode::Down => push(Direction::Down, trainer),
        KeyCode::Left => push(Direction::Left, trainer),
        KeyCode::Right => push(Direction::Right, trainer),
        KeyCode::Tab => select_next(trainer, false),
        KeyCode::BackTab => select_next(trainer, true),
        KeyCode::Char('u' | 'p') | KeyCode::Backspace => trainer.undo(),
        KeyCode::Char('y') => trainer.redo(),
        KeyCode::Char('h' | '?') => trainer.shows_hint = !trainer.shows_hint,
        KeyCode::Char('n' | ' ') | KeyCode::Enter => trainer.next_move(),
        KeyCode::Char('s') => trainer.next_stage(),
        KeyCode::Char('a') => trainer.is_autoplaying = !was_autoplaying,
        KeyCode::Char('m') => trainer.game.switch_method(),
        KeyCode::Char('x') => trainer.shuffle(),
        KeyCode::Char('r') => trainer.restart(),
        _ => {}
    }
    Action::Continue
}

/// Moves the only choice, or the selected block, or else the only one that can go that way.
fn push(direction: Direction, trainer: &mut Trainer) {
    if let Some(block) = trainer.game.puzzle().only_choice() {
        return slide(Step { block, direction }, trainer);
    }
    let possible = legal(trainer, |step| step.direction == direction);
    let selected = trainer.selected.map(|block| Step { block, direction });
    match (&possible[..], selected) {
        (_, Some(step)) if ways(trainer, step.block).contains(&step) => slide(step, trainer),
        (&[only], _) => {
            trainer.selected = Some(only.block).filter(|_| !trainer.game.puzzle().is_tile_puzzle());
            slide(only, trainer);
        }
        (_, Some(step)) => slide(step, trainer),
        ([], _) => trainer.message = Some(format!("Nothing can go {}.", direction.name())),
        _ => {
            trainer.message =
                Some(format!("Several blocks can go {}; choose one with tab.", direction.name()));
        }
    }
}

/// The next of the blocks that can move.
fn select_next(trainer: &mut Trainer, is_backwards: bool) {
    let mut movable: Vec<BlockId> =
        legal(trainer, |_| true).iter().map(|step| step.block).collect();
    movable.dedup();
    movable.retain(|_| !trainer.game.puzzle().board().tilts());
    if is_backwards {
        movable.reverse();
    }
    let is_later = |&&block: &&BlockId| {
        trainer.selected.is_some_and(|it| block != it && (block > it) != is_backwards)
    };
    trainer.selected = movable.iter().find(is_later).or(movable.first()).copied();
}
