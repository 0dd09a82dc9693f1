"""Files, pictures, profiles, the command and the manual."""

import doctest
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import mazeway

ROOT = Path(__file__).parents[3]


def test_the_manual_and_the_docstrings():
    pages = [doctest.testfile(str(ROOT / name), module_relative=False) for name in ["README.md", "docs/python.md"]]
    for result in [*pages, doctest.testmod(mazeway)]:
        assert result.attempted > 0 and result.failed == 0


@pytest.mark.parametrize(
    "name", ["forms/spreadsheet.csv", "forms/walls.txt", "forms/terrain.map", "pictures/round.png"]
)
def test_the_package_and_its_command_agree(name):
    file = ROOT / "fixtures" / name
    command = [sys.executable, "-m", "mazeway", "solve", file, "--print", "moves"]
    assert mazeway.read(file).solve().moves == subprocess.check_output(command, text=True).strip()


def test_the_command_has_its_exit_status():
    command = [sys.executable, "-m", "mazeway", "solve"]
    assert subprocess.run(command, input=b"01\n10\n", capture_output=True).returncode == 1


def test_a_maze_is_saved_read_and_drawn(tmp_path):
    maze = mazeway.generate((9, 15), seed=1)
    assert maze.shape == (9, 15)
    for name in ["maze.txt", "maze.csv", "maze.png", "maze.npy"]:
        maze.save(tmp_path / name)
        assert np.array_equal(mazeway.read(tmp_path / name).solve().cells, maze.solve().cells)
    maze.draw(tmp_path / "maze.svg")
    maze.solve().draw(tmp_path / "search.gif")
    assert (tmp_path / "search.gif").read_bytes().startswith(b"GIF")
    assert maze._repr_png_().startswith(b"\x89PNG") and maze.solve()._repr_png_() != maze._repr_png_()
    with pytest.warns(UserWarning) as lost:
        maze.to_text("movingai")
    assert any("moves=4" in str(warning.message) for warning in lost)
    with pytest.raises(FileNotFoundError):
        mazeway.read(tmp_path / "missing.txt")


def test_a_ros_map_opens_its_picture(tmp_path):
    (tmp_path / "m.pgm").write_text("P2\n3 1\n255\n254 254 0\n")
    keys = "image: m.pgm\nresolution: 0.5\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2\n"
    (tmp_path / "m.yaml").write_text(keys)
    maze = mazeway.read(tmp_path / "m.yaml")
    assert maze.to_metres(maze.solve(maze.to_cell(0.1, 0.1), (0, 1)).cells).tolist() == [[0.25, 0.25], [0.75, 0.25]]


@pytest.mark.parametrize("name", mazeway.profiles())
def test_a_profile_accepts_its_own_answer(name):
    profile = mazeway.Profile(name)
    text = next((ROOT / "fixtures").glob(f"*/{name}.txt")).read_text()
    assert profile.check(text, profile.solve(text))
    assert not profile.check(text, "")
