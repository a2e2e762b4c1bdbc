//! Locking that ignores poisoning.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// The language server goes on after a panic, so a lock that was held during one must stay usable.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What the workers have left in the mutex.
pub fn into_inner<T>(mutex: Mutex<T>) -> T {
    mutex.into_inner().unwrap_or_else(PoisonError::into_inner)
}
