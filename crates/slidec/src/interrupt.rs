//! Ctrl-C, SIGTERM and SIGHUP. The first in a search only cancels it, so that what is known is kept,
//! and none ends the process while a file is being replaced.

use std::io;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU64};
use std::sync::{Arc, Once, OnceLock};
use std::time::Instant;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level::{emulate_default_handler, register};

/// `timeout` and some launchers deliver one signal twice, so a repeat this soon is the same request.
const ECHO_MILLISECONDS: u64 = 250;

static CANCEL_FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();
static IS_WRITING: AtomicBool = AtomicBool::new(false);
/// The signal that cancelled the search, or 0.
static STOP_SIGNAL: AtomicI32 = AtomicI32::new(0);
/// When that came, in milliseconds since the handlers were installed.
static STOPPED_AT: AtomicU64 = AtomicU64::new(u64::MAX);
/// The signal that must end the process, or 0.
static FATAL_SIGNAL: AtomicI32 = AtomicI32::new(0);

/// The first signal sets the flag, so that what is known gets reported. The second ends the process.
pub fn interrupt_flag() -> Arc<AtomicBool> {
    let flag = Arc::clone(CANCEL_FLAG.get_or_init(Arc::default));
    install_handlers();
    flag
}

/// The number of the signal that set that flag, if one has.
pub fn stop_signal() -> Option<u8> {
    u8::try_from(STOP_SIGNAL.load(SeqCst)).ok().filter(|&signal| signal != 0)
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

fn handle(signal: i32, now: u64) {
    if let Some(flag) = CANCEL_FLAG.get() {
        let first = STOPPED_AT.fetch_min(now, SeqCst).min(now);
        let _ = STOP_SIGNAL.compare_exchange(0, signal, SeqCst, SeqCst);
        flag.store(true, SeqCst);
        // A terminal that closes sends SIGHUP, and its shell sends another.
        if now - first < ECHO_MILLISECONDS || ![SIGINT, SIGTERM].contains(&signal) {
            return;
        }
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
        let start = Instant::now();
        for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
            let handler = move || handle(signal, start.elapsed().as_millis() as u64);
            // SAFETY: the handler only uses atomics, the clock and `emulate_default_handler`, which
            // are async-signal-safe. If this fails, the signal keeps its default action.
            let _ = unsafe { register(signal, handler) };
        }
    });
}

/// SIGHUP, unless the process was started to ignore it, as by `nohup`.
#[cfg(unix)]
#[expect(unsafe_code, reason = "there is no safe way to read a signal's disposition")]
fn hang_up() -> Option<i32> {
    // SAFETY: zeroes are a valid `sigaction`, and without a new action the call only fills that in.
    let disposition = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &raw mut action);
        action.sa_sigaction
    };
    (disposition != libc::SIG_IGN).then_some(libc::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<i32> {
    None
}
