"""Compiles each module that has a .pxd file beside it.

Without a C compiler the install goes on and those modules run interpreted. TRINAV_BUILD changes that:

    required   a failed compile is an error
    checked    the same, with bounds checks on
    pure       nothing is compiled
"""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

MODE = os.environ.get("TRINAV_BUILD", "")
if MODE not in ("", "required", "checked", "pure"):
    sys.exit(f"TRINAV_BUILD is {MODE!r}; use required, checked or pure")

# Fused multiply-adds would make results differ between processors, and from the interpreted code.
FLAGS = ["/fp:strict"] if sys.platform == "win32" else ["-O2", "-g0", "-ffp-contract=off", "-fno-math-errno"]

SUPPORT = "trinav._cython"

DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,
    "infer_types": True,
    "cpow": True,
    "cdivision": True,
    "embedsignature": False,
    "boundscheck": MODE == "checked",
    "initializedcheck": MODE == "checked",
    "nonecheck": MODE == "checked",
    "wraparound": False,
}


def extensions() -> list[Extension]:
    """The hot modules, translated to C."""
    sources = [pxd.with_suffix(".py") for pxd in sorted(Path("trinav").rglob("*.pxd"))]
    modules = [
        Extension(".".join(source.with_suffix("").parts), [source.as_posix()], extra_compile_args=FLAGS)
        for source in sources
        if source.exists()
    ]
    # Cython's own support code goes into one module, not each: that halves the time to compile.
    folder = f"build/c-{MODE == 'checked':d}"
    modules.append(Extension(SUPPORT, [f"{folder}/trinav/_cython.c"], extra_compile_args=FLAGS))
    Path(folder, "trinav").mkdir(parents=True, exist_ok=True)
    translated = cythonize(
        modules, build_dir=folder, compiler_directives=DIRECTIVES, shared_utility_qualified_name=SUPPORT
    )
    for module in translated:
        module.optional = not MODE
    return translated


# Users have their own `game` and `assets`, so the demo is installed under a name of ours.
DEMO = {"trinav_game": "game", "trinav_game.assets": "assets"}

setup(
    packages=[
        *find_packages(include=["trinav", "trinav.*"]),
        *DEMO,
        *(f"trinav_game.{name}" for name in find_packages("game")),
        "trinav_game.assets.art",
    ],
    package_dir=DEMO,
    ext_modules=[] if MODE == "pure" else extensions(),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
