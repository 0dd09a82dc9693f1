//! Work on several items at once, reported in the order given.

use std::{
    collections::BTreeMap,
    io,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

/// How many threads can run at once.
pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Works through the items on so many threads, each with its own `new_work()`. It hands the results
/// to `report` in the order of the items, each as soon as those before it are done, and stops at
/// the first error of `report`.
pub(crate) fn in_order<Item: Sync, Done: Send, Work: FnMut(&Item) -> Done>(
    items: &[Item],
    threads: usize,
    new_work: impl Fn() -> Work + Sync,
    report: impl FnMut(Done) -> io::Result<()> + Send,
) -> io::Result<()> {
    let taken = AtomicUsize::new(0);
    let queue = Mutex::new((0, BTreeMap::new(), report, Ok(())));
    let worker = || {
        let mut work = new_work();
        while let index = taken.fetch_add(1, Relaxed)
            && let Some(item) = items.get(index)
        {
            let done = work(item);
            let (next, waiting, report, result) =
                &mut *queue.lock().unwrap_or_else(PoisonError::into_inner);
            waiting.insert(index, done);
            while result.is_ok()
                && let Some(done) = waiting.remove(next)
            {
                (*next, *result) = (*next + 1, report(done));
            }
            if result.is_err() {
                return;
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads.min(items.len()) {
            // If a thread cannot start, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).3
}
