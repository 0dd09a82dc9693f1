//! The process's allocator: the system's, with huge pages for large blocks and a clean exit when
//! memory runs out.
//!
//! This is the project's only `unsafe` code. Touching fresh memory through 4 KiB pages takes longer
//! than most searches do, and Linux commonly gives huge pages only to those who ask.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

struct Allocator;

// SAFETY: a block's layout alone decides whether it is `System`'s or a mapping of `huge`'s, so it
// always goes back to the one that made it. A mapping is zeroed, at least as long as its layout asks
// and aligned to a page, which `huge::length` requires to be enough.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        #[cfg(target_os = "linux")]
        if let Some(length) = huge::length(layout) {
            return or_exit(huge::map(length));
        }
        or_exit(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        #[cfg(target_os = "linux")]
        if let Some(length) = huge::length(layout) {
            return or_exit(huge::map(length));
        }
        or_exit(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        #[cfg(target_os = "linux")]
        if let Some(length) = huge::length(layout) {
            return unsafe { huge::unmap(block, length) };
        }
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller vouches for `block`, and that `size` makes a valid layout.
        #[cfg(target_os = "linux")]
        unsafe {
            let resized = Layout::from_size_align_unchecked(size, layout.align());
            match (huge::length(layout), huge::length(resized)) {
                (None, None) => {}
                (Some(old), Some(new)) => return or_exit(huge::remap(block, old, new)),
                _ => {
                    let moved = self.alloc(resized);
                    moved.copy_from_nonoverlapping(block, layout.size().min(size));
                    self.dealloc(block, layout);
                    return moved;
                }
            }
        }
        or_exit(unsafe { System.realloc(block, layout, size) })
    }
}

/// Rust would abort. An input that does not fit cannot be answered, so it exits 2.
fn or_exit(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        mazeway_cli::wait_for_earlier_answers();
        // Standard error has no buffer, so this allocates nothing.
        let message = "error: out of memory: this input needs more than the process may use\n";
        let _ = std::io::stderr().write_all(message.as_bytes());
        std::process::exit(2);
    }
    block
}

#[cfg(target_os = "linux")]
mod huge {
    use std::{alloc::Layout, ptr::null_mut};

    const PAGE: usize = 2 << 20;

    /// The length of the mapping for a block, if it is large enough to have one.
    pub(super) fn length(layout: Layout) -> Option<usize> {
        (layout.size() >= PAGE / 4 && layout.align() <= 4096)
            .then(|| layout.size().next_multiple_of(PAGE))
    }

    pub(super) fn map(length: usize) -> *mut u8 {
        let (access, kind) =
            (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
        // SAFETY: a new anonymous mapping overlaps nothing, and the advice changes no contents.
        unsafe {
            let block = checked(libc::mmap(null_mut(), length, access, kind, -1, 0));
            if !block.is_null() {
                libc::madvise(block.cast(), length, libc::MADV_HUGEPAGE);
            }
            block
        }
    }

    /// # Safety
    /// `block` is a mapping of length `old` from this module.
    pub(super) unsafe fn remap(block: *mut u8, old: usize, new: usize) -> *mut u8 {
        checked(unsafe { libc::mremap(block.cast(), old, new, libc::MREMAP_MAYMOVE) })
    }

    /// # Safety
    /// `block` is a mapping of this length from this module, and is not used again.
    pub(super) unsafe fn unmap(block: *mut u8, length: usize) {
        unsafe { libc::munmap(block.cast(), length) };
    }

    fn checked(block: *mut libc::c_void) -> *mut u8 {
        if block == libc::MAP_FAILED { null_mut() } else { block.cast() }
    }
}
