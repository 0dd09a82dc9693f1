//! Between numpy arrays and the library's cells and grids.

use mazeway::Point;
use numpy::{Element, PyArray1, PyArray2, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::{prelude::*, types::PyTuple};

use crate::errors::value_error;

/// Evaluates `$body` with `$values` as the numbers of a [`plain`] array, whatever their type.
macro_rules! with_numbers {
    ($array:expr, $values:ident => $body:expr) => {
        $crate::arrays::with_numbers!($array, $values => $body; u8 i32 i64 f32 f64 i8 i16 u16 u32 u64)
    };
    ($array:expr, $values:ident => $body:expr; $($number:ty)*) => {
        $(if let Ok(typed) = $array.cast::<numpy::PyArrayDyn<$number>>() {
            let borrowed = numpy::PyArrayMethods::try_readonly(typed)?;
            let $values = borrowed.as_slice()?;
            $body
        } else)* {
            Err($crate::errors::value_error("the array must hold real numbers"))
        }
    };
}
pub(crate) use with_numbers;

/// The numbers of a list or an array, as a C-ordered array of a native type. Booleans become bytes.
fn plain<'py>(values: &Bound<'py, PyAny>, name: &str) -> PyResult<Bound<'py, PyUntypedArray>> {
    let array =
        values.py().import("mazeway._arrays")?.call_method1("plain_array", (values, name))?;
    // A numpy boolean may be any byte, which a Rust `bool` may not.
    let is_boolean = array.cast::<numpy::PyArrayDyn<bool>>().is_ok();
    Ok(if is_boolean { array.call_method1("view", ("u1",))? } else { array }.cast_into()?)
}

/// A two-dimensional array, and its width.
pub(crate) fn table<'py>(
    values: &Bound<'py, PyAny>,
    name: &str,
) -> PyResult<(Bound<'py, PyUntypedArray>, usize)> {
    let array = plain(values, name)?;
    match *array.shape() {
        [height, width] if height > 0 && width > 0 => Ok((array, width)),
        ref shape => Err(value_error(format!(
            "{name} must have rows and columns, but its shape is {shape:?}"
        ))),
    }
}

/// One `(row, column)`, or a list or an array of them.
pub(crate) fn cells(values: &Bound<'_, PyAny>, name: &str) -> PyResult<Vec<Point>> {
    if values.is_instance_of::<PyTuple>()
        && let Ok((y, x)) = values.extract::<(u32, u32)>()
    {
        return Ok(vec![Point::new(x, y)]);
    }
    let array = plain(values, name)?;
    if !matches!(array.shape(), [0] | [2] | [_, 2]) {
        return Err(value_error(format!("{name} must be a (row, column), or a list of them")));
    }
    let index = |number: f64| {
        let is_index = number.fract() == 0.0 && (0.0..=u32::MAX.into()).contains(&number);
        let error = || {
            value_error(format!(
                "{name} holds {number}, but rows and columns are whole numbers from 0"
            ))
        };
        is_index.then_some(number as u32).ok_or_else(error)
    };
    #[allow(clippy::unnecessary_cast, reason = "it is needed for the other types")]
    {
        with_numbers!(array, numbers => {
            let cell = |pair: &[_]| Ok(Point::new(index(pair[1] as f64)?, index(pair[0] as f64)?));
            numbers.chunks_exact(2).map(cell).collect()
        })
    }
}

/// Exactly one `(row, column)`.
pub(crate) fn cell(value: &Bound<'_, PyAny>, name: &str) -> PyResult<Point> {
    match cells(value, name)?[..] {
        [only] => Ok(only),
        _ => Err(value_error(format!("{name} must be one (row, column)"))),
    }
}

/// An array with a `[row, column]` for each cell.
pub(crate) fn from_cells(
    py: Python<'_>,
    cells: impl IntoIterator<Item = Point>,
) -> PyResult<Bound<'_, PyArray2<i64>>> {
    let mut numbers = Vec::new();
    cells.into_iter().for_each(|Point { x, y }| numbers.extend([i64::from(y), x.into()]));
    from_values(py, numbers, 2)
}

/// An array of these values, cut into rows of `width`.
pub(crate) fn from_values<T: Element>(
    py: Python<'_>,
    values: Vec<T>,
    width: u32,
) -> PyResult<Bound<'_, PyArray2<T>>> {
    let shape = [values.len() / width as usize, width as usize];
    PyArray1::from_vec(py, values).reshape(shape)
}
