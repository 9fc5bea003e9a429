from importlib.util import find_spec

import pytest
import shapely


@pytest.fixture(params=["cdt", "triangle"])
def triangulator(request):
    if request.param == "triangle" and find_spec("triangle") is None:
        pytest.skip("triangle is not installed")
    return request.param


@pytest.fixture
def room():
    """Makes a level of 100 x 100 px from its obstacles."""
    import trinav  # not above, where it would come before --interpreted takes effect

    return lambda *obstacles, **extras: trinav.Level.from_polygons(
        shapely.box(0, 0, 100, 100), obstacles, **extras
    )
