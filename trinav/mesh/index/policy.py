"""Chooses the index for a floor, and builds it a few steps at a time.

Every limit here counts work, never time, so the same floor gets the same index on every machine.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable

import numpy as np

from ..._core.buffers import Ints
from ..._core.job import STRIDE, Work
from ..data.codes import HUB_BITS
from ..data.filtered_mesh import FilteredMesh
from ..data.lattice import UNITS, Array
from ..query.nearest_triangles import NearestTriangles
from ..query.point_location import Location
from ..search.corner_astar import CornerAStar
from ..search.triangular_expansion import TriangularExpansion
from ..search.visibility_graph import VisibilityGraph
from .alcoves import Alcoves
from .corner_listing import CornerLister
from .corner_lists import CornerLists
from .dead_ends import DeadEnds
from .hub_labelling import HubLabeller
from .hub_labels import HubLabels
from .hub_order import HubOrder
from .index import Index
from .landmarks import COUNT, Landmarks

#: The visibility graph of a large floor is found in advance if that takes at most this many steps a corner.
GRAPH_STEPS = 80
#: It is judged from this many corners. Where it is not found, this many edges a corner mean open ground.
SAMPLE_CORNERS = 128
DENSE_EDGES = 32
#: Among rows of pillars each corner sees many others too, but the ground is not open, as judged from the
#: ways to this many corners. There the graph is found if it has at most this many edges, of 16 bytes each.
WINDING_CORNERS = 1000
WINDING_EDGES = 12_000_000

#: An island with fewer corners gets no landmarks.
FEWEST_CORNERS = 24
#: Where the usual way is not this much longer than a straight line, the ground is open: landmarks tell no
#: more than the straight line does, and no few hubs lie on most paths.
LEAST_DETOUR = 1.03

#: Labels are tried on open ground only up to this many corners.
FEW_CORNERS = 300
#: The first 32 hubs predict the rest. Labels are given up if those alone make more entries than this for each
#: corner, which a floor of corridors never does, and more than this in all, which means seconds of work.
EARLY_ENTRIES_A_CORNER = 8
EARLY_ENTRIES = 420_000
#: With this many for each corner, those hubs have cut off almost nothing, as among rows of pillars.
HOPELESS_ENTRIES_A_CORNER = 24
#: They are given up as well once they have taken this many steps a corner, and this many in all.
LABEL_STEPS_A_CORNER = 60
LABEL_STEPS = 5_000_000
#: Room is made for 10 times those early entries, or for up to 40 times if that is no more than this.
AMPLE_ENTRIES = 1_500_000
#: The order of hubs is judged from a sample: this many trees over all corners, then this many nodes an entry.
SAMPLE_TREES = 8
SAMPLE_SHARE = 0.4


def build_index(index: Index, graph: VisibilityGraph) -> Work[None]:
    """Fills the index of the plain floor, and adds each part as soon as it is whole."""
    filtered = graph.filtered
    graph.clear()
    index.graph = graph
    corners = np.flatnonzero(filtered.role)
    yield from _in_ranges(filtered.make_points, len(filtered.role), 512)
    if not len(corners):
        return
    is_sparse = yield from _load_graph(graph, corners, False)
    if not is_sparse:
        if graph.size > DENSE_EDGES * min(len(corners), SAMPLE_CORNERS):
            index.is_dense = True
            index.usual_excess = UNITS / 2048
        if not ((yield from _is_winding(graph, corners)) and (yield from _load_graph(graph, corners, True))):
            return
        index.is_dense = False
    landmarks, excess = yield from _place_landmarks(graph, corners)
    index.usual_excess = excess
    if landmarks is not None:
        # Until that is done, a search would measure each corner that it meets, and be slower than with no landmarks.
        yield from _in_ranges(landmarks.measure_corners, len(filtered.role), 16)
    index.landmarks = landmarks
    is_open = excess < math.inf
    if is_sparse and (len(corners) <= FEW_CORNERS or not is_open) and len(filtered.role) < 2**HUB_BITS:
        index.labels = yield from _label(graph, corners)
    if index.labels is not None:
        graph.clear()


def warm_up(graph: VisibilityGraph) -> Work[None]:
    """Finds the edges of an edited or rough floor, which otherwise the first queries would have to."""
    corners = np.flatnonzero(graph.filtered.role)
    if len(corners):
        yield from _load_graph(graph, corners, False)


def _in_ranges(job: Callable[[int, int], int | None], count: int, size: int) -> Work[None]:
    for first in range(0, count, size):
        yield job(first, min(first + size, count)) or STRIDE


def _load_graph(graph: VisibilityGraph, corners: Array, is_needed: bool) -> Work[bool]:
    """Finds all the edges, unless a sample shows that they would take too long or not fit in the cache.

    If the graph `is_needed`, time does not count, and the cache is made larger.
    """
    if is_needed:
        graph.clear()
    sample = corners[:: max(1, len(corners) // SAMPLE_CORNERS)].tolist()
    work = 0
    size = graph.size
    for corner in sample:
        used = graph.load_vertices(corner, corner + 1)
        work += used
        yield used
    edges = int(1.1 * max(graph.size - size, 0) * len(corners) / len(sample))
    if is_needed and edges <= WINDING_EDGES:
        graph.capacity = max(graph.capacity, edges + edges // 4)
    elif edges > graph.capacity or (work > GRAPH_STEPS * len(sample) and len(corners) > 2_000):
        return False
    graph.reserve(edges)
    before = graph.clearings
    yield from _in_ranges(graph.load_vertices, len(graph.filtered.role), 16)
    return graph.clearings == before


def _is_winding(graph: VisibilityGraph, corners: Array) -> Work[bool]:
    """Whether the ways from one corner to those around it are so far from straight that A* needs landmarks."""
    filtered, location = graph.filtered, Location(graph.filtered, NearestTriangles(graph.filtered))
    xy = np.asarray(filtered.mesh.xy).reshape(-1, 2)
    some = corners[:: 1 + len(corners) // 1024]
    root = int(some[np.abs(xy[some] - xy[some].mean(axis=0)).sum(axis=1).argmin()])
    astar = CornerAStar(graph, TriangularExpansion(filtered))
    location.put(filtered.beside(root))
    yield astar.clear() + astar.add_root(location) + astar.flood()
    settled = 0
    while not astar.done and settled < min(WINDING_CORNERS, len(corners) // 8):
        yield astar.advance(STRIDE)
        settled = astar.expanded
    reached = np.asarray(astar.reached)[: astar.reached_count]
    costs = np.asarray(astar.costs)
    outer = reached[np.argsort(costs[reached], kind="stable")[settled // 2 : settled]]
    straight = np.sqrt(((xy[outer] - xy[root]).astype(float) ** 2).sum(axis=1))
    return len(outer) > 0 and _quantile(costs[outer] / (straight + 1), 0.5) > LEAST_DETOUR


def _place_landmarks(graph: VisibilityGraph, corners: Array) -> Work[tuple[Landmarks | None, float]]:
    """Puts each landmark of an island as far as can be from the earlier ones.

    On open ground it gives none, but how much longer than a straight line a path seldom is.
    """
    filtered, location = graph.filtered, Location(graph.filtered, NearestTriangles(graph.filtered))
    island_of = np.asarray(filtered.islands())[np.asarray(filtered.wedge)[corners] // 3]
    keep = np.flatnonzero(np.bincount(island_of)[island_of] >= FEWEST_CORNERS)
    if not len(keep):
        return None, math.inf
    yield len(corners) // 16
    keep = keep[np.argsort(island_of[keep], kind="stable")]
    corners = corners[keep]
    islands, firsts, slot_of = np.unique(island_of[keep], return_index=True, return_inverse=True)
    yield len(corners) // 16
    landmarks = Landmarks(filtered, islands.tolist())
    yield len(corners) // 16
    distances = np.asarray(landmarks.distances).reshape(-1, COUNT)
    xy = np.asarray(filtered.mesh.xy).reshape(-1, 2)[corners]
    astar = CornerAStar(graph, TriangularExpansion(filtered))
    nearest = xy.sum(axis=1).astype(float)  # each corner's distance to a landmark; at first, to a far point
    detour, excess = 1.0, 0.0
    yield len(corners) // 16
    for landmark in range(COUNT):
        farthest = np.flatnonzero(nearest == np.maximum.reduceat(nearest, firsts)[slot_of])
        farthest = farthest[np.unique(slot_of[farthest], return_index=True)[1]]
        yield astar.clear() + len(corners) // 32
        for slot, corner in enumerate(corners[farthest].tolist()):
            location.put(filtered.beside(corner))
            landmarks.place(slot, landmark, location)
            yield 8 + 2 * astar.add_root(location)
        yield astar.flood()
        while not astar.done:
            yield astar.advance(STRIDE)
        distances[:, landmark] = np.asarray(astar.costs)[: len(distances)]
        walked = np.nan_to_num(np.asarray(astar.costs)[corners], posinf=0.0)
        nearest = np.minimum(nearest, walked) if landmark else walked
        landmarks.slack = max(landmarks.slack, 128 + walked.max() * 2.0**-21)
        yield len(corners) // 32
        if landmark < 3:
            some = slice(None, None, 1 + len(corners) // 1024)
            straight = np.sqrt(((xy[some] - xy[farthest][slot_of[some]]).astype(float) ** 2).sum(axis=1))
            detour = max(detour, _quantile(walked[some] / (straight + 1), 0.5))
            excess = max(excess, _quantile(walked[some] - straight, 0.65))
        elif detour < LEAST_DETOUR:
            return None, excess + 16
    return landmarks, math.inf


def _label(graph: VisibilityGraph, corners: Array) -> Work[HubLabels | None]:
    filtered = graph.filtered
    order = HubOrder(len(filtered.role))
    labeller = HubLabeller(graph, order)
    roots = _shuffled(corners)
    for first in range(0, len(roots), 512):
        for corner in roots[first : first + 512]:
            order.offer(corner)
        yield STRIDE
    budget = max(LABEL_STEPS_A_CORNER * len(corners), LABEL_STEPS)
    early_entries = max(EARLY_ENTRIES_A_CORNER * len(corners), EARLY_ENTRIES)
    if len(corners) > FEW_CORNERS:
        early_entries = min(early_entries, HOPELESS_ENTRIES_A_CORNER * len(corners))
    while labeller.hubs < len(corners):
        is_sample = (
            bool(roots) and order.count < SAMPLE_TREES * len(corners) + SAMPLE_SHARE * labeller.entries
        )
        root = roots.pop() if is_sample else order.pick()
        if labeller.is_hub(root):
            continue
        labeller.begin(root, is_sample)
        while not labeller.done:
            used = 4 + labeller.advance(STRIDE)
            budget -= used
            yield used
        if budget < 0 or (labeller.hubs <= 32 and labeller.entries > early_entries):
            return None
        if labeller.hubs == 32 and not is_sample:
            # Growing later would copy megabytes within one frame.
            entries = max(10 * labeller.entries, min(40 * labeller.entries, AMPLE_ENTRIES))
            labeller.reserve(entries)
            order.reserve(order.count + int(SAMPLE_SHARE * entries))
    alcoves, tour = yield from _find_dead_ends(filtered)
    lists = CornerLists(alcoves, tour)
    lister = CornerLister(alcoves, lists)
    yield from _in_ranges(lister.count, len(filtered.role), 16)
    lister.lay_out()
    yield from _in_ranges(lister.write, len(filtered.role), 16)
    labels = labeller.new_labels(lists)
    yield from _in_ranges(lambda first, last: labeller.write(labels, first, last), len(filtered.role), 16)
    return labels


def _find_dead_ends(plain: FilteredMesh) -> Work[tuple[FilteredMesh, Ints]]:
    """The same floor in triangles that make the most of its dead ends, and the tour of those."""
    alcoves = Alcoves(plain.mesh)
    while alcoves.waiting:
        yield alcoves.advance(STRIDE)
    mesh, lattice = alcoves.mesh, alcoves.mesh.lattice
    (_, top), (_, bottom) = lattice.level_box.tolist()
    bands = np.linspace(top, bottom, 2 + len(mesh.kind) // 256).astype(int).tolist()
    for band_top, band_bottom in itertools.pairwise(bands):
        mesh.update_seeds(0, band_top, lattice.width, band_bottom, mesh.locate(0, band_top))
        yield STRIDE
    filtered = FilteredMesh(mesh, tuple(plain.weights))
    filtered.share_walls(plain)
    filtered.islands()
    yield len(mesh.kind) // 8
    dead_ends = DeadEnds(filtered)
    yield from _in_ranges(dead_ends.peel, len(dead_ends.tour) // 2, 1024)
    yield from _in_ranges(dead_ends.number, dead_ends.peeled_count, 1024)
    return filtered, dead_ends.tour


def _quantile(values: Array, share: float) -> float:
    """NumPy's own imports a module on first use, which would drop a frame."""
    return float(np.sort(values)[int(share * len(values))])


def _shuffled(corners: Array) -> list[int]:
    """In an order that looks random, and is the same with every version of Python and NumPy."""
    scrambled = (corners.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(32)
    return list(corners[np.argsort(scrambled, kind="stable")].tolist())
