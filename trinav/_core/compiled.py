"""Whether the hot modules were compiled, and what follows from either answer."""

import warnings
from inspect import currentframe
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
            "trinav is running interpreted, which is many times slower, because it was installed without a "
            "C compiler. Install one, then install trinav again.",
            RuntimeWarning,
            stacklevel=next((depth for depth, name in enumerate(packages, 1) if name != "trinav"), 1),
        )


def allow_interrupt() -> None:
    """Does nothing, but in the interpreter, which is where Ctrl-C is noticed. Long compiled loops call it."""
