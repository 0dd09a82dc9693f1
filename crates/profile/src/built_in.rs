//! The profiles that ship with Mazeway. Each is a file in `profiles/`, with no code of its own.

use crate::Problem;

/// A profile that ships with Mazeway.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltIn {
    /// What users call it.
    pub name: &'static str,
    /// The kind of problem that it is, as a heading.
    pub kind: &'static str,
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
    ($($kind:literal: $($name:literal)+;)+) => {
        &[$($(BuiltIn {
            name: $name,
            kind: $kind,
            toml: include_str!(concat!("../profiles/", $name, ".toml")),
        },)+)+]
    };
}

impl BuiltIn {
    /// Every built-in profile, kind by kind.
    pub const ALL: &[Self] = embed! {
        "Classic teaching programs":
            "dfs-reachable" "bfs-steps" "dfs-path" "bfs-path8";
        "Paths among walls":
            "acwing-844" "acwing-1076" "aha-rescue" "atcoder-abc007c" "atcoder-abc088d"
            "atcoder-atc001a" "baekjoon-2178" "cses-labyrinth" "lanqiao-2019" "leetcode-1091"
            "leetcode-1926" "luogu-b3625" "luogu-p1746" "nowcoder-hj43" "openjudge-2753"
            "poj-3984";
        "Every path, and counting":
            "cses-grid-paths" "gfg-rat" "hdu-1010" "leetcode-980" "luogu-p1238" "luogu-p1605";
        "Regions and flood fill":
            "baekjoon-1012" "baekjoon-2667" "cses-rooms" "hdu-1241" "luogu-p1141" "luogu-p1162"
            "poj-1164" "poj-1979";
        "Distances":
            "atcoder-abc151d" "baekjoon-7576" "leetcode-542" "luogu-p1332";
        "Costs and heights":
            "aoc-2021-15" "aoc-2022-12" "baekjoon-1261" "baekjoon-4485" "hdu-1242" "leetcode-64";
        "Knights, jumps and slides":
            "atcoder-abc176d" "baekjoon-1600" "kattis-grid" "leetcode-490" "leetcode-505"
            "luogu-p1443" "poj-1915";
        "Turns":
            "aoc-2023-17" "aoc-2024-16" "baekjoon-6087" "hdu-1728";
        "Keys, timers and breaking walls":
            "atcoder-arc005c" "baekjoon-14442" "hdu-1072" "hdu-1429" "leetcode-864";
        "Fire, portals and levels":
            "atcoder-abc184e" "cses-monsters" "hdu-1253" "luogu-p1825" "poj-2251" "uva-11624";
    };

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
