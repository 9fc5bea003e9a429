"""The sample maps, each with its known area and points: our own forms, and other people's maps."""

import json
import os
from pathlib import Path

import pytest
import shapely

import trinav

FORMS = Path(__file__).parent / "forms"


def cases(folder):
    listed = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    return [pytest.param(case, id=case["map"]) for case in listed]


def real_cases():
    folder = os.environ.get("TRINAV_TESTDATA")
    return cases(Path(folder) / "tiled" / "real") if folder else [None]


def check(folder, case):
    if "error" in case:
        with pytest.raises(trinav.MapError) as caught:
            trinav.load_map(folder / case["map"], collision=case["collision"])
        assert case["error"] in str(caught.value).lower()
        return
    level = trinav.load_map(folder / case["map"], collision=case["collision"])
    assert level.walkable.is_valid
    assert level.walkable.area == pytest.approx(case["area"], abs=case["floor_area"] / 100)
    assert [p for p in case["free"] if not shapely.intersects_xy(level.walkable, *p)] == []
    assert [p for p in case["blocked"] if shapely.intersects_xy(level.walkable, *p)] == []
    mesh = trinav.NavMesh(level, wait=False)
    assert [p for p in case["free"] if not mesh.contains(p)] == []
    for start, goal in case.get("separated", []):
        assert mesh.contains(start)
        assert mesh.contains(goal)
        assert mesh.find_path(start, goal) is None


@pytest.mark.parametrize("case", cases(FORMS))
def test_each_form_loads_as_tiled_shows_it(case):
    check(FORMS, case)


@pytest.mark.parametrize("case", real_cases())
def test_real_maps_load_as_tiled_shows_them(testdata, case):
    check(testdata / "tiled" / "real", case)
