import contextlib
import copy
import math
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import trinav
from benchmarks import maps

from ..oracle import points_on, tile_level


@pytest.fixture(params=[True, False], ids=["indexed", "not indexed"])
def mesh(request):
    return trinav.NavMesh(tile_level(5, size=24, cell_size=4, density=0.25), 0.5, wait=request.param)


def lengths(paths):
    return [math.inf if path is None else path.length for path in paths]


@pytest.mark.parametrize("method", ["exact", "funnel", "centroid"])
def test_sliced_searches_that_take_turns_give_the_blocking_answers(mesh, method):
    points = points_on(mesh.level.walkable, 12, 0)
    pairs = list(zip(points, [*points[1:], (-5, 40)], strict=True))
    searches = [mesh.search(*pair, partial=True, method=method, record=True) for pair in pairs]
    while not all(search.done for search in searches):
        for search in searches:
            search.advance(1)
            mesh.find_path(points[3], points[7], method=method)
    for search, pair in zip(searches, pairs, strict=True):
        assert search.path.points == mesh.find_path(*pair, partial=True, method=method).points
        assert len(search.explored()) == search.expanded


def test_searches_for_one_goal_share_their_work():
    mesh = trinav.NavMesh(trinav.Level.from_array(maps.rooms(80)), wait=False)
    goal, *starts = points_on(mesh.level.walkable, 60, 0)
    expanded = {}
    for shared in (False, True):
        searches = [mesh.search(start, goal, shared=shared) for start in starts]
        for search in searches:
            search.advance(10**9)
        expanded[shared] = sum(search.expanded for search in searches)
        found = lengths(search.path for search in searches)
        assert found == pytest.approx(lengths(mesh.find_path(start, goal) for start in starts))
    assert expanded[True] < expanded[False] / 5


def test_a_batch_equals_separate_queries(mesh):
    starts, goals = np.reshape([*points_on(mesh.level.walkable, 79, 1), (-1, -1)], (2, -1, 2))
    for firsts, lasts in [(starts, goals), (starts, goals[0]), (starts[0], goals), (starts, goals[-1])]:
        separate = [mesh.find_path(*pair) for pair in zip(*np.broadcast_arrays(firsts, lasts), strict=True)]
        together = mesh.find_paths(firsts, lasts)
        assert lengths(together) == pytest.approx(lengths(separate))
        ends = [[path and (path[0], path[-1]) for path in paths] for paths in (together, separate)]
        assert ends[0] == ends[1]
    assert mesh.find_paths([], (1, 1)) == []
    with pytest.raises(ValueError, match="3 starts and 2 goals"):
        mesh.find_paths(starts[:3], goals[:2])


def test_the_nearest_goal_is_the_one_with_the_shortest_walk(mesh):
    points = points_on(mesh.level.walkable, 40, 2)
    for start in points[:20]:
        goals = [(-9, 0), *points[20:]]
        best = min(goals, key=lambda goal, start=start: lengths([mesh.find_path(start, goal)]))
        path, expected = mesh.find_nearest(start, goals), mesh.find_path(start, best)
        assert lengths([path]) == pytest.approx(lengths([expected]))
        assert path is None or (path[0], path[-1]) == (expected[0], expected[-1])
    assert mesh.find_nearest(points[0], []) is None


def test_threads_get_right_answers(mesh):
    rng = random.Random(0)
    pairs = [(mesh.random_point(rng), mesh.random_point(rng)) for _ in range(200)]
    expected = lengths(mesh.find_path(*pair) for pair in pairs)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert lengths(pool.map(lambda pair: mesh.find_path(*pair), pairs)) == expected
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda mesh: mesh.find_path((math.nan, 0), (1, 1)), ValueError, "start must be finite"),
        (lambda mesh: mesh.find_path((0, 0), (1, math.inf)), ValueError, "goal must be finite"),
        (lambda mesh: mesh.find_path(3, 4), TypeError, "start must be a pair"),
        (lambda mesh: mesh.find_path((0, 0), (1, 1), method="astar"), ValueError, "method must be"),
        (lambda mesh: mesh.search((0, 0), (1, 1), method=[]), ValueError, "method must be"),
        (lambda mesh: mesh.search((0, 0), (1, 1), terrain={"ice": 1}), ValueError, "no terrain 'ice'"),
        (lambda mesh: mesh.find_paths([(0, 0), "ab"], (1, 1)), TypeError, "each of starts"),
        (lambda mesh: mesh.find_nearest((0, 0), None), TypeError, "goals must be a list"),
        (lambda mesh: mesh.raycast((0, 0), (math.nan, 0)), ValueError, "end must be finite"),
        (lambda mesh: mesh.random_point(7), TypeError, "rng must be"),
        (lambda mesh: trinav.NavMesh(mesh.level, -1), ValueError, "radius must be at least 0"),
        (lambda mesh: trinav.NavMesh(mesh.level, math.nan), ValueError, "radius must be finite"),
        (lambda mesh: trinav.NavMesh("castle.tmx"), TypeError, "load_map"),
        (lambda mesh: trinav.NavMesh(mesh.level, triangulator="fast"), ValueError, "triangulator must be"),
        (copy.deepcopy, TypeError, "keep its Level"),
    ],
)
def test_bad_arguments_are_named_and_leave_the_mesh_usable(call, error, message, room):
    mesh = trinav.NavMesh(room((40, 40, 20, 20)))
    with pytest.raises(error, match=message):
        call(mesh)
    assert mesh.find_path((40, 40), (60, 60)).length == 40


