"""Clocks and tables for the benchmarks. Times are CPU time, so other programs disturb them little."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any


def seconds(job: Callable[[], object], repeats: int = 1) -> float:
    """The least time that the job takes in `repeats` runs."""
    times = []
    for _ in range(repeats):
        started = time.process_time()
        job()
        times.append(time.process_time() - started)
    return min(times)


def mean_us(ask: Callable[[Any, Any], object], pairs: Sequence[tuple[Any, Any]]) -> float:
    """The mean µs of `ask(start, goal)`, asking each pair once."""

    def job() -> None:
        for start, goal in pairs:
            ask(start, goal)

    return seconds(job) / len(pairs) * 1e6


def path_us(find_path: Callable[[Any, Any], Any], pairs: Sequence[tuple[Any, Any]]) -> float:
    """The mean µs of trinav's `find_path`, with the reading of the points, asking each pair once."""

    def job() -> None:
        for start, goal in pairs:
            path = find_path(start, goal)
            if path is not None:
                path.points  # noqa: B018

    return seconds(job) / len(pairs) * 1e6


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints a Markdown table, each row as soon as it is ready. Floats get three significant digits."""
    print("", "| " + " | ".join(header) + " |", "|" + "---|" * len(header), sep="\n")
    for row in rows:
        print("| " + " | ".join(map(_cell, row)) + " |", flush=True)


def figure(value: float) -> str:
    """With three significant digits, or whole if it is larger."""
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _cell(value: object) -> str:
    if isinstance(value, float):
        return figure(value)
    return "" if value is None else str(value)
