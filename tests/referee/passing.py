"""What the other bodies mean for one that is bound somewhere."""

import math

import numpy as np
import shapely

from .regions import Islands
from .ways import clear_of


def is_in_crowd_at(body, goal, slack, bodies):
    """Whether a body stands against others who have filled its goal, or against those who stand against them."""
    goal = shapely.points(goal) if isinstance(goal, tuple) else goal
    crowd = [body]
    for member in crowd:
        crowd += [each for each in bodies if each not in crowd and member.touches(each, _moved(each))]
    return any(
        shapely.dwithin(
            goal, shapely.points(each.at), slack + each.radius + body.way.leeway(body) + _moved(each)
        )
        for each in crowd[1:]
    )


def _moved(body):
    return math.dist(body.was or body.at, body.at)


def can_get_past(ground, body, goals, bodies):
    """True only if it is sure: the body can go round all the others, or its friends have room to let it by."""
    others = list(filter(body.heeds, bodies))
    # The way round somebody is on foot. It need not look for other links.
    is_held_up = any(map(body.touches, others))
    if ground.must_reach(body, goals, others, may_take=lambda a, b: not is_held_up):
        return True
    cells = ground.map.cells
    friends = [each for each in others if _makes_way(each, body)]
    if not _fits_a_cell(body) or not friends:
        return False
    is_open = np.logical_and.reduce([ground.open_cells(each) for each in (body, *friends)])
    islands = Islands(cells, is_open & clear_of(cells, [each for each in others if each not in friends]))
    label = islands.label(body.at)
    if label not in islands.labels(goals) or any(islands.label(each.at) is None for each in friends):
        return False
    return islands.lets_pass(label, 1 + sum(islands.label(each.at) == label for each in friends))


def _makes_way(other, body):
    is_free = other.can_move and not other.pinned and not other.cover
    return is_free and other.team == body.team and _fits_a_cell(other) and other is not body.last_duty.target


def _fits_a_cell(body):
    return body.radius <= 6
