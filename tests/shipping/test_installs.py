import shutil
import sys
import tarfile
import zipfile
from importlib.machinery import EXTENSION_SUFFIXES

import pytest

from .tools import WALK, Environment, run

needs_cc = pytest.mark.skipif(sys.platform == "win32", reason="the compiler is chosen through CC")


def files_in(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return set(archive.namelist())


def names(folder, pattern):
    return {file.relative_to(folder).as_posix() for file in folder.glob(pattern)}


def assert_runs_interpreted(environment):
    result = environment.run("python", "-W", "always", "-c", WALK)
    assert result.stdout.split() == ["False", "11.0"]
    assert result.stderr.count("trinav is running interpreted") == 1


def test_the_source_package_holds_the_project_and_nothing_built(checkout, sdist):
    with tarfile.open(sdist) as archive:
        held = {name.partition("/")[2] for name in archive.getnames()}
    tracked = run("git", "ls-files", "-z", cwd=checkout).stdout.split("\0")
    assert {name for name in tracked if not name.startswith(".")} <= held
    assert not [name for name in held if name.endswith((".c", ".so", ".pyd", ".pyc"))]


def test_the_wheel_takes_no_name_that_a_game_might_use(wheel):
    tops = {name.partition("/")[0] for name in files_in(wheel)}
    assert {top for top in tops if not top.endswith(".dist-info")} == {"trinav", "trinav_game"}


def test_the_wheel_holds_sources_types_and_every_hot_module_compiled(checkout, wheel):
    hot = names(checkout, "trinav/**/*.pxd")
    compiled = {name.replace(".pxd", EXTENSION_SUFFIXES[0]) for name in hot}
    assert compiled
    assert {"trinav/py.typed", *compiled, *names(checkout, "trinav/**/*.py")} <= files_in(wheel)


def test_the_wheel_holds_every_asset(checkout, wheel):
    assert {f"trinav_game/{name}" for name in names(checkout, "assets/**/*.*")} <= files_in(wheel)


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


@needs_cc
def test_without_a_compiler_a_git_url_installs_at_once_and_warns_once(checkout, tmp_path):
    environment = Environment(tmp_path)
    log = environment.install("-v", f"git+{checkout.as_uri()}", "pygame-ce", CC="no-such-compiler")
    assert "trinav will run interpreted" in log.stdout + log.stderr
    assert "Cythonizing" not in log.stdout + log.stderr
    assert_runs_interpreted(environment)
    environment.run("trinav-demo", "--frames", "3")


@needs_cc
def test_a_required_compile_that_fails_is_an_error(sdist, tmp_path):
    log = Environment(tmp_path).install(
        "--no-deps", "--no-cache-dir", sdist, succeeds=False, CC="no-such-compiler", TRINAV_BUILD="required"
    )
    assert "no-such-compiler" in log.stdout + log.stderr


@needs_cc
@pytest.mark.parametrize("flags", [[], ["--editable"]])
def test_a_compile_that_fails_half_way_leaves_nothing_compiled(checkout, flags, tmp_path):
    source = shutil.copytree(checkout, tmp_path / "source", ignore=shutil.ignore_patterns("*.pxd"))
    for name in ("heap.pxd", "points.pxd"):  # two modules stand for all, to be quick
        shutil.copy(checkout / "trinav" / name, source / "trinav")
    (source / "trinav" / f"path{EXTENSION_SUFFIXES[0]}").write_text("left by an earlier build")
    compiler = tmp_path / "cc"
    compiler.write_text('#!/bin/sh\ncase "$*" in *points.c*) exit 1;; esac\nexec cc "$@" -O0\n')
    compiler.chmod(0o755)

    environment = Environment(tmp_path)
    log = environment.install("-v", *flags, source, CC=str(compiler))
    assert "building 'trinav._core.heap' extension" in log.stdout + log.stderr
    assert_runs_interpreted(environment)


def test_the_pure_wheel_suits_any_platform(sdist, tmp_path):
    command = ("pip", "wheel", "--no-deps", "--no-cache-dir", sdist)
    run(sys.executable, "-m", *command, cwd=tmp_path, TRINAV_BUILD="pure")
    environment = Environment(tmp_path)
    environment.install(next(tmp_path.glob("*-py3-none-any.whl")))
    assert_runs_interpreted(environment)
