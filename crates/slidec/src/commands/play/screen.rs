//! Takes the terminal over, and gives it back however the program ends.

use std::io::{self, stdout};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use ratatui::crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::{cursor, execute};
use ratatui::{DefaultTerminal, Frame};
use signal_hook::consts::TERM_SIGNALS;

pub struct Screen {
    terminal: DefaultTerminal,
    /// The signal that has asked the program to end, or 0.
    signal: Arc<AtomicUsize>,
}

impl Screen {
    pub fn enter() -> io::Result<Self> {
        let signal = Arc::new(AtomicUsize::new(0));
        #[cfg(unix)]
        let more = [signal_hook::consts::SIGHUP];
        #[cfg(not(unix))]
        let more = [];
        for &number in TERM_SIGNALS.iter().chain(&more) {
            signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
        }
        #[cfg(unix)]
        slide_native::threads::spawn("terminal", end_with_the_terminal)?;
        // This restores the rest before a panic's message, on any thread.
        let terminal = ratatui::try_init().inspect_err(|_| ratatui::restore())?;
        let screen = Self { terminal, signal };
        execute!(stdout(), EnableMouseCapture)?;
        Ok(screen)
    }

    pub fn signal(&self) -> Option<i32> {
        Some(self.signal.load(Relaxed) as i32).filter(|&signal| signal != 0)
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.terminal.draw(draw).map(drop)
    }
}

/// Waiting for a key from a terminal that has been closed never returns, and keeps a core busy.
#[cfg(unix)]
fn end_with_the_terminal() {
    use std::io::IsTerminal;
    while stdout().is_terminal() {
        std::thread::sleep(std::time::Duration::from_millis(200));
    }
    let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGHUP);
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = execute!(stdout(), DisableMouseCapture, cursor::Show);
        let _ = ratatui::try_restore();
        // The shell is told of the signal, as if it had never been caught.
        if let Some(signal) = self.signal() {
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    }
}
