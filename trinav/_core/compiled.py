"""Whether the hot modules were compiled, and what follows from either answer."""

import warnings
from inspect import currentframe
from pathlib import Path
from traceback import walk_stack
from types import FunctionType

from . import heap

#: False where the hot modules run interpreted.
COMPILED: bool = not isinstance(heap.Heap.push, FunctionType)

_warned = False


def warn_if_interpreted() -> None:
    """Warns the user's own line, once in a process, that searches will be slow."""
    global _warned
    if not COMPILED and not _warned:
        _warned = True
        packages = [
            frame.f_globals.get("__name__", "").split(".")[0] for frame, _ in walk_stack(currentframe())
        ]
        warnings.warn(
            f"trinav is running interpreted, which is many times slower. {_cause_and_cure()}",
            RuntimeWarning,
            stacklevel=next((depth for depth, name in enumerate(packages, 1) if name != "trinav"), 1),
        )


def _cause_and_cure() -> str:
    package = Path(__file__).parents[1]
    record = package / "why_interpreted.txt"  # setup.py leaves it
    if record.is_file():
        return (
            f"It could not be compiled when it was installed:\n{record.read_text('utf-8')}\n"
            "Correct that, then install it again with pip's --force-reinstall --no-cache-dir."
        )
    if (package.parent / "building" / "backend.py").is_file():
        return (
            f"The checkout in {package.parent} is not compiled for this Python. Run `pip install -e .` there."
        )
    return (
        f"The copy in {package} has no compiled modules for this Python, as when it comes from the pure wheel. "
        "Install it from its source, without TRINAV_BUILD=pure."
    )


def allow_interrupt() -> None:
    """Does nothing, but in the interpreter, which is where Ctrl-C is noticed. Long compiled loops call it."""
