//! A second thread for one search. Where none can be started, as in WebAssembly, its jobs run on the
//! calling thread instead.

use std::{
    sync::mpsc::{self, Receiver, Sender, TryRecvError},
    thread,
};

/// Runs `own` here and `other` on a second thread, or after `own` if there is none.
pub(crate) fn join<A, B: Send>(
    own: impl FnOnce() -> A,
    other: impl FnOnce() -> B + Send,
) -> (A, B) {
    with_helper(
        |job: Box<dyn FnOnce() -> B + Send>| job(),
        |helper| helper.join(own, Box::new(other)),
    )
}

/// Runs `body` with a helper that does `work` on each job that it is given.
pub(crate) fn with_helper<J: Send, R: Send, T>(
    work: impl Fn(J) -> R + Sync,
    body: impl FnOnce(Helper<J, R>) -> T,
) -> T {
    let work = &work;
    thread::scope(|scope| {
        let ((to_helper, jobs), (to_caller, results)) = (mpsc::channel(), mpsc::channel());
        let helper = thread::Builder::new().spawn_scoped(scope, move || {
            while poll(&jobs).is_some_and(|job| to_caller.send(work(job)).is_ok()) {}
        });
        body(Helper { work, channels: helper.is_ok().then_some((to_helper, results)) })
    })
}

/// The helper's thread ends when this is dropped.
pub(crate) struct Helper<'a, J, R> {
    work: &'a dyn Fn(J) -> R,
    channels: Option<(Sender<J>, Receiver<R>)>,
}

impl<J, R> Helper<'_, J, R> {
    /// Runs `own` while the helper does a job, or before the job if the helper has no thread.
    pub(crate) fn join<A>(&self, own: impl FnOnce() -> A, job: J) -> (A, R) {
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
