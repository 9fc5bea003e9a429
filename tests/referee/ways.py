"""What the manual lets each way of moving do, and what it must do. All lengths are in pixels."""

import math

import shapely

from .ground import HAIR
from .regions import Areas, Islands


class Walking:
    """A disc or a box on a mesh."""

    #: The least distance between two bodies, as a share of their radii.
    squeeze = 0.8
    #: In seconds: how long it gets nowhere before it may be stuck.
    patience = 1.5
    #: Whether one that is under an obstacle must wait until others leave it a place, and not only for an edit.
    needs_free_place = False
    #: In seconds: how long a push may be held up behind others who are moving.
    push_delay = 0

    def clearance(self, body):
        """How far its centre keeps from what is closed to it."""
        return min(body.size) / 2 if body.size else body.radius

    def core(self, body):
        """The radius that it keeps others out of, but for the squeeze."""
        return body.radius

    def leeway(self, body):
        """How far off something can be and yet displace it, and how far a goal or a link's end may move for it."""
        return 2 * math.ceil(math.hypot(*body.size) / 2 if body.size else body.radius) + 1

    def precision(self, body):
        """How near it comes to a goal that is free."""
        return HAIR

    def halting_time(self, body):
        return 0

    def push_length(self, body, offset):
        return math.hypot(*offset)

    def sure_regions(self, ground, body, others=(), ignored=()):
        areas = ground.sure_areas(body, ignored)
        if not others:
            return areas
        # A disc that holds the body is made smaller, so that the body is still on the floor.
        radii = [min(1.15 * (body.radius + each.radius), math.dist(body.at, each.at)) for each in others]
        discs = shapely.buffer(shapely.points([each.at for each in others]), radii)
        return Areas(areas.shape.difference(shapely.union_all(discs)), 0.2)


class WalkingByCells(Walking):
    """A disc whose paths come from a grid. It is never wider than a cell's side."""

    def leeway(self, body):
        return max(super().leeway(body), body.pitch)

    def sure_regions(self, ground, body, others=(), ignored=()):
        cells, is_open = ground.cells_of(body), ground.open_cells(body, ignored)
        if others:
            is_free = is_open & clear_of(cells, others)
            is_free[cells.at(body.at)] = is_open[cells.at(body.at)] and isinstance(self, Stepping)
            return Islands(cells, is_free)
        key = ("islands", body.filter, body.tiles, frozenset(ignored))
        return ground.remember(key, lambda: Islands(cells, is_open))


class Stepping(WalkingByCells):
    """It glides from the centre of one cell to the next."""

    squeeze = 0.5
    needs_free_place = True
    push_delay = 0.6

    def clearance(self, body):
        return (0.5 * min(body.tiles) - 0.25) * body.pitch

    def core(self, body):
        return min(body.size) / 2 if body.size else body.radius

    def leeway(self, body):
        return (1.5 + 0.71 * max(body.tiles)) * body.pitch  # to the far corner of the cell that it steps to

    def precision(self, body):
        return 0.71 * body.pitch  # a goal stands for its cell

    def halting_time(self, body):
        return 1.5 * body.pitch / body.speed  # a step that has begun is finished

    def push_length(self, body, offset):
        """It ends its present step, and goes on by whole cells, perhaps with no diagonals."""
        return 1.5 * math.hypot(*offset) + 2.5 * body.pitch


def clear_of(cells, bodies):
    """Whether each cell is free of all those bodies."""
    is_clear = True
    for body in bodies:
        is_clear &= ~shapely.dwithin(cells.insides, shapely.points(body.at), body.radius)
    return is_clear


WAYS = dict.fromkeys(["exact", "funnel", "centroid", "tracked"], Walking()) | {
    "grid": WalkingByCells(),
    "steps": Stepping(),
}
