//! The system's allocator, with a clear message when memory runs out.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;

use slide_native::may_allocation_fail;

/// Rust aborts when an allocation fails. This exits with a message and the usual code instead.
pub struct ExitOnFailure;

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
