import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict, final, type_check_only

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray
from typing_extensions import Self, Unpack

__all__ = [
    "Maze",
    "Path",
    "Profile",
    "Router",
    "Verdict",
    "__version__",
    "generate",
    "parse",
    "profiles",
    "read",
    "run_command",
]
__version__: str

_File: TypeAlias = str | os.PathLike[str]
_Symbols: TypeAlias = str | int | Sequence[str | int]

@type_check_only
class _ReadOptions(TypedDict, total=False):
    format: str
    header: Literal["none", "size", "width-height", "rows-cols"]
    wall: _Symbols
    open: _Symbols
    start_mark: _Symbols
    goal_mark: _Symbols
    others: Literal["wall", "open"]
    costs: bool
    cost: Mapping[str, float]
    layer: str
    cells: bool
    threshold: int

@type_check_only
class _SearchOptions(TypedDict, total=False):
    moves: Literal[4, 8, "4", "8", "octile", "knight"]
    corners: Literal["squeeze", "cut", "avoid"]
    order: str
    search: Literal["cheapest", "bfs", "dfs", "dijkstra", "astar", "greedy"]
    radius: float
    nearest: bool
    wrap: bool
    break_walls: int
    fewest_turns: bool
    rules: Mapping[str, Any]

@type_check_only
class _GenerateOptions(TypedDict, total=False):
    algorithm: str
    braid: int
    density: int
    solvable: Literal["yes", "no", "maybe"]
    no_border: bool
    thin_walls: bool

@final
class Maze:
    @staticmethod
    def from_walls(walls: ArrayLike) -> Maze: ...
    @staticmethod
    def from_costs(costs: ArrayLike, zero: Literal["wall", "free"] | None = None) -> Maze: ...
    @property
    def shape(self) -> tuple[int, int]: ...
    @property
    def starts(self) -> NDArray[np.int64]: ...
    @property
    def goals(self) -> NDArray[np.int64]: ...
    @property
    def walls(self) -> NDArray[np.bool_]: ...
    @property
    def costs(self) -> NDArray[np.float64]: ...
    def solve(
        self, start: ArrayLike | None = None, goal: ArrayLike | None = None, **options: Unpack[_SearchOptions]
    ) -> Path | None: ...
    def distances(
        self, starts: ArrayLike | None = None, *, goals: ArrayLike | None = None, **options: Unpack[_SearchOptions]
    ) -> NDArray[np.float64]: ...
    def flow(self, goals: ArrayLike | None = None, **options: Unpack[_SearchOptions]) -> NDArray[np.int8]: ...
    def count(
        self,
        what: Literal["regions", "shortest", "paths"],
        start: ArrayLike | None = None,
        goal: ArrayLike | None = None,
        **options: Unpack[_SearchOptions],
    ) -> int: ...
    def check(
        self,
        answer: str | ArrayLike,
        start: ArrayLike | None = None,
        goal: ArrayLike | None = None,
        **options: Unpack[_SearchOptions],
    ) -> Verdict: ...
    def router(
        self,
        *,
        prepare: Literal["none", "full", "auto"] = "auto",
        threads: int | None = None,
        **options: Unpack[_SearchOptions],
    ) -> Router: ...
    def to_cell(self, x: float, y: float) -> tuple[int, int]: ...
    def to_metres(self, cells: ArrayLike) -> NDArray[np.float64]: ...
    def to_text(self, format: str = "characters") -> str: ...
    def save(self, file: _File, format: str | None = None) -> None: ...
    def draw(self, file: _File) -> None: ...
    def _repr_png_(self) -> bytes: ...
    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]: ...
    def __reduce__(self) -> tuple[Any, ...]: ...

@final
class Path:
    @property
    def cells(self) -> NDArray[np.int64]: ...
    @property
    def waypoints(self) -> NDArray[np.int64]: ...
    @property
    def cost(self) -> float: ...
    @property
    def steps(self) -> int: ...
    @property
    def turns(self) -> int: ...
    @property
    def moves(self) -> str: ...
    @property
    def stops_short(self) -> bool: ...
    def draw(self, file: _File, *, shade: bool = False, speed: float = 1.0) -> None: ...
    def _repr_png_(self) -> bytes: ...

@final
class Router:
    def route(self, start: ArrayLike, goal: ArrayLike) -> Path | None: ...
    def costs(self, starts: ArrayLike, goals: ArrayLike) -> NDArray[np.float64]: ...
    def wall(self, cells: ArrayLike) -> None: ...
    def open(self, cells: ArrayLike) -> None: ...

@final
class Profile:
    def __new__(cls, name: _File) -> Self: ...
    @staticmethod
    def from_toml(text: str) -> Profile: ...
    @property
    def title(self) -> str: ...
    def solve(self, input: str | bytes) -> str: ...
    def check(self, input: str | bytes, answer: str) -> Verdict: ...
    def generate(self, *, seed: int = 0, cases: int = 1) -> str: ...

@final
class Verdict:
    @property
    def accepted(self) -> bool: ...
    @property
    def reason(self) -> str | None: ...
    def __bool__(self) -> bool: ...

def read(file: _File, *, profile: Profile | _File | None = None, **options: Unpack[_ReadOptions]) -> Maze: ...
def parse(text: str | bytes, *, profile: Profile | _File | None = None, **options: Unpack[_ReadOptions]) -> Maze: ...
def generate(
    shape: int | tuple[int, int] | None = None, *, seed: int | None = None, **options: Unpack[_GenerateOptions]
) -> Maze: ...
def profiles() -> list[str]: ...
def run_command(arguments: Sequence[str]) -> int: ...
