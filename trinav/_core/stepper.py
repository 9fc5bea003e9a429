"""Steppers: generators that do a long job a little at a time."""

from __future__ import annotations

from collections.abc import Generator
from typing import TypeAlias, TypeVar

_Result = TypeVar("_Result")

#: A job that yields the number of steps that it has used since it last yielded.
Stepper: TypeAlias = Generator[int, None, _Result]

#: About how many steps a job takes before it yields.
STRIDE = 96


def finish(job: Stepper[_Result]) -> _Result:
    """Runs a job to its end."""
    try:
        while True:
            next(job)
    except StopIteration as stop:
        return stop.value  # type: ignore[no-any-return]