def test_a_path_can_be_walked_by_distance_and_stored(room):
    path = trinav.NavMesh(room((40, 40, 20, 20))).find_path((40, 50), (50, 40))
    assert [path.point_at(distance) for distance in (-1, 4, 10, 15, 99)] == [
        (40, 50), (40, 46), (40, 40), (45, 40), (50, 40),
    ]  # fmt: skip
    stored = pickle.loads(pickle.dumps(path))
    assert (list(stored), stored.length, stored.turns, stored.complete) == (path.points, 20, 1, True)


ANSWERS = """
import sys, warnings
if sys.argv[1] == "interpreted":
    from tests import interpreted
    interpreted.install()
import trinav
from tests.mesh.search.test_terrain import rough_level
from tests.oracle import points_on, tile_level
with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    meshes = [trinav.NavMesh(level, radius) for level in (tile_level(1, 14), rough_level(0)) for radius in (0, 1.3)]
assert len(caught) == (not trinav.COMPILED) == (sys.argv[1] == "interpreted")
for mesh in meshes:
    points = points_on(mesh.level.walkable, 8, 0)
    for start, goal, method in zip(points, points[1:], ["exact", "exact", "funnel", "centroid"] * 2):
        search = mesh.search(start, goal, True, method)
        steps = search.advance(10**9)
        print(search.path.points, search.path.cost, search.expanded, steps, mesh.slide(start, goal))
"""


@pytest.mark.heavy
def test_compiled_and_interpreted_give_the_same_digits_and_only_interpreted_warns():
    top = Path(__file__).parents[2]
    answers = [
        subprocess.run(
            [sys.executable, "-c", ANSWERS, how], cwd=top, stdout=subprocess.PIPE, check=True
        ).stdout
        for how in ("compiled", "interpreted")
    ]
    assert answers[0].splitlines() == answers[1].splitlines()
    assert len(answers[0].splitlines()) == 28


@pytest.mark.skipif(trinav.COMPILED, reason="compiled code is interrupted only between its calls")
@pytest.mark.parametrize("method", ["exact", "funnel"])
def test_ctrl_c_at_any_line_of_a_query_leaves_the_mesh_right(mesh, method):
    goal, *starts = points_on(mesh.level.walkable, 5, 3)
    expected = lengths(mesh.find_path(start, goal) for start in starts)
    for lines in range(200, 12_000, 397):
        countdown = iter(range(lines, -1, -1))

        def interrupt(frame, event, argument, countdown=countdown):
            if event == "line" and "navmesh" not in frame.f_code.co_filename and next(countdown) == 0:
                raise KeyboardInterrupt
            return interrupt

        previous = sys.gettrace()
        sys.settrace(interrupt)
        try:
            with contextlib.suppress(KeyboardInterrupt):
                mesh.find_paths(starts, starts[lines % 3], method=method)
                mesh.find_paths(starts, goal, method=method)
        finally:
            sys.settrace(previous)
        assert lengths(mesh.find_paths(starts, goal)) == pytest.approx(expected)


def test_a_search_finishes_though_edits_come_faster_than_it_may_paint_them():
    world = trinav.World(trinav.Level.from_polygons((0, 0, 400, 100), [(190, 20, 20, 40)]))
    carts = [world.add_obstacle((10 * number, 90, 4, 4)) for number in range(30)]
    search = world.navmesh(0).search((10, 50), (390, 50))
    for frame in range(300):
        for number, cart in enumerate(carts):
            cart.move_to((10 * number + 1 + frame % 3, 90, 4, 4))
        search.advance(200)
        if search.done:
            break
    assert search.path.points == [(10, 50), (190, 60), (210, 60), (390, 50)]


def test_a_search_whose_every_answer_is_blocked_at_once_still_gives_a_clear_path():
    world = trinav.World(trinav.Level.from_polygons((0, 0, 200, 100), [(90, 30, 20, 40)]))
    mesh = world.navmesh(0)
    gap = world.add_obstacle((95, 0, 10, 30))
    for first_side in (0, 1):  # in one of the two, the last answer comes when its way has just been closed
        search, side = mesh.search((10, 50), (190, 50)), first_side
        for _ in range(10_000):
            side = 1 - side
            gap.move_to((95, 70 * side, 10, 30))
            search.advance(1)
            if search.done:
                break
        assert search.path.points[1:-1] == [(90, 70 - 40 * side), (110, 70 - 40 * side)]


@pytest.mark.parametrize("gap", [10, 90])
def test_random_points_on_an_edited_floor_take_equal_areas_equally_often(gap):
    world = trinav.World(trinav.Level.from_polygons((0, 0, 100, 100)))
    world.add_obstacle((0, gap, 100, 100))
    world.add_floor((100, 0, gap, gap))  # outside the level
    rng, mesh = random.Random(0), world.navmesh(0)
    points = [mesh.random_point(rng) for _ in range(2000)]
    assert all(0 <= x <= 100 + gap and 0 <= y <= gap for x, y in points)
    assert sum(x > 100 for x, _ in points) / 2000 == pytest.approx(gap / (100 + gap), abs=0.03)
