"""Searches against a plain Dijkstra, and what they say of bad arguments."""

import heapq
import math
import signal
import sys
import threading

import numpy as np
import pytest

import mazeway
from mazeway import Maze

OPEN = Maze.from_walls(np.zeros((3, 4)))


def dijkstra(costs, start, diagonal):
    """Distances with corners squeezed. `diagonal` is the length of a diagonal move, if there is one."""
    best, heap = np.full(costs.shape, np.inf), [(0.0, start)]
    while heap:
        cost, (row, column) = heapq.heappop(heap)
        if cost < best[row, column]:
            best[row, column] = cost
            for near in np.ndindex(3, 3):
                cell, is_diagonal = (row + near[0] - 1, column + near[1] - 1), 1 not in near
                if 0 <= cell[0] < len(costs) and 0 <= cell[1] < len(costs[0]) and (diagonal or not is_diagonal):
                    heapq.heappush(heap, (cost + costs[cell] * (diagonal if is_diagonal else 1), cell))
    return best


@pytest.mark.parametrize(("moves", "diagonal"), [(4, None), (8, 1), ("octile", math.sqrt(2))])
@pytest.mark.parametrize("seed", range(6))
def test_paths_distances_and_routes_are_the_cheapest(moves, diagonal, seed):
    chance, options = np.random.default_rng(seed), {"moves": moves, "corners": "squeeze"}
    costs = [np.ones((9, 14)), chance.integers(1, 9, (9, 14)) * 1.0, chance.random((9, 14)) + 0.1][seed % 3]
    costs[chance.random(costs.shape) < 0.3] = np.inf
    cells = np.argwhere(np.isfinite(costs))
    maze, start = Maze.from_costs(costs), tuple(cells[len(cells) // 2])
    wanted = dijkstra(costs, start, diagonal)
    assert np.allclose(maze.distances([start], **options), wanted)
    assert np.allclose(maze.router(**options).costs(start, cells), wanted[tuple(cells.T)])
    for goal in cells[::7]:
        path = maze.solve(start, goal, **options)
        assert math.isclose(path.cost if path else math.inf, wanted[tuple(goal)], rel_tol=1e-6)
        if path:
            assert path.cells[[0, -1]].tolist() == [list(start), list(goal)]
            assert maze.check(path.cells, start, goal, **options) and maze.check(path.moves, start, goal, **options)


def test_options_reach_the_search():
    assert OPEN.solve(order="R,D,L,U").moves == "RRRDD"
    assert OPEN.solve(search="dfs", order="D,U,R,L").steps > 5
    assert OPEN.solve(moves="knight").steps == 3
    assert OPEN.solve(wrap=True, moves=np.int64(4)).steps == 2
    assert OPEN.solve(rules={"turn_cost": 10}).cost == 15
    assert OPEN.count("shortest") == 10
    assert OPEN.flow((0, 0))[0, 1].tolist() == [0, -1]
    assert OPEN.distances(goals=(2, 3))[0, 0] == 5
    assert mazeway.parse("S.#G").solve(nearest=True).stops_short
    assert Maze.from_walls(np.zeros((40, 40))).count("shortest") == math.comb(78, 39)


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: OPEN.solve((0, 0), (3, 0)), "goal is outside"),
        (lambda: OPEN.solve((-1, 0)), "start holds -1"),
        (lambda: OPEN.solve((0.5, 0)), "whole numbers"),
        (lambda: OPEN.solve((1, 2, 3)), "row, column"),
        (lambda: OPEN.solve([]), "no start"),
        (lambda: OPEN.solve(moves=6), "moves"),
        (lambda: OPEN.solve(radius=math.nan), "radius"),
        (lambda: OPEN.solve(break_walls=-1), "break_walls"),
        (lambda: OPEN.solve(rules={"max_cost": "$t"}), 'no number "t"'),
        (lambda: OPEN.solve(rules={"cells": [{"symbols": "a", "key": True}]}), "symbols"),
        (lambda: OPEN.router(threads=0), "threads"),
        (lambda: OPEN.router(moves="knight"), "rules"),
        (lambda: OPEN.router().costs([(0, 0)] * 2, [(0, 0)] * 3), "2 starts"),
        (lambda: OPEN.router().wall((9, 9)), "outside"),
        (lambda: OPEN.to_cell(0, 0), "ROS"),
        (lambda: Maze.from_walls([[0, 1], [0, 0]]).solve((0, 1)), r"start \(0, 1\) is a wall"),
        (lambda: mazeway.parse("1 7\n9 2\n"), "costs=True"),
        (lambda: mazeway.parse("1 0\n9 2\n", costs=True), r'cost=\{"0": 0\}'),
        (lambda: mazeway.generate((0, 5)), "empty"),
        (lambda: mazeway.generate(10**12), "shape"),
        (lambda: mazeway.Profile("cses-labirynth"), "cses-labyrinth"),
    ],
)
def test_an_error_names_its_cause_and_no_flag(call, says):
    with pytest.raises(ValueError, match=says) as error:
        call()
    assert "--" not in str(error.value)


def test_a_misspelt_keyword_is_a_type_error():
    with pytest.raises(TypeError, match="move"):
        OPEN.solve(move=8)


def test_a_router_is_edited_apart_from_its_maze_and_shared_between_threads():
    router, steps = OPEN.router(), []
    router.wall([(0, 1), (1, 1), (2, 1)])
    assert router.route((0, 0), (0, 3)) is None and OPEN.solve() is not None
    router.open((2, 1))
    threads = [threading.Thread(target=lambda: steps.append(router.route((0, 0), (0, 3)).steps)) for _ in range(4)]
    [thread.start() for thread in threads]
    [thread.join() for thread in threads]
    assert steps == [7] * 4


@pytest.mark.skipif(sys.platform == "win32", reason="it needs an alarm signal")
def test_a_signal_stops_endless_work():
    room = "9 9\n" + "1 1 1 1 1 1 1 1 1\n" * 9 + "1 1 9 9\n"
    router = Maze.from_costs(np.random.default_rng(1).random((400, 400)) + 1).router(prepare="none")
    for work in [
        lambda: mazeway.Profile("luogu-p1238").solve(room),
        lambda: router.costs((0, 0), np.full((1_000_000, 2), 399)),
        lambda: Maze.from_walls(np.zeros((200, 200))).solve(rules={"exact_moves": 100_000}),
    ]:
        previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.2)
            work()
        signal.signal(signal.SIGALRM, previous)


def test_the_textbook_searches():
    maze = mazeway.Maze.from_costs(np.array([[1, 9, 1], [1, 1, 1]]))
    costs = [maze.solve((0, 0), (0, 2), search=it).cost for it in ("dijkstra", "astar", "greedy")]
    assert costs == [4, 4, 10]
