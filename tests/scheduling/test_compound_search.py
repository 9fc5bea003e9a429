import pytest

import trinav
from trinav.scheduling.compound_search import CompoundSearch

LEVEL = trinav.Level.from_polygons((0, 0, 400, 100), [(100, 0, 10, 80)])


def nearest(finder, start, goals, searches):
    for goal in goals:
        searches.append(finder.search(start, goal))
        yield searches[-1]
        yield 3
    return min((search.path for search in searches), key=lambda path: path.cost)


@pytest.mark.parametrize("kind", [trinav.NavMesh, trinav.Grid])
@pytest.mark.parametrize("steps", [1, 10_000])
def test_a_plan_goes_on_when_each_of_its_searches_is_done(kind, steps):
    search = CompoundSearch(nearest(kind(LEVEL), (90, 10), [(120, 10), (10, 10)], []))
    for _ in range(1000):
        search.advance(steps)
    assert search.done
    assert search.path.points[-1] == (10, 10)


def test_closing_ends_the_plan_and_leaves_its_search_unfinished():
    searches = []
    plan = nearest(trinav.NavMesh(LEVEL), (90, 10), [(120, 10), (10, 10)], searches)
    search = CompoundSearch(plan)
    search.advance(1)
    search.close()
    assert (search.advance(10_000), search.path, [each.done for each in searches]) == (0, None, [False])
    assert next(plan, "ended") == "ended"
