//! What keys and the mouse do.

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use slide_model::{BlockId, Cell, Direction, Step};

use super::trainer::Trainer;
use super::view::BoardArea;
use crate::status::Status;

pub const KEYS: [(&str, &str); 13] = [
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

pub enum Wish {
    Stay,
    JobHandle(isize),
    Leave(Status),
}

#[derive(Default)]
pub struct Hand {
    /// Where the board was last drawn, if it fitted.
    pub board: Option<BoardArea>,
    grip: Option<Grip>,
}

struct Grip {
    block: BlockId,
    /// From the block's corner to the cell by which it is held.
    offset: Cell,
    has_moved: bool,
}

impl Hand {
    pub fn act(&mut self, event: Event, trainer: &mut Trainer) -> Wish {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                self.grip = None;
                return press(key, trainer);
            }
            Event::Mouse(mouse) => self.point(mouse, trainer),
            _ => {}
        }
        Wish::Stay
    }

    fn point(&mut self, mouse: MouseEvent, trainer: &mut Trainer) {
        let Some(cell) = self.board.as_ref().map(|board| board.cell_at(mouse.column, mouse.row))
        else {
            return;
        };
        // The file may have changed under the hand.
        self.grip.take_if(|grip| trainer.chosen != Some(grip.block));
        match (mouse.kind, &mut self.grip) {
            (MouseEventKind::Down(MouseButton::Left), _) => {
                let game = trainer.game();
                let grip =
                    |block| Grip { block, offset: cell - game.position()[block], has_moved: false };
                self.grip = game.occupant(cell).map(grip);
                trainer.chosen = self.grip.as_ref().map(|grip| grip.block);
                (trainer.message, trainer.is_playing) = (None, false);
            }
            (MouseEventKind::Drag(MouseButton::Left), Some(grip)) => {
                let goal = cell - grip.offset;
                grip.has_moved |= trainer.game().position()[grip.block] != goal;
                while let Some(step) = step_towards(trainer, grip.block, goal) {
                    slide(step, trainer);
                }
            }
            (MouseEventKind::Up(MouseButton::Left), grip @ Some(_)) => {
                // A click moves a block that has only one way to go.
                let clicked = grip.take().filter(|grip| !grip.has_moved).map(|grip| grip.block);
                if let [only] = legal(trainer, |step| Some(step.block) == clicked)[..] {
                    slide(only, trainer);
                }
            }
            _ => {}
        }
    }
}

fn legal(trainer: &Trainer, is_wanted: impl FnMut(&Step) -> bool) -> Vec<Step> {
    trainer.game().legal_steps().filter(is_wanted).collect()
}

fn step_towards(trainer: &Trainer, block: BlockId, goal: Cell) -> Option<Step> {
    let corner = trainer.game().position()[block];
    let helps = |step: &Step| {
        corner.step(step.direction).manhattan_distance(goal) < corner.manhattan_distance(goal)
    };
    legal(trainer, |step| step.block == block && helps(step)).first().copied()
}

fn slide(step: Step, trainer: &mut Trainer) {
    if trainer.play(&[step]).is_err() {
        let name = trainer.puzzle.blocks()[step.block].unique_name();
        trainer.message = Some(format!("{name} cannot go {}.", step.direction.name()));
    }
}

fn press(key: KeyEvent, trainer: &mut Trainer) -> Wish {
    let was_playing = std::mem::take(&mut trainer.is_playing);
    trainer.message = None;
    match key.code {
        KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => {
            return Wish::Leave(Status::Interrupted);
        }
        _ if key.modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT) => {}
        KeyCode::Char('q') | KeyCode::Esc => return Wish::Leave(Status::Fine),
        KeyCode::Char('[') | KeyCode::PageUp => return Wish::JobHandle(-1),
        KeyCode::Char(']') | KeyCode::PageDown => return Wish::JobHandle(1),
        KeyCode::Up => push(Direction::Up, trainer),
        KeyCode::Down => push(Direction::Down, trainer),
        KeyCode::Left => push(Direction::Left, trainer),
        KeyCode::Right => push(Direction::Right, trainer),
        KeyCode::Tab => choose(trainer, false),
        KeyCode::BackTab => choose(trainer, true),
        KeyCode::Char('u' | 'p') | KeyCode::Backspace => trainer.undo(),
        KeyCode::Char('y') => trainer.redo(),
        KeyCode::Char('h' | '?') => trainer.shows_hint = !trainer.shows_hint,
        KeyCode::Char('n' | ' ') | KeyCode::Enter => trainer.next_move(),
        KeyCode::Char('s') => trainer.next_stage(),
        KeyCode::Char('a') => trainer.is_playing = !was_playing,
        KeyCode::Char('m') => trainer.switch_method(),
        KeyCode::Char('x') => trainer.shuffle(),
        KeyCode::Char('r') => trainer.restart(),
        _ => {}
    }
    Wish::Stay
}

/// Moves the chosen block, or else the only one that can go that way.
fn push(direction: Direction, trainer: &mut Trainer) {
    let able = legal(trainer, |step| step.direction == direction);
    let chosen = trainer.chosen.map(|block| Step { block, direction });
    match (&able[..], chosen) {
        (_, Some(step)) if able.contains(&step) => slide(step, trainer),
        (&[only], _) => {
            trainer.chosen = Some(only.block).filter(|_| !trainer.puzzle.is_tile_puzzle());
            slide(only, trainer);
        }
        ([], _) => trainer.message = Some(format!("Nothing can go {}.", direction.name())),
        _ => {
            trainer.message =
                Some(format!("Several blocks can go {}; choose one with tab.", direction.name()));
        }
    }
}

/// The next of the blocks that can move.
fn choose(trainer: &mut Trainer, is_backwards: bool) {
    let mut movable: Vec<BlockId> =
        legal(trainer, |_| true).iter().map(|step| step.block).collect();
    movable.dedup();
    if is_backwards {
        movable.reverse();
    }
    let is_later = |&&block: &&BlockId| {
        trainer.chosen.is_some_and(|it| block != it && (block > it) != is_backwards)
    };
    trainer.chosen = movable.iter().find(is_later).or(movable.first()).copied();
}
