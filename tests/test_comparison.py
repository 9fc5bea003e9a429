import math
from pathlib import Path

import pytest

import trinav

from .grid.orientations import load

WORKED_EXAMPLE = Path(__file__).parents[1] / "assets" / "worked_example.tmx"


@pytest.fixture(scope="module")
def example():
    level = trinav.load_map(WORKED_EXAMPLE)
    return level, level.objects["start"].position, level.objects["goal"].position


def test_the_worked_example_is_the_known_path_in_pixels(example):
    level = example[0]
    assert level.walkable.area == (12 * 9 - 2 - 1 - 1.5) * 64**2
    for outcome in trinav.compare(*example, methods=["exact", "funnel"]).values():
        assert [(x / 64 - 1, y / 64 - 1) for x, y in outcome.path] == [(0, 0), (2, 3), (10, 7)]
        assert (outcome.length / 64, outcome.excess, outcome.turns) == (pytest.approx(12.549823), 0, 1)


@pytest.mark.parametrize("radius", [0, 10])
def test_every_method_is_measured_against_the_exact_one(example, radius):
    results = trinav.compare(*example, radius=radius, cell_size=16)
    assert tuple(results) == trinav.Comparison.METHODS
    grid = trinav.Grid(example[0], 16, radius)
    assert results["astar"].path.points == grid.find_path(*example[1:], method="astar").points
    for name, outcome in results.items():
        assert outcome.method == name
        assert outcome.excess == pytest.approx(outcome.path.length / results["exact"].length - 1)
        assert outcome.time_ms > 0
        assert len(outcome.explored) == outcome.expanded
    assert results["jump"].excess == pytest.approx(results["dijkstra"].excess)
    assert 0 < results["smooth"].excess < results["jump"].excess
    assert 0 < results["jump"].expanded < results["astar"].expanded < results["dijkstra"].expanded


def test_it_prints_as_a_table(example):
    lines = str(trinav.compare(*example, methods=["funnel", "jump"], record=False)).splitlines()
    assert lines[0].split() == ["method", "length", "excess", "turns", "expanded", "time,", "ms"]
    assert lines[1].split()[:4] == ["funnel", "803.189", "0.00%", "1"]
    assert [len(line) for line in lines] == [len(lines[0])] * 3


def test_a_world_is_compared_with_its_edits(example):
    level, start, goal = example
    world = trinav.World(level)
    wall = world.add_obstacle((400, 0, 10, 576))
    results = trinav.compare(world, start, goal, radius=4, cell_size=16)
    assert all((each.path, each.length, each.excess) == (None, None, None) for each in results.values())
    assert str(results).count("no path") == len(results)
    assert not trinav.compare(world, start, goal, partial=True)["jump"].path.complete
    wall.remove()
    assert all(each.path for each in trinav.compare(world, start, goal, radius=4, cell_size=16).values())


def test_a_second_call_builds_nothing(example, monkeypatch):
    trinav.compare(*example, radius=3)
    monkeypatch.setattr(trinav.scene.scene, "ShapeReader", None)  # which each new mesh or grid needs
    assert trinav.compare(*example, radius=3)["jump"].path


def test_excess_counts_terrain():
    level = trinav.Level.from_polygons((0, 0, 100, 50), terrain=[trinav.Terrain((40, 0, 20, 50), 3, "swamp")])
    results = trinav.compare(level, (5, 25), (95, 25), cell_size=10, methods="jump", terrain={"swamp": 2})
    assert (results["jump"].cost, results["jump"].excess) == pytest.approx((110, 0), abs=0.01)
    assert "cost" in str(results)


def test_equal_ends_and_a_gap_that_only_the_mesh_fits():
    level = trinav.Level.from_polygons((0, 0, 100, 50), [(40, 0, 20, 47)])
    assert {each.excess for each in trinav.compare(level, (3, 3), (3, 3)).values()} == {0}
    results = trinav.compare(level, (5, 25), (95, 25), cell_size=10)
    assert results["exact"].length == pytest.approx(20 + 2 * math.hypot(35, 22))
    assert results["jump"].path is None


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"level": "castle.tmx"}, TypeError, "must be a trinav.Level or"),
        ({"methods": ["grid"]}, ValueError, "no method 'grid'; the methods are: exact"),
        ({"method": "jump"}, TypeError, "pass methods="),
        ({"radius": [1]}, TypeError, "radius must be a number"),
        ({"goal": (math.inf, 0)}, ValueError, "goal must be finite"),
    ],
)
def test_bad_arguments_are_named(example, arguments, error, words):
    with pytest.raises(error, match=words):
        trinav.compare(**dict(zip(["level", "start", "goal"], example, strict=True)) | arguments)


def test_the_grid_s_methods_run_on_the_map_s_own_tiles(tmp_path):
    level = load(tmp_path, "pointy odd", [[1, 1, 1, 1], [0, 0, 0, 0], [1, 1, 1, 1]])
    outcomes = trinav.compare(level, (14, 20), (56, 20))
    assert [each.length for each in outcomes.values()] == pytest.approx([42] * 7)
    assert outcomes["jump"].path.cells == [(0, 1), (1, 1), (2, 1), (3, 1)]


def test_a_box_is_compared_on_a_level_and_on_a_world():
    level = trinav.Level.from_polygons((0, 0, 160, 160), [(64, 0, 16, 64), (64, 80, 16, 80)])
    for where in level, trinav.World(level):
        flat, tall = (
            trinav.compare(where, (24, 72), (136, 72), size=size, cell_size=16)
            for size in [(40, 14), (14, 40)]
        )
        assert [each.length for each in flat.values()][::3] == pytest.approx([112] * 3)
        assert not any(each.path for each in tall.values())
