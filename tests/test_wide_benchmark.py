"""`benchmarks.wide` times every public call."""

import inspect
import re

import pytest

from benchmarks.wide.site import STATES, Site
from benchmarks.wide.table import ROWS

from .test_reference import HEADINGS, MODULES, SECTIONS, listed

TIMED = {word for name, _ in ROWS for word in re.findall(r"\w+(?:\.\w+)*", name)}


def test_every_call_in_the_reference_has_a_row():
    """The reference is whole, and gives a signature for all but plain fields; its own tests check both."""
    functions = {
        name for module in MODULES for name in module.__all__ if inspect.isroutine(getattr(module, name))
    }
    constructors = {heading for heading in HEADINGS if SECTIONS[heading].lstrip().startswith(f"`{heading}(")}
    methods = {
        f"{heading.replace('mesh.search(...)', 'search')}.{name}"
        for heading in HEADINGS
        for name, signature in listed(heading).items()
        if signature
    }
    assert {"load_map", "World", "Grid.distances"} <= functions | constructors | methods
    assert (functions | constructors | methods) - TIMED == set()


@pytest.mark.heavy
@pytest.mark.parametrize(("kind", "state"), list(zip(["mine", "hexagons", "fields"], STATES, strict=True)))
def test_the_rows_run(tmp_path, kind, state):
    site = Site(tmp_path, kind, 20, state, seed=1, patience=0)
    timings = [measure(site) for name, measure in ROWS if not name.startswith(("python", "trinav"))]
    assert sum(timing is not None for timing in timings) > 0.9 * len(timings)
    assert site.world.agents == ()
