//! The profiles that ship with Mazeway. Each is a file in `profiles/`, with no code of its own.

use crate::Problem;

/// A profile that ships with Mazeway.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltIn {
    /// What users call it.
    pub name: &'static str,
    /// Its source.
    pub toml: &'static str,
}

/// A name that no built-in profile has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "no built-in profile is called {given:?}{}",
    nearest.map(|name| format!("; did you mean {name}?")).unwrap_or_default()
)]
pub struct UnknownProfile {
    /// What the user wrote.
    pub given: String,
    /// The name most like it, if any is.
    pub nearest: Option<&'static str>,
}

macro_rules! embed {
    ($($name:literal,)+) => {
        &[$(BuiltIn { name: $name, toml: include_str!(concat!("../profiles/", $name, ".toml")) }),+]
    };
}

impl BuiltIn {
    /// The four classic teaching programs, then the online judges.
    pub const ALL: &[Self] = embed![
        "dfs-reachable",
        "bfs-steps",
        "dfs-path",
        "bfs-path8",
        "acwing-844",
        "acwing-1076",
        "aha-rescue",
        "atcoder-abc007c",
        "atcoder-atc001a",
        "baekjoon-2178",
        "baekjoon-7576",
        "cses-labyrinth",
        "cses-rooms",
        "gfg-rat",
        "hdu-1241",
        "lanqiao-2019",
        "leetcode-1091",
        "leetcode-1926",
        "luogu-b3625",
        "luogu-p1238",
        "luogu-p1605",
        "luogu-p1746",
        "nowcoder-hj43",
        "openjudge-2753",
        "poj-1979",
        "poj-3984",
    ];

    /// The profile of this name, in any letter case.
    pub fn find(name: &str) -> Result<Self, UnknownProfile> {
        let found = Self::ALL.iter().find(|built_in| built_in.name.eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| UnknownProfile { given: name.into(), nearest: nearest(name) })
    }

    /// The problem that it describes.
    pub fn problem(self) -> Problem {
        self.toml.parse().expect("a test parses every built-in profile")
    }
}

/// Similarity is by shared pairs of letters, which finds both a typo and a part such as `3984`.
fn nearest(given: &str) -> Option<&'static str> {
    let given = given.to_lowercase();
    let scored = BuiltIn::ALL.iter().map(|it| (strsim::sorensen_dice(&given, it.name), it.name));
    let (similarity, name) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (similarity >= 0.35).then_some(name)
}
