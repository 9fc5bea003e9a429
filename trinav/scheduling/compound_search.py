"""CompoundSearch: a search that is made of other searches, which the scheduler runs like any other."""

from __future__ import annotations

from collections.abc import Generator
from typing import TypeAlias

from .._core.job import Job, Work
from .._core.moments import now
from ..path import Path
from .pathfinder import Search
from .sliced_search import backdate

#: It yields the steps that it has used itself, or a search, which is done when the plan goes on. It returns the path.
Plan: TypeAlias = Generator[int | Search, None, Path | None]

#: What making one of its searches counts for, in steps.
_OVERHEAD = 100


class CompoundSearch:
    """Carries out a plan. Each of its searches sees to the edits that come while that one runs."""

    def __init__(self, plan: Plan) -> None:
        self._part: Search | None = None
        #: The moment since which somebody has waited for it.
        self.asked = now()
        self._allowed = 0
        self._job = Job(self._carry_out(plan))

    @property
    def done(self) -> bool:
        return self._job.done

    @property
    def path(self) -> Path | None:
        return self._job.result

    @property
    def restarts(self) -> int:
        """How often an edit has made the latest of its searches start again."""
        return 0 if self._part is None else self._part.restarts

    def advance(self, steps: int) -> int:
        used = 0
        while used < steps and not self._job.done:
            self._allowed = steps - used
            used += self._job.advance(1)
        return used

    def close(self) -> None:
        self._job.close()

    def _carry_out(self, plan: Plan) -> Work[Path | None]:
        try:
            while True:
                item = next(plan)
                if isinstance(item, int):
                    yield item
                else:
                    self._part = item
                    backdate(item, self.asked)
                    yield _OVERHEAD
                    while not item.done:
                        yield item.advance(self._allowed)
        except StopIteration as stop:
            return stop.value  # type: ignore[no-any-return]
        finally:
            plan.close()
            if self._part is not None:
                self._part.close()
