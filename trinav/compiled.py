"""Tells whether the hot modules were compiled."""

import warnings
from types import FunctionType

from . import heap

#: False where the hot modules run interpreted.
COMPILED: bool = not isinstance(heap.Heap.push, FunctionType)

_warned = False


def warn_if_interpreted() -> None:
    """Warns the caller of a constructor, once in a process, that searches will be slow."""
    global _warned
    if not COMPILED and not _warned:
        _warned = True
        warnings.warn(
            "trinav is running interpreted, which is many times slower, because it was installed without a "
            "C compiler. Install one, then install trinav again.",
            RuntimeWarning,
            stacklevel=3,
        )
