"""Rows for the questions that change nothing."""

from collections.abc import Iterator
from typing import Any

import trinav

from ..loading import TILE
from .site import RADIUS, Row, Site, mean, using

#: How far a unit sees or moves in a turn.
RANGE = 12 * TILE


def on_mesh() -> Iterator[Row]:
    """Of a navmesh, and of the world's own."""
    for method in ("exact", "funnel", "centroid"):
        yield mean(f"NavMesh.find_path, {method}", lambda s, a, b, m=method: s.mesh.find_path(a, b, method=m))
    yield mean("NavMesh.find_path, partial", lambda s, a, b: s.mesh.find_path(a, (-50, b[1]), partial=True))
    yield mean("World.find_path", lambda s, a, b: s.world.find_path(a, b, RADIUS))
    yield mean("NavMesh.find_paths, 100 starts", lambda s, a, b: s.mesh.find_paths(s.starts, b))
    yield mean("NavMesh.find_nearest, 100 goals", lambda s, a, b: s.mesh.find_nearest(a, s.starts))
    yield mean("NavMesh.contains", lambda s, a, b: s.mesh.contains(a))
    yield mean("NavMesh.island", lambda s, a, b: s.mesh.island(a))
    yield mean("NavMesh.nearest", lambda s, a, b: s.mesh.nearest((a[0], b[1])))
    yield mean("NavMesh.raycast", lambda s, a, b: s.mesh.raycast(a, b))
    yield mean("NavMesh.slide", lambda s, a, b: s.mesh.slide(a, (a[0] + 20, a[1] + 10)))
    yield mean("NavMesh.random_point", lambda s, a, b: s.mesh.random_point(s.rng))
    yield mean(
        "NavMesh.random_point, near",
        lambda s, a, b: s.mesh.random_point(s.rng, near=s.mesh.nearest(a), within=RANGE),
    )
    yield mean("NavMesh.would_block", lambda s, a, b: s.mesh.would_block((*a, 20, 20), s.starts[:4], b))
    yield mean("World.would_block", lambda s, a, b: s.world.would_block((*a, 20, 20), s.starts, b, RADIUS))
    yield mean("NavMesh.triangles", lambda s, a, b: s.mesh.triangles)
    yield mean("NavMesh.outline", lambda s, a, b: s.mesh.outline)


def filters() -> Iterator[Row]:
    """Other walkers than the usual one. Each gets a search context, which later edits have to keep up."""
    for name, finder in ("NavMesh", lambda s: s.mesh), ("Grid", lambda s: s.grid):
        yield mean(f"{name}.find_path, no links", lambda s, a, b, f=finder: f(s).find_path(a, b, links=False))
        yield mean(f"{name}.find_path, keys", lambda s, a, b, f=finder: f(s).find_path(a, b, opens=True))
        yield mean(
            f"{name}.find_path, no mud", lambda s, a, b, f=finder: f(s).find_path(a, b, terrain=_no_mud(s))
        )


def _no_mud(site: Site) -> dict[str, None]:
    return {} if site.state == "plain" else {"mud": None}


