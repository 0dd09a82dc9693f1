//! An Excel workbook. One sheet of it becomes CSV, so it is read as if it had been saved as that.

use std::{fmt::Write, io::Cursor};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use zip::ZipArchive;

use super::{
    damaged,
    layer::{Bounds, choose},
    signatures::check_supported,
};
use crate::{
    Options,
    error::{Error, Result},
};

/// What the sheets may unpack to, in MiB. They are streamed.
const MAX_SHEETS: u64 = 256;
/// What the other XML may unpack to. Its strings and styles are held, at several times their size.
const MAX_OTHER_XML: u64 = 32;
const MAX_VALUES: usize = 1 << 24;
/// One long string may be shared by every cell.
const MAX_TEXT_BYTES: usize = 1 << 27;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// The sheet from cell A1 on, so that a line's number is its row's.
pub(super) fn to_csv(file: &[u8], options: &Options) -> Result<String> {
    check_archive(file)?;
    let mut workbook = Xlsx::new(Cursor::new(file)).map_err(unreadable)?;
    let name = choose_sheet(&mut workbook, options.layer.as_deref())?;
    let mut reader = workbook.worksheet_cells_reader(&name).map_err(unreadable)?;
    // Each value's row and column, and where its field is in `fields`.
    let (mut cells, mut fields) = (Vec::new(), String::new());
    while let Some(cell) = reader.next_cell().map_err(unreadable)? {
        if cells.len() == MAX_VALUES || fields.len() > MAX_TEXT_BYTES {
            return Err(too_large("a sheet may have 2^24 values and 128 MiB of text"));
        }
        let start = fields.len() as u32;
        if !is_empty(cell.get_value()) {
            push_field(&mut fields, cell.get_value());
            cells.push((cell.get_position(), start..fields.len() as u32));
        }
    }
    if cells.is_empty() {
        return Err(Error::new(format!("the sheet {name:.40?} has no values"))
            .help("colours and borders are not read: type a symbol such as # into each wall"));
    }
    let at = |(row, column): (u32, u32)| [column.into(), row.into()];
    let corners = cells.iter().map(|cell| at(cell.0)).chain([[0, 0]]);
    let bounds = Bounds::round(corners).expect("there are cells");
    let mut csv = String::with_capacity(bounds.cells()? + fields.len());
    cells.sort_unstable_by_key(|cell| cell.0);
    cells.dedup_by_key(|cell| cell.0);
    let mut cells = cells.into_iter().peekable();
    for row in 0..bounds.height as u32 {
        for column in 0..bounds.width as u32 {
            if let Some((_, field)) = cells.next_if(|cell| cell.0 == (row, column)) {
                csv.push_str(&fields[field.start as usize..field.end as usize]);
            }
            csv.push(if u64::from(column) + 1 < bounds.width { ',' } else { '\n' });
        }
    }
    Ok(csv)
}

fn push_field(fields: &mut String, value: &DataRef) {
    let mut push_text = |text: &str| {
        let quote = if text.contains([',', ';']) { "\"" } else { "" };
        let plain = |c: char| {
            if c.is_control() {
                ' '
            } else if c == '"' {
                '”'
            } else {
                c
            }
        };
        fields.extend(quote.chars().chain(text.chars().map(plain)).chain(quote.chars()));
    };
    match *value {
        DataRef::SharedString(text) => push_text(text),
        DataRef::String(ref text) => push_text(text),
        DataRef::Error(ref error) => push_text(&error.to_string()),
        DataRef::Bool(value) => push_text(if value { "TRUE" } else { "FALSE" }),
        DataRef::Int(whole) => _ = write!(fields, "{whole}"),
        DataRef::Float(real) if real as i64 as f64 == real => _ = write!(fields, "{}", real as i64),
        DataRef::Float(real) => _ = write!(fields, "{real:?}"),
        _ => push_text("date"),
    }
}

/// Refuses a zip file that is no workbook, or that unpacks to too much. The `zip` crate unpacks no
/// part beyond the size that the file states for it.
fn check_archive(file: &[u8]) -> Result<()> {
    let broken = |error| damaged("zip archive", error);
    let mut archive = ZipArchive::new(Cursor::new(file)).map_err(broken)?;
    let (mut sheets, mut other_xml, mut is_workbook) = (0u64, 0u64, false);
    for index in 0..archive.len() {
        let part = archive.by_index_raw(index).map_err(broken)?;
        let name = String::from_utf8_lossy(part.name_raw()).replace('\\', "/").to_lowercase();
        is_workbook |= name.ends_with("workbook.xml");
        let is_large = name.contains("xl/worksheets/") || name.contains("xl/media/");
        let total = if is_large { &mut sheets } else { &mut other_xml };
        *total = total.saturating_add(part.size());
    }
    if !is_workbook {
        check_supported(file)?;
        return Err(
            Error::new("this is a zip archive, which cannot be read").help("unpack it first")
        );
    }
    if sheets > MAX_SHEETS << 20 || other_xml > MAX_OTHER_XML << 20 {
        return Err(too_large(&format!(
            "a workbook may unpack to {MAX_SHEETS} MiB of sheets and {MAX_OTHER_XML} MiB of the rest"
        )));
    }
    Ok(())
}

fn too_large(limit: &str) -> Error {
    Error::new(format!("too large: {limit}")).help("save the sheet as CSV")
}

/// The sheet that is wanted, or else the only visible one with a value.
fn choose_sheet(workbook: &mut Workbook, wanted: Option<&str>) -> Result<String> {
    /// Looking into a sheet may take as long as reading it, and sheets may share their XML.
    const MAX_SEARCHED: usize = 16;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    if wanted.is_none() && (2..=MAX_SEARCHED).contains(&sheets.len()) {
        let visible = sheets.iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
        let used: Vec<_> = visible.filter(|sheet| has_value(workbook, &sheet.name)).collect();
        match used[..] {
            [] => return Ok(sheets.swap_remove(0).name),
            [only] => return Ok(only.name.clone()),
            _ => {}
        }
    }
    let names: Vec<&str> = sheets.iter().map(|sheet| &*sheet.name).collect();
    Ok(names[choose("sheet", &names, wanted)?].into())
}

/// A sheet that cannot be read counts as having one.
fn has_value(workbook: &mut Workbook, name: &str) -> bool {
    let Ok(mut reader) = workbook.worksheet_cells_reader(name) else { return true };
    std::iter::from_fn(|| reader.next_cell().transpose())
        .any(|cell| !cell.is_ok_and(|cell| is_empty(cell.get_value())))
}

fn is_empty(value: &DataRef) -> bool {
    matches!(value, DataRef::Empty | DataRef::SharedString(""))
        || matches!(value, DataRef::String(text) if text.is_empty())
}

fn unreadable(error: XlsxError) -> Error {
    damaged("workbook", error)
}
