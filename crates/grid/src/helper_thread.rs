//! A second thread for a few milliseconds of work. Where there is one core, or no thread can be
//! started, as in WebAssembly, its jobs run on the calling thread instead.

use std::{
    sync::mpsc::{self, Receiver, Sender, TryRecvError},
    thread,
};

/// Runs `own` here and `other` on a second thread, or after `own` if there is none.
pub fn join<A, B: Send>(own: impl FnOnce() -> A, other: impl FnOnce() -> B + Send) -> (A, B) {
    with_helper(
        |job: Box<dyn FnOnce() -> B + Send>| job(),
        |helper| helper.join(own, Box::new(other)),
    )
}

/// Runs `body` with a helper that does `work` on each job that it is given.
pub fn with_helper<J: Send, R: Send, T>(
    work: impl Fn(J) -> R + Sync,
    body: impl FnOnce(Helper<J, R>) -> T,
) -> T {
    let work = &work;
    thread::scope(|scope| {
        let ((to_helper, jobs), (to_caller, results)) = (mpsc::channel(), mpsc::channel());
        let helper = other_cores().and_then(|move_there| {
            let serve = move || {
                move_there();
                while poll(&jobs).is_some_and(|job| to_caller.send(work(job)).is_ok()) {}
            };
            thread::Builder::new().spawn_scoped(scope, serve).ok()
        });
        if helper.is_some() {
            thread::yield_now();
        }
        body(Helper { work, channels: helper.map(|_| (to_helper, results)) })
    })
}

/// Whether a helper may have a core of its own.
pub fn has_second_core() -> bool {
    other_cores().is_some()
}

/// A function that moves a new thread off this thread's core, if there is another. Linux often
/// leaves a new thread to wait on its parent's core for longer than the work takes. So the parent
/// yields, and the new thread moves away and is then free again.
#[cfg(target_os = "linux")]
fn other_cores() -> Option<impl FnOnce() + Send> {
    use rustix::thread::{sched_getaffinity, sched_getcpu, sched_setaffinity};

    let cores = sched_getaffinity(None).ok()?;
    let mut others = cores;
    others.unset(sched_getcpu());
    (others.count() > 0).then_some(move || {
        let _ = [others, cores].map(|cores| sched_setaffinity(None, &cores));
    })
}

#[cfg(not(target_os = "linux"))]
fn other_cores() -> Option<impl FnOnce() + Send> {
    thread::available_parallelism().is_ok_and(|cores| cores.get() > 1).then_some(|| {})
}

/// The helper's thread ends when this is dropped.
pub struct Helper<'a, J, R> {
    work: &'a dyn Fn(J) -> R,
    channels: Option<(Sender<J>, Receiver<R>)>,
}

impl<J, R> Helper<'_, J, R> {
    /// Runs `own` while the helper does a job, or before the job if the helper has no thread.
    pub fn join<A>(&self, own: impl FnOnce() -> A, job: J) -> (A, R) {
        let Some((jobs, results)) = &self.channels else { return (own(), (self.work)(job)) };
        jobs.send(job).ok();
        (own(), poll(results).expect("a job does not panic"))
    }
}

/// Waits for a message without sleeping, as waking a thread can take longer than a job.
fn poll<M>(messages: &Receiver<M>) -> Option<M> {
    loop {
        match messages.try_recv() {
            Err(TryRecvError::Empty) => thread::yield_now(),
            message => return message.ok(),
        }
    }
}
