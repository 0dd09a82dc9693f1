"""Solve, check, draw and generate mazes, exactly and fast.

A cell is ``(row, column)``, as in numpy. No path is ``None``, and bad input raises ``ValueError``.

>>> import mazeway
>>> mazeway.Maze.from_walls([[0, 1], [0, 0]]).solve().moves
'DR'
"""

from ._native import Maze, Path, Profile, Router, Verdict, __version__, generate, parse, profiles, read

__all__ = ["Maze", "Path", "Profile", "Router", "Verdict", "__version__", "generate", "parse", "profiles", "read"]
