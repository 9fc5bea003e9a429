"""Lock: a reentrant lock that costs almost nothing while only one thread wants it.

Python's own reads the clock each time that it is taken, which is a tenth of a short query.
"""

from __future__ import annotations

import sys
import threading
from typing import Any

from .compiled import COMPILED

_this_thread = threading.get_ident
#: Such a Python may have its GIL on at one moment and off at the next, so the build decides.
_IS_FREE_THREADED = "free-threading" in sys.version


def new_lock() -> Any:
    """`Lock` counts on no other thread running between two of its lines, which holds only for compiled code."""
    return Lock() if COMPILED else threading.RLock()


def is_free(lock: Any) -> bool:
    """Whether no thread, not even this one, holds what `new_lock` gave."""
    if isinstance(lock, Lock):
        return not lock.is_held()
    if lock._is_owned() or not lock.acquire(False):
        return False
    lock.release()
    return True


class Lock:
    """The holder only counts. The first thread that has to wait closes the gate, which the holder opens to leave.

    Counting is safe only under a GIL. On a free-threaded Python it hands each call to one of Python's locks.
    """

    def __init__(self) -> None:
        self._own = threading.RLock() if _IS_FREE_THREADED else None
        self._gate = threading.Lock()
        self._is_closed = False
        self._holder = self._depth = self._waiting = 0

    def acquire(self) -> None:
        if self._own is not None:
            self._own.acquire()
        else:
            thread = _this_thread()
            if (self._depth and self._holder != thread) or (self._waiting and not self._depth):
                self._wait()
            self._holder = thread
            self._depth += 1

    def release(self) -> None:
        if self._own is not None:
            self._own.release()
        else:
            self._depth -= 1
            if self._is_closed and not self._depth:
                self._is_closed = False
                self._gate.release()

    def is_held(self) -> bool:
        if self._own is not None:
            return not is_free(self._own)
        return self._depth > 0 or self._waiting > 0

    def __enter__(self) -> None:
        self.acquire()

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.release()

    def _wait(self) -> None:
        if not (self._is_closed or self._waiting):
            self._is_closed = self._gate.acquire(False)
        self._waiting += 1
        try:
            self._gate.acquire()
        finally:
            self._waiting -= 1
        self._is_closed = True