def on_grid() -> Iterator[Row]:
    """Of a grid."""
    for method in ("jump", "astar", "dijkstra"):
        yield mean(f"Grid.find_path, {method}", lambda s, a, b, m=method: s.grid.find_path(a, b, method=m))
    yield mean("Grid.find_path, smooth", lambda s, a, b: s.grid.find_path(a, b, smooth=True))
    yield mean("Grid.find_path, partial", lambda s, a, b: s.grid.find_path(a, (-50, b[1]), partial=True))
    yield using(
        "Grid.find_path, 100 blocked cells",
        lambda s: (s.grid, {s.grid.cell_at(point) for point in s.starts}),
        lambda given, a, b: given[0].find_path(a, b, blocked=given[1]),
    )
    yield mean("Grid.find_nearest, 100 goals", lambda s, a, b: s.grid.find_nearest(a, s.starts))
    yield mean("Grid.reachable", lambda s, a, b: s.grid.reachable(a, RANGE))
    yield mean("Grid.distances", lambda s, a, b: s.grid.distances([a]))
    yield mean("Grid.field_of_view", lambda s, a, b: s.grid.field_of_view(a, RANGE))
    yield mean("Grid.field_of_view, whole", lambda s, a, b: s.grid.field_of_view(a))
    yield mean("Grid.cell_at, Grid.center", lambda s, a, b: s.grid.center(s.grid.cell_at(a)))
    yield mean("Grid.corners", lambda s, a, b: s.grid.corners((3, 3)))
    yield mean("Grid.neighbors", lambda s, a, b: s.grid.neighbors(s.grid.cell_at(a)))
    yield mean("Grid.contains", lambda s, a, b: s.grid.contains(a))
    yield mean("Grid.nearest", lambda s, a, b: s.grid.nearest((a[0], b[1])))
    yield mean("Grid.open", lambda s, a, b: s.grid.open)


def sight() -> Iterator[Row]:
    """What can be seen and reached."""
    yield mean("World.line_of_sight", lambda s, a, b: s.world.line_of_sight(a, b))
    yield mean("World.visible_area, cone", lambda s, a, b: s.world.visible_area(a, RANGE, b[0], 90))
    yield mean("World.visible_area, whole", lambda s, a, b: s.world.visible_area(a))
    yield mean("World.reachable_area", lambda s, a, b: s.world.reachable_area(a, RANGE, RADIUS))
    yield mean("World.reachable_area, whole", lambda s, a, b: s.world.reachable_area(a, 1e6, RADIUS))
    yield mean("World.obstacle_at", lambda s, a, b: s.world.obstacle_at(a))
    yield mean("World.terrain_at", lambda s, a, b: s.world.terrain_at(a))
    yield mean("World.find", lambda s, a, b: s.world.find("nothing"))


def searches() -> Iterator[Row]:
    """Searches that stop and resume."""
    yield mean("NavMesh.search, search.advance", lambda s, a, b: _finish(s.mesh.search(a, b)))
    yield mean("Grid.search, to its end", lambda s, a, b: _finish(s.grid.search(a, b)))
    yield mean("search.explored", lambda s, a, b: _finish(s.mesh.search(a, b, record=True)).explored())
    yield mean("search.close", lambda s, a, b: s.mesh.search(a, b).close())
    yield mean("Scheduler, Scheduler.request, Scheduler.update", _request)
    yield mean("Scheduler.maintain", lambda s, a, b: trinav.Scheduler().maintain(s.mesh))
    yield mean("Request.cancel", lambda s, a, b: s.world.scheduler.request(s.mesh, a, b).cancel())
    yield mean("compare", lambda s, a, b: trinav.compare(s.world, a, b, radius=RADIUS))


def _finish(search: Any) -> Any:
    while not search.done:
        search.advance(1000)
    return search


def _request(site: Site, start: Any, goal: Any) -> None:
    scheduler = trinav.Scheduler()
    request = scheduler.request(site.mesh, start, goal)
    while not request.done:
        scheduler.update()


def results() -> Iterator[Row]:
    """What is done with a path."""
    yield mean("Path.point_at", lambda s, a, b: s.path.point_at(a[0]))
    yield mean("Path.corridor, with its query", lambda s, a, b: s.mesh.find_path(a, b, True).corridor)
    yield mean("Path.cells, with its query", lambda s, a, b: s.grid.find_path(a, b, True).cells)
    yield using(
        "funnel", lambda s: s.path.corridor.portals, lambda portals, a, b: trinav.funnel(a, b, portals)
    )
    for metric in (trinav.metrics.manhattan, trinav.metrics.octile, trinav.metrics.euclidean):
        yield mean(metric.__name__, lambda s, a, b, metric=metric: metric(a, b))
