//! Works through a list of items on several threads, and reports the results in order.

use slide_solver::lock;
use std::collections::BTreeMap;
use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::time::Instant;

use crate::scheduler::Priority;
use crate::threads::{TICK, spawn_scoped};

pub enum BatchEvent<R> {
    /// The next result, in the order of the items.
    Done(R),
    /// Time has passed, so this is a chance to show progress.
    Tick,
}

/// Calls `work` on other threads, with the priority that the item's searches should have, and
/// `on_event` on this one. No item is begun once `cancel` is set, and an error from `on_event`
/// sets it. A single item is done on this thread, unless ticks are wanted meanwhile.
pub fn run_batch<T: Send, R: Send>(
    threads: usize,
    cancel: &AtomicBool,
    wants_ticks: bool,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T, Priority) -> R + Sync,
    mut on_event: impl FnMut(BatchEvent<R>) -> io::Result<()>,
) -> io::Result<()> {
    let mut items = items.enumerate().peekable();
    let first = items.next();
    if items.peek().is_none() && !wants_ticks {
        let Some((_, only)) = first.filter(|_| !cancel.load(Relaxed)) else { return Ok(()) };
        return on_event(BatchEvent::Done(work(only, Priority::Only)));
    }
    let threads = if items.peek().is_some() { threads } else { 1 };
    let queue = Mutex::new(first.into_iter().chain(items).peekable());
    let running = AtomicUsize::new(0);
    let take = || {
        let mut queue = lock(&queue);
        let (index, item) = queue.next().filter(|_| !cancel.load(Relaxed))?;
        let is_alone =
            running.fetch_add(1, Relaxed) == 0 && (threads == 1 || queue.peek().is_none());
        Some((index, item, if is_alone { Priority::Only } else { Priority::Ordinary }))
    };

    std::thread::scope(|scope| {
        // Results are boxed, since every slot of the channel is written to when it is made.
        let (sender, results) = sync_channel(1024);
        for started in 0..threads {
            let (sender, take, work, running) = (sender.clone(), &take, &work, &running);
            let worker = spawn_scoped(scope, move || {
                while let Some((index, item, priority)) = take() {
                    let result = Box::new(work(item, priority));
                    running.fetch_sub(1, Relaxed);
                    if sender.send((index, result)).is_err() {
                        break;
                    }
                }
            });
            // The batch can run on fewer threads than were asked for, but it needs one.
            if let (Err(error), 0) = (worker, started) {
                return Err(error);
            }
        }
        drop(sender);

        let (mut out_of_order, mut next, mut last_tick) = (BTreeMap::new(), 0, Instant::now());
        let mut report = || loop {
            match results.recv_timeout(TICK) {
                Ok((index, result)) => drop(out_of_order.insert(index, result)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
            while let Some(result) = out_of_order.remove(&next) {
                next += 1;
                on_event(BatchEvent::Done(*result))?;
            }
            if last_tick.elapsed() >= TICK {
                last_tick = Instant::now();
                on_event(BatchEvent::Tick)?;
            }
        };
        report().inspect_err(|_| cancel.store(true, Relaxed))
    })
}
