"""Keeps Python's first full garbage collection out of play."""

import gc
from functools import cache


@cache
def collect_once() -> None:
    """Runs that collection now, while the game loads, unless it has been run or the game has turned collections off.

    Importing NumPy, shapely and pygame all but makes it due, so it would take a whole frame in the first seconds.
    """
    if gc.isenabled() and not gc.get_stats()[-1]["collections"]:
        gc.collect()
