import shutil
import tarfile
import tomllib
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.metadata import distributions

import pytest

from .tools import WALK, run


def files_in(environment):
    """What the wheel that pip built has put among the packages."""
    (trinav,) = distributions(name="trinav", path=[str(environment.packages())])
    return {file.as_posix() for file in trinav.files if file.parts[0] != ".."}


def names(folder, pattern):
    return {file.relative_to(folder).as_posix() for file in folder.glob(pattern)}


def test_the_source_package_holds_the_project_and_nothing_built(checkout, sdist):
    with tarfile.open(sdist) as archive:
        held = {name.partition("/")[2] for name in archive.getnames()}
    tracked = run("git", "ls-files", "-z", cwd=checkout).stdout.split("\0")
    assert {name for name in tracked if not name.startswith(".")} <= held
    assert not [name for name in held if name.endswith((".c", ".so", ".pyd", ".pyc"))]


def test_the_wheel_takes_no_name_that_a_game_might_use(installed):
    tops = {name.partition("/")[0] for name in files_in(installed)}
    assert {top for top in tops if not top.endswith(".dist-info")} == {"trinav", "trinav_game"}


def test_the_wheel_holds_sources_types_and_every_hot_module_compiled(checkout, installed):
    hot = names(checkout, "trinav/**/*.pxd")
    compiled = {name.replace(".pxd", EXTENSION_SUFFIXES[0]) for name in hot}
    assert compiled
    assert {"trinav/py.typed", *compiled, *names(checkout, "trinav/**/*.py")} <= files_in(installed)


def test_the_wheel_holds_every_asset(checkout, installed):
    assert {f"trinav_game/{name}" for name in names(checkout, "assets/**/*.*")} <= files_in(installed)


def test_the_wheel_runs_compiled_and_without_a_warning(installed):
    assert installed.run("python", "-W", "error", "-c", WALK).stdout.split() == ["True", "11.0"]


@pytest.mark.parametrize("arguments", [[], ["gallery"], ["sandbox", "--compare"]])
def test_the_installed_demo_runs(installed, arguments, tmp_path):
    installed.run("trinav-demo", *arguments, "--frames", "30", "--screenshot", tmp_path / "demo.png")
    assert (tmp_path / "demo.png").read_bytes().startswith(b"\x89PNG")


def test_the_installed_demo_runs_on_an_outside_map(installed, testdata, tmp_path):
    source = min((testdata / "tiled" / "real" / "kidscancode").rglob("*.tmx"))
    installed.run("trinav-demo", source, "--frames", "30", "--screenshot", tmp_path / "demo.png")
    assert (tmp_path / "demo.png").read_bytes().startswith(b"\x89PNG")


def test_the_installed_command_runs(installed, checkout):
    assert "gallery.tmx" in installed.run("trinav", "check", checkout / "assets" / "gallery.tmx").stdout


def test_the_tests_pass_on_what_zig_compiled(checkout, installed, tmp_path):
    assert "extension with Zig" in installed.log
    settings = tomllib.loads((checkout / "pyproject.toml").read_text("utf-8"))
    for name in settings["tool"]["cibuildwheel"]["test-sources"]:  # all but the library
        (shutil.copytree if (checkout / name).is_dir() else shutil.copy)(checkout / name, tmp_path / name)
    run(installed.scripts / "python", "-m", "pytest", "-q", cwd=tmp_path)


def test_zig_is_not_left_installed(installed):
    assert not list(installed.packages().glob("ziglang*"))
