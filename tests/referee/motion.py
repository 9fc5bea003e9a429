"""Rules 1 and 2: where a body may be after a frame, and how far it may have come."""

import itertools
import math

import shapely

from .game import Foul
from .ground import HAIR


def note_cover(ground, body, names):
    """Notes which of those patches lie on a body, or so near that they may displace it."""
    barriers, point = ground.barriers(body), shapely.points(body.at)
    body.cover = {
        name
        for name in body.cover.union(names)
        if name in barriers and shapely.dwithin(barriers[name], point, body.way.leeway(body))
    }


def link_slack(ground, body):
    """How far from a link's ends a body may enter and leave it, together. It may come out beside somebody.

    The end of a link between two maps may also move by two tiles.
    """
    return 3 * body.way.leeway(body) + 2 * body.pitch * (ground.map.kind == "atlas")


def check_place(ground, body):
    """For one that was added or put somewhere. It may be under something only if it found no room."""
    met = ground.met(body, body.at, body.at)
    if "a wall" in met and not body.crossing and _fits_its_map(ground, body):
        raise Foul(1, "a body was put in a wall", f"{body}.")
    note_cover(ground, body, ground.patches)
    body.has_jumped = True


def _fits_its_map(ground, body):
    places = shapely.get_coordinates(ground.sure_areas(body).shape)
    return ground.map.part(body.at) in map(ground.map.part, places)


def check_move(ground, body, stride, arcs=()):
    """`stride` is the farthest that it can have walked, and `arcs` has the ends of the links and ramps that it took."""
    start, end = body.was, body.at
    may_have_room = ground.has_changed or body.way.needs_free_place
    is_lifted = may_have_room and any(ground.patches[name].kind != "terrain" for name in body.cover)
    is_lifted, body.awaits_grid = is_lifted or body.awaits_grid, False
    if arcs or body.cover or is_lifted:
        body.has_jumped = True
    stops = [start, *itertools.chain(*arcs), end]
    legs = list(zip(stops[::2], stops[1::2], strict=True))
    links = sum(arc in ground.arcs(body) for arc in arcs)
    length = sum(itertools.starmap(math.dist, legs))
    most = math.inf if is_lifted else stride * (1 + 1e-6) + links * link_slack(ground, body) + HAIR
    if length > most:
        details = f"{body} came {length:.2f} px from {start}, and could come {most:.2f}."
        raise Foul(2, "a body moved too fast", details)
    met = ground.met(body, end, end)
    if entered := [name for name in met if name not in body.cover]:
        raise Foul(1, "a body entered what is closed to it", f"{body} came from {start} into {entered}.")
    # Nothing fits between the two ends of a move that is much shorter than the body.
    if not arcs and length > 0.5 * body.clearance and not ground.may_walk(body, start, end, most, body.cover):
        details = f"{body} came from {start} through {ground.met(body, start, end)}."
        raise Foul(1, "a body crossed what is closed to it", details)
    body.cover.intersection_update(met)


def check_gaps(pairs, now):
    """`pairs` is what `close_pairs` gave."""
    for one, other, least, near in pairs:
        gap = math.dist(one.at, other.at)
        if gap < near:
            one.hindered_at = other.hindered_at = now
            was_apart = gap < least - HAIR and math.dist(one.was, other.was) >= least - HAIR
            is_let_through = any(
                each.is_pushed and (met.at != met.was or not met.stops_push_of(each))
                for each, met in [(one, other), (other, one)]
            )
            if was_apart and not (one.has_jumped or other.has_jumped or is_let_through):
                raise Foul(1, "a body entered another", f"{one} is {gap:.2f} px from {other}.")


def close_pairs(bodies, stride):
    """The pairs that may come near each other while each goes that far, with their least and their near distance."""
    pairs = []
    for one, other in itertools.combinations(bodies, 2):
        apart = one.way.core(one) + other.way.core(other)
        near = one.radius + other.radius + 2 * one.pitch
        if math.dist(one.was, other.was) < near + 2 * stride and one.heeds(other):
            pairs.append((one, other, min(one.way.squeeze, other.way.squeeze) * apart, near))
    return pairs


def check_way_out(ground, body, bodies):
    """For one that rests: it is under nothing that it could get out of."""
    under = ground.met(body, body.at, body.at)
    if under and body.can_move:
        others = [each for each in bodies if body.heeds(each)]
        free = ground.cells_of(body).centres[ground.open_cells(body)]
        free = free[shapely.contains_xy(ground.sure_areas(body).shape, *free.T)]
        if ground.must_reach(body, free, others, under):
            raise Foul(1, "a body stays in what is closed to it", f"{body} has a way out of {under}.")
