"""The sample maps, each with its known area and points: our own, and other people's maps."""

import json
import os
import warnings
from pathlib import Path

import pytest
import shapely

import trinav

from .maps import FORMS, INTENT


def cases(folder):
    listed = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    return [pytest.param(case, id=case["map"]) for case in listed]


def outside_cases(name):
    folder = os.environ.get("TRINAV_TESTDATA")
    return cases(Path(folder) / "tiled" / name) if folder else [None]


def check(folder, case):
    """Returns the messages of the warnings, in lower case."""
    options = {"collision": case.get("collision"), **case.get("options", {})}
    if "error" in case:
        with pytest.raises(trinav.MapError) as caught:
            trinav.load_map(folder / case["map"], **options)
        assert case["error"] in str(caught.value).lower()
        return []
    with warnings.catch_warnings(record=True, action="always", category=trinav.MapWarning) as given:
        level = trinav.load_map(folder / case["map"], **options)
    free, blocked = case.get("free", []), case.get("blocked", [])
    assert level.walkable.is_valid
    if "area" in case:
        assert level.walkable.area == pytest.approx(case["area"], abs=case["floor_area"] / 100)
    if "terrain_costs" in case:
        assert [terrain.cost for terrain in level.terrain] == case["terrain_costs"]
    assert [p for p in free if not shapely.intersects_xy(level.walkable, *p)] == []
    assert [p for p in blocked if shapely.intersects_xy(level.walkable, *p)] == []
    mesh = trinav.NavMesh(level, wait=False)
    assert [p for p in free if not mesh.contains(p)] == []
    for start, goal in case.get("separated", []):
        assert mesh.contains(start)
        assert mesh.contains(goal)
        assert mesh.find_path(start, goal) is None
    return [str(each.message).lower() for each in given if each.category is trinav.MapWarning]


@pytest.mark.parametrize("case", cases(FORMS))
def test_each_form_loads_as_tiled_shows_it(case):
    check(FORMS, case)


@pytest.mark.parametrize("case", cases(INTENT))
def test_each_small_map_blocks_what_its_author_meant(case):
    messages = check(INTENT, case)
    assert len(messages) == ("warns" in case)
    assert all(case["warns"] in message for message in messages)


@pytest.mark.parametrize("case", outside_cases("real"))
def test_real_maps_load_as_tiled_shows_them(testdata, case):
    check(testdata / "tiled" / "real", case)


@pytest.mark.parametrize("case", outside_cases("intent"))
def test_real_maps_block_what_their_games_do(testdata, case):
    check(testdata / "tiled" / "intent", case)
