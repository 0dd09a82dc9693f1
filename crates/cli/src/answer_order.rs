//! Tracks which file's answer is due, so that running out of memory loses no earlier answer.

use std::{
    cell::Cell,
    sync::atomic::{AtomicUsize, Ordering::SeqCst},
    thread,
    time::Duration,
};

/// How many files have had their answers written.
static WRITTEN: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    /// The index of the file that this thread is solving.
    static SOLVING: Cell<usize> = const { Cell::new(0) };
}

/// Waits until the answers of all files before this thread's are written. It allocates nothing.
pub fn wait_for_earlier_answers() {
    while WRITTEN.load(SeqCst) < SOLVING.get() {
        thread::sleep(Duration::from_millis(1));
    }
}

/// Runs `solve` as the work on the file at this index.
pub(crate) fn solving<T>(index: usize, solve: impl FnOnce() -> T) -> T {
    SOLVING.set(index);
    let result = solve();
    SOLVING.set(0);
    result
}

/// Records how many files have had their answers written.
pub(crate) fn set_written(count: usize) {
    WRITTEN.store(count, SeqCst);
}
