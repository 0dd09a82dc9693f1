//! Lets Ctrl-C end the wait for a long search.

use std::{
    panic,
    sync::{Arc, mpsc},
    thread,
    time::Duration,
};

use mazeway::Instance;
use pyo3::prelude::*;

use crate::errors::OrRaise;

/// The fewest cells on which a search may take a second: a plain one, and any other.
const MANY_CELLS: [u64; 2] = [1 << 24, 1 << 14];

/// What a call asks of a maze.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Work {
    Search,
    CountShortest,
    CountPaths,
}

/// Runs `ask` without the interpreter lock.
///
/// Python handles signals only on its main thread, so work that may be long gets another. After
/// Ctrl-C, that thread finishes unobserved. Short work is spared the time that a thread takes to start.
pub(crate) fn run<T: Send + 'static>(
    py: Python<'_>,
    instance: &Arc<Instance>,
    work: Work,
    ask: impl FnOnce(&Instance) -> mazeway::Result<T> + Send + 'static,
) -> PyResult<T> {
    let cells = u64::from(instance.maze.width()) * u64::from(instance.maze.height());
    let is_plain = work == Work::Search && !instance.has_puzzle_rules();
    if work != Work::CountPaths && cells < MANY_CELLS[usize::from(!is_plain)] {
        return py.detach(|| ask(instance)).or_raise();
    }
    let (instance, (sender, receiver)) = (Arc::clone(instance), mpsc::channel());
    let worker = thread::Builder::new().spawn(move || drop(sender.send(ask(&instance))))?;
    py.detach(move || {
        loop {
            match receiver.recv_timeout(Duration::from_millis(50)) {
                Ok(result) => return result.or_raise(),
                Err(mpsc::RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
                Err(mpsc::RecvTimeoutError::Disconnected) => {
                    panic::resume_unwind(worker.join().expect_err("only a panic sends nothing"))
                }
            }
        }
    })
}
