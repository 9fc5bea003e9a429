import sysconfig

import pytest
from packaging.requirements import Requirement

from building.dependencies import dependencies

LINUX = {"sys_platform": "linux", "platform_machine": "x86_64", "platform_python_implementation": "CPython"}


def asked_for(version, **options):
    wanted = map(Requirement, dependencies(**options))
    place = {**LINUX, "python_version": version}
    return {each.name for each in wanted if not each.marker or each.marker.evaluate(place)}


@pytest.mark.parametrize(
    ("version", "settings", "optional"),
    [
        ("3.13", {}, {"triangle", "zstandard"}),
        ("3.13", {"Py_GIL_DISABLED": 1}, {"zstandard"}),
        ("3.13", {"HOST_GNU_TYPE": "x86_64-pc-linux-musl"}, {"zstandard"}),
        ("3.14", {"Py_GIL_DISABLED": 1}, set()),
        ("3.15", {}, set()),
    ],
)
def test_only_what_has_a_wheel_and_is_needed_is_asked_for(monkeypatch, version, settings, optional):
    monkeypatch.setattr(sysconfig, "get_config_var", settings.get)
    assert asked_for(version) == {"numpy", "pythoncdt", "pytmx", "shapely", *optional}


def test_the_pure_wheel_does_not_ask_for_triangle():
    assert "triangle" not in asked_for("3.12", is_pure=True)
