"""Job: the one driver of sliced work. The work is a generator that says how many steps it has used."""

from __future__ import annotations

from collections.abc import Generator
from typing import Generic, TypeAlias, TypeVar

_Result = TypeVar("_Result")

#: It yields the number of steps that it has used since it last yielded, and returns its result.
Work: TypeAlias = Generator[int, None, _Result]

#: About how many steps a piece of work takes before it yields.
STRIDE = 96


class Job(Generic[_Result]):
    """Work that stops and resumes. An exception, even Ctrl-C, ends it with no result."""

    __slots__ = ("__weakref__", "_work", "done", "result")

    def __init__(self, work: Work[_Result]) -> None:
        self._work = work
        self.done = False
        self.result: _Result | None = None

    def advance(self, steps: float) -> int:
        """Works until it is done or has used about `steps` steps, and gives the number that it used."""
        used = 0
        try:
            while used < steps and not self.done:
                used += next(self._work)
        except StopIteration as stop:
            self.done, self.result = True, stop.value
        except BaseException:
            self.close()
            raise
        return used

    def close(self) -> None:
        """Gives up what is left. The work's `finally` clauses run now."""
        self.done = True
        self._work.close()


def finish(work: Work[_Result]) -> _Result:
    """Does all the work at once."""
    job = Job(work)
    job.advance(float("inf"))
    return job.result  # type: ignore[return-value]
