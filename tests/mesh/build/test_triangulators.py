import sys
from importlib.machinery import ModuleSpec
from types import SimpleNamespace

import pytest

import trinav
from trinav.mesh.build import triangulators


@pytest.fixture
def install_triangle(monkeypatch):
    triangulators._is_triangle_exact.cache_clear()
    yield lambda module: monkeypatch.setitem(sys.modules, "triangle", module)
    triangulators._is_triangle_exact.cache_clear()


def test_an_installed_triangle_is_the_default(triangulator, room):
    if triangulator == "triangle" and triangulators._is_triangle_exact():
        assert triangulators.choose_triangulator(None) is triangulators._with_triangle
    assert len(trinav.NavMesh(room((40, 40, 20, 20)), triangulator=triangulator).triangles) == 8


def test_a_build_of_triangle_that_miscounts_is_never_given_a_mesh(install_triangle, room):
    def triangulate(data, options):
        assert "segments" not in data
        return {"triangles": [(0, 1, 2)]}

    install_triangle(SimpleNamespace(triangulate=triangulate, __spec__=ModuleSpec("triangle", None)))
    assert len(trinav.NavMesh(room()).triangles) == 2
    with pytest.warns(RuntimeWarning, match="-ffp-contract=off"):
        assert len(trinav.NavMesh(room(), triangulator="triangle").triangles) == 2


def test_asking_for_a_triangle_that_is_missing_says_what_to_do(install_triangle, room):
    install_triangle(None)
    assert len(trinav.NavMesh(room()).triangles) == 2
    with pytest.raises(ValueError, match='use triangulator="cdt"'):
        trinav.NavMesh(room(), triangulator="triangle")
