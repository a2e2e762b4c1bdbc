//! Ctrl-C and SIGTERM. The first Ctrl-C in a search only cancels it, and no signal ends the process
//! while a file is being replaced.

use std::io;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI32};
use std::sync::{Arc, Once, OnceLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level::{emulate_default_handler, register};

static CANCEL_FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();
static IS_WRITING: AtomicBool = AtomicBool::new(false);
/// The signal that must end the process, or 0.
static FATAL_SIGNAL: AtomicI32 = AtomicI32::new(0);

/// The first Ctrl-C sets the flag, so that what is known gets reported. The second ends the process.
pub fn interrupt_flag() -> Arc<AtomicBool> {
    let flag = Arc::clone(CANCEL_FLAG.get_or_init(Arc::default));
    install_handlers();
    flag
}

/// Runs a write to its end, so that it leaves no temporary file. A signal takes effect afterwards.
pub fn without_interruption<T>(write: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    install_handlers();
    IS_WRITING.store(true, SeqCst);
    // A handler on another thread may have seen no write, and be about to end the process.
    end_if_signalled();
    let outcome = write();
    IS_WRITING.store(false, SeqCst);
    end_if_signalled();
    outcome
}

fn end_if_signalled() {
    if let signal @ 1.. = FATAL_SIGNAL.load(SeqCst) {
        let _ = emulate_default_handler(signal);
    }
}

fn handle(signal: i32) {
    if signal == SIGINT && CANCEL_FLAG.get().is_some_and(|flag| !flag.swap(true, SeqCst)) {
        return;
    }
    FATAL_SIGNAL.store(signal, SeqCst);
    if !IS_WRITING.load(SeqCst) {
        end_if_signalled();
    }
}

#[expect(unsafe_code, reason = "the safe handlers cannot wait for a write to end")]
fn install_handlers() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        for signal in [SIGINT, SIGTERM] {
            // SAFETY: the handler only uses atomics and `emulate_default_handler`, which are
            // async-signal-safe. If this fails, the signal keeps its default action.
            let _ = unsafe { register(signal, move || handle(signal)) };
        }
    });
}
