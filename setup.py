"""Compiles each module that has a .pxd file beside it.

It uses this machine's C compiler or, where none works, the Zig compiler that building/backend.py has asked for.
If that fails too, the install goes on and all of them run interpreted. TRINAV_BUILD changes that:

    required   a failed compile is an error
    checked    the same, with bounds checks on
    pure       nothing is compiled
"""

import logging
import os
import sys
import sysconfig
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import shorten

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import PlatformError

from building import system, zig
from building.dependencies import dependencies

MODE = os.environ.get("TRINAV_BUILD", "")
IS_CHECKED = MODE == "checked"

# Checked and unchecked builds must not take each other's files for up to date.
BUILD = "build/checked" if IS_CHECKED else "build"
JOBS = min(os.cpu_count() or 1, 8)

# Cython's own support code goes into one module, not each: that halves the time to compile.
SUPPORT = "trinav._cython"

# Where a failed build leaves its cause, for the warning in trinav/_core/compiled.py.
CAUSE = "trinav/why_interpreted.txt"

# Fused multiply-adds would make results differ between processors, and from the interpreted code.
MSVC_FLAGS = ["/fp:precise"]
GCC_FLAGS = ["-O3", "-fno-wrapv", "-g0", "-ffp-contract=off", "-fno-math-errno"]

DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,
    "infer_types": True,
    "auto_pickle": False,  # the public classes see to that themselves, and it costs a fifth of the compile
    "cpow": True,
    "cdivision": True,
    "embedsignature": False,
    "boundscheck": IS_CHECKED,
    "initializedcheck": IS_CHECKED,
    "nonecheck": IS_CHECKED,
    "wraparound": False,
}

# Users have their own `game` and `assets`, so the demo is installed under a name of ours.
DEMO = {"trinav_game": "game", "trinav_game.assets": "assets"}


def extensions() -> list[Extension]:
    """The hot modules, and the support code that they share."""
    sources = [pxd.with_suffix(".py") for pxd in sorted(Path("trinav").rglob("*.pxd"))]
    return [
        Extension(".".join(source.with_suffix("").parts), [source.as_posix()])
        for source in sources
        if source.exists()
    ] + [Extension(SUPPORT, [])]


def translate(modules: list[Extension]) -> None:
    """Gives each of them its C file."""
    folder = Path(BUILD, "c")
    (folder / "trinav").mkdir(parents=True, exist_ok=True)
    by_name = {module.name: module for module in modules}
    by_name[SUPPORT].sources = [f"{folder.as_posix()}/trinav/_cython.c"]
    translated = cythonize(
        modules,
        build_dir=str(folder),
        compiler_directives=DIRECTIVES,
        shared_utility_qualified_name=SUPPORT,
        nthreads=JOBS,
    )
    for module in translated:
        by_name[module.name].sources = module.sources


class CompileAllOrNone(build_ext):
    """A compiled module reaches into the C structures of others, so it cannot run beside interpreted ones."""

    zig_compiler: zig.Zig | None = None

    def run(self) -> None:
        self.build_folders = [Path(self.build_lib), *([Path()] if self.inplace else [])]
        cause = self.build_folders[-1] / CAUSE
        cause.unlink(missing_ok=True)
        try:
            super().run()
        except Exception as error:
            self._discard_compiled()
            if MODE:
                raise
            self.warn(f"trinav will run interpreted, as it could not be compiled: {error}")
            self.extensions.clear()
            cause.parent.mkdir(parents=True, exist_ok=True)
            cause.write_text(shorten(f"{type(error).__name__}: {error}", 1000), "utf-8", "replace")

    def build_extensions(self) -> None:
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            self._choose_compiler(Path(scratch))
            translate(self.extensions)
            self.parallel = JOBS
            super().build_extensions()

    def build_extension(self, extension: Extension) -> None:
        if self.zig_compiler:
            self.announce(f"building '{extension.name}' extension with Zig", logging.INFO)
            self.zig_compiler.build(extension.sources, Path(self.get_ext_fullpath(extension.name)), GCC_FLAGS)
        else:
            extension.extra_compile_args = MSVC_FLAGS if self.compiler.compiler_type == "msvc" else GCC_FLAGS
            super().build_extension(extension)

    def _choose_compiler(self, scratch: Path) -> None:
        """Fails at once, and not after the slow translation, if none works."""
        fault = system.compiler_fault()
        if not fault:
            return
        if not system.has_headers():
            raise PlatformError(
                f"Python.h is not in {sysconfig.get_path('include')}. "
                "Install Python's C headers, which Debian and Ubuntu call python3-dev."
            )
        target = zig.own_target()
        if not target:
            raise PlatformError(f"Zig cannot be used on this system, and no other C compiler works: {fault}")
        if not find_spec("ziglang"):  # as with pip's --no-build-isolation
            raise PlatformError(f"{zig.REQUIREMENT} is not installed, and no other C compiler works: {fault}")
        self.announce(f"compiling with Zig, as no other C compiler works: {fault}", logging.INFO)
        threads = "t" if sysconfig.get_config_var("Py_GIL_DISABLED") else ""
        library = Path(sys.base_exec_prefix, "libs", f"python3{sys.version_info.minor}{threads}.lib")
        self.zig_compiler = zig.Zig(target, self.include_dirs, library, scratch)
        self.zig_compiler.build([str(system.write_probe(scratch))], scratch / "probe.so", GCC_FLAGS)

    def _discard_compiled(self) -> None:
        """Also what an earlier build left."""
        for folder in self.build_folders:
            for file in list((folder / "trinav").rglob(f"*{EXTENSION_SUFFIXES[0]}")):
                file.unlink()


# Cython's worker processes import this file again on Windows and macOS.
if __name__ == "__main__":
    if MODE not in ("", "required", "checked", "pure"):
        sys.exit(f"TRINAV_BUILD is {MODE!r}; use required, checked or pure")
    setup(
        packages=[
            *find_packages(include=["trinav", "trinav.*"]),
            *DEMO,
            *(f"trinav_game.{name}" for name in find_packages("game")),
            "trinav_game.assets.art",
        ],
        package_dir=DEMO,
        install_requires=dependencies(is_pure=MODE == "pure"),
        ext_modules=[] if MODE == "pure" else extensions(),
        cmdclass={"build_ext": CompileAllOrNone},
        options={"build": {"build_base": BUILD}},
    )
