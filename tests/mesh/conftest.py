from importlib.util import find_spec

import pytest
import shapely

import trinav


@pytest.fixture(params=["cdt", "triangle"])
def triangulator(request):
    if request.param == "triangle" and find_spec("triangle") is None:
        pytest.skip("triangle is not installed")
    return request.param


@pytest.fixture
def room():
    """Makes a level of 100 x 100 px from its obstacles."""
    return lambda *obstacles, **extras: trinav.Level.from_polygons(
        shapely.box(0, 0, 100, 100), obstacles, **extras
    )
