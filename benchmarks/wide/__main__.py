"""Prints the mean ms of each call. A figure in brackets is the slowest call, where that took more than a frame.

python -m benchmarks.wide [--kind fields] [--sizes 40 300] [--states plain edited] [--only PATTERN]
"""

import argparse
import gc
import re
import tempfile
from collections.abc import Callable
from pathlib import Path

from ..timing import print_table
from .site import KINDS, RADIUS, STATES, Site, Timing
from .table import ROWS


def _apart(measure: Callable[[Site], Timing | None], site: Site) -> Timing | None:
    """Keeps the sites and the garbage of earlier rows out of the collections that fall in this one."""
    site.world  # noqa: B018
    gc.collect()
    gc.freeze()
    return measure(site)


def main() -> None:
    """Prints the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kind", choices=KINDS, default="fields", help="of map")
    parser.add_argument("--sizes", type=int, nargs="+", default=[40, 300], help="in tiles along a side")
    parser.add_argument("--states", choices=STATES, nargs="+", default=STATES)
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--patience", type=float, default=0.1, help="seconds to repeat a quick call for")
    parser.add_argument("--only", default="", metavar="PATTERN", help="time the rows whose names match")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        sites = {
            f"{size}, {state}": Site(Path(folder), options.kind, size, state, options.seed, options.patience)
            for size in options.sizes
            for state in options.states
        }
        print_table(
            [f"ms, on {options.kind}, radius {RADIUS}", *sites],
            (
                [name, *(_apart(measure, site) for site in sites.values())]
                for name, measure in ROWS
                if re.search(options.only, name)
            ),
        )


main()
