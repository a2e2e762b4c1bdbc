//! The system's allocator, with a clear message when memory runs out.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;

use slide_api::internal::native::may_allocation_fail;

/// Rust aborts when an allocation fails. This exits with a message and the usual code instead.
struct ExitOnFailure;

#[global_allocator]
static ALLOCATOR: ExitOnFailure = ExitOnFailure;

// SAFETY: every call is passed on to `System` unchanged.
#[expect(unsafe_code, reason = "an allocator is an unsafe trait")]
unsafe impl GlobalAlloc for ExitOnFailure {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        checked(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        checked(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        checked(unsafe { System.realloc(pointer, layout, size) })
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[inline]
fn checked(pointer: *mut u8) -> *mut u8 {
    if pointer.is_null() && !may_allocation_fail() {
        exit_out_of_memory();
    }
    pointer
}

#[cold]
fn exit_out_of_memory() -> ! {
    const MESSAGE: &str = "error: the input is too large for the memory that this process may use; \
                           split it into smaller files, or allow the process more memory\n";
    // Standard error has no buffer, so this needs no allocation.
    let _ = std::io::stderr().write_all(MESSAGE.as_bytes());
    signal_hook::low_level::exit(2)
}

/// Returns the memory that the process has freed to the system. glibc keeps what a thread frees for
/// that thread, so searches that take turns on different threads would hold the limit several times.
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
