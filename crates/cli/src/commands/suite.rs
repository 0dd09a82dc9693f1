//! `mazeway generate --suite`.

use std::{fs, path::Path};

use mazeway::testing::Suite;

use crate::{failure::Failure, output::save, progress::Progress};

/// Writes each input and its answer as `001.in`, `001.out` and so on. It replaces no file.
pub(super) fn write_suite(suite: &Suite, folder: &Path) -> Result<(), Failure> {
    let in_folder = |message: String| Failure::new(message).in_file(folder.display());
    // A problem of which no input can be made must leave no folder behind.
    suite.test(0)?;
    let entries = fs::create_dir_all(folder).and_then(|()| fs::read_dir(folder));
    let entries =
        entries.map_err(|error| in_folder(format!("cannot be used as a folder: {error}")))?;
    let is_test = |path: &Path| {
        path.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("in") || it.eq_ignore_ascii_case("out"))
    };
    if entries.flatten().any(|entry| is_test(&entry.path())) {
        let message =
            "it already holds .in or .out files\n  help: name a new folder, or delete them";
        return Err(in_folder(message.into()));
    }
    let (width, mut progress) = (suite.count().to_string().len(), Progress::new("writing", true));
    for index in 0..suite.count() {
        progress.show(f64::from(index) / f64::from(suite.count()));
        let test = suite.test(index)?;
        for (extension, text) in [("in", &test.input), ("out", &test.expected)] {
            let path = folder.join(format!("{:0width$}.{extension}", index + 1));
            save(&path, &[], |file| Ok(file.write_all(text.as_bytes())?))?;
        }
    }
    Ok(())
}
