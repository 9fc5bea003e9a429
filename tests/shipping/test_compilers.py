"""Which compiler a build takes, and what it says when none will do."""

import sys
import tarfile
from importlib.machinery import EXTENSION_SUFFIXES

import pytest

from .tools import WALK, Environment, no_compiler, run

needs_cc = pytest.mark.skipif(sys.platform == "win32", reason="the compiler is chosen through CC")

#: Makes Python look as it does on Debian without python3-dev.
NO_HEADERS = """
import sysconfig
get_path = sysconfig.get_path
sysconfig.get_path = lambda name, *rest, **more: "/nowhere" if name == "include" else get_path(name, *rest, **more)
"""
#: Makes Python look like one for a platform that Zig is not used on.
OTHER_PLATFORM = """
import platform, sysconfig
sysconfig.get_config_vars()["MULTIARCH"] = "sparc64-linux-gnu"
platform.machine = lambda: "sparc64"
"""


@pytest.fixture
def small(sdist, tmp_path):
    """The source package, unpacked, with two small modules in place of the hot ones so that it builds quickly."""
    with tarfile.open(sdist) as archive:
        archive.extractall(tmp_path / "unpacked", filter="data")
    source = next((tmp_path / "unpacked").iterdir()).rename(tmp_path / "my trinav")
    for file in list(source.rglob("*.pxd")):
        file.unlink()
    for name in ("first", "second"):
        (source / "trinav" / f"{name}.py").write_text("def add(a, b, c):\n    return a * b + c\n")
        (source / "trinav" / f"{name}.pxd").write_text("cpdef double add(double a, double b, double c)\n")
    return source


@pytest.fixture
def environment(tmp_path):
    return Environment(tmp_path)


def script(file, body):
    file.write_text(f"#!/bin/sh\n{body}\n")
    file.chmod(0o755)
    return str(file)


def warning(environment):
    result = environment.run("python", "-W", "always", "-c", WALK)
    assert result.stdout.split() == ["False", "11.0"]
    assert result.stderr.count("trinav is running interpreted") == 1
    return result.stderr


def call_backend(source, call, pretence="", **variables):
    """As an installer does, but in this environment, where nothing is fetched."""
    code = f"{pretence}\nfrom building import backend\nprint(backend.{call})"
    return run(sys.executable, "-c", code, cwd=source, **variables)


def asks_for_zig(source, kind, *pretence, **variables):
    result = call_backend(source, f"get_requires_for_build_{kind}()", *pretence, **variables)
    return "ziglang" in result.stdout.splitlines()[-1]


@pytest.mark.parametrize("kind", ["wheel", "editable"])
def test_zig_is_asked_for_only_where_no_compiler_works(small, kind, tmp_path):
    assert not asks_for_zig(small, kind)
    assert asks_for_zig(small, kind, **no_compiler(tmp_path))


@needs_cc
def test_a_compiler_that_cannot_link_does_not_work(small, tmp_path):
    compiler = script(tmp_path / "cc", 'case " $* " in *" -c "*) exec cc "$@";; esac\nexit 1')
    assert asks_for_zig(small, "wheel", CC=compiler)


@pytest.mark.parametrize(("kernel", "target"), [("21.6.0", "None"), ("22.1.0", "aarch64-macos.11.0")])
def test_on_macos_zig_is_used_only_where_it_has_a_wheel(checkout, kernel, target):
    code = f"""
import platform, sys
from building import zig
sys.platform, platform.release, platform.machine = "darwin", lambda: "{kernel}", lambda: "arm64"
print(zig.own_target())
"""
    assert run(sys.executable, "-B", "-c", code, cwd=checkout).stdout.strip() == target


def test_zig_is_not_asked_for_where_it_would_not_be_used(small, tmp_path):
    variables = no_compiler(tmp_path)
    assert not asks_for_zig(small, "sdist", **variables)
    assert not asks_for_zig(small, "wheel", TRINAV_BUILD="pure", **variables)
    assert not asks_for_zig(small, "wheel", NO_HEADERS, **variables)
    assert not asks_for_zig(small, "wheel", OTHER_PLATFORM, **variables)


@needs_cc
@pytest.mark.parametrize(
    ("pretence", "words"),
    [
        (NO_HEADERS, ["Python.h is not in /nowhere", "python3-dev"]),
        (OTHER_PLATFORM, ["Zig cannot be used on this system", "no-such-compiler"]),
        ("import sys; sys.modules['ziglang'] = None", ["ziglang", "is not installed", "no-such-compiler"]),
    ],
    ids=["no headers", "other platform", "no ziglang"],
)
def test_with_no_way_to_compile_the_build_ends_at_once_and_the_warning_says_why(
    small, pretence, words, tmp_path
):
    log = call_backend(small, "build_wheel('dist')", pretence, CC="no-such-compiler")
    assert "Cythonizing" not in log.stdout
    wheel = next(small.glob("dist/*.whl"))
    run(
        sys.executable, "-m", "pip", "install", "--no-deps", "--no-compile", "-t", "site", wheel, cwd=tmp_path
    )
    said = run(sys.executable, "-c", WALK, cwd=tmp_path / "site").stderr
    assert [word for word in words if word not in said] == []


def test_a_required_compile_that_fails_is_an_error(small, tmp_path):
    variables = no_compiler(tmp_path) | {"TRINAV_BUILD": "required"}
    log = call_backend(small, "build_wheel('dist')", NO_HEADERS, succeeds=False, **variables)
    assert "Python.h is not in" in log.stderr


@needs_cc
@pytest.mark.parametrize("flags", [[], ["--editable"]])
def test_a_compile_that_fails_half_way_leaves_nothing_compiled(small, environment, flags, tmp_path):
    (small / "trinav" / f"third{EXTENSION_SUFFIXES[0]}").write_text("left by an earlier build")
    compiler = script(tmp_path / "faulty", 'case "$*" in *second.c*) exit 1;; esac\nexec cc "$@" -O0')

    log = environment.install(*flags, small, CC=compiler)
    assert "building 'trinav.first' extension" in log
    assert "ziglang" not in log
    assert not list((small if flags else environment.packages()).glob(f"trinav/*{EXTENSION_SUFFIXES[0]}"))
    assert compiler in warning(environment)


def test_zig_compiles_in_place_and_does_not_fuse_a_multiply_and_an_add(small, environment, tmp_path):
    cause = small / "trinav" / "why_interpreted.txt"
    cause.write_text("left by an earlier build")
    environment.install("--editable", small, **no_compiler(tmp_path))

    code = "from trinav import first; print(first.add(0.1, 10.0, -1.0), first.__file__)"
    result, file = environment.run("python", "-c", code).stdout.strip().split(maxsplit=1)
    assert float(result) == 0.1 * 10.0 - 1.0  # 0; fused, it is 5.6e-17
    assert (small / "trinav" / f"first{EXTENSION_SUFFIXES[0]}").samefile(file)
    assert not cause.exists()


def test_the_pure_wheel_suits_any_platform(sdist, environment, tmp_path):
    command = ("pip", "wheel", "--no-deps", "--no-cache-dir", sdist)
    run(sys.executable, "-m", *command, cwd=tmp_path, TRINAV_BUILD="pure")
    environment.install(next(tmp_path.glob("*-py3-none-any.whl")))
    assert "pure wheel" in warning(environment)


def test_a_checkout_that_was_not_installed_says_so(checkout):
    assert "Run `pip install -e .` there" in run(sys.executable, "-B", "-c", WALK, cwd=checkout).stderr
