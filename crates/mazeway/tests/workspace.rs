//! The rules of `docs/architecture.md` about which crate may know what.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

/// The crates that may know flags, keyword arguments or the page.
const FRONT_ENDS: [&str; 3] = ["cli", "python", "web"];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn crates() -> impl Iterator<Item = String> {
    fs::read_dir(root().join("crates"))
        .unwrap()
        .map(|it| it.unwrap().file_name().into_string().unwrap())
}

/// The names of a crate's dependencies, on any target, without those of its tests.
fn dependencies(name: &str) -> BTreeSet<String> {
    let text = fs::read_to_string(root().join(format!("crates/{name}/Cargo.toml"))).unwrap();
    let manifest: toml::Table = toml::from_str(&text).unwrap();
    let targets = manifest.get("target").and_then(toml::Value::as_table).into_iter().flatten();
    let tables =
        targets.map(|(_, target)| target.get("dependencies")).chain([manifest.get("dependencies")]);
    tables.flatten().flat_map(|table| table.as_table().unwrap().keys().cloned()).collect()
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn each_crate_depends_on_just_the_crates_that_the_architecture_lists() {
    let page = fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    for name in crates() {
        let row = page.lines().find(|line| line.starts_with(&format!("| `{name}` |")));
        let cell = row.unwrap_or_else(|| panic!("{name} has no row")).rsplit('|').nth(1).unwrap();
        let listed: BTreeSet<_> = cell.split('`').skip(1).step_by(2).map(String::from).collect();
        let own = dependencies(&name).into_iter().filter(|it| it.starts_with("mazeway"));
        assert_eq!(
            own.map(|it| it.replace("mazeway-", "")).collect::<BTreeSet<_>>(),
            listed,
            "{name}"
        );
    }
}

#[test]
fn only_front_ends_know_flags() {
    for name in crates().filter(|name| !FRONT_ENDS.contains(&name.as_str())) {
        assert!(!dependencies(&name).contains("clap"), "{name}");
        for file in sources(&root().join(format!("crates/{name}/src"))) {
            let text = fs::read_to_string(&file).unwrap();
            let flags =
                mazeway::Setting::NAMES.iter().map(|it| format!("--{}", it.replace('_', "-")));
            flags.for_each(|flag| assert!(!text.contains(&flag), "{} has {flag}", file.display()));
        }
    }
}
