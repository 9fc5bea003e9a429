"""Decides how much index a floor deserves, and builds it a few steps at a time.

Every limit here counts work, never time, so the same floor gets the same index on every machine.
"""

from __future__ import annotations

import random
from collections.abc import Callable

import numpy as np

from .codes import MOST_EDGES
from .graph import Graph
from .hub_order import HubOrder
from .labeller import Labeller
from .labels import Labels
from .landmarks import COUNT, Landmarks
from .lattice import Array
from .pockets import Pockets
from .ripple import Ripple
from .router import Router
from .spot import Spot
from .stepper import STRIDE, Stepper

#: With more edges than this for each corner, the ground is so open that plain A* is the best search.
MOST_EDGES_A_CORNER = 64

#: An island with fewer corners gets no landmarks.
FEWEST_CORNERS = 24

LABEL_STEPS = 600
TREES = 12
RESAMPLE = 0.3


def build_index(router: Router) -> Stepper[None]:
    """Fills `router.index` for the plain floor, handing over each part as soon as it is whole."""
    ground, graph = router.ground, router.graph
    corners = np.flatnonzero(ground.role)
    if not len(corners) or not (yield from _is_sparse(graph, corners)):
        return
    yield from _in_ranges(graph.load_vertices, len(ground.role), 32)
    router.index.landmarks = yield from _place_landmarks(router, corners)
    labels = yield from _label(graph, corners)
    if labels is not None:
        router.index.labels = labels
        graph.clear()
    elif (measures := router.measures()) is not None:
        yield from _in_ranges(measures.measure_vertices, len(ground.role), 16)


def _in_ranges(job: Callable[[int, int], int | None], count: int, size: int) -> Stepper[None]:
    for first in range(0, count, size):
        yield job(first, min(first + size, count)) or STRIDE


def _is_sparse(graph: Graph, corners: Array) -> Stepper[bool]:
    """Judges from a sample whether the whole corner graph is worth finding."""
    sample = corners[:: max(1, len(corners) // 64)].tolist()
    graph.clear()
    edges = 0
    for corner in sample:
        before = graph.size
        work = graph.load_vertices(corner, corner + 1)
        edges += max(graph.size - before, 0)
        yield work
    mean = edges / len(sample)
    return (mean <= MOST_EDGES_A_CORNER or len(corners) < 1000) and mean * len(corners) < 0.75 * MOST_EDGES


def _place_landmarks(router: Router, corners: Array) -> Stepper[Landmarks | None]:
    """Puts each landmark of an island as far as can be from the earlier ones. Gives None if they tell little."""
    ground, mesh = router.ground, router.ground.mesh
    island_of = np.asarray(ground.islands())[np.asarray(ground.wedge)[corners] // 3]
    keep = np.bincount(island_of)[island_of] >= FEWEST_CORNERS
    if not keep.any():
        return None
    order = np.argsort(island_of[keep], kind="stable")
    corners = corners[keep][order]
    islands, firsts, slot_of = np.unique(island_of[keep][order], return_index=True, return_inverse=True)
    landmarks = Landmarks(ground, islands.tolist())
    distances = np.asarray(landmarks.distances).reshape(-1, COUNT)
    xy = np.asarray(mesh.xy).reshape(-1, 2)[corners]
    wavefront = router.new_wavefront()
    spot = Spot(ground, Ripple(ground))
    nearest = xy.sum(axis=1).astype(float)  # each corner's distance to a landmark; at first, to a far corner
    detour = 1.0
    for landmark in range(COUNT):
        farthest = np.flatnonzero(nearest == np.maximum.reduceat(nearest, firsts)[slot_of])
        wavefront.clear()
        places = np.empty((len(islands), 2))
        for slot, corner in dict(
            zip(slot_of[farthest].tolist(), corners[farthest].tolist(), strict=True)
        ).items():
            spot.put(ground.beside(corner))
            places[slot] = spot.x, spot.y
            landmarks.place(slot, landmark, spot)
            yield wavefront.add_root(spot)
        yield wavefront.flood()
        while not wavefront.done:
            yield wavefront.advance(STRIDE)
        distances[:, landmark] = np.asarray(wavefront.costs)[: len(distances)]
        walked = np.asarray(wavefront.costs)[corners]
        reached = np.isfinite(walked)
        nearest = np.where(reached, walked if landmark == 0 else np.minimum(nearest, walked), 0.0)
        landmarks.slack = max(landmarks.slack, 64 + walked[reached].max(initial=0) * 2.0**-21)
        if landmark < 4 and reached.any():
            straight = np.hypot(*(xy - places[slot_of])[reached].T)
            detour = max(detour, float(np.median(walked[reached] / (straight + 1))))
        yield len(corners) // 8
    return landmarks


def _label(graph: Graph, corners: Array) -> Stepper[Labels | None]:
    ground = graph.ground
    order = HubOrder(len(ground.role))
    labeller = Labeller(graph, order)
    roots = corners.tolist()
    random.Random(0).shuffle(roots)
    for corner in roots:
        order.offer(corner)
    budget = LABEL_STEPS * len(corners)
    samples = 0
    while labeller.hubs < len(corners):
        is_sample = order.count < TREES * len(corners) + RESAMPLE * labeller.entries and samples < len(roots)
        if is_sample:
            root = roots[samples]
            samples += 1
            if labeller.is_hub(root):
                continue
        else:
            root = order.pick()
        labeller.begin(root, is_sample)
        while not labeller.done:
            used = labeller.advance(STRIDE)
            budget -= used
            yield used
        if budget < 0:
            return None
    pockets = Pockets(ground)
    yield from _in_ranges(pockets.peel, len(ground.mesh.kind), 1024)
    yield from _in_ranges(pockets.number, pockets.peeled_count, 1024)
    labels = labeller.new_labels(pockets.tour)
    yield from _in_ranges(lambda first, last: labeller.write(labels, first, last), len(ground.role), 32)
    yield from _in_ranges(lambda first, last: labeller.link(labels, first, last), len(ground.role), 64)
    return labels
