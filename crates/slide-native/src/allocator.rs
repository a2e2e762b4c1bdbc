//! Gives freed memory back to the system, so that the process keeps to its memory limit.

/// glibc keeps what a thread frees for that thread, so searches that take turns on different threads
/// would hold the limit several times.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "there is no safe way to ask this of the allocator")]
pub fn trim() {
    // SAFETY: neither call takes a pointer or touches memory in use, and both lock the allocator.
    unsafe {
        // The end of another thread's heap shrinks only when that thread frees something.
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 << 20);
        libc::malloc_trim(0);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn trim() {}
