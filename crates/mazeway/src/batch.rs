//! Works on several items at once, and reports the results in the order of the items.

use std::{
    collections::BTreeMap,
    io,
    sync::{
        Condvar, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

/// How many finished results may wait for an earlier one. It bounds the memory that they hold.
const MOST_WAITING: usize = 128;

/// Reports part of a result at once, after waiting for all earlier items. It returns whether the
/// work should go on.
pub type ReportEarly<'a, T> = &'a mut dyn FnMut(T) -> bool;

struct Queue<T, Report> {
    /// The index of the item whose result is due.
    next: usize,
    waiting: BTreeMap<usize, T>,
    report: Report,
    result: io::Result<()>,
}

/// How many threads can run at once.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Works through the indices up to `count` on so many threads, each with its own `new_worker()`.
///
/// `report` gets the results in order, each as soon as those before it are done. The first error
/// that it returns stops the work.
pub fn in_order<T: Send, Worker: FnMut(usize, ReportEarly<T>) -> T>(
    count: usize,
    threads: usize,
    new_worker: impl Fn() -> Worker + Sync,
    report: impl FnMut(T) -> io::Result<()> + Send,
) -> io::Result<()> {
    let queue = Mutex::new(Queue { next: 0, waiting: BTreeMap::new(), report, result: Ok(()) });
    let (taken, advanced) = (AtomicUsize::new(0), Condvar::new());
    // Locks the queue once `index` is due, or once it has room for another result if that will do.
    let wait = |index: usize, room_will_do: bool| -> MutexGuard<Queue<T, _>> {
        let queue = queue.lock().unwrap_or_else(PoisonError::into_inner);
        let woken = advanced.wait_while(queue, |queue| {
            let has_room = room_will_do && queue.waiting.len() < MOST_WAITING;
            queue.result.is_ok() && queue.next != index && !has_room
        });
        woken.unwrap_or_else(PoisonError::into_inner)
    };
    let work = || {
        let mut worker = new_worker();
        while let index = taken.fetch_add(1, Relaxed)
            && index < count
        {
            let result = worker(index, &mut |part| wait(index, false).send(part));
            let mut queue = wait(index, true);
            queue.finish(index, result);
            if threads > 1 {
                advanced.notify_all();
            }
            if queue.result.is_err() {
                return;
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads.min(count) {
            // If a thread cannot start, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).result
}

impl<T, Report: FnMut(T) -> io::Result<()>> Queue<T, Report> {
    fn send(&mut self, result: T) -> bool {
        if self.result.is_ok() {
            self.result = (self.report)(result);
        }
        self.result.is_ok()
    }

    fn finish(&mut self, index: usize, result: T) {
        self.waiting.insert(index, result);
        while let Some(result) = self.waiting.remove(&self.next) {
            self.send(result);
            self.next += 1;
        }
    }
}
