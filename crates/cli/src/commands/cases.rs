//! Answers the cases of one input as they arrive.

use std::{
    cell::RefCell,
    io::{self, Read, Write},
};

use mazeway::{Instance, Solver, format::Printer};

use crate::{failure::Failure, input::Input, output::ignore_closed_pipe};

/// After its output is closed, a command goes on so that its exit status covers the whole input.
/// Standard input may be endless, so there it stops after this many failed writes.
const MOST_LOST_WRITES: u32 = 16;

/// The output, shared between the reader and the code that answers.
struct Shared<'a, W> {
    out: &'a mut Printer<W>,
    /// The result of flushing before reads.
    flushed: io::Result<()>,
}

/// A reader that flushes the output first, so that no answer waits for more input.
struct FlushBeforeRead<'a, R, W>(R, &'a RefCell<Shared<'a, W>>);

/// Hands `answer` each case of a file, with the output to write to.
pub(super) fn answer_cases<W: Write>(
    solver: &Solver,
    file: &Input,
    out: &mut Printer<W>,
    mut answer: impl FnMut(&Instance, &mut Printer<W>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let (shared, mut lost_writes) = (RefCell::new(Shared { out, flushed: Ok(()) }), 0);
    let visit = |instance: &Instance| {
        let Shared { out, flushed } = &mut *shared.borrow_mut();
        let flushed = std::mem::replace(flushed, Ok(())).map_err(Failure::from);
        match answer(instance, out).and(flushed) {
            Err(failure) if failure.is_closed_pipe() && lost_writes < MOST_LOST_WRITES => {
                lost_writes += u32::from(file.is_stdin());
                Ok(())
            }
            result => result,
        }
    };
    let result = file.read("a maze", |opened| match solver.problem().has_several_cases() {
        true => solver.for_each_case(FlushBeforeRead(opened, &shared), visit),
        false => solver.for_each_case(file.source(opened), visit),
    });
    match result {
        Err(failure) if !failure.is_closed_pipe() => Err(failure),
        _ => Ok(ignore_closed_pipe(std::mem::replace(&mut shared.borrow_mut().flushed, Ok(())))?),
    }
}

impl<R: Read, W: Write> Read for FlushBeforeRead<'_, R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Shared { out, flushed } = &mut *self.1.borrow_mut();
        if let Err(error) = out.flush() {
            *flushed = Err(error);
        }
        self.0.read(buffer)
    }
}
